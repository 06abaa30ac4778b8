"""Walk-ins and friends at the door, and those whom the first bell moves."""

from simulator.party import NAMES
from tests.helpers.browsing import PHONE, tap
from tests.helpers.tour.props import LONG_NAMES, at, console


def at_the_door(venue, devices):
    door = devices.open(venue.link_for("V"), PHONE)
    door.get_by_role("searchbox").fill(LONG_NAMES[0])
    tap(door, "as a walk-in")
    yield at("check-in-first", door, "Table 1")
    venue.do("add_players", names="\n".join(NAMES[:8]))
    tap(door, "Seat friends together")
    for friend in (LONG_NAMES[0], NAMES[7]):
        door.get_by_role("searchbox").fill(friend)
        tap(door, f"Pick {friend}", exact=True)
    tap(door, "Seat them")
    yield at("check-in-move", door, "from table 1 to table 3")
    venue.do("set_out_tables", tables=4)
    venue.press_bell()
    host = console(venue, devices)
    yield at("host-moved", host, "Moved at the start")
    yield at("board-moved", devices.open(venue.url, reduced_motion="reduce"), "These guests change tables")
    host.goto(f"{venue.url}/host#paper")
    host.get_by_label("Table number").press_sequentially("31u")
    yield at("host-paper-not-saved", host, "Not saved: 31U")
