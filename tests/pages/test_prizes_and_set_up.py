"""The ceremony's corrections, and Set-up's boxes, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import tab, tap
from tests.helpers.programs import until
from tests.helpers.tour import console


def saved(venue):
    return venue.host.view("host")["setup"]


def enter(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.blur()
    return box


@pytest.fixture
def host(venue, devices):
    page = console(venue, devices)
    tab(page, "Set-up")
    return page


def test_a_box_goes_back_to_what_the_hub_has_whatever_becomes_of_its_change(venue, host):
    held = []
    host.get_by_text("House rules").click()
    host.route("**/api/command", lambda route: held.append(route))
    fee = enter(host, "Each player pays", "15")
    expect(fee).to_have_attribute("aria-busy", "true")
    rule = host.get_by_label("Who moves")
    rule.select_option("Winners up, losers stay")
    venue.do("change_stakes", fee=12)
    expect(fee).to_have_value("12")
    for route in held:
        route.abort()
    expect(rule).to_have_value("Winners go round")
    host.unroute("**/api/command")
    expect(enter(host, "Kitty from last month", "")).to_have_value("0")
    assert (saved(venue)["stakes"]["fee"], saved(venue)["rules"]["rotation"]) == (12, "circle")


def test_one_refused_box_spoils_no_other_and_a_prize_is_changed_wherever_it_has_moved(venue, host):
    tap(host, "Booby prize")
    expect(enter(host, "Name", "")).to_have_value("Booby prize")
    expect(enter(host, "Or a gift", "A very long gift " * 20)).to_have_value("")
    venue.do("remove_prize", id=saved(venue)["stakes"]["prizes"][0]["id"])
    host.get_by_label("Amount in $").fill("7")
    tap(host, "Close")
    until(lambda: saved(venue)["worths"][3] == 7)
    prizes = saved(venue)["stakes"]["prizes"]
    assert (len(prizes), prizes[3]["name"], prizes[3]["gift"]) == (5, "Booby prize", None)


@pytest.mark.long
def test_club_is_still_club_with_four_rules_changed_and_the_usual_rules_can_be_undone(venue, host):
    venue.do("change_rules", keep_dice=False, after_bell="finish_turn", tie_break="circuit", rotation="ladder")
    ours = saved(venue)["rules"]
    expect(host.locator("main")).to_contain_text("With your own house rules")
    expect(host.get_by_role("button", name="Club")).to_have_attribute("aria-pressed", "true")
    host.get_by_text("House rules", exact=True).click()
    tap(host, "Back to the usual rules")
    expect(host.locator("main")).to_contain_text("Keep your targets")
    tap(host, "Undo")
    until(lambda: saved(venue)["rules"] == ours)


@pytest.mark.long
def test_a_birthday_that_is_half_chosen_or_refused_does_not_seem_saved(venue, host):
    venue.seat(4)
    tab(host, "Players")
    tap(host, "Pat Table 1")
    month, day = host.get_by_label("Birthday month"), host.get_by_label("Birthday day")
    month.select_option("January")
    expect(host.locator("dialog")).to_contain_text("Not saved yet. Choose the day too.")
    day.select_option("31")
    expect(host.locator("dialog")).not_to_contain_text("Not saved yet")
    month.select_option("February")
    expect(month).to_have_value("January")
    day.select_option("30")
    until(lambda: venue.host.view("host")["players"][1]["birthday"] == [1, 30])


def test_a_door_prize_is_drawn_again_and_another_added_and_the_board_keeps_what_it_has_shown(venue, devices):
    venue.seat(8)
    venue.do("change_stakes", prizes=[{"kind": "door", "name": name} for name in ("Cake", "Wine", "Soap")])
    venue.do("end_night", id=venue.now["night"])
    for count in (0, 2):
        venue.do("reveal", count=count)
    _, wine, soap = (prize["winner"] for prize in venue.host.view("board")["prizes"]["prizes"])
    host, board = console(venue, devices), devices.open(venue.url)
    tap(host, host.get_by_role("group", name="Soap").get_by_role("button", name="Draw again"))
    expect(board.locator(".reveal h2")).to_contain_text("Soap")
    expect(board.locator(".winner")).not_to_have_text(soap)
    expect(host.get_by_role("group", name="Wine")).to_contain_text(wine)
    tap(host, f"Undo: back to {soap}")
    expect(board.locator(".winner")).to_have_text(wine)
    tap(host, "Change the prizes", "link")
    tap(host, "Add a prize")
    tap(host, "Door-prize draw")
    expect(host.locator("dialog")).to_have_count(0)
    tab(host, "Play")
    expect(host.get_by_role("button", name="Reveal: Door prize")).to_be_visible()
    expect(board.locator(".winner")).to_have_text(wine)
