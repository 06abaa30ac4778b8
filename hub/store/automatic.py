"""The backups that a hub makes by itself, in its data folder. Making one also checks every page of the log.

Unlike a backup that the host saves, these keep the tables' numbers and leases, so they never leave the hub.
"""

import re
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bunco.model import Frozen
from hub.night.night import Night
from hub.store.backup import Backup, pack
from hub.store.log import LOG, Log
from plumbing import TroubleError
from plumbing.database import check, is_damage, last_seq
from plumbing.files import DamagedError, own_folder, write_private

NEWEST_KEPT = 3
NIGHTS_KEPT = 3  # and the last backup of each of so many nights
MAX_BYTES = 200_000_000  # for all of them, unless the newest alone is larger
SPARE_BYTES = 20_000_000  # they never take the last of the disk from the scores
IN_MEMORY_KB = 32_000  # of the log's copy; SQLite puts any more in a temporary file
_ROWS_AT_ONCE = 10_000
_LINES = """
SELECT CAST(group_concat(printf('%!.17g ', at_s) || fact || char(10), '') AS BLOB)
FROM (SELECT at_s, fact FROM facts WHERE seq > ? ORDER BY seq LIMIT ?)"""


class Label(Frozen):
    """How far the latest night in a backup had got."""

    night: str
    day: date | None
    players: int
    rounds: int  # that had started
    ended: bool
    facts: int = 0  # in the whole backup

    @classmethod
    def of(cls, night: Night) -> "Label":
        return cls(night=night.id, day=night.day, players=len(night.present), rounds=night.started, ended=night.ended)


class Kept(NamedTuple):
    number: int  # later ones have higher numbers, whatever the clock says
    label: Label
    size: int


class AutomaticBackups:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._folder = data / "backups"

    def kept(self) -> list[Kept]:
        """Newest first, without any that is plainly damaged."""
        found = []
        for number in self._numbers():
            with suppress(Exception), zipfile.ZipFile(self._path(number)) as archive:
                found.append(
                    Kept(number, Label.model_validate_json(archive.comment), self._path(number).stat().st_size)
                )
        return found

    def read(self, number: int) -> Backup:
        try:
            return Backup.unpacked(self._path(number).read_bytes())
        except (OSError, TroubleError):
            raise TroubleError("That automatic backup is damaged, or has made way for a newer one.") from None

    def make(self, log: Log, label: Label) -> None:
        """For another thread. A damaged log raises `DamagedError`, and pushes no good backup out."""
        with closing(sqlite3.connect("")) as copy:
            copy.execute(f"PRAGMA cache_size = -{IN_MEMORY_KB}")
            try:
                log.copy_to(copy)
            except sqlite3.ProgrammingError:  # the log has been closed
                raise InterruptedError from None
            except sqlite3.Error as error:
                raise (DamagedError(log.path, error) if is_damage(error) else TroubleError(error)) from None
            check(log.path, copy, LOG)
            label = label.model_copy(update={"facts": last_seq(copy, LOG)})
            if label.facts <= 1:  # a hub that nobody has used yet
                return
            artwork = dict(copy.execute("SELECT name, picture FROM pictures"))
            packed = pack(_lines(copy), artwork, label.model_dump_json().encode())
        if not self._is_the_newest(packed):
            self._keep(packed)

    def _is_the_newest(self, packed: bytes) -> bool:
        with suppress(OSError):
            return any(self._path(number).read_bytes() == packed for number in self._numbers()[:1])
        return False

    def _keep(self, packed: bytes) -> None:
        if shutil.disk_usage(self._data).free < len(packed) + SPARE_BYTES:
            raise TroubleError("The disk is nearly full")
        own_folder(self._folder)
        write_private(self._path(max(self._numbers(), default=0) + 1), packed)
        worth_keeping = _worth_keeping(self.kept())
        for number in set(self._numbers()) - worth_keeping:
            with suppress(PermissionError):  # on Windows, while it is being read; it goes next time
                self._path(number).unlink()

    def _numbers(self) -> list[int]:
        names = (re.fullmatch(r"automatic-([1-9][0-9]*)\.zip", path.name) for path in self._folder.glob("*.zip"))
        return sorted((int(name[1]) for name in names if name), reverse=True)

    def _path(self, number: int) -> Path:
        return self._folder / f"automatic-{number}.zip"


def _lines(copy: sqlite3.Connection) -> Iterator[bytes]:
    """SQLite joins them, so that this thread hardly needs the interpreter."""
    for done in range(0, last_seq(copy, LOG), _ROWS_AT_ONCE):
        yield copy.execute(_LINES, (done, _ROWS_AT_ONCE)).fetchone()[0]


def _worth_keeping(kept: list[Kept]) -> set[int]:
    """The fullest stays too, so that a history which has lost its past cannot push out the last copy of that."""
    fullest = sorted(kept, key=lambda each: -each.label.facts)[:1]
    last_of_a_night: dict[str, Kept] = {}
    for each in kept:
        last_of_a_night.setdefault(each.label.night, each)
    by_worth = dict.fromkeys([*kept[:1], *fullest, *kept[:NEWEST_KEPT], *list(last_of_a_night.values())[:NIGHTS_KEPT]])
    chosen, size = set[int](), 0
    for each in by_worth:
        size += each.size
        if size <= MAX_BYTES or not chosen:
            chosen.add(each.number)
    return chosen
