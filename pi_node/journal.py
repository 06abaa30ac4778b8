"""What a table must remember through a power cut: its own entries, the hub's latest word, and its bearings."""

import logging
import sqlite3
from itertools import count
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bunco.messages import Assignment
from bunco.sheet import Entry
from bunco.troubles import Trouble
from pi_node.bearings import Bearings
from plumbing.files import DamagedError, Format, open_database

log = logging.getLogger(__name__)

_SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (seq INTEGER PRIMARY KEY, lease TEXT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS assignment (only INTEGER PRIMARY KEY, assignment TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS bearings (only INTEGER PRIMARY KEY, bearings TEXT NOT NULL)
"""
FORMAT = Format(_SCHEMA, number=4, oldest=2)  # each has only added tables, and fields that may be left out
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


class Journal:
    """Every method writes first and changes memory after, and raises `sqlite3.Error` if it could not write."""

    def __init__(self, path: Path) -> None:
        self._database = open_database(path, FORMAT)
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
        with self._database:
            self._database.execute("DELETE FROM entries WHERE lease = ?", (lease,))
        self.entries.pop(lease, None)

    def close(self) -> None:
        self._database.close()


def open_journal(path: Path) -> tuple[Journal, Trouble | None]:
    """The hub has all but the newest entries, so a damaged journal is set aside and play goes on."""
    try:
        return Journal(path), None
    except DamagedError as damage:
        aside = next(name for n in count(1) if not (name := path.with_name(f"damaged-{n}-{path.name}")).exists())
        for ending in ("", "-wal"):
            if (part := Path(f"{path}{ending}")).exists():
                part.rename(f"{aside}{ending}")
        log.error("%s is damaged: %s. It is kept as %s.", path, damage.cause, aside.name)
        return Journal(path), Trouble.of("journal_damaged")
