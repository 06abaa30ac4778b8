"""Two tables' pages lie in the middle: a camera's panel at table 1, and counters at table 2."""

from bunco.troubles import Trouble
from pi_node.station import Sight
from tests.helpers.browsing import PHONE, TABLET, tap
from tests.helpers.tour.props import BLANK, LONG_NAMES, at, console


def in_the_middle(venue, devices):
    venue.seat(["Linda", "Pat", "Rosa", LONG_NAMES[0], "Mei", "Carol", "Zoë", "Deb"], wipeout=True)
    head = venue.add_camera()
    panel = devices.open(venue.link_for(1), TABLET, reduced_motion="reduce")
    phone = devices.open(venue.link_for(2), PHONE, reduced_motion="reduce")
    tap(phone, "Count points")
    tap(phone, "We are ready")
    yield at("table-ready", phone, "Wait for the bell")
    tap(panel, "Start round 1")
    head.sees(1, [1, 1, 3], [5, 5, 5], [1, 1, 3], BLANK)
    head.sees(2, [1, 4, 6], [4, 4, 4])
    yield at("table-panel", panel, "Triple, 5 points")
    for key in ("+2 for Mei", "+1 for Mei", "Bunco for Mei", "Zoë", "Triple for Mei", "Mei"):
        tap(phone, key)
    tap(phone, phone.locator(".them .two"))
    yield at("table-counters", phone, "2 points")
    tap(phone, phone.locator(".them .bunco"))
    yield at("table-whose-bunco", phone, "Whose Bunco?")
    tap(phone, "Deb")
    head.station.inbox.put(Sight(None, "still", Trouble.of("covered")))
    yield at("table-trouble", panel, "Something is between")
    head.station.inbox.put(Sight(None, "still", None))
    head.sees(2, [1, 1])
    yield at("table-doubted", panel, "What did Pat throw?")
    tap(panel, "No points")
    tap(phone, "More")
    yield at("table-more", phone, "Turn the names round")
    tap(phone, "Tap each throw instead")
    yield at("table-who-is-next", phone, "As the next turn begins")
    tap(phone, phone.locator(".plate.far"))
    yield at("table-every-throw", phone, "Zoë rolls 3 dice")
    tap(phone, "More")
    tap(phone, "Count points instead")
    host = console(venue, devices)
    host.goto(f"{venue.url}/host#sheet/1/2")
    yield at("host-sheet-counted", host, "Counters from here on")
    tap(host, "Deb Bunco!")
    yield at("host-fix-counted", host, "What was it really?")
    venue.ring("end")
    yield at("table-last-turn", phone, "finishes her turn")
    tap(phone, "That was all")
    yield at("table-moves", phone, "Where you go")
    venue.ring("start")
    yield at("table-counters-wipeout", phone, "Wipeout")
