"""A table whose players took other chairs than they were given. Throws stay with the chair that they came from."""

from typing import Annotated

from pydantic import AfterValidator

from bunco.model import SEATS, RoundNumber, Seat, TableNumber
from bunco.rotation import Seats
from bunco.sheet import Roller
from hub.commands import corrections, counters
from hub.night import facts
from hub.night.facts import Fact, Sitting
from hub.night.night import Night
from hub.night.table_round import TableRound
from plumbing import TroubleError


def _each_once(order: tuple[int, ...]) -> tuple[int, ...]:
    if tuple(sorted(order)) != SEATS:
        raise ValueError("Each of the four must be in one seat.")
    return order


Order = Annotated[tuple[Seat, ...], AfterValidator(_each_once)]  # for seats 1 to 4, the seat that its sitter was given


def sat_differently(night: Night, /, round: RoundNumber, table: TableNumber, seen: Seats, order: Order) -> list[Fact]:
    return reordered(night, night.sheet(round, table), seen, order)


def reordered(night: Night, table: TableRound, seen: Seats, order: Order) -> list[Fact]:
    """`seen` is who the page showed in the seats, so that a request which is sent twice acts once."""
    if _in_order(seen, order) == table.seats:
        return []
    if seen != table.seats:
        raise TroubleError("The people at this table have changed. Look again.")
    if table.result:
        raise TroubleError("This round's result was typed by name. Take it back first, and type it again afterwards.")
    sittings = tuple(Sitting(sitting.since, _in_order(sitting.seats, order)) for sitting in table.sittings)
    new: list[Fact] = [facts.Sat(round=table.round, table=table.number, sittings=sittings)]
    if table.round > night.started and table.score.to_undo and (chosen := table.score.roller):
        new += corrections.written(table, Roller(seat=order.index(chosen) + 1), "table")  # she still rolls first
    return new + counters.following_the_players(table, order)


def _in_order(seats: Seats, order: Order) -> Seats:
    return tuple([seats[given - 1] for given in order]) if len(seats) == len(SEATS) else ()
