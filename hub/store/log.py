"""The facts of every night, in order, in SQLite. A fact's revision is its place within its night."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bunco.model import first_fault
from hub.night.facts import Entered, Fact, Opened
from hub.night.night import Night
from plumbing import TroubleError
from plumbing.files import DamagedError, open_database

FORMAT = 4  # 3 had no rulings, and fewer fields in a throw; earlier ones had fewer kinds of fact, and 1 no pictures
_SHEET = "json_extract(fact, '$.round'), json_extract(fact, '$.table')"
SCHEMA = f"""
CREATE TABLE IF NOT EXISTS facts (seq INTEGER PRIMARY KEY, at_s REAL NOT NULL, kind TEXT NOT NULL, fact TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS pictures (name TEXT PRIMARY KEY, picture BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS nights ON facts (seq) WHERE kind = 'opened';
CREATE INDEX IF NOT EXISTS outline ON facts (seq) WHERE kind != 'entered';
CREATE INDEX IF NOT EXISTS sheets ON facts ({_SHEET}) WHERE kind = 'entered'
"""
_OUTLINE = """
SELECT seq, at_s, fact FROM facts INDEXED BY outline WHERE kind != 'entered' AND seq BETWEEN ? AND ? ORDER BY seq"""
_ENTRIES = f"FROM facts INDEXED BY sheets WHERE kind = 'entered' AND ({_SHEET}) = (?, ?) AND seq BETWEEN ? AND ?"
FACT: TypeAdapter[Fact] = TypeAdapter(Fact)
_ADD = "INSERT INTO facts (at_s, kind, fact) VALUES (?, ?, ?)"
_NO_END = 2**62
ROWS_AT_ONCE = 2000

Span = tuple[int, int]  # a night's first and last `seq`
Row = tuple[float, str, str]  # when, what kind, and the fact


class NotSavedError(TroubleError):
    pass


class Log:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = open_database(path, SCHEMA, FORMAT)

    def spans(self) -> list[Span]:
        """One for each night, oldest first."""
        with self.reading():
            firsts = [
                seq for (seq,) in self.database.execute("SELECT seq FROM facts WHERE kind = 'opened' ORDER BY seq")
            ]
        return [(first, after - 1) for first, after in zip(firsts, [*firsts[1:], _NO_END], strict=False)]

    def latest_s(self) -> float:
        with self.reading():
            row = self.database.execute("SELECT at_s FROM facts ORDER BY seq DESC LIMIT 1").fetchone()
        return float(row[0]) if row else 0

    def replay(self, span: Span, clock: Callable[[], float]) -> Night:
        """A night without its entries, which each table takes from the shelf if it needs them."""

        def shelf(round_number: int, table: int) -> list[tuple[int, Entered]]:
            with self.reading():
                rows = self.database.execute(f"SELECT seq, fact {_ENTRIES} ORDER BY seq", (round_number, table, *span))
                return [(seq - span[0] + 1, Entered.model_validate_json(fact)) for seq, fact in rows]

        with self.reading():
            rows = self.database.execute(_OUTLINE, span).fetchall()
            night = Night(Opened.model_validate_json(rows[0][2]), clock, shelf)
            for seq, at_s, fact in rows:
                night.apply(FACT.validate_json(fact), at_s, seq - span[0] + 1)
            for table in (table for tables in night.rounds for table in tables):
                (seq,) = self.database.execute(
                    f"SELECT max(seq) {_ENTRIES}", (table.round, table.number, *span)
                ).fetchone()
                if seq and seq - span[0] + 1 > table.revision:
                    night.touch(table, seq - span[0] + 1)
            (last,) = self.database.execute("SELECT max(seq) FROM facts WHERE seq <= ?", span[1:]).fetchone()
        night.revision = last - span[0] + 1
        return night

    def append(self, facts: Sequence[Fact], at_s: float) -> None:
        """Store all of the facts or none."""
        rows = [(at_s, fact.kind, fact.model_dump_json()) for fact in facts]
        with self.writing():
            self.database.executemany(_ADD, rows)

    def rows(self) -> Iterator[list[Row]]:
        """Every fact, a few at a time, and any that are added meanwhile."""
        query, last = "SELECT at_s, kind, fact FROM facts WHERE seq BETWEEN ? AND ? ORDER BY seq", 0
        with self.reading():
            while last < (newest := self.database.execute("SELECT max(seq) FROM facts").fetchone()[0]):
                first, last = last + 1, min(last + ROWS_AT_ONCE, newest)
                yield self.database.execute(query, (first, last)).fetchall()

    def fill(self, rows: Sequence[Row], pictures: dict[str, bytes]) -> None:
        """For a new log."""
        with self.writing():
            self.database.executemany(_ADD, rows)
            self.database.executemany("INSERT INTO pictures VALUES (?, ?)", pictures.items())

    def become(self, path: Path) -> None:
        """Take the whole of another log in place of this one's own, or none of it."""
        with self.writing(), closing(sqlite3.connect(path)) as other:
            other.backup(self.database)

    def pictures(self) -> dict[str, bytes]:
        with self.reading():
            return dict(self.database.execute("SELECT name, picture FROM pictures"))

    def picture(self, name: str) -> bytes | None:
        with self.reading():
            row = self.database.execute("SELECT picture FROM pictures WHERE name = ?", (name,)).fetchone()
        return bytes(row[0]) if row else None

    def keep_picture(self, name: str, picture: bytes, others: list[str]) -> None:
        """Store a logo or slide, and keep only `others` beside it."""
        with self.writing():
            self.database.execute(
                "DELETE FROM pictures WHERE name NOT IN (SELECT value FROM json_each(?))", (json.dumps(others),)
            )
            self.database.execute("REPLACE INTO pictures VALUES (?, ?)", (name, picture))

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValidationError, LookupError, TroubleError) as error:
            cause = first_fault(error) if isinstance(error, ValidationError) else error
            raise DamagedError(f"{self.path} is damaged ({cause}). It has been left as it was.") from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            with self.database:
                yield
        except sqlite3.Error as error:
            raise NotSavedError(f"The hub cannot save, so the game is held: {error}.") from None
