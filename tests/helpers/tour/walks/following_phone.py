"""A scorer takes her phone from the head table to table 2, loses the Wi-Fi there, and goes home."""

from contextlib import closing

from playwright.sync_api import expect

from simulator.party import NAMES
from tests.helpers.browsing import PHONE, tap
from tests.helpers.tour.props import LONG_NAMES, at
from tests.helpers.wifi import Wifi


def following_phone(venue, devices):
    venue.seat([NAMES[0], LONG_NAMES[0], *NAMES[2:8]], round_ends="host")
    with closing(Wifi(venue.url)) as wifi:
        phone = devices.open(venue.link_for(1).replace(venue.url, wifi.url), PHONE, reduced_motion="reduce")
        tap(phone, "Count points on this phone")
        phone.get_by_text("Who keeps the score?").wait_for(state="detached")
        venue.ring("start")
        venue.finish_round()
        yield at("table-follow-offer", phone, "Take this phone with me")
        tap(phone, "Take this phone with me")
        yield at("table-follow-who", phone, "Who are you?")
        tap(phone, "Margaret")
        yield at("table-follow-on-the-way", phone, "Go to table 2")
        tap(phone, "Go to table 2")
        yield at("table-follow-arrived", phone, "Correct round 1 at table 1")
        venue.ring("start")
        expect(phone.locator(".target")).to_contain_text("Roll")
        wifi.cut()
        tap(phone, "Round 3 has begun")
        yield at("table-follow-out-of-reach", phone, "Are you still at table 2?")
        tap(phone, "Close")
        wifi.mend()
        venue.do("change_player", id=2, present=False)
        yield at("table-follow-no-seat", phone, "has no seat now")
        phone.close()
