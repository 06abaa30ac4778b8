"""The hub's secrets, each a private file in its data folder. There is no default password."""

import secrets
from pathlib import Path

from bunco.model import MAX_TABLES
from plumbing import TroubleError
from plumbing.files import private_folder, write_private
from plumbing.link import Login

MAX_DEVICES = 2 * MAX_TABLES


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def lasting_secret(path: Path) -> str:
    if not path.exists():
        write_private(path, secrets.token_urlsafe(18))
    return path.read_text(encoding="utf-8").strip()


class Pairings:
    """One password for each table Pi. They are files so that `bunco-hub pair` can add one while the hub runs."""

    def __init__(self, data: Path) -> None:
        self._folder, self._address = data / "tables", data / "broker-address"
        self.passwords: dict[str, str] = {}

    def announce(self, place: str) -> None:
        """Record where tables will find the broker."""
        write_private(self._address, place)

    def refresh(self) -> bool:
        """Read the folder again, and say whether it has changed."""
        names = sorted((path.name for path in self._folder.glob("table-*")), key=lambda name: (len(name), name))
        if names == list(self.passwords):
            return False
        self.passwords = {name: lasting_secret(self._folder / name) for name in names}
        return True

    def add(self) -> Login:
        if not self._address.exists():
            raise TroubleError(f"No hub has run with its data in {self._address.parent}. Start it first.")
        paths = (private_folder(self._folder) / f"table-{number}" for number in range(1, MAX_DEVICES + 1))
        if not (path := next((path for path in paths if not path.exists()), None)):
            raise TroubleError(f"A hub can pair {MAX_DEVICES} tables at most.")
        return Login.parse(f"mqtt://{path.name}:{lasting_secret(path)}@{self._address.read_text(encoding='utf-8')}")
