"""Files that only their owner can read, and that survive a power cut."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from bunco.model import first_fault
from plumbing import TroubleError


class DamagedError(TroubleError):
    def __init__(self, path: Path, cause: object) -> None:
        self.cause = first_fault(cause) if isinstance(cause, ValidationError) else str(cause)
        super().__init__(f"{path} is damaged: {self.cause.rstrip('.')}. It has been left as it was.")


class Format(NamedTuple):
    """Of a database. Its number is kept as SQLite's `user_version`."""

    schema: str
    number: int
    oldest: int  # that still opens
    migrate: Callable[[sqlite3.Connection, int], None] | None = None  # is given the number that was found


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def write_private(path: Path, content: str | bytes) -> None:
    """Replace a file whole or not at all."""
    draft = path.with_name(f".{path.name}.new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def open_database(path: Path, wanted: Format) -> sqlite3.Connection:
    """Open or make a database for this process alone. A commit is on the disk when it returns."""
    if not (path.exists() and os.access(path, os.W_OK)):
        path.touch(mode=0o600)  # its error names a read-only disk, and SQLite's does not
    with ExitStack() as unless_it_opens:
        database = unless_it_opens.enter_context(closing(sqlite3.connect(path, timeout=0)))
        try:
            _claim(path, database, wanted)
        except sqlite3.Error as error:
            raise _in_words(path, error) from None
        except (ValueError, LookupError, TypeError) as error:  # a migration met something that was never stored
            raise DamagedError(path, error) from None
        unless_it_opens.pop_all()
    return database


def _claim(path: Path, database: sqlite3.Connection, wanted: Format) -> None:
    """Lock it, and bring it up to the wanted format, all at once or not at all."""
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    (found,) = database.execute("PRAGMA user_version").fetchone()
    if found > wanted.number:
        raise TroubleError(f"{path} was written by a newer release. Upgrade the kit to open it.")
    if 0 < found < wanted.oldest:
        raise TroubleError(f"{path} was written before the first release. Open it once with release 0.1.0.")
    schema = wanted.schema if found < wanted.number else ""
    database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; {schema}")
    if found < wanted.number:
        if found and wanted.migrate:
            wanted.migrate(database, found)
        database.execute(f"PRAGMA user_version = {wanted.number}")
    database.commit()


def _in_words(path: Path, error: sqlite3.Error) -> TroubleError:
    code = error.sqlite_errorcode & 255  # the rest says only where SQLite met it
    if code == sqlite3.SQLITE_BUSY:
        return TroubleError(f"Another program is using {path}. Stop it, or choose another --data.")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return DamagedError(path, error)
    return TroubleError(f"Cannot open {path}: {error}. It has been left as it was.")
