"""Preparing the next night, and correcting the closed one, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import tab, tap
from tests.helpers.programs import until
from tests.helpers.tour import console


def ledger(venue):
    return [(row["day"], row["fees"]) for row in venue.host.get("/api/season")["ledger"]]


@pytest.mark.long
@pytest.mark.parametrize("prizes_given", [True, False])
def test_march_keeps_its_books_while_april_and_a_fundraiser_are_prepared(venue, devices, prizes_given):
    venue.seat(8, "club")
    venue.do("set_day", day="2020-03-12")
    venue.do("change_stakes", prizes=[])
    venue.do("all_have_paid")
    venue.ring("start")
    venue.finish_round()
    if prizes_given:
        venue.do("end_night", id=venue.now["night"])
        venue.do("reveal", count=0)
    venue.stop_hub()
    venue.start_hub()
    host = console(venue, devices)
    tab(host, "Set-up")
    expect(host.locator("h1")).to_have_text("The next night")
    fee = host.get_by_label("Each player pays")
    fee.fill("15")
    fee.blur()
    expect(fee).to_have_attribute("value", "15")
    tap(host, "Charity")
    expect(host.locator("main")).to_contain_text("The club's night is waiting")
    guests = "\n".join(["Name", *(f"Guest {'ABCDEFGHIJ'[n // 10]}{'abcdefghij'[n % 10]}x" for n in range(100))])
    venue.host.fetch("/api/guest-list?add=true", guests.encode())
    tap(host, "Club", exact=True)
    expect(host.locator(".waiting-night")).to_contain_text("100 guests")
    assert ledger(venue) == [("2020-03-12", 80)]

    tab(host, "Players")
    tap(host, "Tap to correct the night of March 12", "link")
    tap(host, "Pat has paid")
    until(lambda: ledger(venue) == [("2020-03-12", 70)])
    venue.stop_hub()
    venue.start_hub()
    tab(host, "Play")
    tap(host, "Start a new night")
    expect(host.locator("main")).to_contain_text("8 players at 2 tables")
    stakes = venue.host.view("host")["setup"]["stakes"]
    assert (stakes["fee"], stakes["carried_in"]) == (15, 70)
    tap(host, "Open it")
    until(lambda: len(venue.host.view("host")["players"]) == 108)
