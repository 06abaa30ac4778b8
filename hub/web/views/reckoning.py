"""What a scoring phone needs to keep the running score while the hub is out of reach: figures, and no rules."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from typing_extensions import TypedDict

from bunco.calls import effects
from bunco.model import SEATS, Team
from bunco.rules import ROUNDS_IN_A_SET, target_of
from bunco.score import STARTS_A_TIE_BREAK, Score, score
from bunco.sheet import Void
from hub.commands import taps
from hub.night.night import Night
from hub.night.table_round import TableRound

LATEST = 8  # a phone sends one tap at a time, so one whose answer was lost is among the last few entries
UNDOS_AHEAD = 5  # each costs the hub a scoring of the sheet at every tap

# "bell": it has rung, and the throw in the air may still be tapped. "circuit" and "die" are the tie-breaks.
Stage = Literal["open", "bell", "last_turns", "circuit", "die", "over"]


class CallWorth(TypedDict):
    points: int
    wipes_out: bool
    ends_play: bool
    again: tuple[int, ...]  # the dice that its roller throws next, after a throw of one, two or three


class Position(TypedDict):
    points: tuple[int, int]
    roller: int | None
    dice: int | None
    stage: Stage
    winner: Team | None
    to_beat: int | None  # the first team's die, in a tie-break


class Undone(TypedDict):
    entry: str
    leaves: Position


class Reckoning(TypedDict):
    now: Position
    calls: dict[str, CallWorth]
    goal: int | None  # the points that end play at this table
    bell_ends_play: bool
    tie_break: Literal["circuit", "die"]
    starts_a_tie_break: int
    seat_after: list[int]  # seats 1 to 4
    starts_later_rounds: int | None  # the seat that does, unless that depends on who sits there
    wipeouts: list[bool]  # whether there are any, under each of the sheet's `targets`
    undos: list[Undone]  # one after the other
    has_more_to_undo: bool
    taken: list[str]  # the latest taps that the hub has


def stage(night: Night, table: TableRound, now: Score) -> Stage:
    if now.winner or table.result:
        return "over"
    if now.breaking_tie:
        return table.terms.rules.tie_break
    if now.rung:
        return "last_turns"
    bell_is_held = any(tap.does == "mark_bell" and tap.round == table.round for tap in night.held.at(table.number))
    return "bell" if night.has_rung(table) and not bell_is_held else "open"


def _position(night: Night, table: TableRound, now: Score) -> Position:
    has_a_die_to_beat = now.by_die and now.roller not in (None, STARTS_A_TIE_BREAK)
    return {
        "points": (now.us, now.them),
        "roller": now.known_roller,
        "dice": now.dice,
        "stage": stage(night, table, now),
        "winner": table.result.winner if table.result else now.winner,
        "to_beat": now.rolls[-1].dice[0] if has_a_die_to_beat else None,
    }


def _undos(night: Night, table: TableRound) -> Iterator[tuple[Undone, bool]]:
    """Each with whether another can follow it."""
    entries, now = list(table.entries), table.score
    entry = taps.to_undo(night, table)
    while entry:
        is_held = entry not in table.lines
        entries += [Void(entry=entry), *taps.bells_undone_with(entry, table, entries, now)]
        now = score(table.terms, entries)
        following = taps.latest_on(night, table, entries, now)
        yield {"entry": entry, "leaves": _position(night, table, now)}, is_held or following is not None
        entry = None if is_held else following


def reckoning(night: Night, table: TableRound) -> Reckoning:
    rules = table.terms.rules
    held = [tap.id for tap in night.held.at(table.number)]
    undos = list(islice(_undos(night, table), UNDOS_AHEAD))
    return {
        "now": _position(night, table, table.score),
        "calls": {
            call: {"points": each.points, "wipes_out": each.wipes_out, "ends_play": each.ends_play, "again": each.again}
            for call, each in effects(rules).items()
        },
        "goal": table.terms.goal,
        "bell_ends_play": rules.after_bell == "stop",
        "tie_break": rules.tie_break,
        "starts_a_tie_break": STARTS_A_TIE_BREAK,
        "seat_after": [rules.seat_after(seat) for seat in SEATS],
        "starts_later_rounds": 1 if rules.first_roller == "scorekeeper" else None,
        "wipeouts": [rules.wipes_out(target_of(table.round + later)) for later in range(ROUNDS_IN_A_SET)],
        "undos": [undone for undone, _ in undos],
        "has_more_to_undo": bool(undos) and undos[-1][1],
        "taken": list(table.lines)[-LATEST:] + held[-LATEST:],
    }
