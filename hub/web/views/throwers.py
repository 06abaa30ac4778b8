"""Whom a page names for a throw. Points on a counter are known only to be a team's."""

from collections.abc import Sequence

from bunco.model import opposite
from bunco.questions import turn_of
from bunco.rules import worth
from bunco.sheet import Insert, Roll
from hub.commands.counters import BY_NAME
from hub.night.night import Night
from hub.night.table_round import TableRound


def counted_for(kind: str, seat: int, names: Sequence[str | None]) -> str:
    if kind in BY_NAME:
        return turn_of(seat, names)
    return " & ".join(names[each - 1] or "Ghost" for each in sorted((seat, opposite(seat))))


def thrower(night: Night, table: TableRound, roll: Roll | Insert) -> str:
    if not roll.counted:
        return night.thrower_of(table, roll.id, roll.seat)
    names = [night.short_name(sitter) for sitter in table.credits.seats_for(roll.id)]
    return counted_for(worth(table.terms.rules, table.terms.target, roll.dice).kind, roll.seat, names)
