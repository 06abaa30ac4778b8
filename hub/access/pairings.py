"""Which table Pis are paired with this hub, and the codes that pair them."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Final

from bunco.model import MAX_TABLES
from hub.access.keys import lasting_secret
from hub.tracking import Tracked
from plumbing import TroubleError
from plumbing.files import private_folder, write_private
from plumbing.pairing import Pairing, Wifi

MAX_DEVICES = 2 * MAX_TABLES


class Pairings(Tracked):
    """One password for each table Pi. They are files so that `bunco-hub pair` can add one while the hub runs."""

    passwords: Mapping[str, str]
    _folder: Final[Path]
    _address: Final[Path]
    _wifi: Final[Path]

    def __init__(self, data: Path) -> None:
        self.passwords = {}
        self._folder = data / "tables"
        self._address = data / "broker-address"
        self._wifi = data / "wifi"

    @property
    def wifi(self) -> Wifi | None:
        return Wifi.model_validate_json(self._wifi.read_bytes()) if self._wifi.exists() else None

    def set_wifi(self, wifi: Wifi | None) -> None:
        if wifi:
            write_private(self._wifi, wifi.model_dump_json())
        else:
            self._wifi.unlink(missing_ok=True)

    def announce(self, place: str, name: str | None) -> None:
        """Record where tables will find the broker."""
        address = f"{place}?n={name}" if name else place
        if not (self._address.exists() and self._address.read_text(encoding="utf-8") == address):
            write_private(self._address, address)

    def refresh(self) -> bool:
        """Read the folder again, and say whether it has changed."""
        listed = os.listdir(self._folder) if self._folder.is_dir() else []  # noqa: PTH208 - four times a second
        names = sorted((name for name in listed if name.startswith("table-")), key=lambda name: (len(name), name))
        if names == list(self.passwords):
            return False
        self.passwords = {name: lasting_secret(self._folder / name) for name in names}
        return True

    def add(self) -> Pairing:
        if not self._address.exists():
            raise TroubleError(f"No hub has run with its data in {self._address.parent}. Start it first.")
        paths = (private_folder(self._folder) / f"table-{number}" for number in range(1, MAX_DEVICES + 1))
        if not (path := next((path for path in paths if not path.exists()), None)):
            raise TroubleError(f"A hub can pair {MAX_DEVICES} tables at most.")
        return self.code_of(path.name)

    def code_of(self, device: str) -> Pairing:
        address = self._address.read_text(encoding="utf-8")
        return replace(
            Pairing.parse(f"mqtt://{device}:{lasting_secret(self._folder / device)}@{address}"), wifi=self.wifi
        )

    def remove(self, device: str) -> None:
        if device in self.passwords:
            (self._folder / device).unlink(missing_ok=True)
