"""The hub's secrets, each a private file in its data folder. There is no default password."""

import hashlib
import math
import secrets
from pathlib import Path

from bunco.model import MAX_TABLES
from plumbing import TroubleError
from plumbing.files import private_folder, write_private
from plumbing.link import Login

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
CODE_LENGTH = 8
GUESSES, GUESS_WINDOW_S = 5, 60.0  # for each address, so that a guest cannot lock the host out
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


class Door:
    """Lets the host's phones in. Her code works once; a phone then stays signed in, through restarts too."""

    def __init__(self, data: Path) -> None:
        self._file = data / "phones"
        self._phones = set(self._file.read_text(encoding="utf-8").split()) if self._file.exists() else set()
        self._wrong: dict[str, list[float]] = {}
        self.screen_key = lasting_secret(data / "screen-key")
        self.code = _new_code()
        self.code_shown_until_s = -math.inf if self._phones else math.inf

    def knows(self, token: str) -> bool:
        return _digest(token) in self._phones

    def sign_in(self, typed: str, address: str, now_s: float) -> str:
        """Trade the code for a token that the phone keeps."""
        self._wrong = {
            source: recent
            for source, times in self._wrong.items()
            if (recent := [t for t in times if now_s - t < GUESS_WINDOW_S])
        }
        if len(self._wrong.get(address, ())) >= GUESSES:
            raise TroubleError("Too many wrong codes. Wait a minute and try again.")
        if not same("".join(filter(str.isalnum, typed)).upper(), self.code):
            self._wrong.setdefault(address, []).append(now_s)
            raise TroubleError("That code is wrong or has been used. Press the hub's small button for a new one.")
        token = secrets.token_urlsafe(24)
        write_private(self._file, "\n".join([*self._phones, _digest(token)]))
        self._phones.add(_digest(token))
        self.code, self.code_shown_until_s = _new_code(), -math.inf
        return token


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
