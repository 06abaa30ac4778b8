"""What a table must remember through a power cut: its own entries, and the hub's latest word."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bunco.messages import Assignment
from bunco.model import first_fault
from bunco.sheet import Entry
from plumbing import TroubleError
from plumbing.files import open_database

FORMAT = 1
SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (seq INTEGER PRIMARY KEY, lease TEXT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS assignment (only INTEGER PRIMARY KEY, assignment TEXT NOT NULL)
"""
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


class Journal:
    """Every method writes first and changes memory after, and raises `sqlite3.Error` if it could not write."""

    def __init__(self, path: Path) -> None:
        self._database = open_database(path, SCHEMA, FORMAT)
        self.entries: dict[str, list[Entry]] = {}  # by lease, oldest first
        try:
            for lease, entry in self._database.execute("SELECT lease, entry FROM entries ORDER BY seq"):
                self.entries.setdefault(lease, []).append(_ENTRY.validate_json(entry))
            row = self._database.execute("SELECT assignment FROM assignment").fetchone()
            self.assignment = Assignment.model_validate_json(row[0]) if row else None
        except ValidationError as error:
            raise TroubleError(f"{path} is damaged ({first_fault(error)}). It has been left as it was.") from None

    def add(self, lease: str, entry: Entry) -> None:
        with self._database:
            self._database.execute("INSERT INTO entries (lease, entry) VALUES (?, ?)", (lease, entry.model_dump_json()))
        self.entries.setdefault(lease, []).append(entry)

    def hold(self, assignment: Assignment) -> None:
        with self._database:
            self._database.execute("REPLACE INTO assignment VALUES (1, ?)", (assignment.model_dump_json(),))
        self.assignment = assignment

    def forget(self, lease: str) -> None:
        with self._database:
            self._database.execute("DELETE FROM entries WHERE lease = ?", (lease,))
        self.entries.pop(lease, None)

    def close(self) -> None:
        self._database.close()
