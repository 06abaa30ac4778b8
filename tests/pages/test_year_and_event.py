"""A club's season and a fundraiser of 600, in Chromium and on a real hub."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.error import HTTPError

import openpyxl
import pytest
from playwright.sync_api import expect

from hub.store.migrations import FORMAT
from tests.helpers.browsing import PHONE, tab, tap
from tests.helpers.tour import club_months, console, ticket_list, upload
from tests.helpers.venue import Venue


def backup_file(data):
    return {"name": "backup.zip", "mimeType": "application/zip", "buffer": data}


def saved(page, words):
    with page.expect_download() as download:
        tap(page, words, "link")
    return download.value.path().read_bytes()


@pytest.mark.long
def test_a_three_month_season_is_merged_backed_up_and_restored_on_a_fresh_hub(venue, devices, tmp_path):
    club_months(venue)
    host = console(venue, devices)
    tab(host, "More")
    tap(host, "Members and kitty", "link")
    tap(host, "Lil", exact=True)
    host.get_by_label("Same person as").select_option("Lilian")
    tap(host, "Merge them")
    tap(host, "Pat", exact=True)
    host.get_by_label("Name").fill("=Patricia")
    tap(host, "Close")
    expect(host.locator(".rota")).to_contain_text("=Patricia")
    order = host.locator(".rota button").all_text_contents()
    for place in (0, 1):
        tap(host, host.locator(".rota button").nth(place))
    expect(host.locator(".rota button")).to_have_text([order[1], order[0], *order[2:]])

    season = venue.host.get("/api/season")
    by_name = {row["name"]: (row["nights"], row["wins"] + row["losses"]) for row in season["table"]}
    assert (by_name["Lilian"], by_name["=Patricia"], by_name["Bev"], "Lil" in by_name) == (
        (2, 6),
        (3, 9),
        (1, 3),
        False,
    )
    assert sum(row["buncos"] for row in season["table"]) == 9
    assert season["records"]["turn"]["figure"] == 5
    assert [
        (row["host"], row["before"], row["fees"], row["prizes"], row["handed_on"]) for row in season["ledger"][:3]
    ] == [
        ("Linda", 0, 80, 80, 80),
        ("=Patricia", 80, 80, 80, 80),
        ("Rosa", 80, 80, 80, 80),
    ]
    tab(host, "More")
    backup = saved(host, "Save a backup")

    with closing(Venue(tmp_path / "fresh")) as fresh:
        other = console(fresh, devices)
        tab(other, "More")
        upload(other, "Restore one", backup_file(backup))
        expect(other.locator("dialog")).to_contain_text("nothing is lost")
        tap(other, "Restore", exact=True)
        expect(other.locator(".toast")).to_contain_text("restored")
        tap(other, "The season", "link")
        expect(other.locator("table.season tbody tr")).to_have_count(9)
        assert fresh.host.get("/api/season") == season
        assert "'=Patricia" in saved(other, "Save as CSV").decode()
        tap(other, "November 12, 2026", "link")
        expect(other.locator("tbody")).to_contain_text("Lilian")

        fresh.ring("start")
        fresh.finish_round()
        other.goto(f"{fresh.url}/host#more")
        upload(other, "Restore one", backup_file(backup))
        expect(other.locator("dialog .warning")).to_contain_text("that the backup lacks")
        assert not json.loads(fresh.host.fetch("/api/restore?losing=0", backup))["restored"]
        assert fresh.now["round"] == 2
        tap(other, "Restore, and lose those")
        expect(other.locator(".toast")).to_contain_text("restored")
        assert fresh.now["played"] == 0
        fresh.host.fetch("/api/restore?losing=0", (fresh.settings.data / "before-restore-1.zip").read_bytes())
        assert fresh.now["round"] == 2


def test_restoring_warns_of_any_change_that_the_backup_lacks_and_of_nothing_else(venue):
    def lost(backup, losing=""):
        return len(json.loads(venue.host.fetch(f"/api/restore{losing}", backup))["lost"])

    venue.seat(4)
    venue.do("end_night", id=venue.now["night"])
    first = venue.host.fetch("/api/backup")
    venue.do("new_night", id=venue.now["night"])
    assert lost(first) == 0
    venue.do("change_stakes", fee=7)
    second = venue.host.fetch("/api/backup")
    venue.do("change_stakes", fee=8)
    third = venue.host.fetch("/api/backup")
    assert [lost(first), lost(third), lost(second, "?losing=1")] == [1, 0, 1]
    venue.do("change_stakes", fee=9)
    assert lost(third) == 1, "it has as many facts, but other ones"


def test_a_backup_that_is_damaged_or_newer_changes_nothing(venue):
    venue.seat(4)
    good = venue.host.fetch("/api/backup")
    facts = zipfile.ZipFile(io.BytesIO(good)).read("facts")

    def packed(version, facts):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("format", version)
            archive.writestr("facts", facts)
        return file.getvalue()

    no_such_table = facts + b'0 {"kind": "typed", "round": 1, "table": 9, "result": null}\n'
    for bad, words in (
        (good[:-30], "damaged"),
        (packed("99", facts), "newer release"),
        (packed(str(FORMAT), b""), "damaged"),
        (packed(str(FORMAT), facts[:-9]), "damaged"),
        (packed(str(FORMAT), no_such_table), "damaged"),
    ):
        with pytest.raises(HTTPError) as refusal:
            venue.host.fetch("/api/restore?losing=1", bad)
        assert words in refusal.value.read().decode()
    assert len(venue.host.view("host")["players"]) == 4


@pytest.mark.long
def test_a_fundraiser_of_600_from_import_to_prizes(venue, devices):
    host, board, head = console(venue, devices), devices.open(venue.url), venue.add_camera()
    tap(host, "Charity")
    venue.do("change_rules", group_size=6)
    host.goto(f"{venue.url}/host#guests")
    host.get_by_role("textbox").fill(ticket_list(590).replace("First Name", "Given").replace("Last Name", "Family"))
    tap(host, "Preview")
    expect(host.locator("main")).to_contain_text("The columns")
    host.goto(f"{venue.url}/host#event")
    tap(host, "Import a list", "link")
    upload(host, "Choose a file", {"name": "a.csv", "mimeType": "text/csv", "buffer": ticket_list(590).encode()})
    host.get_by_label("Attendee Status").select_option("Not needed")
    expect(host.locator("main")).to_contain_text("591 new guests")
    host.get_by_label("Attendee Status").select_option("Coming or not")
    tap(host, "Add 590 guests")
    tap(host, "Import a list", "link")
    venue.do("change_player", id=1, name="Beverly Moss")
    upload(host, "Choose a file", {"name": "b.csv", "mimeType": "text/csv", "buffer": ticket_list(599).encode()})
    expect(host.locator("main")).to_contain_text("590 more are on the list already")
    tap(host, "Add 9 guests")
    expect(host.locator("main")).to_contain_text("599 guests on the list")
    assert b"example.org" not in b"".join(path.read_bytes() for path in venue.settings.data.glob("nights*"))

    door = devices.open(venue.link_for("V"), PHONE)
    door.get_by_role("searchbox").fill("Una Listed")
    door.get_by_role("button", name="as a walk-in").dblclick()
    expect(door.locator("h1")).to_contain_text("1 of 600 guests here")
    volunteer = venue.signed_in(venue.link_for("V").split("#")[1])
    told = {}
    for id_ in range(1, 7):
        volunteer.post("/api/check-in", {"do": "check_in", "id": id_, "present": True})
        told[id_] = volunteer.view("guests")["guests"][id_ - 1]["table"]
    volunteer.post("/api/check-in", {"do": "seat_together", "ids": [50, 150, 250, 350]})

    def arrive(first):  # the host's own list, so that the door's limit on taps is not what is measured
        venue.do("add_players", names="\n".join(guest["name"] for guest in listed[first::4] if not guest["present"]))

    listed = volunteer.view("guests")["guests"]
    with ThreadPoolExecutor(4) as doors:
        list(
            doors.map(
                lambda id_: volunteer.post("/api/check-in", {"do": "check_in", "id": id_, "present": True}),
                range(7, 47),
            )
        )
    tables = {guest["id"]: guest["table"] for guest in volunteer.view("guests")["guests"]}
    assert {id_: tables[id_] for id_ in told} == told
    assert len({tables[id_] for id_ in (50, 150, 250, 350)}) == 1
    listed = volunteer.view("guests")["guests"]
    for first in range(4):
        arrive(first)
    expect(board.locator("main")).to_contain_text("600 players at 150 tables")

    tab(host, "Play")
    tap(host, "Start round 1")
    head.throw([1, 2, 3], [2, 3, 4])
    venue.tap(2, "blank", "bunco")
    tap(host, "Ring the bell")
    for table in range(3, 147):
        venue.do("type_result", round=1, table=table, result={"winner": "us"})
    expect(board.locator(".stragglers b")).to_have_text(["147", "148", "149", "150"])
    tap(host, "Type their results", "link")
    tap(host, host.locator(".paper-row .them"))
    host.get_by_label("Table number").press_sequentially("148t")
    tap(host, "Buncos at table 149")
    tap(host, host.locator("dialog .row button:enabled"))
    tap(host, host.locator("dialog .winners"))
    expect(board.locator(".stragglers b")).to_have_text(["150"])
    tab(host, "Play")
    for words in ("Go on without them", "Go on"):
        tap(host, words, exact=True)
    expect(host.locator(".warning")).to_contain_text("Round 1, table 150 has no winner")
    before = {guest["id"]: guest["table"] for guest in listed if guest["present"]}
    after = {guest["id"]: guest["table"] for guest in volunteer.view("guests")["guests"]}
    assert all((after[id_] - 1) // 6 == (table - 1) // 6 for id_, table in before.items()), "each group keeps to itself"
    card = devices.open(f"{venue.url}/me", PHONE)
    card.get_by_role("searchbox").fill("una")
    tap(card, "Una Listed")
    expect(card.locator(".where")).to_contain_text(f"Table {after[600]}")

    venue.do("change_stakes", prizes=[{"kind": "buncos", "name": "Most Buncos", "gift": "A hamper"}])
    for words in ("End the night", "Go to the prizes", "Start the roll-offs"):
        tap(host, words)
    head.throw([2], [5])
    tap(host, "Reveal: Most Buncos")
    expect(board.locator(".worth")).to_contain_text("A hamper")
    tap(host, "Print or share", "link")
    book = openpyxl.load_workbook(io.BytesIO(saved(host, "XLSX")))
    assert (book["Players"].max_row, book["Prizes"]["B2"].value) == (601, board.locator(".winner").text_content())

    venue.do("new_night", id=venue.now["night"])
    assert venue.host.view("host")["players"] == [], "the guests do not stay on a club's roster"
