"""Fees with cents are paid out the same night, a tie is split, and somebody pays late."""

from playwright.sync_api import expect

from tests.helpers.browsing import tab, tap
from tests.helpers.tour.props import at, console


def pot_night(venue, devices):
    venue.seat(9)
    prizes = [("First prize", "wins", 50), ("Second prize", "wins", 30), ("Third prize", "wins", 20)]
    listed = [{"name": name, "kind": kind, "percent": percent} for name, kind, percent in prizes]
    listed.append({"name": "Booby prize", "kind": "booby", "gift": "A candle"})
    venue.do("change_stakes", fees_go="pot", fee=7.5, held_back=1, saved=20, ties="split", prizes=listed)
    host, board = console(venue, devices), devices.open(venue.url, reduced_motion="reduce")
    tab(host, "Set-up")
    yield at("host-pot-setup", host, "once everyone has paid")
    host.get_by_label("Held back from each fee").fill("10")
    host.locator("[data-note^='Not saved']").wait_for()
    yield "host-not-saved", host
    host.get_by_label("Held back from each fee").fill("1")
    tap(host, "Third prize")
    host.get_by_label("Amount in $").fill("25")
    host.get_by_label("Amount in $").blur()
    yield at("host-prize-warning", host, "is worth less than Third prize")
    tap(host, "Close")
    for player in range(2, 10):
        venue.do("change_player", id=player, paid=True)
    venue.do("change_player", id=9, present=False)
    venue.ring("start")
    venue.finish_round()
    venue.do("end_night", id=venue.now["night"])
    tab(host, "Play")
    yield at("host-pot-unpaid", host, "So the pot has only $52.")
    tap(host, "Start the roll-offs")
    for pips in (6, 6, 2, 3, 1, 4):
        venue.do("roll_off", summons_id=venue.host.view("host")["prizes"]["summons"]["id"], pips=pips)
    venue.do("reveal", count=2)
    expect(board.locator(".worth")).to_have_css("opacity", "1")
    yield at("board-split", board, "$13 each")
    tap(host, "Show all the winners")
    yield at("board-split-winners", board, "Tonight's winners")
    tap(host, "Everyone has paid")
    yield at("host-pot-late", host, "Share $58.50 among the winners")
    tap(host, "Share $58.50")
    expect(host.locator(".toast")).to_contain_text("new amounts")
    host.reload()
    tab(host, "More")
    tap(host, "Members and kitty", "link")
    host.get_by_text("paid out").click()
    yield at("host-pot-ledger", host, "$58.50 paid out, $29 saved")
    host.goto(f"{venue.url}/summary")
    yield at("summary-pot", host, "did not play a whole round")
