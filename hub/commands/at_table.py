"""What a table's page may do besides tapping throws. Where a phone scores, only that phone may touch the sheet."""

from typing import Literal

from bunco.model import Pips, RoundNumber, Seat, Token
from bunco.rotation import Seats
from bunco.sheet import Result
from hub.commands import ceremony, chairs, corrections, counters, following, placing, referee, taps
from hub.commands.chairs import Order
from hub.commands.placing import Rounds
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import PHONE, TableRound
from plumbing import TroubleError

Way = Literal["counters", "throws"]  # of scoring by hand


def take_over(night: Night, number: int, /, phone: Token, way: Way = "throws") -> list[Fact]:
    """The phone that scores already changes its way by this too, and keeps its lease."""
    following.refuse_a_table_without_its_owner(night, number, phone)
    name = f"{PHONE}{phone}"
    if night.phones.get(number) == name and way_at(night, number) == way:
        return []
    return [facts.PhoneScores(table=number, phone=name, counters=way == "counters")]


def way_at(night: Night, number: int) -> Way:
    return "counters" if number in night.counters else "throws"


def say_ready(night: Night, number: int, /, round: RoundNumber) -> list[Fact]:
    is_news = round == night.round and night.may(Act.START) and not night.sheet(round, number).ready
    return [facts.Ready(table=number)] if is_news else []


def resume_turns(night: Night, number: int, /, round: RoundNumber, id: Token, seat: Seat) -> list[Fact]:
    """Any page at the table may answer, because the phone that was counting may be dead."""
    table = night.sheet(round, number)
    return corrections.name_roller(table, id, seat, "table") if counters.asks_for_a_roller(night, table) else []


def all_have_thrown(night: Night, number: int, /, round: RoundNumber, id: Token) -> list[Fact]:
    """At a camera that took over from counters, and so cannot tell who has had a turn."""
    table = night.sheet(round, number)
    _refuse_all_but_the_scorer(table, None)
    return taps.last_word(table, id, "table")


def ring(night: Night, number: int, /, round: RoundNumber, does: Literal["start", "end"]) -> list[Fact]:
    return referee.table_rings(night, night.sheet(round, number), does)


def type_result(
    night: Night, number: int, /, round: RoundNumber, result: Result | None, lease: Token | None = None
) -> list[Fact]:
    table = night.sheet(round, number)
    if table.result == result:
        return []
    typed_by_the_host = table.result is not None and table.typed[-1].by == "host"
    if round != night.started or typed_by_the_host or not night.may(Act.HAND_IN_A_RESULT):
        raise TroubleError("Only the host can change that result now.")
    if table.device and not table.by_phone:
        raise TroubleError("The camera is scoring this table.")
    _refuse_all_but_the_scorer(table, lease)
    return corrections.typed(table, result, "table")


def sat_differently(
    night: Night, number: int, /, round: RoundNumber, seen: Seats, order: Order, lease: Token | None = None
) -> list[Fact]:
    table = night.sheet(round, number)
    if round < night.started or not night.may(Act.HAND_IN_A_RESULT):
        raise TroubleError("Only the host can change that round's seats now.")
    _refuse_all_but_the_scorer(table, lease)
    return chairs.reordered(night, table, seen, order)


def place_taps(night: Night, number: int, /, lease: Token, id: Token, rounds: Rounds) -> list[Fact]:
    _refuse_all_but_the_present_scorer(night, number, lease)
    return placing.placed(night, number, id, rounds, "table")


def unplace_taps(night: Night, number: int, /, lease: Token, id: Token) -> list[Fact]:
    _refuse_all_but_the_present_scorer(night, number, lease)
    return placing.unplaced(night, number, id, "table")


def roll_off(night: Night, number: int, /, summons_id: Token, pips: Pips) -> list[Fact]:
    if number != 1:
        raise TroubleError("Roll-offs are thrown at the head table.")
    return ceremony.roll_off(night, summons_id, pips)


def _refuse_all_but_the_scorer(table: TableRound, lease: str | None) -> None:
    """A form that was opened under a lease goes with that lease, even if no phone scores the table now."""
    if lease != (table.lease if table.by_phone else None):
        raise TroubleError(taps.NOT_THE_SCORER)


def _refuse_all_but_the_present_scorer(night: Night, number: int, lease: str) -> None:
    table = taps.scored_by(night, number, lease)
    if table is None or table.device != night.phones.get(number):
        raise TroubleError("Only the table's scorer or the host can place those taps.")
    if not night.may(Act.HAND_IN_A_RESULT):
        raise TroubleError("Only the host can place those taps now.")
