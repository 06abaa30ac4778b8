"""Whom a page names for a throw. Points on a counter are known only to be a team's."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from bunco.model import opposite
from bunco.questions import turn_of
from bunco.rules import worth
from bunco.sheet import Insert, Roll
from hub.commands.counters import BY_NAME
from hub.commands.naming import unnamed_and_held
from hub.night.night import Night
from hub.night.table_round import TableRound


class Unnamed(TypedDict):
    """Three alike that wait for their thrower's name."""

    entry: str
    round: int
    call: str
    side: int  # 0 for seats 1 and 3
    names: list[str | None]


def counted_for(kind: str, seat: int, names: Sequence[str | None], unnamed: bool) -> str:
    if kind in BY_NAME and not unnamed:
        return turn_of(seat, names)
    return " & ".join(names[each - 1] or "Ghost" for each in sorted((seat, opposite(seat))))


def thrower(night: Night, table: TableRound, roll: Roll | Insert) -> str:
    if not roll.counted:
        return night.thrower_of(table, roll.id, roll.seat)
    kind = worth(table.terms.rules, table.terms.target, roll.dice).kind
    return counted_for(kind, roll.seat, _names_at_the_time(night, table, roll.id), roll.unnamed)


def _names_at_the_time(night: Night, table: TableRound, entry: str) -> list[str | None]:
    return [night.short_name(sitter) for sitter in table.credits.seats_for(entry)]


def unnamed(night: Night, table: TableRound) -> list[Unnamed]:
    """On its sheet, and then among the taps that are held for it."""
    held = (tap for tap in unnamed_and_held(night, table.number) if tap.round == table.round)
    rolls = [(roll.id, roll.kind, roll.seat, _names_at_the_time(night, table, roll.id)) for roll in table.unnamed]
    taps = [(tap.id, tap.call, tap.seat, list(night.names_at(table))) for tap in held]
    return [
        {"entry": entry, "round": table.round, "call": call, "side": (seat - 1) % 2, "names": names}
        for entry, call, seat, names in (*rolls, *taps)
    ]
