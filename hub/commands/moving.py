"""Sending people on from one round's tables to the next's, and again when that round has been corrected."""

from collections.abc import Sequence

from bunco.model import RoundNumber
from bunco.rotation import Partnerships, Seating, fill, rotate
from hub.commands.absences import Mended
from hub.night import facts
from hub.night.facts import Fact, MovedAs
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound, seating_of

Played = tuple[MovedAs, ...]  # each table of the latest round to start


def to_the_next_round(night: Night) -> facts.Seated:
    played = _as_it_stands(night.tables)
    return facts.Seated(round=night.round + 1, seating=_after(night, played, night.present), moved_as=played)


def move_again(night: Night, /, round: RoundNumber) -> list[Fact]:
    """Seat the coming round by the last one as it now stands, if that is not how people were moved."""
    if round != night.round or not night.may(Act.MOVE_AGAIN):
        return []
    played = _as_it_stands(night.tables_before)
    if played == _as_moved(night):
        return []
    due = _after(night, played, night.present)
    seating = _with_only_the_differences(night, due) or due
    return [] if seating == night.seating else [facts.Seated(round=round, seating=seating, moved_as=played)]


def as_if_nobody_had_left(night: Night, mended: Mended, present: Sequence[int], failing_that: Seating) -> facts.Seated:
    """Those who were unticked by mistake go where their results would have sent them."""
    played = tuple(
        MovedAs(mended[table][-1].seats, moved.winner) if table in mended else moved
        for table, moved in zip(night.tables_before, _as_moved(night), strict=True)
    )
    seating = _with_only_the_differences(night, _after(night, played, present)) or failing_that
    return facts.Seated(round=night.round, seating=seating, moved_as=played)


def _as_it_stands(tables: Sequence[TableRound]) -> Played:
    return tuple([MovedAs(table.seats, table.outcome.winner) for table in tables])


def _as_moved(night: Night) -> Played:
    return tuple([table.moved_as or MovedAs(table.seats, None) for table in night.tables_before])


def _after(night: Night, played: Played, present: Sequence[int]) -> Seating:
    *earlier, latest = night.rounds[: night.started]
    seating = tuple([table.seats for table in played])
    winners = [table.winner or "us" for table in played]  # the room may have gone on without a table
    past = Partnerships([*map(seating_of, earlier), seating])
    return fill(rotate(latest[0].terms.rules, seating, winners, past), present, past)


def _with_only_the_differences(night: Night, due: Seating) -> Seating | None:
    """Keeps the host's swaps at the tables that are not concerned. None if her swaps reach into the others."""
    now, as_sent = night.seating, _after(night, _as_moved(night), night.present)
    if now == as_sent:
        return due
    if not len(now) == len(as_sent) == len(due):
        return None
    merged = tuple([kept if old == new else new for kept, old, new in zip(now, as_sent, due, strict=True)])
    return merged if _people(merged) == _people(due) else None


def _people(seating: Seating) -> list[int]:
    return sorted(sitter for seats in seating for sitter in seats if sitter is not None)
