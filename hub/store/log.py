"""The facts of every night, in order, and the board's artwork, in SQLite.

A fact's revision is its place within its night.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bunco.troubles import Trouble
from hub.night.applying import apply
from hub.night.facts import Entered, Fact, Opened
from hub.night.night import Night
from hub.store import migrations
from plumbing import TroubleError
from plumbing.files import DamagedError, Format, open_database

_SHEET = "json_extract(fact, '$.round'), json_extract(fact, '$.table')"
_SCHEMA = f"""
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
    def __init__(self, cause: sqlite3.Error) -> None:
        self.trouble = Trouble.of("hub_cannot_save", cause)
        super().__init__(self.trouble.sentence)


def _revision(span: Span, seq: int) -> int:
    return seq - span[0] + 1


def _migrate(database: sqlite3.Connection, found_format: int) -> None:
    outline = {seq: fact for seq, _, fact in database.execute(_OUTLINE, (0, _NO_END))}
    for seq, fact in migrations.rewritten(found_format, outline).items():
        database.execute("UPDATE facts SET fact = ? WHERE seq = ?", (fact, seq))


class Log:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = open_database(path, Format(_SCHEMA, migrations.FORMAT, migrations.OLDEST_FORMAT, _migrate))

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
        """A night without its entries, which each table reads if it needs them."""
        with self.reading():
            outline = self.database.execute(_OUTLINE, span).fetchall()
            night = Night(Opened.model_validate_json(outline[0][2]), clock, partial(self._entries, span))
            for seq, at_s, fact in outline:
                apply(night, FACT.validate_json(fact), at_s, _revision(span, seq))
            for tables in night.rounds:
                for table in tables:
                    if table.tallied_at and self._latest_entry(span, table.round, table.number) > table.tallied_at:
                        table.disregard_stored_outcome()
            (last,) = self.database.execute("SELECT max(seq) FROM facts WHERE seq <= ?", span[1:]).fetchone()
        night.revision = _revision(span, last)
        return night

    def _entries(self, span: Span, round_number: int, table: int) -> list[tuple[int, Entered]]:
        with self.reading():
            rows = self.database.execute(f"SELECT seq, fact {_ENTRIES} ORDER BY seq", (round_number, table, *span))
            return [(_revision(span, seq), Entered.model_validate_json(fact)) for seq, fact in rows]

    def _latest_entry(self, span: Span, round_number: int, table: int) -> int:
        """Its revision, or 0 for an empty sheet."""
        (seq,) = self.database.execute(f"SELECT max(seq) {_ENTRIES}", (round_number, table, *span)).fetchone()
        return _revision(span, seq) if seq else 0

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

    def fill(self, rows: Sequence[Row], artwork: dict[str, bytes]) -> None:
        """For a new log."""
        with self.writing():
            self.database.executemany(_ADD, rows)
            self.database.executemany("INSERT INTO pictures VALUES (?, ?)", artwork.items())

    def become(self, path: Path) -> None:
        """Take the whole of another log in place of this one's own, or none of it."""
        with self.writing(), closing(sqlite3.connect(path)) as other:
            other.backup(self.database)

    def all_artwork(self) -> dict[str, bytes]:
        """The logo and the slides, by name."""
        with self.reading():
            return dict(self.database.execute("SELECT name, picture FROM pictures"))

    def artwork(self, name: str) -> bytes | None:
        with self.reading():
            row = self.database.execute("SELECT picture FROM pictures WHERE name = ?", (name,)).fetchone()
        return bytes(row[0]) if row else None

    def keep_artwork(self, name: str, picture: bytes, others: list[str]) -> None:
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
            raise DamagedError(self.path, error) from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            with self.database:
                yield
        except sqlite3.Error as error:
            raise NotSavedError(error) from None
