"""Which table Pis are paired with this hub, and the codes that pair them."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Final

from bunco.model import MAX_TABLES
from hub.access.keys import a_secret, new_secret
from hub.access.notices import read_or_set_aside
from hub.tracking import Tracked
from plumbing import TroubleError
from plumbing.files import LateWrites, own_folder, read_checked, write_private
from plumbing.pairing import Pairing, Wifi

MAX_DEVICES = 2 * MAX_TABLES
_DEVICE = re.compile(r"table-[1-9][0-9]*")


class Pairings(Tracked):
    """One password for each table Pi. They are files so that `bunco-hub pair` can add one while the hub runs."""

    passwords: Mapping[str, str]
    _folder: Final[Path]
    _address: Final[Path]
    _wifi: Final[Path]
    _writes: Final[LateWrites]
    _announced: str | None = None  # by this process

    def __init__(self, data: Path) -> None:
        self.passwords = {}
        self._folder = data / "tables"
        self._address = data / "broker-address"
        self._wifi = data / "wifi"
        self._writes = LateWrites()
        _ = self.wifi  # so that damage to it is told now, and not when a table is waiting for its code

    @property
    def wifi(self) -> Wifi | None:
        return read_or_set_aside(self._wifi, Wifi.model_validate_json)

    def set_wifi(self, wifi: Wifi | None) -> None:
        if wifi:
            write_private(self._wifi, wifi.model_dump_json())
        else:
            self._wifi.unlink(missing_ok=True)

    def announce(self, place: str, name: str | None) -> None:
        """Record where tables will find the broker."""
        self._announced = f"{place}?n={name}" if name else place
        self._writes.write(self._address, self._announced)

    def refresh(self) -> bool:
        """Read the folder again, and say whether it has changed. A table whose file is damaged is not paired."""
        self._writes.catch_up()
        listed = os.listdir(self._folder) if self._folder.is_dir() else []  # noqa: PTH208 - four times a second
        names = sorted((name for name in listed if _DEVICE.fullmatch(name)), key=lambda name: (len(name), name))
        if names == list(self.passwords):
            return False
        self.passwords = {
            name: password
            for name in names
            if (password := self.passwords.get(name) or read_or_set_aside(self._folder / name, a_secret))
        }
        return True

    def add(self) -> Pairing:
        """It takes the first free name, so a table whose file was lost gets its own back, and its number with it."""
        self._broker_address()
        paths = (own_folder(self._folder) / f"table-{number}" for number in range(1, MAX_DEVICES + 1))
        if not (path := next((path for path in paths if not path.exists()), None)):
            raise TroubleError(f"A hub can pair {MAX_DEVICES} tables at most.")
        write_private(path, password := new_secret())
        return self._code(path.name, password)

    def code_of(self, device: str) -> Pairing:
        return self._code(device, self.passwords[device])

    def remove(self, device: str) -> None:
        if device in self.passwords:
            (self._folder / device).unlink(missing_ok=True)

    def _code(self, device: str, password: str) -> Pairing:
        return replace(Pairing.parse(f"mqtt://{device}:{password}@{self._broker_address()}"), wifi=self.wifi)

    def _broker_address(self) -> str:
        if not (address := self._announced or read_checked(self._address, _an_address)):
            raise TroubleError(f"No hub has run with its data in {self._address.parent}. Start it first.")
        return address


def _an_address(text: str) -> str:
    if not re.fullmatch(r"[\w.:\[\]%-]+:[0-9]+(\?n=\S+)?", text):
        raise ValueError("That is no address.")
    return text
