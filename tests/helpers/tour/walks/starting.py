"""The start page, on a laptop whose network gets better and better."""

from tests.helpers.adapters import on_networks, start_page
from tests.helpers.browsing import PHONE, TV, tap
from tests.helpers.tour.props import at


def starting(venue, devices):
    yield at("start-elsewhere", devices.open(f"{venue.url}/start", PHONE), "for the hub's own computer")
    page = devices.open(start_page(venue), TV)
    with on_networks(venue, {}):
        yield at("start-no-network", page, "on no network")
    with on_networks(venue, {"Wi-Fi": "10.20.3.4/16", "Ethernet": "192.168.0.7/24", "NordLynx": "10.5.0.2/16"}):
        tap(page, "My phone cannot open it")
        yield at("start-help", page, "A VPN is on")
    with on_networks(venue, {"Wi-Fi": "192.168.1.23/24"}):
        page.reload()
        yield at("start", page, "No phone has connected yet")
        venue.on_the_hubs_thread(venue.hub.note_reached, "192.168.1.23")
        yield at("start-reached", page, "A phone has got through")
