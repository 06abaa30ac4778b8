"""Who sits where in the present round, as people come, go and swap."""

import random
from collections.abc import Sequence

from bunco.model import RoundNumber, Seat, TableNumber
from bunco.rotation import Seating, Sitter, fill, gathered
from hub.commands import absences, moving
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound, seating_of
from plumbing import TroubleError

_Place = tuple[TableNumber, Seat]  # as a page names one
Chairs = dict[TableRound, list[Sitter]]  # a seating that is being changed


def filled(night: Night, seating: Seating, present: Sequence[int] | None = None) -> Seating:
    """A seating with exactly the people who are here, or are to be, and as few moved as possible."""
    return fill(seating, night.present if present is None else present, night.partnerships())


def for_those_present(
    night: Night, present: list[int], at_check_in: bool, friends: set[int], were_away: bool
) -> list[Fact]:
    """`present` are to be here in place of those who are now. Any `friends` among them get one table.

    Someone who comes back was unticked by mistake, unless the host says that she `were_away`.
    """
    came_or_went = set(present) ^ set(night.present)
    back = set() if were_away else came_or_went.intersection(present, absences.players_of_the_latest_round(night))
    mended = absences.without_absences(night, back)
    corrections: list[Fact] = [
        facts.Sat(round=table.round, table=table.number, sittings=sittings) for table, sittings in mended.items()
    ]
    if night.may(Act.FILL_CHAIRS) and came_or_went:
        # From the bell on, the round belongs to those who played it.
        still_playing = [table for table in night.tables if night.may(Act.RING) and not table.winner]
        chairs = {table: list(mended.get(table, table.sittings)[-1].seats) for table in night.tables}
        return corrections + reseated(night, _in_mid_round(chairs, still_playing, present))
    if not (night.may(Act.RESEAT) and (friends or came_or_went)):
        return corrections
    if not (friends or mended) and (earlier := _before_a_slip(night, came_or_went)):
        return reseated(night, earlier)
    past = night.partnerships()
    seating = fill(night.seating, present, past, more_to_come=at_check_in and night.may(Act.ARRANGE_FREELY))
    if back:
        return [*corrections, moving.as_if_nobody_had_left(night, mended, present, failing_that=seating)]
    return reseated(night, gathered(seating, friends, past) if friends else seating)


def after_taking_back(night: Night, what: str) -> list[Fact]:
    """People may have come or gone since that ring or start."""
    tables = night.rounds[night.started - 1]
    before = seating_of(tables)
    if what == "ring":
        reopened = [table for table in tables if not (table.result or table.score.ended)]
        seating = _in_mid_round({table: list(table.seats) for table in tables}, reopened, night.present)
    else:
        seating = filled(night, before)
    return [] if seating == before else [facts.Seated(round=night.started, seating=seating)]


def even_out(night: Night, /) -> list[Fact]:
    """Check-in has closed, so whoever sits alone gets company."""
    return reseated(night, filled(night, night.seating)) if night.may(Act.ARRANGE_FREELY) else []


def swap(
    night: Night, /, round: RoundNumber, places: tuple[_Place, _Place], sitters: tuple[int | None, int | None]
) -> list[Fact]:
    """`sitters` are who the host saw in those places, so that a swap sent twice does not swap them back."""
    if round != night.round or not night.may(Act.SWAP_SEATS):
        return []
    if tuple(night.sheet(round, table).seats[seat - 1] for table, seat in places) != sitters:
        return []
    seating = [list(seats) for seats in night.seating]
    for (table, seat), sitter in zip(places, reversed(sitters), strict=True):
        seating[table - 1][seat - 1] = sitter
    if any(seating[table - 1][side::2] == [None, None] for table, _ in places for side in (0, 1)):
        raise TroubleError("That would make two ghosts partners.")
    return reseated(night, tuple(map(tuple, seating)))


def shuffle(night: Night, /) -> list[Fact]:
    if not night.may(Act.ARRANGE_FREELY):
        raise TroubleError("Seats can be shuffled only before the first round.")
    present = night.present
    return reseated(night, filled(night, (), random.sample(present, len(present))))


def reseated(night: Night, seating: Seating) -> list[Fact]:
    return [] if seating == night.seating else [facts.Seated(round=night.round, seating=seating)]


def _before_a_slip(night: Night, came_or_went: set[int]) -> Seating | None:
    """How people sat when the very same ones were here, if this tick takes the latest ones back."""
    differing = set(came_or_went)
    for tick in reversed(night.ticks):
        differing ^= tick.players
        if not differing:
            return tick.seating
    return None


def _in_mid_round(chairs: Chairs, still_playing: list[TableRound], present: list[int]) -> Seating:
    """Where play goes on, leavers become ghosts, and those who wait take ghosts' seats. Nobody else moves."""
    here = set(present)
    seated = {sitter for seats in chairs.values() for sitter in seats}
    for table in still_playing:
        chairs[table] = [sitter if sitter in here else None for sitter in chairs[table]]
    waiting = _give_own_chairs_back(chairs, still_playing, [id_ for id_ in present if id_ not in seated])
    for (table, at), newcomer in zip(_free_chairs(chairs, still_playing), waiting, strict=False):
        chairs[table][at] = newcomer
    return tuple(map(tuple, chairs.values()))


def _give_own_chairs_back(chairs: Chairs, tables: list[TableRound], unseated: list[int]) -> list[int]:
    """Returns those who still have no chair."""
    waiting = list(unseated)
    for table in tables:
        seats = chairs[table]
        for sitting in reversed(table.sittings):
            for at, sitter in enumerate(sitting.seats):
                if seats[at] is None and sitter in waiting:
                    seats[at] = sitter
                    waiting.remove(sitter)
    return waiting


def _free_chairs(chairs: Chairs, tables: list[TableRound]) -> list[tuple[TableRound, int]]:
    """Those of ghosts come first, and those of people who have left last."""
    free = [(table, at) for table in tables for at, sitter in enumerate(chairs[table]) if sitter is None]
    return sorted(free, key=lambda chair: chair[0].sittings[0].seats[chair[1]] is not None)
