"""What a table must remember through a power cut: its own entries, the hub's latest word, and its bearings."""

import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bunco.messages import Assignment
from bunco.sheet import Entry
from bunco.troubles import Trouble
from pi_node.bearings import Bearings
from plumbing.database import Format, Mark, last_seq, open_database
from plumbing.files import DamagedError, private_folder
from plumbing.salvage import remains, replace_damaged

_SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (seq INTEGER PRIMARY KEY, lease TEXT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS assignment (only INTEGER PRIMARY KEY, assignment TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS bearings (only INTEGER PRIMARY KEY, bearings TEXT NOT NULL)
"""
# Each format has only added tables, kinds of entry, and fields that may be left out.
FORMAT = Format(_SCHEMA, number=5, oldest=2, table="entries")
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


class Journal:
    """Every method writes first and changes memory after, and raises `sqlite3.Error` if it could not write."""

    def __init__(self, path: Path) -> None:
        self._database = open_database(path, FORMAT)
        self._mark = Mark(path)
        self.entries: dict[str, list[Entry]] = {}  # by lease, oldest first
        try:
            for lease, entry in self._database.execute("SELECT lease, entry FROM entries ORDER BY seq"):
                self.entries.setdefault(lease, []).append(_ENTRY.validate_json(entry))
            row = self._database.execute("SELECT assignment FROM assignment").fetchone()
            self.assignment = Assignment.model_validate_json(row[0]) if row else None
            row = self._database.execute("SELECT bearings FROM bearings").fetchone()
            self.bearings = Bearings.model_validate_json(row[0]) if row else Bearings.at_first()
        except (ValidationError, sqlite3.DatabaseError) as error:
            self._database.close()
            raise DamagedError(path, error) from None

    def add(self, lease: str, entry: Entry) -> None:
        with self._database:
            self._database.execute("INSERT INTO entries (lease, entry) VALUES (?, ?)", (lease, entry.model_dump_json()))
        self._mark.advance(last_seq(self._database, FORMAT))
        self.entries.setdefault(lease, []).append(entry)

    def hold(self, assignment: Assignment) -> None:
        with self._database:
            self._database.execute("REPLACE INTO assignment VALUES (1, ?)", (assignment.model_dump_json(),))
        self.assignment = assignment

    def keep_bearings(self, bearings: Bearings) -> None:
        with self._database:
            self._database.execute("REPLACE INTO bearings VALUES (1, ?)", (bearings.model_dump_json(),))
        self.bearings = bearings

    def forget(self, lease: str) -> None:
        self._mark.clear()
        with self._database:
            self._database.execute("DELETE FROM entries WHERE lease = ?", (lease,))
        self._mark.advance(last_seq(self._database, FORMAT))
        self.entries.pop(lease, None)

    def close(self) -> None:
        self._database.close()


def open_journal(path: Path) -> tuple[Journal, Trouble | None]:
    """The hub has all but the newest entries, so a damaged journal is set aside and play goes on with what is left."""
    try:
        return Journal(path), None
    except DamagedError as damage:
        scratch = path.with_name("mending")
        shutil.rmtree(scratch, ignore_errors=True)  # a table that was killed may have left it
        try:
            replace_damaged(damage, _mended(path, private_folder(scratch)))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        return Journal(path), Trouble.of("journal_damaged")


def _mended(path: Path, scratch: Path) -> Path:
    """A new journal, with what can still be read of the old."""
    with closing(Journal(mended := scratch / "mended")) as journal, closing(remains(path, FORMAT, scratch)) as copies:
        for old in islice(copies, 1):
            # It stops at the first fault: after a missing entry, the later ones would be scored wrongly.
            with suppress(sqlite3.Error, ValueError):
                for lease, entry in old.execute("SELECT lease, entry FROM entries ORDER BY seq"):
                    journal.add(lease, _ENTRY.validate_json(entry))
            with suppress(sqlite3.Error, ValueError):
                for (assignment,) in old.execute("SELECT assignment FROM assignment"):
                    journal.hold(Assignment.model_validate_json(assignment))
            with suppress(sqlite3.Error, ValueError):
                for (bearings,) in old.execute("SELECT bearings FROM bearings"):
                    journal.keep_bearings(Bearings.model_validate_json(bearings))
    return mended
