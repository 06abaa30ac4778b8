"""Paper tables and paper cards, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import PHONE, tap
from tests.helpers.tour import console

pytestmark = pytest.mark.long


def test_triples_and_wipeouts_are_typed_at_the_table_and_from_the_keyboard(venue, devices):
    venue.seat(12, round_ends="host", wipeout=True)
    venue.do("change_stakes", prizes=[{"kind": kind, "name": kind, "share": 10} for kind in ("triples", "wipeouts")])
    host, table = console(venue, devices), devices.open(venue.link_for(1), PHONE)
    venue.ring("start")
    venue.ring("end")
    tap(table, "Enter the final result")
    expect(table.locator("dialog summary")).to_have_text(["Any triples?", "Points, if you know them"])
    tap(table, table.get_by_text("Any triples?"))
    tap(table, "One more triple for Pat")
    tap(table, table.locator("dialog .winners"))

    tap(host, "Type their results", "link")
    host.get_by_label("Table number").focus()
    host.keyboard.type("2\n")
    tap(host, host.get_by_text("Any triples?"))
    for _ in range(2):
        tap(host, "One more triple for Mei")
    tap(host, host.locator("dialog .winners"))
    expect(host.get_by_label("Table number")).to_be_focused()
    host.keyboard.type("3t")
    expect(host.locator("body")).to_contain_text("The round is over")

    venue.do("end_night", id=venue.now["night"])
    venue.do("reveal", count=0)
    tap(host, "Back to the game", "link")
    expect(host.get_by_role("group", name="triples")).to_contain_text("Mei")
    expect(host.locator("body")).not_to_contain_text("did not record")
    assert "Pat,0,1,0,1,0,0,L" in venue.host.fetch("/api/results.csv").decode()


def test_a_host_who_never_starts_a_round_types_the_cards_one_after_another(venue, devices):
    venue.seat(["Ann", "Bea", "Cat", "Dee"], "charity")
    host = console(venue, devices)
    tap(host, "We keep paper cards")
    tap(host, "We have finished")
    tap(host, "Ann")
    expect(host.get_by_label("Wins")).to_be_focused()
    host.keyboard.type("2\n\n\n")
    expect(host.get_by_role("alert")).to_contain_text("Type her losses too")
    host.get_by_label("Losses").fill("4")
    tap(host, "Save")
    for name, keys in (("Bea", "4\n2\n\n"), ("Cat", "33\n3\n2\n"), ("Dee", "3\n3\n1\n")):
        expect(host.locator("dialog h2")).to_have_text(f"{name}'s card")
        expect(host.get_by_label("Wins")).to_be_focused()
        host.keyboard.type(keys)
    expect(host.locator("main")).to_contain_text("Cat has 33 wins and 3 losses, but the night had 6 rounds.")
    tap(host, "Cat")
    host.get_by_label("Wins").fill("3")
    tap(host, "Save")
    expect(host.locator("main")).not_to_contain_text("but")

    venue.stop_hub()
    venue.start_hub()
    tap(host, "Go to the prizes", "link")
    tap(host, "Start the prizes")
    expect(host.get_by_role("group", name="Most wins")).to_contain_text("Bea")
    expect(host.get_by_role("group", name="Most Buncos")).to_contain_text("Cat")

    venue.do("set_day", day="2020-01-09")
    expect(host.locator("main")).to_contain_text("This is the night of January 9, 2020")
