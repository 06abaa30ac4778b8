"""A table's phone on bad Wi-Fi, asleep, replaced or in clumsy hands, in Chromium."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import PHONE, SET_HIDDEN, tab, tap
from tests.helpers.programs import until
from tests.helpers.tour import console
from tests.helpers.wifi import Wifi

TAPS = re.compile(r"/tap\?")


@pytest.fixture
def wifi(venue):
    with closing(Wifi(venue.url)) as made:
        yield made


def scorer(venue, devices, wifi=None, table=1):
    page = devices.open(venue.link_for(table).replace(venue.url, wifi.url if wifi else venue.url), PHONE)
    tap(page, "Tap each throw")
    page.get_by_text("Who keeps the score?").wait_for(state="detached")
    return page


def taps(page, *keys):
    for key in keys:
        tap(page, key)


def points(page):
    """Once the hub has every tap."""
    waiting(page).to_have_count(0)
    return expect(page.locator(".points"))


def waiting(page):
    return expect(page.locator(".waiting li"))


def sheet(venue, round_number, table=1):
    return venue.host.view(f"sheet/{round_number}/{table}")["sheet"]


def restart(venue):
    venue.stop_hub()
    venue.start_hub()


@pytest.mark.long
def test_a_phone_that_reloads_or_loses_an_answer_neither_loses_nor_doubles_a_tap(venue, devices):
    venue.seat(4, round_ends="host")
    venue.ring("start")
    phone = scorer(venue, devices)
    phone.get_by_role("button", name="One 1").dblclick()
    points(phone).to_have_text(["1", "0"])

    phone.route(TAPS, lambda route: (route.fetch(), route.abort()))
    taps(phone, "Two 1s", "No points", "Bunco!", "Undo", "Three of another")
    expect(phone.locator(".turn")).to_contain_text("3 taps saved on this phone")
    phone.reload()
    waiting(phone).to_have_text(["Triple", "No points", "2 points"])
    phone.unroute_all(behavior="ignoreErrors")
    points(phone).to_have_text(["3", "5"])

    venue.stop_hub()
    tap(phone, "One 1")
    venue.start_hub()
    points(phone).to_have_text(["3", "6"])


@pytest.mark.long
def test_on_wifi_that_hangs_a_tap_shows_at_once_and_counts_once(venue, devices, wifi):
    venue.seat(4)
    venue.ring("start")
    phone = scorer(venue, devices, wifi)
    wifi.hang()
    tap(phone, "Three of another")
    assert phone.locator(".waiting li").all_text_contents() == ["Triple"]
    expect(phone.locator("#lost")).to_be_visible()
    wifi.mend()
    points(phone).to_have_text(["5", "0"])


@pytest.mark.long
def test_a_tap_that_the_hub_keeps_failing_on_lets_the_others_by_and_can_follow_them(venue, devices):
    venue.seat(4)
    venue.ring("start")
    phone = scorer(venue, devices)
    phone.route(
        TAPS, lambda route: route.fulfill(status=500) if "blank" in route.request.post_data else route.fallback()
    )
    taps(phone, "No points", "Three of another")
    expect(phone.get_by_role("alert")).to_have_text("The hub could not take this tap: No points")
    points(phone).to_have_text(["5", "0"])
    phone.unroute_all(behavior="ignoreErrors")
    tap(phone, "Try it again")
    points(phone).to_have_text(["0", "5"])


@pytest.mark.parametrize("says_so", [False, pytest.param(True, marks=pytest.mark.long)])
def test_taps_from_a_phone_that_was_away_across_the_bell_are_placed_in_their_own_rounds(venue, devices, wifi, says_so):
    venue.seat(4, "club")
    venue.ring("start")
    phone = scorer(venue, devices, wifi)
    taps(phone, "Three of another", "No points", "Two 1s")
    points(phone).to_have_text(["5", "2"])
    wifi.cut()
    taps(phone, "One 1")
    venue.ring("end")
    venue.do("go_on", round=1)
    venue.ring("start")
    if says_so:
        taps(phone, "The bell has gone", "Round 2 has begun", "Undo", "Round 2 has begun")
        expect(phone.get_by_role("button", name="One 2")).to_be_visible()
    taps(phone, "No points", "Bunco!")
    restart(venue)
    wifi.mend()

    tap(phone, f"Place {3 + says_so} taps")
    assert [sheet(venue, each)["points"] for each in (1, 2)] == [[5, 2], [0, 0]]
    if not says_so:
        expect(phone.get_by_role("button", name="Place them as shown")).to_be_disabled()
        phone.get_by_label("Round of tap 2").select_option("Round 2")
    tap(phone, "Place them as shown")
    points(phone).to_have_text(["0", "21"])
    restart(venue)
    assert [(sheet(venue, each)["points"], sheet(venue, each)["buncos"]) for each in (1, 2)] == [
        ([5, 3], [0, 0, 0, 0]),
        ([0, 21], [0, 1, 0, 0]),
    ]


@pytest.mark.long
def test_a_replaced_phone_changes_nothing_and_the_host_places_the_taps_that_it_was_left_with(venue, devices):
    venue.seat(4, round_ends="host")
    venue.ring("start")
    first, host = scorer(venue, devices), console(venue, devices)
    first.route(TAPS, lambda route: route.abort())
    taps(first, "Bunco!", "More", "Enter the final result")
    second = devices.open(f"{venue.url}/table/1", PHONE)
    second.get_by_role("textbox").fill(venue.link_for(1).split("#")[1].lower().replace("-", " "))
    taps(second, "Sign in", "Score on this phone", "Score on this phone", "Two 1s")
    first.unroute_all(behavior="ignoreErrors")
    tap(first, first.locator(".winners.them"))
    expect(first.get_by_role("alert")).to_contain_text("did not count")
    tap(first, "Close")
    expect(first.locator("main")).to_contain_text("by the table's scorer or the host")
    expect(first.locator("button.plate")).to_have_count(0)
    points(first).to_have_text(["2", "0"])

    tap(host, "place 1 tap", "link")
    tap(host, "Place them as shown")
    points(second).to_have_text(["23", "0"])
    tap(host, "Undo")
    points(second).to_have_text(["2", "0"])


def test_a_phone_asleep_at_the_bell_does_not_hold_the_round_up_and_the_console_names_one_that_has_gone(venue, devices):
    venue.seat(8, "club")
    venue.ring("start")
    sleeper, gone, host = scorer(venue, devices), scorer(venue, devices, table=2), console(venue, devices)
    for phone in (sleeper, gone):
        tap(phone, "One 1")
        points(phone).to_have_text(["1", "0"])
    sleeper.evaluate(SET_HIDDEN, True)
    gone.route("**/here", lambda route: route.abort())
    expect(host.locator("main")).to_contain_text("Table 1's phone is asleep")
    venue.wind(7)
    expect(host.locator("main")).to_contain_text("Table 2's phone is out of reach")
    gone.route(TAPS, lambda route: route.abort())
    venue.ring("end")
    venue.wind(6)
    expect(host.locator("main")).to_contain_text("Waiting for table 2")
    tap(host, "Give table 2 to Mei & Zoë")
    sleeper.evaluate(SET_HIDDEN, False)
    expect(sleeper.locator("main")).to_contain_text("Round 1: Linda & Rosa win!")


@pytest.mark.parametrize("last_round", [None, pytest.param(1, marks=pytest.mark.long)])
def test_undo_takes_back_a_stray_name_and_the_taps_that_ended_the_round(venue, devices, last_round):
    venue.seat(4, "club")
    venue.do("last_round", round=last_round)
    venue.ring("start")
    phone = scorer(venue, devices)
    taps(phone, "Two 1s", "Bev")
    expect(phone.locator(".last")).to_contain_text("The dice went to Bev")
    tap(phone, "Undo")
    expect(phone.locator(".turn")).to_have_text("Linda rolls 1 die")
    tap(phone, "No points")
    venue.ring("end")
    expect(phone.locator(".turn")).to_contain_text("The bell!")
    tap(phone, "One 1")
    expect(phone.locator("main")).to_contain_text("Round 1: Linda & Rosa win!")
    points(phone).to_have_text(["2", "1"])
    taps(phone, "Undo", "Three of another", "One 1", "That was all")
    expect(phone.locator("main")).to_contain_text("Round 1: Pat & Bev win!")
    restart(venue)
    assert sheet(venue, 1)["points"] == [2, 6]


@pytest.mark.long
def test_what_is_undone_out_of_reach_never_happens(venue, devices, wifi):
    venue.seat(4, "charity", hub_rings=True)
    venue.ring("start")
    phone = scorer(venue, devices, wifi)
    wifi.cut()
    taps(phone, "The bell has gone", "Undo", "Bunco!", "Undo", "Two 1s")
    wifi.mend()
    points(phone).to_have_text(["2", "0"])
    assert (venue.now["phase"], [play["kind"] for play in sheet(venue, 1)["plays"]]) == ("playing", ["targets"])


def test_a_camera_table_says_on_its_page_that_it_sat_differently(venue, devices):
    venue.seat(4)
    head, mirror = venue.add_camera(), devices.open(venue.link_for(1), PHONE)
    venue.ring("start")
    head.sees(1, [1, 1, 3])
    taps(mirror, "More", "We sat differently", "Pat", "Rosa", "Bev")
    expect(mirror.locator(".half.us")).to_have_text("Pat & Bev2")
    tap(mirror, mirror.locator(".toast").get_by_text("Undo"))
    expect(mirror.locator(".half.us")).to_have_text("Linda & Rosa2")


def test_a_paper_table_enters_the_bunco_of_someone_who_has_left_and_the_host_is_asked_when_she_is_back(venue, devices):
    venue.seat(["Ann", "Eve", "Cat", "Dee"])
    venue.ring("start")
    venue.do("add_players", names="Wanda")
    paper, host = devices.open(venue.link_for(1), PHONE), console(venue, devices)
    tab(host, "Players")
    tap(host, "Eve is here")
    venue.ring("end")
    taps(paper, "Enter the final result", "One more Bunco for Eve", "Wanda & Dee")
    expect(paper.locator("main")).to_contain_text("Round 1: Wanda & Dee win!")
    taps(host, "Eve is here", "No, she was away")
    until(lambda: venue.host.view("card/2")["card"]["present"])
    restart(venue)
    eve, wanda = (venue.host.view(f"card/{id_}")["card"] for id_ in (2, 5))
    assert (len(eve["buncos"]), eve["wins"], len(wanda["buncos"]), wanda["wins"]) == (1, 0, 0, 1)
