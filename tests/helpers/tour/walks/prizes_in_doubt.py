"""Paper tables, whose results have no order and no points, and a correction after an announcement."""

from tests.helpers.browsing import tap
from tests.helpers.tour.props import at, console


def prizes_in_doubt(venue, devices):
    venue.seat(8)
    kinds = {"Most wins": "wins", "Most points": "points", "Clothespin": "clothespin", "Most Buncos": "buncos"}
    venue.do("change_stakes", fee=5, prizes=[{"kind": kind, "name": name, "share": 1} for name, kind in kinds.items()])
    venue.ring("start")
    venue.do("type_result", round=1, table=1, result={"winner": "us", "points": [42, 21], "buncos": [2, 1, 0, 0]})
    host, board = console(venue, devices), devices.open(venue.url, reduced_motion="reduce")
    yield at("host-clothespin-in-doubt", host, "Who holds the clothespin?")
    tap(host, "Who holds the clothespin?")
    yield at("host-clothespin", host, "Typed results do not say")
    tap(host, "Close")
    venue.finish_round()
    venue.do("end_night", id=venue.now["night"])
    venue.do("reveal", count=0)
    for pips in (6, 1, 2, 3):
        venue.do("roll_off", summons_id=venue.host.view("host")["prizes"]["summons"]["id"], pips=pips)
    tap(host, "Reveal: Most Buncos")
    yield at("board-waiting", board, "The host has a question")
    yield at("host-questions", host, "Go by the other tables' figures?")
    tap(host, "Pat", exact=True)
    tap(host, "No, nobody wins it")
    venue.do("reveal", count=4)
    venue.do("type_result", round=1, table=2, result={"winner": "them", "buncos": [3, 0, 0, 0]})
    yield at("host-disputed", host, "would now go to Mei")
