"""Someone who is unticked in mid-round and then ticked again has usually been in her chair all along."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from hub.night.facts import Sitting
from hub.night.night import Night
from hub.night.table_round import TableRound

Mended = Mapping[TableRound, tuple[Sitting, ...]]  # the sittings that some tables should have had


class Absence(NamedTuple):
    table: TableRound
    seat: int
    since: int  # the revision


def _latest_round(night: Night) -> Sequence[TableRound]:
    return night.tables_in(night.started) if night.started else ()


def players_of_the_latest_round(night: Night) -> set[int | None]:
    return {sitter for table in _latest_round(night) for sitting in table.sittings for sitter in sitting.seats}


def absences(night: Night) -> dict[int, Absence]:
    """Of those who lost a seat in the latest round to start when they were last unticked, and have had none since."""
    tables = _latest_round(night)
    seated = {sitter for table in tables for sitter in table.seats}
    found = [
        (following.since, sitter, table, seat)
        for table in tables
        for sitting, following in zip(table.sittings, table.sittings[1:], strict=False)
        for seat, sitter in enumerate(sitting.seats, 1)
        if sitter is not None and sitter not in seated and following.since > night.left_at.get(sitter, 0)
    ]
    found.sort(key=lambda each: each[0])  # so that her last chair is the one that stays
    return {sitter: Absence(table, seat, since) for since, sitter, table, seat in found}


def without_absences(night: Night, players: Set[int]) -> Mended:
    """Each has her chair as if she had never left it, and so her throws and the round's result."""
    mended: dict[TableRound, tuple[Sitting, ...]] = {}
    latest_first = reversed(absences(night).items()) if players else ()  # of two from one chair, the earlier keeps it
    for player, (table, seat, since) in latest_first:
        if player in players:
            sittings = mended.get(table, table.sittings)
            mended[table] = tuple(_with(player, seat, each) if each.since >= since else each for each in sittings)
    return mended


def _with(player: int, seat: int, sitting: Sitting) -> Sitting:
    seats = list(sitting.seats)
    seats[seat - 1] = player
    return Sitting(sitting.since, tuple(seats))


def matters(absence: Absence) -> bool:
    """Whether somebody else would lose by the guess that she was there all along, so that the host must be asked."""
    table, seat, since = absence
    chair_was_taken = any(sitting.seats[seat - 1] is not None for sitting in table.sittings if sitting.since >= since)
    return chair_was_taken or any(bunco.seat == seat and bunco.made.revision > since for bunco in table.buncos)
