"""What a table's page may do to its own table: score it, or help the camera that does.

A tap carries the sheet's lease and an id of its own, so it can be sent late or twice, and still counts once or not at
all. The phone says what was thrown, and the hub works out for whom.
"""

from typing import Literal

from bunco.calls import Call, dice_for
from bunco.model import Pips, RoundNumber, Seat, Token
from bunco.questions import Question
from bunco.sheet import Bell, Result, Void
from hub.commands import ceremony, corrections, referee
from hub.night import facts
from hub.night.facts import Author, Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import PHONE, TableRound
from plumbing import TroubleError


def _leased(night: Night, number: int, lease: str) -> tuple[TableRound, Author]:
    table = night.leases.get(lease)
    if not table or table.number != number:
        raise TroubleError("That tap did not count: the round was started afresh, or has another scorer now.")
    return table, "scorer" if table.by_phone else "table"


def take_over(night: Night, number: int, /, phone: Token) -> list[Fact]:
    name = f"{PHONE}{phone}"
    return [] if night.phones.get(number) == name else [facts.PhoneScores(table=number, phone=name)]


def throw(
    night: Night, number: int, /, lease: Token, id: Token, call: Call, settles: Token | None = None
) -> list[Fact]:
    table, by = _leased(night, number, lease)
    now = table.score
    if id in table.lines or (settles and settles != now.unsure):  # the camera may have settled it meanwhile
        return []
    if by == "table" and not (settles or call == "blank"):
        raise TroubleError("The camera is scoring this table.")
    if table.round > night.started or table.result or not now.dice:
        raise TroubleError("That throw did not count: play had closed.")
    dice = dice_for(call, table.terms.target, now.dice)
    entry = now.settle(dice) if settles else now.roll(dice)
    if entry is None or isinstance(call, int) != now.by_die:
        raise TroubleError(
            f"That throw did not count: it cannot be made with {now.dice} {'dice' if now.dice > 1 else 'die'}."
        )
    return corrections.written(table, entry.model_copy(update={"id": id}), by)


def undo(night: Night, number: int, /, lease: Token, id: Token, entry: Token) -> list[Fact]:
    table, by = _leased(night, number, lease)
    return corrections.written(table, Void(id=id, entry=entry), by) if entry == table.score.to_undo else []


def answer(night: Night, number: int, question: Question | None, /, id: Token, yes: bool) -> list[Fact]:
    """Answer what the table's Pi is asking. `id` is that of the question as the page showed it."""
    table = night.sheet(night.round, number)
    if id in table.lines:
        return []
    if not question or question.id != id:
        raise TroubleError("Play has moved on since that question. Look again.")
    return corrections.written(table, question.answered(yes), "table")


def set_roller(night: Night, number: int, /, lease: Token, id: Token, seat: Seat) -> list[Fact]:
    table, by = _leased(night, number, lease)
    return corrections.name_roller(table, id, seat, by)


def mark_bell(night: Night, number: int, /, lease: Token, id: Token) -> list[Fact]:
    """The scoring phone says where among its taps the bell fell."""
    table, by = _leased(night, number, lease)
    heard = table.finished or (night.rung and table.round == night.started and id == night.bell)
    return corrections.written(table, Bell(id=id), by) if by == "scorer" and heard else []


def ring(night: Night, number: int, /, round: RoundNumber, does: Literal["start", "end"]) -> list[Fact]:
    return referee.table_rings(night, night.sheet(round, number), does)


def type_result(night: Night, number: int, /, round: RoundNumber, result: Result | None) -> list[Fact]:
    table = night.sheet(round, number)
    if table.result == result:
        return []
    typed_by_the_host = table.result is not None and table.typed[-1].by == "host"
    if round != night.started or typed_by_the_host or not night.may(Act.HAND_IN_A_RESULT):
        raise TroubleError("Only the host can change that result now.")
    if table.device and not table.by_phone:
        raise TroubleError("The camera is scoring this table.")
    return corrections.typed(table, result, "table")


def roll_off(night: Night, number: int, /, summons_id: Token, pips: Pips) -> list[Fact]:
    if number != 1:
        raise TroubleError("Roll-offs are thrown at the head table.")
    return ceremony.roll_off(night, summons_id, pips)
