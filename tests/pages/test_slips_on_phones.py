"""The slips that only a page can make or mend, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import tab, tap
from tests.helpers.programs import until
from tests.helpers.tour import console, upload


def result_at(venue, number):
    return venue.host.view(f"sheet/1/{number}")["sheet"]["result"]


def test_a_result_that_the_table_enters_while_the_host_types_one_keeps_its_buncos(venue, devices):
    venue.seat(8)
    venue.ring("start")
    host = console(venue, devices)
    tap(host, "Table 2", "link")
    tap(host, "Type the result")
    tap(host, "One more Bunco for Carol")
    theirs = {"winner": "us", "points": [42, 21], "buncos": [2, 0, 0, 0]}
    venue.host.post("/api/table/2/tap", {"do": "type_result", "round": 1, "result": theirs})
    expect(host.locator("output").first).to_have_text("2")
    tap(host, host.locator(".winners.us"))
    expect(host.locator(".change").first).to_contain_text("won 42 to 21, 2 Buncos for Mei, 1 Bunco for Carol")


def test_a_result_typed_for_the_wrong_table_says_so_and_is_undone(venue, devices):
    venue.seat(12)
    venue.ring("start")
    venue.ring("end")
    venue.do("type_result", round=1, table=1, result=(right := {"winner": "us", "points": [21, 4], "buncos": None}))
    host = console(venue, devices)
    tap(host, "Type their results", "link")
    host.get_by_label("Table number").press_sequentially("1u1t")
    expect(host.locator(".toast")).to_contain_text("Table 1: Pat & Bev won. That changes its result!")
    tap(host, "Undo")
    until(lambda: result_at(venue, 1) == right | {"leavers": [], "triples": None, "wipeouts": None})


@pytest.mark.parametrize("console_open", [True, False])
def test_a_night_that_was_set_up_last_month_gets_the_date_on_which_it_is_played(venue, devices, console_open):
    venue.seat(4)
    venue.do("set_day", day="2027-01-02")
    host = console(venue, devices)
    host.clock.set_fixed_time("2031-02-06T19:00")
    if not console_open:
        host.goto("about:blank")
    venue.press_bell()
    until(lambda: venue.now["played"])
    host.goto(f"{venue.url}/host#play")
    until(lambda: venue.host.view("host")["setup"]["day"] == "2031-02-06")
    expect(host.get_by_role("button", name="Ring the bell")).to_be_visible()
    expect(host.get_by_role("button", name="Start a new night")).to_have_count(0)


def test_a_night_that_was_started_and_never_played_is_not_in_the_season(venue):
    venue.seat(4)
    venue.ring("start")
    venue.do("end_night", id=venue.now["night"])
    assert venue.host.get("/api/season")["nights"] == []


def test_the_wrong_file_is_imported_and_cleared_and_the_right_one_still_adds_everyone(venue, devices):
    venue.do("choose_preset", preset="charity")
    venue.do("change_stakes", fee=25)
    host = console(venue, devices)
    for names in (b"Napkins\nAda Park", b"Ada Park\nBea Ortiz"):
        host.goto(f"{venue.url}/host#guests")
        upload(host, "Choose a file", {"name": "a.csv", "mimeType": "text/csv", "buffer": names})
        tap(host, "They have all paid")
        tap(host, "Add 2 guests")
        tap(host, "Clear the list")
        assert venue.host.view("board")["cause"]["raised"] == 50
        tap(host, "Clear it")
        expect(host.locator("main")).not_to_contain_text("on the list")
        assert venue.host.view("board")["cause"] is None


def test_renumbering_a_camera_in_mid_round_asks_first(venue, devices):
    venue.seat(8)
    venue.add_camera()
    venue.ring("start")
    host = console(venue, devices)
    tab(host, "Tables")
    host.get_by_label("Pi 1 is at").select_option("Table 2")
    expect(host.locator("dialog")).to_contain_text("in mid-round?")
    tap(host, "Close")
    expect(host.get_by_label("Pi 1 is at")).to_have_value("Table 1")
    assert venue.host.view("host")["devices"][0]["number"] == 1
