"""Lets phones in: the host's, a table's, a camera's or a volunteer's. Each trades a short code for a long token."""

import hashlib
import hmac
import math
import re
import secrets
from collections.abc import Hashable
from pathlib import Path
from typing import Final

from hub.access.allowance import Allowance
from hub.access.keys import lasting_secret, new_secret, same
from hub.access.notices import read_or_set_aside
from hub.tracking import Tracked
from plumbing import TroubleError
from plumbing.files import LateWrites, write_private

HOST, VOLUNTEER = "host", "V"  # a table's role is its number
CAMERA = "C"  # and its camera phone's is this and the number
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
HOST_LETTERS, ROLE_LETTERS = 8, 6
GUESSES, GUESS_WINDOW_S = 5, 60.0  # for each guesser, so that a guest cannot lock the host out


class SignIn(Tracked):
    """The host's code works once. The others last, so that they can be printed, until the host renews them."""

    code: str
    code_shown_until_s: float
    screen_key: Final[str]
    _phones: frozenset[str]  # a digest of each host's token
    _seed: str
    _file: Final[Path]
    _seed_file: Final[Path]
    _guesses: Final[Allowance]
    _writes: Final[LateWrites]

    def __init__(self, data: Path, writes: LateWrites) -> None:
        self._writes = writes
        self._file = data / "phones"
        self._seed_file = data / "code-seed"
        self._phones = read_or_set_aside(self._file, _digests) or frozenset()
        self._seed = lasting_secret(self._seed_file, writes)
        self._guesses = Allowance(GUESSES, GUESS_WINDOW_S)
        self.screen_key = lasting_secret(data / "screen-key", writes)
        self.code = _new_code()
        self.code_shown_until_s = -math.inf if self._phones else math.inf

    def code_for(self, role: str) -> str:
        letters = hmac.digest(self._seed.encode(), f"code {role}".encode(), "sha256")[:ROLE_LETTERS]
        return f"{role}-{''.join(CODE_LETTERS[letter % len(CODE_LETTERS)] for letter in letters)}"

    def admits(self, role: str, token: str) -> bool:
        return _digest(token) in self._phones if role == HOST else same(token, self._token_for(role))

    def pass_for(self, night: str, phone: str) -> str:
        """For a phone that follows its owner. It ends with the night, or when the codes are renewed."""
        return self._token_for(f"follower {night} {phone}")

    def trade(self, typed: str, guesser: Hashable, now_s: float) -> tuple[str, str]:
        """The role that a code is for, and its token."""
        if not self._guesses.allows(guesser, now_s):
            raise TroubleError("Too many wrong codes. Wait a minute and try again.")
        code = "".join(letter for letter in typed if letter.isalnum() and letter.isascii()).upper()
        if same(code, self.code):
            token = secrets.token_urlsafe(24)
            self._phones |= {_digest(token)}
            self._writes.write(self._file, "\n".join(self._phones))  # on a full disk she must get in to save a backup
            self.code, self.code_shown_until_s = _new_code(), -math.inf
            self._guesses.refund(guesser)
            return HOST, token
        if (role := code[:-ROLE_LETTERS]) and same(f"{role}-{code[-ROLE_LETTERS:]}", self.code_for(role)):
            self._guesses.refund(guesser)
            return role, self._token_for(role)
        raise TroubleError("That code is wrong or has been used. The host gets a new one with the hub's small button.")

    def renew(self, token: str) -> None:
        """Sign every phone out but the one with this token, and give the tables and volunteers new codes."""
        self._write_now(self._seed_file, seed := new_secret())
        self._seed = seed
        self._write_now(self._file, _digest(token))
        self._phones = frozenset([_digest(token)])

    def _write_now(self, path: Path, text: str) -> None:
        """Or raise, because a restart must never let in a phone that was shut out."""
        write_private(path, text)
        self._writes.forget(path)

    def _token_for(self, role: str) -> str:
        return hmac.digest(self._seed.encode(), f"token {role}".encode(errors="replace"), "sha256").hex()


def camera_role(table: int | str) -> str:
    return f"{CAMERA}{table}"


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(HOST_LETTERS))


def _digests(text: str) -> frozenset[str]:
    if not all(re.fullmatch("[0-9a-f]{64}", line) for line in text.split()):
        raise ValueError("That is no digest.")
    return frozenset(text.split())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
