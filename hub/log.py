"""The facts of every night, in order, in SQLite."""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bunco.model import first_fault
from hub.facts import Fact
from plumbing import TroubleError
from plumbing.files import open_database

FORMAT = 1
SCHEMA = """
CREATE TABLE IF NOT EXISTS facts (seq INTEGER PRIMARY KEY, at_s REAL NOT NULL, kind TEXT NOT NULL, fact TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS nights ON facts (seq) WHERE kind = 'opened'
"""
_FACT: TypeAdapter[Fact] = TypeAdapter(Fact)


class NotSavedError(TroubleError):
    pass


class Log:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._database = open_database(path, SCHEMA, FORMAT)

    def latest_night(self) -> Iterator[tuple[Fact, float]]:
        query = (
            "SELECT fact, at_s FROM facts WHERE seq >= (SELECT max(seq) FROM facts WHERE kind = 'opened') ORDER BY seq"
        )
        try:
            for fact, at_s in self._database.execute(query):
                yield _FACT.validate_json(fact), at_s
        except (sqlite3.Error, ValidationError) as error:
            cause = first_fault(error) if isinstance(error, ValidationError) else error
            raise TroubleError(f"{self._path} is damaged ({cause}). It has been left as it was.") from None

    def append(self, facts: Sequence[Fact], at_s: float) -> None:
        """Store all of the facts or none."""
        rows = [(at_s, fact.kind, fact.model_dump_json()) for fact in facts]
        try:
            with self._database:
                self._database.executemany("INSERT INTO facts (at_s, kind, fact) VALUES (?, ?, ?)", rows)
        except sqlite3.Error as error:
            raise NotSavedError(f"The hub cannot save, so the game is held: {error}.") from None

    def close(self) -> None:
        self._database.close()
