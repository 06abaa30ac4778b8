"""One table's round as the host reviews it: every throw, and the history of what was changed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from bunco.model import Team
from bunco.rules import RollKind
from bunco.score import Scored
from bunco.sheet import (
    AllThrown,
    Bell,
    Counting,
    Entry,
    Fix,
    Insert,
    Named,
    Play,
    Result,
    Roll,
    Roller,
    Ruling,
    Unsure,
    Void,
    corrected,
    is_counted,
    struck_out,
)
from hub.commands import counters
from hub.night.credit import Line
from hub.night.facts import Author
from hub.night.night import Night
from hub.night.table_round import TableRound
from hub.room.room import Room
from hub.room.service import Hub
from hub.web.views.tables import Sitters, sitters
from hub.web.views.throwers import Unnamed, thrower, unnamed


class PlayView(TypedDict):
    id: str
    # A plain "roll" is one that did not count.
    kind: RollKind | Literal["roll", "unsure", "lapse", "roller", "bell", "counting", "all_thrown"]
    counted: bool  # it stands where the turn is not known, so a correction must say whose a throw was
    seat: int | None
    name: str | None  # of whoever had that seat's turn at the time
    dice: tuple[int, ...] | None
    points: int | None
    by_die: bool
    picture: bool


class Correction(TypedDict):
    kind: Literal["fix", "insert", "roller", "void"]
    id: str
    by: Author
    name: str | None
    was: tuple[int, ...] | None
    dice: tuple[int, ...] | None
    shift: bool
    undone_by: str | None


class RulingMade(TypedDict):
    kind: Literal["ruling"]
    id: str
    by: Author
    moved: int
    struck: int
    undone_by: str | None


class ResultTyped(TypedDict):
    kind: Literal["result"]
    by: Author
    result: Result | None
    was: Result | None
    latest: bool


Change = Correction | RulingMade | ResultTyped


class SheetInReview(Sitters):
    round: int
    number: int
    started: bool
    finished: bool
    abandoned: bool
    target: int
    wipeout: bool
    points: tuple[int, int] | None
    winner: Team | None
    roller: int | None
    counted: bool  # as for a play, at the sheet's end
    asks_roller: bool
    by_die: bool
    result: Result | None
    unnamed: list[Unnamed]
    plays: list[PlayView]
    history: list[Change]  # the latest first


class SheetView(TypedDict):
    sheet: SheetInReview | None


def _seat_of(entry: Entry | None) -> int | None:
    return entry.seat if isinstance(entry, Roll | Unsure | Roller | Insert) else None


def _name_for(night: Night, table: TableRound, entry: Entry) -> str | None:
    if isinstance(entry, Roll | Insert):
        return thrower(night, table, entry)
    seat = _seat_of(entry)
    return night.thrower_of(table, entry.id, seat) if seat else None


def _dice_of(entry: Entry | None) -> tuple[int, ...] | None:
    return entry.dice if isinstance(entry, Roll | Fix | Insert) else None


def _change_made(night: Night, table: TableRound, line: Line, undoers: Mapping[str, str]) -> Change | None:
    entry = line.entry
    if isinstance(entry, Roll | Unsure | Bell | Counting | AllThrown | Named):
        return None
    if isinstance(entry, Ruling):
        return _ruling_made(entry, line.by, undoers.get(entry.id)) if entry.changes_anything else None
    named = table.lines.get(entry.entry) if isinstance(entry, Fix | Void) else None
    earlier = named.entry if named else None
    if isinstance(entry, Void) and isinstance(earlier, Unsure) and earlier.lapse:
        return None  # it was only the answer to a question
    if isinstance(entry, Void) and not isinstance(earlier, Roll | Unsure):
        return None  # a void of a correction shows as that correction being undone
    return {
        "kind": entry.kind,
        "id": entry.id,
        "by": line.by,
        "name": _name_for(night, table, earlier or entry),
        "was": _dice_of(earlier),
        "dice": _dice_of(entry),
        "shift": isinstance(entry, Insert) and entry.shift,
        "undone_by": undoers.get(entry.id),
    }


def _ruling_made(ruling: Ruling, by: Author, undone_by: str | None) -> RulingMade:
    moved, struck = len(ruling.seats), len(ruling.struck)
    return {"kind": "ruling", "id": ruling.id, "by": by, "moved": moved, "struck": struck, "undone_by": undone_by}


def _history(night: Night, table: TableRound) -> list[Change]:
    undoers = struck_out(table.entries)
    changes = [(line.revision, _change_made(night, table, line, undoers)) for line in table.lines.values()]
    dated = [(revision, change) for revision, change in changes if change]
    was = None
    for typed in table.typed:
        latest = typed is table.typed[-1]
        dated.append(
            (typed.revision, ResultTyped(kind="result", by=typed.by, result=typed.result, was=was, latest=latest))
        )
        was = typed.result
    dated.sort(key=lambda each: each[0])
    return [change for _, change in reversed(dated)]


def _amid_counters(table: TableRound, plays: Sequence[Play]) -> Iterator[bool]:
    counting = False
    for play in plays:
        if play.kind in ("roll", "counting"):
            counting = play.kind == "counting" or is_counted(play)
        yield counting and not table.terms.by_die(play)
        counting = counting and play.kind != "roller"


def _play(room: Room, table: TableRound, play: Play, scored: Scored | None, counted: bool) -> PlayView:
    is_a_lapse = play.kind == "unsure" and play.lapse
    return {
        "id": play.id,
        "kind": scored.kind if scored else "lapse" if is_a_lapse else play.kind,
        "counted": counted,
        "seat": _seat_of(play),
        "name": _name_for(room.night, table, play),
        "dice": _dice_of(play),
        "points": scored.points if scored else None,
        "by_die": table.terms.by_die(play),
        "picture": room.throw_pictures.has(table, play.id),
    }


def sheet(hub: Hub, round_number: int, number: int) -> SheetView:
    night = hub.room.night
    table = night.table_in(round_number, number)
    if table is None:
        return {"sheet": None}
    now, rules = table.score, table.terms.rules
    scored = {roll.id: roll for roll in now.rolls}
    plays = corrected(rules, table.entries)
    return {
        "sheet": {
            **sitters(night, table),
            "round": round_number,
            "number": number,
            "started": round_number <= night.started,
            "finished": table.finished,
            "abandoned": table.abandoned,
            "target": table.terms.target,
            "wipeout": rules.wipes_out(table.terms.target),
            "points": table.points,
            "winner": None if table.abandoned else table.winner,
            "roller": None if table.finished or table.abandoned or table.winner else now.known_roller,
            "counted": not now.turn_is_known,
            "asks_roller": counters.asks_for_a_roller(night, table),
            "by_die": now.by_die,
            "result": table.result,
            "unnamed": unnamed(night, table),
            "plays": [
                _play(hub.room, table, play, scored.get(play.id), counted)
                for play, counted in zip(plays, _amid_counters(table, plays), strict=True)
            ],
            "history": _history(night, table),
        }
    }
