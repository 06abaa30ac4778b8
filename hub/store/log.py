"""The facts of every night, in order, and the board's artwork, in SQLite.

A fact's revision is its place within its night.
"""

import hashlib
import json
import logging
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bunco.model import first_fault
from bunco.troubles import Trouble
from hub.night.applying import apply
from hub.night.facts import Entered, Fact, Opened
from hub.night.night import Night
from hub.store import migrations
from plumbing import TroubleError
from plumbing.database import Format, Mark, is_damage, last_seq, open_database
from plumbing.files import DamagedError

log = logging.getLogger(__name__)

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
_WHOLE = "json_valid(fact) AND json_extract(fact, '$.kind') IS kind AND typeof(at_s) = 'real'"
ROWS_AT_ONCE = 2000
PAGES_AT_ONCE = 32  # of a copy; a throw that comes meanwhile waits for no more than these

Span = tuple[int, int]  # a night's first and last `seq`
Row = tuple[float, str, str]  # when, what kind, and the fact


class NotSavedError(TroubleError):
    def __init__(self, cause: object) -> None:
        self.trouble = Trouble.of("hub_cannot_save", cause)
        super().__init__(self.trouble.sentence)


class UnfitError(TroubleError):
    """Some facts were refused, because a restart could not have read them back."""

    def __init__(self, cause: Exception) -> None:
        words = first_fault(cause) if isinstance(cause, ValidationError) else ascii(cause)[:200]
        super().__init__(f"The hub could not have read that back, so nothing was changed: {words.rstrip('.')}.")


def artwork_name(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:24]


def is_whole_artwork(name: object, picture: object) -> bool:
    if not (isinstance(name, str) and isinstance(picture, bytes)):
        return False
    return name == artwork_name(picture) or not re.fullmatch("[0-9a-f]{24}", name)


def _revision(span: Span, seq: int) -> int:
    return seq - span[0] + 1


def _migrate(database: sqlite3.Connection, found_format: int) -> None:
    outline = {seq: fact for seq, _, fact in database.execute(_OUTLINE, (0, _NO_END))}
    for seq, fact in migrations.rewritten(found_format, outline).items():
        database.execute("UPDATE facts SET fact = ? WHERE seq = ?", (fact, seq))


def _check(database: sqlite3.Connection) -> None:
    """SQLite goes through the facts by itself, so on another thread this does not compete for the interpreter."""
    whole, last = database.execute(f"SELECT total({_WHOLE}), max(seq) FROM facts").fetchone()
    if whole != (last or 0):
        raise ValueError("some of what was saved in it cannot be read")
    if not all(is_whole_artwork(*row) for row in database.execute("SELECT name, picture FROM pictures")):
        raise ValueError("a picture in it cannot be read")


LOG = Format(_SCHEMA, migrations.FORMAT, migrations.OLDEST_FORMAT, "facts", _migrate, _check)


class Log:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = open_database(path, LOG)
        self.damage: DamagedError | None = None  # that has come to light since it was opened
        self.changes = 0  # how many times it has been written since then
        self._mark = Mark(path)
        self._refused: str | None = None
        self._could_not_save = self._being_mended = False
        self._copying, self._stop_copying = threading.Lock(), threading.Event()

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

    def append(self, facts: Sequence[Fact], at_s: float, try_out: Callable[[list[Fact]], None] | None = None) -> None:
        """Store all of the facts or none. `try_out` is given them as a restart will read them, before the commit.

        Those that cannot be read back, or on which `try_out` raises, are not stored.
        """
        with self._refusing_what_fails():
            texts = [fact.model_dump_json(warnings=False) for fact in facts]
            read_back = [FACT.validate_json(text) for text in texts]
        with self.writing():
            self.database.executemany(_ADD, [(at_s, fact.kind, text) for fact, text in zip(facts, texts, strict=True)])
            last = last_seq(self.database, LOG)
            if try_out:
                with self._refusing_what_fails():
                    try_out(read_back)
        self._mark.advance(last)

    def rows(self) -> Iterator[list[Row]]:
        """Every fact, a few at a time, and any that are added meanwhile."""
        query = "SELECT at_s, kind, fact FROM facts WHERE seq BETWEEN ? AND ? AND json_valid(fact) ORDER BY seq"
        last = 0
        with self.reading():
            while last < (newest := last_seq(self.database, LOG)):
                first, last = last + 1, min(last + ROWS_AT_ONCE, newest)
                rows = self.database.execute(query, (first, last)).fetchall()
                if len(rows) <= last - first:
                    raise ValueError("some of what was saved in it cannot be read")
                yield rows

    def fill(self, rows: Sequence[Row], artwork: dict[str, bytes]) -> None:
        """For a new log."""
        with self.writing():
            self.database.executemany(_ADD, rows)
            self.database.executemany("INSERT INTO pictures VALUES (?, ?)", artwork.items())

    def become(self, path: Path) -> None:
        """Take the whole of another log in place of this one's own, or none of it."""
        with self._no_copying():
            self._mark.clear()
            try:
                with self.writing(), closing(sqlite3.connect(path)) as other:
                    other.backup(self.database)
            finally:
                with suppress(sqlite3.Error):
                    # Or losing the WAL would bring the old history back, which no mark shows if that is the longer.
                    self.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                with suppress(sqlite3.Error):
                    self._mark.advance(last_seq(self.database, LOG))

    def copy_to(self, other: sqlite3.Connection) -> None:
        """Page by page, for another thread. What is committed meanwhile is copied too."""

        def give_way(*_progress: int) -> None:
            if self._stop_copying.is_set():
                raise InterruptedError
            time.sleep(0.001)

        with self._copying:
            self.database.backup(other, pages=PAGES_AT_ONCE, progress=give_way, sleep=0.005)

    @contextmanager
    def at_rest(self) -> Iterator[None]:
        """Nothing is saved meanwhile, so its files can be read. Tables and phones send their throws again."""
        self._being_mended = True
        try:
            yield
        finally:
            self._being_mended = False

    @contextmanager
    def closed(self) -> Iterator[None]:
        """Meanwhile its files can be replaced."""
        self.close()
        try:
            yield
        finally:
            self.database = open_database(self.path, LOG)
        self.damage = None
        self.changes += 1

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
        with self._no_copying():
            self.database.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except DamagedError:
            raise
        except (sqlite3.Error, ValueError, LookupError, TypeError, AssertionError, TroubleError) as error:
            self.damage = DamagedError(self.path, error)
            raise self.damage from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._being_mended:
            raise NotSavedError("its saved nights are being mended")
        try:
            if self._could_not_save:  # a write of one page shows whether it is worth trying facts out again
                self.database.execute(f"PRAGMA user_version = {LOG.number}")
            with self.database:
                yield
        except sqlite3.Error as error:
            self._could_not_save = True
            if is_damage(error):
                self.damage = DamagedError(self.path, error)
            raise NotSavedError(error) from None
        self._could_not_save = False
        self.changes += 1

    @contextmanager
    def _refusing_what_fails(self) -> Iterator[None]:
        try:
            yield
        except DamagedError as damage:  # in what was stored before, so these facts are not to blame
            raise NotSavedError(damage.cause) from None
        except Exception as error:
            refusal = UnfitError(error)
            if str(refusal) != self._refused:  # the hub itself may offer the same facts at every tick
                log.error("%s", refusal)
            self._refused = str(refusal)
            raise refusal from None

    @contextmanager
    def _no_copying(self) -> Iterator[None]:
        self._stop_copying.set()
        with self._copying:
            self._stop_copying.clear()
            yield
