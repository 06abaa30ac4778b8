"""What a kit asks of Raspberry Pi OS: systemd's watchdog, switching off, and joining a Wi-Fi network."""

import logging
import math
import os
import socket
import subprocess
import time
from contextlib import suppress

from plumbing import TroubleError

log = logging.getLogger(__name__)

WIFI_PROFILE = "bunco"


class Watchdog:
    """Tells systemd that the program has started, and then that its main loop still turns."""

    def __init__(self) -> None:
        self._address, self._fed_s = os.environ.get("NOTIFY_SOCKET"), -math.inf

    def feed(self) -> None:
        if self._address and time.monotonic() - self._fed_s >= 1:
            self._fed_s = time.monotonic()
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                systemd.sendto(b"READY=1\nWATCHDOG=1", socket.MSG_DONTWAIT, self._address.replace("@", "\0", 1))


def _run(*command: str) -> str | None:
    """Why it failed, if it did."""
    try:
        result = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=8)
    except (OSError, subprocess.TimeoutExpired):
        return f"{command[0]} is missing or does not answer"
    return " ".join(result.stderr.split()).rstrip(".") or "it failed" if result.returncode else None


def power_off() -> None:
    if cause := _run("systemctl", "--no-ask-password", "poweroff"):
        log.error("Cannot switch off: %s.", cause)


def join_wifi(name: str, key: str) -> None:
    """NetworkManager then joins it whenever it is in range, and never gives up."""
    _run("nmcli", "connection", "delete", "id", WIFI_PROFILE)
    profile = ["type", "wifi", "con-name", WIFI_PROFILE, "ssid", name]
    profile += ["connection.autoconnect-priority", "10", "connection.autoconnect-retries", "0"]
    profile += ["wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", key] if key else []
    if cause := _run("nmcli", "connection", "add", *profile):
        raise TroubleError(f"Cannot set up the Wi-Fi {name}: {cause.replace(key, '…') if key else cause}.")
    _run("nmcli", "--wait", "0", "connection", "up", "id", WIFI_PROFILE)
