"""A scoring phone goes from table to table with its owner, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import PHONE, tap
from tests.helpers.programs import until

pytestmark = pytest.mark.long

TAPS = re.compile(r"/tap\?")


def follower(venue, devices, table, name):
    page = devices.open(venue.link_for(table), PHONE)
    tap(page, "Tap each throw")
    page.get_by_text("Who keeps the score?").wait_for(state="detached")
    for words in ("More", "Take this phone with me", name):
        tap(page, words)
    expect(page.get_by_role("status").filter(has_text=name)).to_contain_text("This phone goes with")
    return page


def scorers(venue):
    return [table.by_phone for table in venue.hub.room.night.tables]


def is_at(page, number):
    expect(page.locator("h1")).to_contain_text(f"Table {number}")


def test_it_hands_in_its_taps_and_goes_on_through_a_correction_a_restart_and_new_codes(venue, devices):
    venue.seat(8, round_ends="host")
    phone = follower(venue, devices, 1, "Pat")
    venue.ring("start")
    phone.route(TAPS, lambda route: route.abort())
    tap(phone, "Bunco!")
    venue.finish_round()
    expect(phone.locator("main")).to_contain_text("goes there once the hub has every tap for table 1")
    assert scorers(venue) == [False, False]
    phone.unroute_all(behavior="ignoreErrors")
    is_at(phone, 2)
    assert (len(venue.hub.room.night.buncos), scorers(venue)) == (1, [False, True])

    tap(phone, "Correct round 1 at table 1")
    is_at(phone, 1)
    tap(phone, "Go to table 2")
    is_at(phone, 2)
    venue.do("type_result", round=1, table=1, result={"winner": "them"})
    venue.do("move_again", round=2)
    venue.stop_hub()
    venue.start_hub()
    venue.ring("start")
    is_at(phone, 1)
    tap(phone, "One 2")
    until(lambda: venue.hub.room.night.tables[0].score.rolls)

    venue.host.post("/api/renew-codes", {})
    expect(phone.locator("main")).to_contain_text("Type this table's code")
    phone.goto(venue.link_for(1))
    tap(phone, "More")
    expect(phone.locator("dialog")).to_contain_text("Stop following Pat")
    tap(phone, "Close")
    venue.do("change_player", id=2, present=False)
    expect(phone.locator("main")).to_contain_text("Pat has no seat now")
    assert scorers(venue) == [False, False]


def test_it_takes_over_from_neither_a_camera_nor_another_phone(venue, devices):
    venue.seat(12, round_ends="host")
    venue.add_camera()
    to_the_camera = follower(venue, devices, 2, "Mei")
    staying, coming = follower(venue, devices, 3, "Joyce"), devices.open(venue.link_for(2), PHONE)
    for words in ("More", "Take this phone with me", "Carol"):
        tap(coming, words)
    venue.ring("start")
    venue.finish_round()
    venue.ring("start")
    is_at(to_the_camera, 1)
    is_at(coming, 3)
    expect(coming.locator("main")).to_contain_text("Another phone is scoring")
    expect(staying.get_by_role("button", name="One 2")).to_be_visible()
    assert scorers(venue) == [False, False, True]
