"""Where the hub listens, and where phones and tables can find it."""

import os
import socket
from ipaddress import ip_address

import psutil

from plumbing import TroubleError
from plumbing.link import in_a_url

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with its loopback
NOWHERE = "127.0.0.1"  # all that a hub has while it is on no network
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def listen(bind: str, port: int, option: str) -> socket.socket:
    """Claim a port, or any free one for 0."""
    try:
        return socket.create_server((bind, port), family=socket.AF_INET6 if ":" in bind else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise TroubleError(
            f"Cannot listen on port {port} of {bind}: {cause}. Choose another {option} or --bind."
        ) from None


def on_this_computer(bind: str) -> str:
    return EVERYWHERE.get(bind, bind)


def reachable_at(bind: str) -> str:
    """The address to hand out, in the form that a URL takes. It is numeric, because older phones know no `.local`."""
    if bind not in EVERYWHERE:
        return in_a_url(bind)
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    # 10.42.x.1 is NetworkManager's hotspot, which is where the guests are even if a cable is plugged in too.
    ranked = [
        (a.is_loopback, a.is_link_local, name.startswith(_VIRTUAL), not str(a).startswith("10.42."), str(a))
        for name, a in found
    ]
    return min(ranked)[-1] if ranked else NOWHERE


def local_name(bind: str) -> str | None:
    """By which tables find the hub again when a router gives it another address."""
    return f"{socket.gethostname().split('.')[0].lower()}.local" if bind in EVERYWHERE else None
