"""Who sits where in the present round, as people come, go and swap."""

import random
from collections.abc import Sequence

from bunco import arrivals
from bunco.model import MAX_TABLES, RoundNumber, Seat, TableNumber
from bunco.rotation import Seating, Sitter, fill
from hub.commands import absences, moving, told
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound, seating_of
from hub.tracking import derived
from plumbing import TroubleError

_Place = tuple[TableNumber, Seat]  # as a page names one
Chairs = dict[TableRound, list[Sitter]]  # a seating that is being changed


def filled(night: Night, seating: Seating, present: Sequence[int] | None = None) -> Seating:
    """A seating with exactly the people who are here, or are to be, and as few moved as possible."""
    present = night.present if present is None else present
    if night.door.used and not night.started:
        return arrivals.admitted(seating, present, {})
    return fill(seating, present, night.partnerships())


def for_those_present(
    night: Night, present: list[int], at_check_in: bool, friends: set[int], were_away: bool
) -> list[Fact]:
    """`present` are to be here in place of those who are now. Any `friends` among them get one table.

    Someone who comes back was unticked by mistake, unless the host says that she `were_away`.
    """
    came_or_went = set(present) ^ set(night.present)
    if night.may(Act.ARRANGE_FREELY) and (at_check_in or night.door.used or _ticks_a_guest_in(night, came_or_went)):
        return _at_the_door(night, present, friends) if at_check_in or came_or_went else []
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
    if not (night.may(Act.RESEAT) and came_or_went):
        return corrections
    if not mended and (earlier := _before_a_slip(night, came_or_went)):
        return reseated(night, earlier)
    seating = filled(night, night.seating, present)
    if back:
        return [*corrections, moving.as_if_nobody_had_left(night, mended, present, failing_that=seating)]
    return reseated(night, seating)


def _ticks_a_guest_in(night: Night, came_or_went: set[int]) -> bool:
    """At a fundraiser the host may work the door from her own list."""
    ticked = [night.players[id_] for id_ in came_or_went if id_ in night.players]
    return night.stakes.for_a_cause and any(player.listed_as and not player.present for player in ticked)


def _at_the_door(night: Night, present: list[int], friends: set[int]) -> list[Fact]:
    door = night.door
    if friends:
        seating = arrivals.gathered(night.seating, friends, door.with_friends, _most_tables(night))
    else:
        seating = arrivals.admitted(night.seating, present, _tables_before_being_unticked(night))
    is_news = not (door.used and friends <= door.with_friends)
    return reseated(night, seating) + ([facts.DoorUsed(friends=tuple(sorted(friends)))] if is_news else [])


@derived
def tables_for_the_list(night: Night) -> int:
    listed = sum(not player.retired for player in night.players.values())
    return max(1, min(MAX_TABLES, arrivals.tables_for(listed)))


def _most_tables(night: Night) -> int:
    """Friends are sent to no table that the hall may lack."""
    return min(tables_for_the_list(night), night.door.tables_set_out or MAX_TABLES)


def _tables_before_being_unticked(night: Night) -> dict[int, int]:
    away = night.left_at.keys() - night.places.keys()
    return {
        player: table
        for tick in night.ticks
        if not away.isdisjoint(tick.players)
        for player, table in arrivals.table_numbers(tick.seating).items()
        if player in tick.players
    }


def after_taking_back(night: Night, what: str) -> list[Fact]:
    """People may have come or gone since that ring or start."""
    tables = night.rounds[night.started - 1]
    before = seating_of(tables)
    if what == "ring":
        reopened = [table for table in tables if not (table.result or table.score.ended)]
        seating = _in_mid_round({table: list(table.seats) for table in tables}, reopened, night.present)
    elif night.door.used and night.started == 1:
        seating = arrivals.admitted(before, night.present, {})
    else:
        seating = filled(night, before)
    return [] if seating == before else [facts.Seated(round=night.started, seating=seating)]


def even_out(night: Night, /) -> list[Fact]:
    """Check-in has closed, so whoever sits alone gets company."""
    if not night.may(Act.ARRANGE_FREELY):
        return []
    return reseated(night, arrivals.closed_up(night.seating, night.door.with_friends))


def at_the_bell(night: Night) -> list[Fact]:
    """Any moves that the start of a round needs, and the note by which the room is told of them."""
    evened = even_out(night)
    changes = told.changes_of_table(night, evened)
    return [*evened, facts.SentOver(changes=changes)] if changes else evened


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
    # Where the moves must be agreed to, the shuffle that is made is the one that was shown.
    chance = random.Random(f"{night.id} {night.revision}" if night.door.used else None)
    return reseated(night, filled(night, (), chance.sample(present, len(present))))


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
