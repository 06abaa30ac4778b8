"""Tells this table from a copy of it, which has the same pairing and the same journal."""

import hashlib
from pathlib import Path

from plumbing.laptop import computer_name

BOARD_SERIAL = Path("/proc/device-tree/serial-number")  # a Pi's own, which no SD card holds
LETTERS = 12


def fingerprint(data: Path) -> str:
    """The same after a restart, and another on another computer or in another folder."""
    computer = BOARD_SERIAL.read_bytes() if BOARD_SERIAL.exists() else computer_name().encode()
    return hashlib.sha256(computer + bytes(data.resolve())).hexdigest()[:LETTERS]
