"""Where phones and tables can find the hub."""

import socket
from ipaddress import ip_address

import psutil

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def reachable_at(bind: str) -> str:
    """The address to hand out, in the form that a URL takes. It is numeric, because older phones know no `.local`."""
    if bind not in EVERYWHERE:
        return f"[{bind}]" if ":" in bind else bind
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
    return min(ranked)[-1] if ranked else "127.0.0.1"


def local_name(bind: str) -> str | None:
    """By which tables find the hub again when a router gives it another address."""
    return f"{socket.gethostname().split('.')[0].lower()}.local" if bind in EVERYWHERE else None
