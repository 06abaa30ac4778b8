"""Money from Set-up to the summary and the exports, in Chromium."""

import csv
import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import PHONE, tab, tap
from tests.helpers.tour import console
from tests.pages.test_prizes_and_set_up import enter

AS_TYPED = {
    "1,200": "1200",
    " $25 ": "25",
    "1.000": "1000",
    "15,00": "15",
    "7,50": "7.50",
    "1.200,50": "1200.50",
    ".5": "0.50",
    "1 200.25 €": "1200.25",
    "7.50": "7.50",
}
UNCLEAR = ("50¢", "-3", "1e3", "0,500", "7.5055", "1.200.50", "12,34,56", "5 10", "10%", "ten", ".")


def stakes(venue):
    return venue.host.view("host")["setup"]["stakes"]


def test_money_is_taken_as_people_type_it_and_what_is_unclear_is_refused_in_words(venue, devices):
    host = console(venue, devices)
    tab(host, "Set-up")
    for typed, shown in AS_TYPED.items():
        expect(enter(host, "Each player pays", typed)).to_have_attribute("value", shown)
    for typed in UNCLEAR:
        expect(enter(host, "Each player pays", typed)).to_have_value("7.50")
        expect(host.get_by_role("alert")).to_contain_text(f'"{typed}" is not a clear amount of money')
    enter(host, "Each player pays", "99999999999")
    expect(host.get_by_role("alert")).to_contain_text("is too much")
    assert stakes(venue)["fee"] == 7.5


@pytest.mark.long
def test_each_prize_shows_its_amount_while_it_is_changed_and_the_host_is_warned(venue, devices):
    venue.seat(8, "club")
    host = console(venue, devices)
    tab(host, "Set-up")
    tap(host, "Booby prize")
    dialog = host.locator("dialog")
    amounts = dialog.locator(".amounts b")
    expect(amounts).to_have_text(["$27", "$24", "$13", "$10", "$3", "$3"])
    expect(dialog.locator(".warning")).to_have_count(0)
    enter(host, "Amount in $", "22,50")
    expect(amounts).to_have_text(["$20", "$18", "$10", "$7.50", "$22.50", "$2"])
    expect(dialog.locator(".warning")).to_contain_text("First prize is worth less than Booby prize.")
    enter(host, "Amount in $", "80")
    expect(dialog.locator(".warning")).to_contain_text("First prize is left with nothing.")
    enter(host, "Or a percentage", "5%")
    expect(host.get_by_label("Amount in $")).to_have_value("")
    expect(amounts.nth(4)).to_have_text("$4")


@pytest.mark.long
def test_a_pot_is_paid_out_with_a_split_tie_and_the_summary_and_the_exports_account_for_it(venue, devices):
    venue.seat(9)
    host, board = console(venue, devices), devices.open(venue.url, reduced_motion="reduce")
    tab(host, "Set-up")
    tap(host, "Classic")
    expect(host.get_by_label("The fees go to")).to_have_value("Tonight's prizes")
    expect(enter(host, "Each player pays", "7.50")).to_have_attribute("value", "7.50")
    expect(enter(host, "Held back from each fee", "0,25")).to_have_attribute("value", "0.25")
    host.get_by_label("Tied players").select_option("Split the money")
    expect(host.locator("main")).to_contain_text("The pot is $65.25 once everyone has paid.")
    prizes = [{"kind": "wins", "name": "First", "percent": 60}, {"kind": "wins", "name": "Second", "percent": 40}]
    venue.do("change_stakes", prizes=[*prizes, {"kind": "losses", "name": "Candle", "gift": "A candle"}])
    venue.do("change_player", id=9, paid=True)
    venue.do("change_player", id=9, present=False)
    venue.ring("start")
    venue.finish_round()
    venue.do("end_night", id=venue.now["night"])
    tab(host, "Play")
    expect(host.locator(".warning")).to_have_text("8 players are not ticked as paid. So the pot has only $7.25.")
    for words in ("Everyone has paid", "Start the roll-offs"):
        tap(host, words)
    for pips in (2, 6, 1, 3):
        venue.do("roll_off", summons_id=venue.host.view("host")["prizes"]["summons"]["id"], pips=pips)
    for words in ("Reveal: Candle", "Reveal: First and Second"):
        tap(host, words)
    parts = venue.host.view("board")["prizes"]["prizes"][0]["split"]["parts"]
    assert [part["worth"]["amount"] for part in parts] == [17, 16.25, 16, 16]
    expect(board.locator(".worth")).to_have_text("1 win · $16 to $17 each")
    card = devices.open(f"{venue.url}/me", PHONE)
    tap(card, parts[1]["name"], exact=True)
    expect(card.locator(".where")).to_contain_text("First and Second, shared$16.25")
    lines = ["Fees from 9 players$67.50", "Total$67.50", "Prizes$65.25", "Kept in the club's savings$2.25"]
    expect(host.locator(".statement .row:not(.aside)")).to_have_text(lines)

    tap(host, "Print or share", "link")
    expect(host.locator(".statement .row:not(.aside)")).to_have_text(lines)
    leaver = venue.host.view("host")["players"][8]["name"]
    for words in (f"Of those, {leaver} did not play", f"{parts[0]['name']} $17, ", " threw 6, "):
        expect(host.locator("main")).to_contain_text(words)
    rows = list(csv.reader(io.StringIO(venue.host.fetch("/api/results.csv").decode("utf-8-sig"))))
    assert all(row in rows for row in (["Total", "67.50"], [leaver, "7.50", "No"], ["Roll-off for", "Player", "Die 1"]))
    book = openpyxl.load_workbook(io.BytesIO(venue.host.fetch("/api/results.xlsx")))
    assert [row[2] for row in book["Prizes"].values] == ["Worth", 17, 16.25, 16, 16, "A candle"]
    assert [row[2] for row in book["Roll-offs"].values] == ["Die 1", 6, 3, 2, 1]
    assert ("Total", 67.5) in book["Money"].values
    ledger = openpyxl.load_workbook(io.BytesIO(venue.host.fetch("/api/season.xlsx")))["Ledger"]
    assert ("Kept in the club's savings", 2.25) in [row[1:3] for row in ledger.values]
