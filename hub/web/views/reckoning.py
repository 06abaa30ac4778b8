"""What a scoring phone needs to keep the running score while the hub is out of reach: figures, and no rules."""

from typing_extensions import TypedDict

from bunco.calls import effects
from bunco.model import SEATS
from bunco.rules import ROUNDS_IN_A_SET, target_of
from bunco.score import Score, score
from bunco.sheet import Void
from hub.night.night import Night
from hub.night.table_round import TableRound

LATEST = 8  # a phone sends one tap at a time, so one whose answer was lost is among the last few entries


class CallWorth(TypedDict):
    points: int
    wipes_out: bool
    again: tuple[int, ...]  # the dice that its roller throws next, after a throw of one, two or three


class Position(TypedDict):
    points: tuple[int, int]
    roller: int | None
    dice: int | None


class Reckoning(TypedDict):
    calls: dict[str, CallWorth]
    seat_after: list[int]  # seats 1 to 4
    starts_later_rounds: int | None  # the seat that does, unless that depends on who sits there
    wipeouts: list[bool]  # whether there are any, under each of the sheet's `targets`
    undone: Position | None  # how play would stand after an undo
    taken: list[str]  # the latest taps that the hub has


def _position(now: Score) -> Position:
    return {"points": (now.us, now.them), "roller": now.known_roller, "dice": now.dice}


def reckoning(night: Night, table: TableRound, to_undo: str | None) -> Reckoning:
    rules = table.terms.rules
    held = [tap.id for tap in night.held.at(table.number)]
    return {
        "calls": {
            call: {"points": effect.points, "wipes_out": effect.wipes_out, "again": effect.again}
            for call, effect in effects(rules).items()
        },
        "seat_after": [rules.seat_after(seat) for seat in SEATS],
        "starts_later_rounds": 1 if rules.first_roller == "scorekeeper" else None,
        "wipeouts": [rules.wipes_out(target_of(table.round + later)) for later in range(ROUNDS_IN_A_SET)],
        "undone": _position(score(table.terms, [*table.entries, Void(entry=to_undo)])) if to_undo else None,
        "taken": list(table.lines)[-LATEST:] + held[-LATEST:],
    }
