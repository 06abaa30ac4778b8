"""Round 1's results are typed with their triples. Then the hub is only a bell, and the cards' totals are typed."""

from simulator.party import NAMES
from tests.helpers.browsing import PHONE, TABLET, tap
from tests.helpers.tour.props import LONG_NAMES, at, console

KINDS = ("wins", "booby", "clothespin", "triples", "wipeouts", "points")


def paper_cards(venue, devices):
    venue.seat([*NAMES[:2], LONG_NAMES[0], *NAMES[3:8]], "club", wipeout=True)
    venue.do("change_stakes", prizes=[{"kind": kind, "name": kind.title(), "share": 10} for kind in KINDS])
    host, board = console(venue, devices), devices.open(venue.url, reduced_motion="reduce")
    printed = host.context.new_page()
    printed.set_viewport_size(dict(zip(("width", "height"), TABLET, strict=True)))
    for what, words in (("cards", "Wipeouts"), ("tally", "Who rolled a triple")):
        printed.goto(f"{venue.url}/print?what={what}")
        yield at(f"print-{what}-with-triples", printed, words)
    printed.close()
    venue.ring("start")
    venue.finish_round()
    venue.ring("start")
    host.goto(f"{venue.url}/host#paper")
    tap(host, "Buncos, triples and wipeouts at table 2")
    tap(host, host.get_by_text("Any triples?"))
    for kind in ("Bunco", "triple"):
        tap(host, f"One more {kind}")
    yield at("host-result-with-triples", host, "Any wipeouts?")
    tap(host, host.locator("dialog .winners"))
    yield at("host-paper-with-triples", host, "1 T")
    tap(host, "Back", "link")
    tap(host, "We keep paper cards")
    yield at("host-paper-cards", host, "only ring the bell")
    tap(host, "only ring the bell")
    yield at("host-only-a-bell", host, "waits for no results")
    yield at("board-only-a-bell", board, "Roll until the bell")
    yield at("table-only-a-bell", devices.open(venue.link_for(1), PHONE), "on your paper card")
    tap(host, "We have finished")
    tap(host, "Bev")
    yield at("host-type-totals", host, "They take the place of")
    tap(host, "Close")
    for player, wins in enumerate((5, 14, 4, 3, 3, 2, 2), 1):
        totals = {"wins": wins, "losses": 6 - wins % 10, "buncos": player % 3, "triples": 4, "wipeouts": 1}
        venue.do("type_totals", player=player, totals=totals)
    yield at("host-totals", host, "but the night had")
    tap(host, "Go to the prizes", "link")
    yield at("host-check-totals", host, "No points were typed")
    guest = devices.open(f"{venue.url}/me", PHONE, reduced_motion="reduce")
    tap(guest, "Linda")
    yield at("card-from-totals", guest, "2nd of 8")
    host.goto(f"{venue.url}/summary")
    yield at("summary-from-totals", host, "6 rounds")
