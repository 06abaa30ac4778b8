"""Reads what is left of a damaged database, from copies of it, and puts a mended one in its place."""

import sqlite3
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from plumbing.database import PAGE_BYTES, WAL, Format, Mark, create, read_only, size_of
from plumbing.files import DamagedError, move, set_aside

_STATED_SIZE = slice(28, 32)  # in the header. Where it is 0, SQLite goes by the file's size.
_MAX_MISSES = 50_000  # rows running that cannot be read, after which a table is taken to have ended


def remains(path: Path, wanted: Format, scratch: Path) -> Generator[sqlite3.Connection, None, None]:
    """Copies of it, each of which may be readable in part: with its WAL, and then without."""
    wal = Path(f"{path}{WAL}")
    for number, with_wal in enumerate([True, False] if size_of(wal) else [False]):
        for new_first_page in (False, True):
            copy = scratch / f"remains-{number}-{new_first_page}"
            _copy_what_can_be_read(path, copy)
            if with_wal:
                _copy_what_can_be_read(wal, Path(f"{copy}{WAL}"))
            if new_first_page:
                _give_a_new_first_page(copy, wanted)
            with closing(read_only(copy)) as database:
                if opens := size_of(copy) > 0 and _opens(database, wanted):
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
    move(mended, damage.path)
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
            for place in range(0, size_of(path), PAGE_BYTES):
                try:
                    source.seek(place)
                    page = source.read(PAGE_BYTES)
                except OSError:
                    page = bytes(PAGE_BYTES)
                target.write(page)


def _give_a_new_first_page(copy: Path, wanted: Format) -> None:
    """That page says where each table begins, which is the same in every database of a kind."""
    create(blank := copy.with_name("blank"), wanted.schema)
    page = bytearray(blank.read_bytes()[:PAGE_BYTES])
    page[_STATED_SIZE] = bytes(4)
    with copy.open("r+b") as file:
        file.write(page)
