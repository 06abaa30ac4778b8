"""A camera table doubts a throw, meets an idle one, and misses a blank just before the bell."""

from playwright.sync_api import expect

from pi_node.vision.throws import THROWN_OR_PUT_DOWN
from simulator.party import NAMES
from tests.helpers.browsing import PHONE, tap
from tests.helpers.tour.props import BLANK, LONG_NAMES, at, console


def questions(venue, devices):
    venue.seat(["Linda", "Pat", LONG_NAMES[0], "Bev", *NAMES[4:8]])
    head = venue.add_camera()
    host, mirror = console(venue, devices), devices.open(venue.link_for(1), PHONE, reduced_motion="reduce")
    board = devices.open(venue.url, reduced_motion="reduce")
    venue.ring("start")
    for chair in [1, 2, 3, 4] * 3:
        head.sees(chair, BLANK)
    head.sees(1, [1, 1, 5], doubt=THROWN_OR_PUT_DOWN)
    yield at("table-put-down", mirror, "Thrown or put down?")
    tap(mirror, "Thrown")
    expect(mirror.locator(".points").first).to_have_text("2")
    head.sees(1, BLANK, [2, 2, 6])
    head.sees(2, [1, 4, 6])
    yield at("table-extra-throw", mirror, "an extra throw by Linda?")
    tap(mirror, "Yes, put it right")
    expect(mirror.locator(".points").last).to_have_text("1")
    head.sees(3, [5, 5, 5], BLANK)
    yield at("table-whose-throw", mirror, "not Pat?")
    venue.ring("end")
    venue.do("type_result", round=1, table=2, result={"winner": "us"})
    yield at("board-question", board, "Whose throw?")
    yield at("host-question", host, "Waiting for table 1")
    tap(host, "not Pat?", "link")
    yield at("host-sheet-question", host, "Turns put right")
    tap(host, "Yes, put it right")
    expect(board.locator("body")).to_contain_text("Time to move")
