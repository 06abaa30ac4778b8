"""The start page: the ways to host, the ways to a TV, and why phones may not be getting through."""

import sys
from collections.abc import Iterator
from ipaddress import ip_address
from typing import Literal

from typing_extensions import TypedDict

from hub.access.address import EVERYWHERE, Address, Kind
from hub.room.service import Hub
from hub.web.qr import qr
from hub.web.secure import ABOVE_THE_PAGES

System = Literal["windows", "mac", "linux"]
# The first two keep every phone out, and the others may.
Hindrance = Literal["this_computer_only", "no_network", "vpn", "large_network", "wired"]

_SYSTEMS: dict[str, System] = {"win32": "windows", "darwin": "mac"}


class WayIn(TypedDict):
    """One of the hub's addresses, at which a phone may reach it."""

    adapter: str
    url: str
    qr: str  # which signs the host in


class StartView(TypedDict):
    system: System
    code: str
    ports: list[int]  # that a firewall must let phones reach: the pages', and the cameras'
    ways_in: list[WayIn]  # the likeliest first
    reached: bool  # by another device, at one of those
    hindrances: list[Hindrance]


def _is_loopback(bind: str) -> bool:
    try:
        return ip_address(bind).is_loopback
    except ValueError:
        return bind == "localhost"


def _hindrances(bind: str, offered: list[Address], addresses: tuple[Address, ...]) -> Iterator[Hindrance]:
    if _is_loopback(bind):
        yield "this_computer_only"
        return
    if not offered:
        yield "no_network"
        return
    if any(address.kind is Kind.VPN for address in addresses):
        yield "vpn"
    if offered[0].large:
        yield "large_network"
    if all(address.kind is Kind.WIRED for address in offered):
        yield "wired"


def _offered(hub: Hub) -> list[Address]:
    """An adapter may only seem to be an inner one, as Hyper-V's does, so those are the last resort."""
    bind = hub.settings.bind
    if bind not in EVERYWHERE:
        chosen = [address for address in hub.addresses if address.number == bind]
        return [] if _is_loopback(bind) else chosen or [Address(Kind.WIRELESS, bind, bind)]
    likely = [address for address in hub.addresses if address.is_for_phones]
    return likely or [address for address in hub.addresses if address.kind is Kind.INNER and not address.large]


def start(hub: Hub) -> StartView:
    """For this computer alone, because it has the host's code."""
    code, offered, port = hub.sign_in.code, _offered(hub), hub.listener.getsockname()[1]
    urls = {address: hub.url_at(address.number) for address in offered}
    return {
        "system": _SYSTEMS.get(sys.platform, "linux"),
        "code": code,
        "ports": [port, port + ABOVE_THE_PAGES],
        "ways_in": [
            {"adapter": address.adapter, "url": url, "qr": qr(f"{url}/host#{code}")} for address, url in urls.items()
        ],
        "reached": any(address.number in hub.reached_at for address in offered),
        "hindrances": list(_hindrances(hub.settings.bind, offered, hub.addresses)),
    }
