"""Keeps a Pi on the kit's Wi-Fi, through NetworkManager."""

import math
import threading
from contextlib import suppress

from plumbing import TroubleError
from plumbing.programs import output_of

PROFILE = "bunco"
LOST_S = 20.0


def _bring_up() -> None:
    output_of("nmcli", "--wait", "0", "connection", "up", "id", PROFILE)


def join(name: str, key: str) -> None:
    """Save the network that a pairing code names, and start to join it."""
    with suppress(TroubleError):
        output_of("nmcli", "connection", "delete", "id", PROFILE)
    profile = ["type", "wifi", "con-name", PROFILE, "ssid", name]
    profile += ["connection.autoconnect-priority", "10", "connection.autoconnect-retries", "0"]
    profile += ["wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", key] if key else []
    try:
        output_of("nmcli", "connection", "add", *profile)
    except TroubleError as trouble:
        cause = str(trouble).replace(key, "…") if key else trouble
        raise TroubleError(f"Cannot set up the Wi-Fi {name}. {cause}") from None
    with suppress(TroubleError):  # it may be out of range for now
        _bring_up()


def rejoin() -> None:
    """Left alone, NetworkManager stays on whichever network it joined first, and gives up after one bad handshake."""
    kits = None
    with suppress(TroubleError):
        kits = output_of("nmcli", "-g", "802-11-wireless.ssid", "connection", "show", "id", PROFILE).removesuffix("\n")
    with suppress(TroubleError):
        listing = output_of("nmcli", "-g", "IN-USE,SSID", "device", "wifi", "list")
        in_range = [line.partition(":")[::2] for line in listing.splitlines()]
        in_use = [name for mark, name in in_range if mark == "*"]
        if kits not in in_use and any(name == kits for _, name in in_range):
            _bring_up()
        elif not in_use:
            output_of("nmcli", "--wait", "0", "device", "connect", "wlan0")


class Rejoiner:
    """Rejoins whenever the rest of the kit has been out of reach for a while. A Pi that works is left in peace."""

    def __init__(self) -> None:
        self._since_s = math.inf

    def note(self, lost: bool, now_s: float) -> None:
        self._since_s = min(self._since_s, now_s) if lost else math.inf
        if now_s - self._since_s >= LOST_S:
            self._since_s = now_s
            threading.Thread(target=rejoin, name="wifi", daemon=True).start()  # a scan takes seconds
