"""Who sits where in the present round, as people come, go and swap."""

import random

from bunco.model import RoundNumber, Seat, TableNumber
from bunco.rotation import Seating, fill, gathered
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.table_round import TableRound
from plumbing import TroubleError

Place = tuple[TableNumber, Seat]


def for_those_present(night: Night, present: list[int], at_the_door: bool, friends: set[int]) -> list[Fact]:
    """`present` are to be here in place of those who are now. Any `friends` among them get one table."""
    seating, came_or_went = night.seating, set(present) ^ set(night.present)
    if night.phase in ("playing", "finishing") and came_or_went:
        # From the bell on, the round belongs to those who played it.
        still_playing = [table for table in night.tables if night.phase == "playing" and not table.winner]
        seating = _in_mid_round(night.tables, still_playing, present, [id_ for id_ in present if id_ in came_or_went])
    elif night.phase == "seating" and not friends and (earlier := _before_a_slip(night, came_or_went)):
        seating = earlier
    elif night.phase == "seating" and (friends or came_or_went):
        seating = fill(seating, present, past := night.partnerships(), more_to_come=at_the_door and not night.started)
        seating = gathered(seating, friends, past) if friends else seating
    return reseated(night, seating)


def after_taking_back(night: Night, what: str) -> list[Fact]:
    """People may have come or gone since that ring or start."""
    tables, present = night.rounds[night.started - 1], night.present
    before = tuple(table.seats for table in tables)
    if what == "ring":
        reopened = [table for table in tables if not (table.result or table.score.ended)]
        seating = _in_mid_round(tables, reopened, present, arriving=present)
    else:
        seating = fill(before, present, night.partnerships())
    return [] if seating == before else [facts.Seated(round=night.started, seating=seating)]


def even_out(night: Night, /) -> list[Fact]:
    """The door has closed, so whoever sits alone gets company."""
    return [] if night.started else reseated(night, fill(night.seating, night.present, night.partnerships()))


def swap(
    night: Night, /, round: RoundNumber, places: tuple[Place, Place], sitters: tuple[int | None, int | None]
) -> list[Fact]:
    """`sitters` are who the host saw in those places, so that a swap sent twice does not swap them back."""
    if round != night.round or night.phase == "prizes":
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
    if night.started:
        raise TroubleError("Seats can be shuffled only before the first round.")
    present = night.present
    return reseated(night, fill((), random.sample(present, len(present)), night.partnerships()))


def reseated(night: Night, seating: Seating) -> list[Fact]:
    return [] if seating == night.seating else [facts.Seated(round=night.round, seating=seating)]


def _before_a_slip(night: Night, came_or_went: set[int]) -> Seating | None:
    """How people sat when the very same ones were here, if this tick takes the latest ones back."""
    differing = set(came_or_went)
    for tick in reversed(night.ticks) if differing else ():
        if not (differing := differing ^ tick.players):
            return tick.seating
    return None


def _in_mid_round(
    tables: list[TableRound], still_playing: list[TableRound], present: list[int], arriving: list[int]
) -> Seating:
    """Where play goes on, leavers become ghosts and newcomers take ghosts' seats. Nobody else moves.

    One who comes back has her own chair again at any table, because her leaving may have been a slip of the host's.
    """
    here, seated = set(present), {sitter for table in tables for sitter in table.seats}
    seating, waiting = {table: list(table.seats) for table in tables}, [id_ for id_ in arriving if id_ not in seated]
    for table in still_playing:
        seating[table] = [sitter if sitter in here else None for sitter in table.seats]
    for table, seats in seating.items():
        for at, sitter in (chair for _, before in reversed(table.sittings) for chair in enumerate(before)):
            if seats[at] is None and sitter is not None and sitter in waiting:
                seats[at] = sitter
                waiting.remove(sitter)
    free = [(table, at) for table in still_playing for at, sitter in enumerate(seating[table]) if sitter is None]
    free.sort(key=lambda chair: chair[0].sittings[0][1][chair[1]] is not None)  # a leaver's is the last to be taken
    for (table, at), newcomer in zip(free, waiting, strict=False):
        seating[table][at] = newcomer
    return tuple(map(tuple, seating.values()))
