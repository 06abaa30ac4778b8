"""What the kit's programs say to systemd: that they still run, and that the Pi is to switch off."""

import logging
import math
import os
import socket
import sys
import time
from contextlib import suppress

from plumbing import TroubleError
from plumbing.programs import output_of

log = logging.getLogger(__name__)


class Watchdog:
    """Tells systemd that the program has started, and then that its main loop still turns."""

    def __init__(self) -> None:
        self._address, self._fed_s = os.environ.get("NOTIFY_SOCKET"), -math.inf

    def feed(self) -> None:
        if time.monotonic() - self._fed_s >= 1:
            self._fed_s = time.monotonic()
            self._tell("READY=1\nWATCHDOG=1")

    def ask_for_time_to_start(self, seconds: int) -> None:
        self._tell(f"EXTEND_TIMEOUT_USEC={seconds * 10**6}")

    def _tell(self, news: str) -> None:
        if sys.platform == "linux" and self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                systemd.sendto(news.encode(), socket.MSG_DONTWAIT, self._address.replace("@", "\0", 1))


def power_off() -> None:
    try:
        output_of("systemctl", "--no-ask-password", "poweroff")
    except TroubleError as trouble:
        log.error("Cannot switch off. %s", trouble)
