"""SQLite files that belong to one process, and that are examined before anything is written to them.

SQLite takes an empty file for a new one and a shortened WAL for a whole one, and then writes over the evidence.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from plumbing import TroubleError
from plumbing.files import DamagedError, set_aside

WAL = "-wal"  # ends the name of the file that has the latest commits
CHECKED_AT_ONCE_BYTES = 2_000_000  # to check a larger database would hold up a restart
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
_PAGE_BYTES = 4096
_STATED_SIZE = slice(28, 32)  # in the header. Where it is 0, SQLite goes by the file's size.
_MAX_MISSES = 50_000  # rows running that cannot be read, after which a table is taken to have ended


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
            _create(path)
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


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _examine(path: Path, wanted: Format) -> None:
    reached = Mark(path).read() or 0
    if not path.exists():
        if reached or _size(Path(f"{path}{WAL}")):
            raise DamagedError(path, "it is missing")
        return
    if not _size(path):
        raise DamagedError(path, "it is empty")
    _refuse_if_in_use(path)
    with _sparing(Path(f"{path}{WAL}")), closing(_read_only(path)) as database:
        found = format_of(database)
        if found > wanted.number:
            raise TroubleError(f"{path} was written by a newer release. Upgrade the kit to open it.")
        if 0 < found < wanted.oldest:
            raise TroubleError(f"{path} was written before the first release. Open it once with release 0.1.0.")
        if (last_seq(database, wanted) if found else 0) < reached:
            raise DamagedError(path, "the latest things that were saved in it are gone")
        if found and database.execute("PRAGMA page_count").fetchone()[0] * _PAGE_BYTES <= CHECKED_AT_ONCE_BYTES:
            check(path, database, wanted)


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
                spare.rename(wal)


def _read_only(path: Path) -> sqlite3.Connection:
    """It writes to no file and makes none, even as it closes."""
    how = f"mode=ro&vfs={_NO_LOCKS}" if Path(f"{path}{WAL}").exists() else "immutable=1"
    database = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)
    database.execute("PRAGMA locking_mode = EXCLUSIVE")  # or a WAL would need a shared index on the disk
    return database


def _create(path: Path, schema: str = "") -> None:
    """Under another name at first, so that a power cut cannot leave an empty file."""
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; PRAGMA journal_mode = OFF; {schema};")
        database.execute("PRAGMA journal_mode = WAL")
    draft.replace(path)


def _claim(database: sqlite3.Connection, wanted: Format) -> None:
    """Lock it, and bring it up to the wanted format, all at once or not at all."""
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    found = format_of(database)
    schema = wanted.schema if found < wanted.number else ""
    database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; {schema}")
    if found < wanted.number:
        if found and wanted.migrate:
            wanted.migrate(database, found)
        database.execute(f"PRAGMA user_version = {wanted.number}")
    database.commit()


# What follows is for a database that is damaged.


def remains(path: Path, wanted: Format, scratch: Path) -> Generator[sqlite3.Connection, None, None]:
    """Copies of it, each of which may be readable in part: with its WAL, and then without."""
    wal = Path(f"{path}{WAL}")
    for number, with_wal in enumerate([True, False] if _size(wal) else [False]):
        for new_first_page in (False, True):
            copy = scratch / f"remains-{number}-{new_first_page}"
            _copy_what_can_be_read(path, copy)
            if with_wal:
                _copy_what_can_be_read(wal, Path(f"{copy}{WAL}"))
            if new_first_page:
                _give_a_new_first_page(copy, wanted)
            with closing(_read_only(copy)) as database:
                if opens := _size(copy) > 0 and _opens(database, wanted):
                    yield database
            copy.unlink()
            if opens:
                break


def readable_rows(database: sqlite3.Connection, table: str, columns: str) -> dict[int, tuple[Any, ...]]:
    """By `rowid`. Each is asked for by itself, so that those beyond a bad page are found too."""
    rows: dict[int, tuple[Any, ...]] = {}
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    rowid, misses = 1, 0
    while misses < _MAX_MISSES:
        try:
            row = database.execute(query, (rowid,)).fetchone()
        except (sqlite3.Error, ValueError):
            rowid, misses = rowid + 1, misses + 1
            continue
        if row is None:
            break
        rows.setdefault(row[0], row[1:])
        rowid, misses = max(rowid, row[0]) + 1, 0
    return rows


def replace_damaged(damage: DamagedError, mended: Path) -> Path:
    """Put another database, which is closed, in a damaged one's place. Returns where that is kept."""
    aside = set_aside(damage, companions=(WAL,))
    Mark(damage.path).clear()
    mended.replace(damage.path)
    return aside


def _opens(database: sqlite3.Connection, wanted: Format) -> bool:
    with suppress(sqlite3.Error, ValueError):
        database.execute("PRAGMA writable_schema = ON")  # which makes SQLite bear with a file that was cut short
        database.execute(f"SELECT seq FROM {wanted.table} LIMIT 0")
        return True
    return False


def _copy_what_can_be_read(path: Path, copy: Path) -> None:
    """A page that a worn card will not give up is left blank."""
    with copy.open("wb") as target:
        if not path.is_file():
            return
        with path.open("rb", buffering=0) as source:
            for place in range(0, _size(path), _PAGE_BYTES):
                try:
                    source.seek(place)
                    page = source.read(_PAGE_BYTES)
                except OSError:
                    page = bytes(_PAGE_BYTES)
                target.write(page)


def _give_a_new_first_page(copy: Path, wanted: Format) -> None:
    """That page says where each table begins, which is the same in every database of a kind."""
    _create(blank := copy.with_name("blank"), wanted.schema)
    page = bytearray(blank.read_bytes()[:_PAGE_BYTES])
    page[_STATED_SIZE] = bytes(4)
    with copy.open("r+b") as file:
        file.write(page)
