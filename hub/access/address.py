"""Where the hub listens, and where phones and tables can find it."""

import errno
import re
import socket
from collections.abc import Collection, Iterable
from contextlib import suppress
from enum import IntEnum
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import NamedTuple

import psutil

from plumbing import TroubleError
from plumbing.laptop import computer_name
from plumbing.link import in_a_url

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with its loopback
NOWHERE = "127.0.0.1"  # all that a hub has while it is on no network

# What Linux, macOS and Windows call their adapters.
_VPN = re.compile(
    r"(?i)^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tailscale|wireguard|zerotier|nordlynx|mullvad|proton|cloudflare|hamachi"
)
_INNER = re.compile(r"(?i)^(docker|br-|virbr|veth|vmnet|vbox|vmware|virtualbox|lx[cd]|podman|bridge\d\d\d)")
_WIRELESS = re.compile(r"(?i)^(wl|wi-?fi|wireless|en0$)")
_VIRTUALBOX = IPv4Network("192.168.56.0/24")  # whose adapter Windows may call "Ethernet 2"
_HOTSPOT = re.compile(r"10\.42\.\d+\.\d+|192\.168\.137\.1")  # NetworkManager's, and Windows' own
_HOME_PREFIX = 21  # a network with a shorter one has room for thousands, as a hotel's or an office's has


class Kind(IntEnum):
    """Of a network, from the one on which the guests are likeliest to be."""

    HOTSPOT = 0  # even if a cable is plugged in too
    WIRELESS = 1
    WIRED = 2
    INNER = 3  # between this computer and its virtual machines
    VPN = 4
    UNANSWERED = 5  # no router has given the computer an address, so it has made one up


class Address(NamedTuple):
    kind: Kind
    number: str
    adapter: str
    large: bool = False

    @property
    def is_for_phones(self) -> bool:
        return self.kind <= Kind.WIRED


def _claim(bind: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    if port and bind in EVERYWHERE:
        # Windows and macOS would let another program keep this port of the loopback, where the hub's own pages open.
        try:
            socket.create_server((EVERYWHERE[bind], port), family=family).close()
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL:
                raise
    return socket.create_server((bind, port), family=family)


def listen(bind: str, port: int, option: str) -> socket.socket:
    """Claim a port, or any free one for 0."""
    try:
        return _claim(bind, port)
    except OSError as error:
        raise TroubleError(
            f"Cannot listen on port {port} of {bind}: {_cause_of(error)}. Choose another {option} or --bind."
        ) from None


def _cause_of(error: OSError) -> str:
    """Windows has no short words of its own for these."""
    causes = {errno.EADDRINUSE: "Address already in use", errno.EACCES: "Permission denied"}
    if error.errno in causes:
        return causes[error.errno]
    return "there is no such address" if (error.errno or 0) <= 0 else str(error.strerror).partition(" (while")[0]


def first_free(bind: str, ports: Iterable[int]) -> int:
    """0, which takes any, if all of them are in use."""
    for port in ports:
        with suppress(OSError), _claim(bind, port):
            return port
    return 0


def on_this_computer(bind: str) -> str:
    return EVERYWHERE.get(bind, bind)


def _kind_of(adapter: str, number: IPv4Address) -> Kind:
    if number.is_link_local:
        return Kind.UNANSWERED
    if _VPN.search(adapter):
        return Kind.VPN
    if _INNER.search(adapter) or (number == _VIRTUALBOX[1]):
        return Kind.INNER
    if _HOTSPOT.fullmatch(str(number)):
        return Kind.HOTSPOT
    return Kind.WIRELESS if _WIRELESS.search(adapter) else Kind.WIRED


def own_addresses(reached: Collection[str] = ()) -> tuple[Address, ...]:
    """The best first, and without the loopback. One at which another device has `reached` the hub beats a guess."""
    up = {adapter for adapter, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (adapter, IPv4Interface(f"{each.address}/{each.netmask or 32}"))
        for adapter, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if adapter in up and each.family == socket.AF_INET
    ]
    addresses = [
        Address(_kind_of(adapter, own.ip), str(own.ip), adapter, own.network.prefixlen < _HOME_PREFIX)
        for adapter, own in found
        if not own.is_loopback
    ]

    def rank(address: Address) -> tuple[bool, bool, Address]:
        proven = address.is_for_phones and address.number in reached
        return address.kind is not Kind.HOTSPOT, not proven, address

    return tuple(sorted(addresses, key=rank))


def best_of(addresses: tuple[Address, ...], bind: str) -> str:
    """The address to hand out, in the form that a URL takes. It is numeric, because older phones know no `.local`."""
    if bind not in EVERYWHERE:
        return in_a_url(bind)
    return addresses[0].number if addresses else NOWHERE


def reachable_at(bind: str) -> str:
    return best_of(own_addresses(), bind)


def local_name(bind: str) -> str | None:
    """By which tables find the hub again when a router gives it another address."""
    return f"{computer_name().split('.')[0].lower()}.local" if bind in EVERYWHERE else None
