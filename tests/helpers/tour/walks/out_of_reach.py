"""Table 1's phone loses the Wi-Fi across the bell. At table 2 a player leaves, and the night is ended early."""

from contextlib import closing

from playwright.sync_api import expect

from simulator.party import NAMES
from tests.helpers.browsing import PHONE, tab, tap
from tests.helpers.tour.props import LONG_NAMES, at, console
from tests.helpers.wifi import Wifi


def out_of_reach(venue, devices):
    venue.seat([*NAMES[:2], LONG_NAMES[0], *NAMES[3:7]], "club")
    host, board = console(venue, devices), devices.open(venue.url, reduced_motion="reduce")
    paper = devices.open(venue.link_for(2), PHONE, reduced_motion="reduce")
    with closing(Wifi(venue.url)) as wifi:
        phone = devices.open(venue.link_for(1).replace(venue.url, wifi.url), PHONE, reduced_motion="reduce")
        tap(phone, "Tap each throw")
        yield at("table-seats", phone, "Tap another name")
        tap(phone, "More")
        tap(phone, "We sat differently")
        tap(phone, "Pat")
        yield at("table-sat-differently", phone, "Who is in seat 2?")
        tap(phone, "Close")
        venue.ring("start")
        tap(phone, "Three of another")
        expect(phone.locator(".points").first).to_have_text("5")
        wifi.cut()
        for key in ("No points", "One 1", "No points", "Two 1s", "No points"):
            tap(phone, key)
        yield at("table-out-of-reach", phone, "5 taps saved")
        venue.do("add_players", names="Late Lil\nWaiting Wanda")
        venue.do("change_player", id=6, present=False)
        venue.wind(7)
        venue.ring("end")
        yield at("host-phone-gone", host, "Give table 1 to")
        yield at("board-phone-gone", board, "Phone out of reach")
        tap(paper, "Enter the final result")
        yield at("table-result-leaver", paper, "has left")
        tap(paper, paper.locator(".winners"))
        venue.do("go_on", round=1)
        yield at("table-just-played", paper, "Where you go")
        tab(host, "Players")
        tap(host, "Carol is here")
        yield at("host-was-away", host, "here all along?")
        tap(host, "Close")
        tab(host, "Play")
        venue.ring("start")
        tap(phone, "Round 2 has begun")
        tap(phone, "Bunco!")
        yield at("table-gone-on", phone, "Seat 1")
        wifi.mend()
        yield at("table-taps-held", phone, "Place 6 taps")
        tap(phone, "Place 6 taps")
        yield at("table-place-taps", phone, "Place them as shown")
        tap(host, "place 6 taps", "link")
        yield at("host-place-taps", host, "Place them as shown")
        tap(host, "Place them as shown")
        phone.close()
    venue.do("end_night", id=venue.now["night"])
    host.goto(f"{venue.url}/host#sheet/2/1")
    yield at("host-sheet-cut-short", host, "only its Buncos count")
    tap(host, "Type its Buncos")
    yield at("host-type-buncos", host, "Any Buncos?")
