"""The preview of a guest list, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import tap
from tests.helpers.lists import SAMPLES, older_and_newer
from tests.helpers.tour import console, upload

pytestmark = pytest.mark.long


@pytest.fixture
def host(venue, devices):
    venue.do("choose_preset", preset="charity")
    venue.do("change_stakes", fee=25)
    page = console(venue, devices)
    page.goto(f"{venue.url}/host#event")
    return page


def choose(host, data):
    tap(host, "Import a list", "link")
    upload(host, "Choose a file", {"name": "list.csv", "mimeType": "text/csv", "buffer": data})


def card(page, title):
    return page.locator("section.card", has=page.get_by_role("heading", name=title))


def listed(venue):
    return [player["name"] for player in venue.host.view("host")["players"]]


def test_a_newer_export_is_previewed_applied_and_undone(venue, host):
    older, newer = older_and_newer()
    choose(host, older)
    tap(host, "They have all paid")
    expect(host.locator("main")).to_contain_text("102 have paid: $2,550")
    tap(host, "Add 102 guests")
    choose(host, newer)
    expect(card(host, "Renamed")).to_contain_text("Ada ParkWas Ada Prak")
    expect(card(host, "Refunded or not coming")).to_contain_text("Dot Reyes")
    expect(host.locator("main")).to_contain_text("That makes 101 on the list. 101 have paid: $2,525.")
    tap(host, "Update the list")
    expect(host.locator("main")).to_contain_text("101 guests on the list")
    assert venue.host.view("board")["cause"]["raised"] == 2525
    choose(host, newer)
    expect(host.locator("main")).to_contain_text("There is nothing to change.")
    tap(host, "Back", "link")
    tap(host, "Undo the last import")
    tap(host, "Undo it")
    expect(host.locator("main")).to_contain_text("102 guests on the list")


def test_each_sample_shows_its_expected_names(host):
    tap(host, "Import a list", "link")
    for path in SAMPLES:
        upload(host, "Choose a file", path)
        rows = card(host, " names on ").locator(".cut-short")
        rows.first.wait_for()
        shown = " · ".join(rows.all_text_contents()).split(" · ")
        assert shown == path.with_suffix(".expected").read_text(encoding="utf-8").splitlines()
        tap(host, "Choose another list")


def test_the_host_answers_a_question_and_mends_odd_rows(venue, host):
    rows = [
        "Ada Park,Yes,Cash",
        "Bea Cox,Away that week,",
        "Cat Dee,Yes,No - owes $25",
        "Eve Stone,No,Check",
        "Mop,Yes,",
    ]
    choose(host, "\n".join(["Name,RSVP,Paid", *rows]).encode())
    tap(host, "Away that week")
    expect(host.locator("main")).to_contain_text("2 lines left out")
    tap(host, "Change line 4")
    host.get_by_label("Who is on it?").fill("cat@example.org")
    tap(host, "Save")
    expect(host.locator(".toast")).to_contain_text("Type her name")
    host.get_by_label("Who is on it?").fill("Cat\nDee 555-123-4567")
    tap(host, "Save")
    for words in ("Change line 5", "Put on the list", "Change line 6", "Leave it out"):
        tap(host, words)
    expect(host.locator("main")).to_contain_text("2 have paid: $50")
    tap(host, "Add 4 guests")
    expect(host.locator("main")).to_contain_text("4 guests on the list")
    assert listed(venue) == ["Ada Park", "Cat", "Dee", "Eve Stone"]


def test_pasted_names_that_are_not_one_to_a_line_get_the_preview(venue, devices):
    host = console(venue, devices)
    pasted = "Ada Park <ada@example.com>\nBea, Cat\nGuests:\nDee Fox - 555-123-4567\nEve\nStone"
    host.get_by_role("textbox").fill(pasted)
    tap(host, "Add players")
    tap(host, "Back", "link")
    expect(host.get_by_role("textbox")).to_have_value(pasted)
    assert listed(venue) == []
    for words in ("Add players", "Two people", "Change line 5", "Join the next line: Eve Stone", "Add 5 players"):
        tap(host, words)
    expect(host.locator("main")).to_contain_text("5 players at 2 tables")
    assert listed(venue) == ["Ada Park", "Bea", "Cat", "Dee Fox", "Eve Stone"]
