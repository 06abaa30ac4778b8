"""Makes a whole log out of a damaged one's remains and the automatic backups.

A log only grows, so a fact has the same place in every copy of it, and one copy can fill the gaps in another.
"""

import math
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path

from bunco.troubles import Trouble
from hub.access import notices
from hub.night.applying import apply
from hub.night.facts import Opened
from hub.night.night import Night
from hub.store import migrations
from hub.store.automatic import AutomaticBackups
from hub.store.log import FACT, LOG, Log, Row, is_whole_artwork
from hub.store.scratch import scratch_in
from plumbing import TroubleError
from plumbing.database import Mark, format_of
from plumbing.files import DamagedError, move, place_aside
from plumbing.salvage import readable_rows, remains, replace_damaged

Rows = dict[int, Row]  # by `seq`, with gaps


@dataclass
class _Pieces:
    rows: Rows = field(default_factory=dict)
    artwork: dict[str, bytes] = field(default_factory=dict)

    def add(self, other: "_Pieces") -> None:
        """Unless it is of another history, such as the one that a restore replaced."""
        shared = self.rows.keys() & other.rows.keys()
        if all(self.rows[seq][2] == other.rows[seq][2] for seq in shared):
            self.rows = other.rows | self.rows
            self.artwork = other.artwork | self.artwork


def mend(damage: DamagedError) -> None:
    """Both steps, for a log that is not open."""
    make_mended(damage)
    put_in_place(damage)


def make_mended(damage: DamagedError) -> None:
    """The slow step. It changes none of the log's own files."""
    path = damage.path
    reached = Mark(path).read()
    with scratch_in(path.parent) as scratch:
        pieces = _gathered(path, reached, scratch)
        nights = [night for rows in _nights(pieces.rows) if (night := _as_far_as_it_replays(rows))]
        rows = [row for night in nights for row in night]
        with closing(Log(scratch / "mended")) as log:
            log.fill(rows, pieces.artwork)
            for span in log.spans()[-1:]:  # or each start would set one more copy aside
                _ = log.replay(span, lambda: 0).cards
        missing = max([reached or 0, *pieces.rows]) - len(rows)
        notices.leave(place_aside(path), _outcome(damage, len(rows), missing if missing or reached else None))
        move(scratch / "mended", _mended(path))


def put_in_place(damage: DamagedError) -> None:
    try:
        replace_damaged(damage, _mended(damage.path))
    finally:
        if damage.path.exists():  # if that is still the damaged one, play goes on in it and leaves the other behind
            _mended(damage.path).unlink(missing_ok=True)


def finish_mending(path: Path) -> None:
    """For a hub that was killed between the steps."""
    if _mended(path).exists():
        put_in_place(DamagedError(path, "it was being mended"))


def outcome_unknown(file: str) -> Trouble:
    return Trouble.of("history_short", f"({file}). The latest throws and changes may be missing")


def _mended(path: Path) -> Path:
    return path.with_name(f"mended-{path.name}")


def _outcome(damage: DamagedError, found: int, missing: int | None) -> Trouble:
    file = f"{damage.path.name}: {damage.cause[:120]}"
    if not found:
        return Trouble.of("history_gone", file)
    if missing == 0:
        return Trouble.of("history_mended", file)
    if missing is None:
        return outcome_unknown(file)
    lost = "1 throw or change is" if missing == 1 else f"{missing:,} throws or changes are"
    return Trouble.of("history_short", f"({file}). {lost} missing")


def _gathered(path: Path, reached: int | None, scratch: Path) -> _Pieces:
    pieces = _Pieces()
    unstated_format = migrations.OLDEST_FORMAT if reached is None else migrations.FORMAT  # 0.1.0 kept no mark
    for database in remains(path, LOG, scratch):
        pieces.add(_read(database, format_of(database) or unstated_format))
    backups = AutomaticBackups(path.parent)
    for kept in backups.kept():
        last = max([reached or kept.label.facts, *pieces.rows])
        with suppress(TroubleError):
            if any(seq not in pieces.rows for seq in range(1, min(last, kept.label.facts) + 1)):
                backup = backups.read(kept.number)
                pieces.add(_Pieces(dict(enumerate(backup.rows[:last], 1)), backup.artwork))
    with suppress(TroubleError):
        for kept in backups.kept()[:1]:
            pieces.artwork = backups.read(kept.number).artwork | pieces.artwork
    return pieces


def _read(database: sqlite3.Connection, found_format: int) -> _Pieces:
    found = readable_rows(database, "facts", "at_s, kind, fact, json_extract(fact, '$.kind')")
    rows = {
        seq: (at_s, kind, fact)
        for seq, (at_s, kind, fact, stated_kind) in sorted(found.items())
        if isinstance(at_s, float) and math.isfinite(at_s) and isinstance(fact, str) and kind == stated_kind
    }
    pictures = readable_rows(database, "pictures", "name, picture").values()
    artwork = {name: picture for name, picture in pictures if is_whole_artwork(name, picture)}
    return _Pieces(_up_to_date(rows, found_format), artwork)


def _up_to_date(rows: Rows, found_format: int) -> Rows:
    """A night that was cut off as it began cannot be migrated, and has nothing of its own to lose."""
    openings = [seq for seq, (_, kind, _) in rows.items() if kind == "opened"]
    for end in (math.inf, *openings[-1:]):
        outline = {seq: fact for seq, (_, kind, fact) in rows.items() if kind != "entered" and seq < end}
        with suppress(ValueError, LookupError, TypeError):
            changed = migrations.rewritten(found_format, outline)
            return {seq: (at_s, kind, changed.get(seq, fact)) for seq, (at_s, kind, fact) in rows.items() if seq < end}
    return {}


def _nights(rows: Rows) -> Iterator[Iterable[Row]]:
    """Each up to its first gap. What follows a gap would be scored without what was in it, and so wrongly."""
    openings = {seq for seq, (_, kind, _) in rows.items() if kind == "opened"}
    for first in sorted(openings):
        rest = takewhile(lambda seq: seq in rows and seq not in openings, count(first + 1))
        yield [rows[seq] for seq in (first, *rest)]


def _as_far_as_it_replays(rows: Iterable[Row]) -> list[Row]:
    """Nothing, if that is not even as far as what it inherited, which the night before can hand on again."""
    good: list[Row] = []
    inherited = 0
    with suppress(Exception):
        for row in rows:
            at_s, _, text = row
            fact = FACT.validate_json(text)
            if isinstance(fact, Opened):
                night, inherited = Night(fact, lambda: 0, lambda _round, _table: ()), fact.inherited
            apply(night, fact, at_s, len(good) + 1)
            good.append(row)
    return good if len(good) > inherited else []
