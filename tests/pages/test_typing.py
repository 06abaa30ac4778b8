"""Boxes save while they still have the focus, and a half-typed text neither does harm nor gets in the typist's way."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import tab, tap
from tests.helpers.programs import until
from tests.helpers.tour import console

pytestmark = pytest.mark.long
A_PAUSE_MS = 3000


def saved(venue):
    return venue.host.view("host")["setup"]


@pytest.fixture
def host(venue, devices):
    venue.seat(8, "club", length={"count": 120, "unit": "minutes"})
    page = console(venue, devices)
    page.clock.install()
    page.reload()
    tab(page, "Set-up")
    return page


def type_and_pause(page, label, text):
    box = page.get_by_label(label).last
    box.fill(text)
    page.clock.run_for(A_PAUSE_MS)
    expect(box).not_to_have_attribute("aria-busy", "true")
    expect(box).to_be_focused()
    expect(box).to_have_value(text)
    return box


def test_every_kind_of_box_saves_at_a_pause_and_typing_goes_on_from_there(venue, host):
    for label, text in (
        ("Each player pays", "7,"),
        ("Minutes", "90"),
        ("Currency sign", "£"),
        ("Tonight's name", "Jo "),
    ):
        type_and_pause(host, label, text)
    expect(host.locator("h1")).to_have_text("Jo")
    host.keyboard.type("at 50")
    expect(host.locator("h1")).to_have_text("Jo at 50")
    type_and_pause(host, "Each player pays", "7,5").press("Enter")
    expect(host.get_by_label("Each player pays")).to_have_value("7.50")
    tab(host, "Players")
    tap(host, "Pat Table 1")
    type_and_pause(host, "Name", "Patty")
    venue.stop_hub()
    venue.start_hub()
    setup = saved(venue)
    assert (setup["stakes"]["fee"], setup["stakes"]["currency"], setup["rules"]["length"]["count"]) == (7.5, "£", 90)
    assert "Patty" in [player["name"] for player in venue.host.view("host")["players"]]


def test_a_pause_only_notes_a_refusal_and_leaving_takes_back_what_the_pauses_saved(venue, host):
    type_and_pause(host, "Held back from each fee", "2")
    box = type_and_pause(host, "Held back from each fee", "20")
    expect(host.locator("[data-note^='Not saved. No more can be held back']")).to_be_visible()
    assert (saved(venue)["stakes"]["held_back"], host.locator(".toast").count()) == (2, 0)
    box.blur()
    until(lambda: saved(venue)["stakes"]["held_back"] == 0)
    expect(box).to_have_value("0")
    expect(host.locator(".toast")).to_contain_text("No more can be held back")


def test_the_beginning_of_a_longer_time_does_not_end_the_night(venue, host):
    venue.ring("start")
    venue.wind(1800)
    expect(host.locator("h1")).to_contain_text("90 min left")
    type_and_pause(host, "Minutes", "15")
    expect(host.locator("[data-note*='the last round']")).to_be_visible()
    venue.finish_round()
    assert (venue.now["phase"], venue.now["last_round"]) == ("seating", None)
    host.keyboard.type("0")
    until(lambda: saved(venue)["rules"]["length"]["count"] == 150)


def test_a_box_that_is_emptied_stays_and_one_at_rest_shows_another_phones_change(venue, host):
    venue.do("change_stakes", saved=20)
    type_and_pause(host, "Savings from before", "")
    assert saved(venue)["stakes"]["saved"] == 0
    box = type_and_pause(host, "Savings from before", "35")
    expect(box).to_have_attribute("value", "35")
    host.clock.run_for(A_PAUSE_MS + 100)
    venue.do("change_stakes", saved=40)
    expect(box).to_have_value("40")


@pytest.mark.parametrize("going", ["reload", "go_back"])
def test_a_box_saves_when_its_page_goes_before_any_pause(venue, host, going):
    host.clock.pause_at(host.evaluate("Date.now()") / 1000 + 1)
    host.get_by_label("Each player pays").fill("12")
    getattr(host, going)()
    until(lambda: saved(venue)["stakes"]["fee"] == 12)
