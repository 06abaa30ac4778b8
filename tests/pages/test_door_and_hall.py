"""The door, the signs and the typing of results at a fundraiser, in Chromium."""

import cv2
import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.helpers.browsing import PHONE, tab, tap
from tests.helpers.tour import console, crowd

pytestmark = pytest.mark.long

SCAN_DPI = 100


def walk_in(door, name):
    door.get_by_role("searchbox").fill(name)
    door.get_by_role("button", name="as a walk-in").dblclick()


def test_guests_are_told_their_tables_and_each_move_is_named_and_asked(venue, devices):
    door, host = devices.open(venue.link_for("V"), PHONE), console(venue, devices)
    walk_in(door, "Ada Park")
    expect(door.locator(".row")).to_contain_text("Table 1")
    expect(host.locator("main")).to_contain_text("Ada Park needs someone to play with")
    venue.do("add_players", names="Bea\nCat\nDot\nEve")

    tap(door, "Seat friends together")
    for friend in ("Ada Park", "Eve"):
        door.get_by_role("searchbox").fill(friend)
        tap(door, f"Pick {friend}")
    for answer in ("Change nothing", "Move her"):
        tap(door, "Seat them")
        expect(door.locator("dialog .row")).to_have_text(["Ada Parkfrom table 1 to table 2"])
        tap(door, answer)
    expect(door.locator("b.table")).to_have_text(["Table 2", "Table 2"])

    venue.do("change_player", id=5, retired=True)
    tap(host, "Start round 1")
    expect(host.locator("dialog .row")).to_have_text(["Ada Parkfrom table 2 to table 1"])
    tap(host, "Move her")
    expect(host.locator("main")).to_contain_text("Moved at the start")

    walk_in(door, "Eve")
    expect(door.locator("h1")).to_contain_text("5 of 5 guests here")
    venue.do("change_player", id=1, name="Flo Ward")
    door.get_by_role("searchbox").fill("Ada Park")
    expect(door.locator(".row")).to_contain_text("Flo WardWas listed as Ada Park")
    tap(door, "as a walk-in")
    tap(door, "Add her")
    expect(door.locator("h1")).to_contain_text("6 of 6 guests here")


def test_each_printed_sign_signs_in_its_own_table_and_the_count_is_remembered(venue, devices):
    venue.seat(crowd(100), "charity", group_size=6)
    venue.do("change_look", title="Friends of the Library Spring Bunco 2027")
    host = console(venue, devices)
    host.goto(f"{venue.url}/host#event")
    host.get_by_label("Tables", exact=True).fill("13")
    tap(host, "Table signs", "link")
    expect(host.locator(".sign")).to_have_count(13)

    for paper in ("A4", "Letter"):
        with pypdfium2.PdfDocument(host.pdf(format=paper)) as printed:
            pictures = [page.render(scale=SCAN_DPI / 72).to_numpy() for page in printed]
            scanned = [zxingcpp.read_barcodes(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)) for picture in pictures]
            words = [" ".join(page.get_textpage().get_text_range().split()) for page in printed]
        links = [code.text for (code,) in scanned]
        assert links == [venue.link_for(number) for number in range(1, 14)]
        assert all(link.split("#")[1] in text for link, text in zip(links, words, strict=True))
    assert "Winners go to table 12 Losers stay here" in words[-1], "table 13 is in a group with others"
    for number, link in enumerate(links, 1):
        phone = venue.signed_in(link.split("#")[1])
        phone.at_table(number, "take_over", phone="a")
        assert phone.request(f"/api/table/{number + 1}/tap", {"do": "take_over", "phone": "a"})[0] == 401
    devices.open(links[-1], PHONE).wait_for_url("**/table/13")

    host.goto("about:blank")
    venue.stop_hub()
    venue.start_hub()
    host.goto(f"{venue.url}/host#event")
    expect(host.get_by_label("Tables", exact=True)).to_have_value("13")
    expect(host.locator("main")).to_contain_text("you need 25 tables")


def test_results_typed_after_a_number_that_is_no_table_are_saved(venue, devices):
    venue.seat(16)
    venue.ring("start")
    venue.ring("end")
    host = console(venue, devices)
    tab(host, "Play")
    tap(host, "Type their results", "link")
    box = host.get_by_label("Table number")
    box.press_sequentially("1u99t2t0u4xu03u")
    expect(host.locator("main")).to_contain_text("1 table to go")
    expect(host.locator(".warning")).to_contain_text("Not saved: 99T, 0U and 4xU")
    board = venue.host.view("board")
    assert [board[f"table-{number}"]["winner"] for number in range(1, 5)] == ["us", "them", "us", None]
    box.fill("7")
    expect(host.locator("main")).to_contain_text("There is no table 7")
