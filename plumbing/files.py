"""Files that only their owner can read, and that survive a power cut."""

import os
import sqlite3
from pathlib import Path

from plumbing import TroubleError


class DamagedError(TroubleError):
    pass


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


def open_database(path: Path, schema: str, format_version: int) -> sqlite3.Connection:
    """Open or make a database for this process alone. A commit is on the disk when it returns."""
    if not (path.exists() and os.access(path, os.W_OK)):
        path.touch(mode=0o600)  # its error names a read-only disk, and SQLite's does not
    database = sqlite3.connect(path, timeout=0)
    try:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        found = database.execute("PRAGMA user_version").fetchone()[0]
        if found > format_version:
            database.close()
            raise TroubleError(f"{path} was written by a newer release. Upgrade the kit to open it.")
        upgrade = f"{schema}; PRAGMA user_version = {format_version};" if found < format_version else ""
        database.executescript(
            f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; {upgrade} COMMIT"
        )
    except sqlite3.Error as error:
        database.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise TroubleError(f"Another program is using {path}. Stop it, or choose another --data.") from None
        kind = (
            DamagedError
            if error.sqlite_errorcode & 255 in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            else TroubleError
        )
        raise kind(f"Cannot open {path}: {error}. It has been left as it was.") from None
    return database
