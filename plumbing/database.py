"""SQLite files that belong to one process, and that are examined before anything is written to them.

SQLite takes an empty file for a new one and a shortened WAL for a whole one, and then writes over the evidence.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from plumbing import TroubleError
from plumbing.files import DamagedError, move

WAL = "-wal"  # ends the name of the file that has the latest commits
CHECKED_AT_ONCE_BYTES = 2_000_000  # to check a larger database would hold up a restart
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
PAGE_BYTES = 4096


class Format(NamedTuple):
    """Of a database. Its number is kept as SQLite's `user_version`."""

    schema: str
    number: int
    oldest: int  # that still opens
    table: str  # the one that grows, whose key is `seq`
    migrate: Callable[[sqlite3.Connection, int], None] | None = None  # is given the number that was found
    check: Callable[[sqlite3.Connection], None] | None = None  # raises ValueError for what was never stored


class Mark:
    """The last `seq` that a database is known to have held, in a file of its own, by which a loss is noticed.

    It may lag behind the database, so advancing it waits for no disk. It must never be ahead.
    """

    def __init__(self, database: Path) -> None:
        self._path = Path(f"{database}-mark")

    def read(self) -> int | None:
        """None if nobody knows, as after a power cut that came while the file was new."""
        with suppress(OSError, ValueError), self._path.open("rb") as file:
            line = file.read(len(self._line(0)))
            if line == self._line(seq := int(line.partition(b" ")[0])):
                return seq
        return None

    def advance(self, seq: int) -> None:
        """Call this after a commit."""
        with suppress(OSError):
            self._write(seq, wait_for_the_disk=False)

    def clear(self) -> None:
        """Call this before taking any row away."""
        try:
            self._write(0, wait_for_the_disk=True)
        except OSError:
            with suppress(OSError):  # then the database cannot be changed either
                self._path.unlink()

    def _write(self, seq: int, wait_for_the_disk: bool) -> None:
        """In place, which needs no room."""
        descriptor = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.write(descriptor, self._line(seq))
            if wait_for_the_disk:
                os.fsync(descriptor)
        finally:
            os.close(descriptor)

    @staticmethod
    def _line(seq: int) -> bytes:
        return b"%019d %08x" % (seq, zlib.crc32(b"%d" % seq))


def open_database(path: Path, wanted: Format) -> sqlite3.Connection:
    """Open or make a database for this process alone. A commit is on the disk when it returns.

    One that is damaged, or has lost anything, raises `DamagedError` and is left as it was.
    """
    if path.is_file() and not os.access(path, os.W_OK):
        path.touch()  # its error names a read-only disk, and SQLite's does not
    with _in_words(path), ExitStack() as unless_it_opens:
        _examine(path, wanted)
        if not path.exists():
            create(path)
        database = sqlite3.connect(path, timeout=0, check_same_thread=False)
        unless_it_opens.callback(database.close)
        _claim(database, wanted)
        Mark(path).advance(last_seq(database, wanted))
        unless_it_opens.pop_all()
    return database


def last_seq(database: sqlite3.Connection, wanted: Format) -> int:
    (last,) = database.execute(f"SELECT max(seq) FROM {wanted.table}").fetchone()
    return int(last or 0)


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def check(path: Path, database: sqlite3.Connection, wanted: Format) -> None:
    """Read every page of the database at `path`, or of a copy of it, and raise `DamagedError` if any is bad."""
    with _in_words(path):
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise DamagedError(path, "a part of it cannot be read")
        if wanted.check:
            wanted.check(database)


def is_damage(error: Exception) -> bool:
    """As against a disk that is full or read-only, or a file that is in use."""
    return _code(error) in (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: Exception) -> int | None:
    code = getattr(error, "sqlite_errorcode", None)
    return None if code is None else int(code) & 255  # the rest says only where SQLite met it


@contextmanager
def _in_words(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ValueError, LookupError, TypeError) as error:  # a migration may meet what was never stored
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise TroubleError(f"Another program is using {path}. Stop it, or choose another --data.") from None
        if is_damage(error):
            raise DamagedError(path, error) from None
        raise TroubleError(f"Cannot open {path}: {error}. It has been left as it was.") from None


def size_of(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _examine(path: Path, wanted: Format) -> None:
    reached = Mark(path).read() or 0
    if not path.exists():
        if reached or size_of(Path(f"{path}{WAL}")):
            raise DamagedError(path, "it is missing")
        return
    if not size_of(path):
        raise DamagedError(path, "it is empty")
    _refuse_if_in_use(path)
    with _sparing(Path(f"{path}{WAL}")), closing(read_only(path)) as database:
        found = format_of(database)
        if found > wanted.number:
            raise TroubleError(f"{path} was written by a newer release. Upgrade the kit to open it.")
        if 0 < found < wanted.oldest:
            raise TroubleError(f"{path} was written before the first release. Open it once with release 0.1.0.")
        if (last_seq(database, wanted) if found else 0) < reached:
            raise DamagedError(path, "the latest things that were saved in it are gone")
        if found and database.execute("PRAGMA page_count").fetchone()[0] * PAGE_BYTES <= CHECKED_AT_ONCE_BYTES:
            check(path, database, wanted)


def is_in_use(path: Path) -> bool:
    """By another program."""
    try:
        _refuse_if_in_use(path)
    except sqlite3.Error as error:
        return _code(error) == sqlite3.SQLITE_BUSY
    return False


def _refuse_if_in_use(path: Path) -> None:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", timeout=0, uri=True)) as database:
        try:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version")
        except (sqlite3.Error, ValueError) as error:  # a reader may well be refused that lock for other reasons
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise


@contextmanager
def _sparing(wal: Path) -> Iterator[None]:
    """Even a reader deletes a WAL in which it finds no commit, though only the WAL's first page may be bad."""
    spare = wal.with_name(f".{wal.name}.spare")
    with suppress(OSError):  # there is none, or the disk is read-only
        spare.unlink(missing_ok=True)
        try:
            os.link(wal, spare)
        except OSError:
            shutil.copy(wal, spare)
    try:
        yield
    finally:
        with suppress(OSError):
            if wal.exists():
                spare.unlink()
            else:
                move(spare, wal)


def read_only(path: Path) -> sqlite3.Connection:
    """It writes to no file and makes none, even as it closes."""
    how = f"mode=ro&vfs={_NO_LOCKS}" if Path(f"{path}{WAL}").exists() else "immutable=1"
    database = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)
    database.execute("PRAGMA locking_mode = EXCLUSIVE")  # or a WAL would need a shared index on the disk
    return database


def create(path: Path, schema: str = "") -> None:
    """Under another name at first, so that a power cut cannot leave an empty file."""
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(f"PRAGMA page_size = {PAGE_BYTES}; PRAGMA journal_mode = OFF; {schema};")
        database.execute("PRAGMA journal_mode = WAL")
    move(draft, path)


def _claim(database: sqlite3.Connection, wanted: Format) -> None:
    """Lock it, and bring it up to the wanted format, all at once or not at all."""
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    database.execute("PRAGMA fullfsync = ON")  # a Mac's plain fsync stops short of the disk
    found = format_of(database)
    schema = wanted.schema if found < wanted.number else ""
    database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; {schema}")
    if found < wanted.number:
        if found and wanted.migrate:
            wanted.migrate(database, found)
        database.execute(f"PRAGMA user_version = {wanted.number}")
    database.commit()
