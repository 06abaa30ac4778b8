"""How any phone at a camera table helps the camera. It does what the table's own buttons do, and adds no throw."""

from bunco.calls import Call, dice_for
from bunco.model import RoundNumber, Seat, Token
from bunco.questions import Question
from bunco.sheet import Void
from hub.commands import corrections
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.table_round import TableRound
from plumbing import TroubleError


def settle(night: Night, number: int, /, round: RoundNumber, id: Token, entry: Token, call: Call) -> list[Fact]:
    """Say what an unsure throw was, unless the camera has settled it meanwhile."""
    table = _under_the_camera(night, number, round)
    return _thrown(night, table, id, call) if entry == table.score.unsure else []


def pass_turn(night: Night, number: int, /, round: RoundNumber, id: Token) -> list[Fact]:
    return _thrown(night, _under_the_camera(night, number, round), id, "blank")


def take_back(night: Night, number: int, /, round: RoundNumber, id: Token, entry: Token) -> list[Fact]:
    table = _under_the_camera(night, number, round)
    return corrections.written(table, Void(id=id, entry=entry), "table") if entry == table.score.to_undo else []


def give_dice(night: Night, number: int, /, round: RoundNumber, id: Token, seat: Seat) -> list[Fact]:
    return corrections.name_roller(_under_the_camera(night, number, round), id, seat, "table")


def answer(night: Night, number: int, question: Question | None, /, id: Token, yes: bool) -> list[Fact]:
    """Answer what the table's Pi is asking. `id` is that of the question as the page showed it."""
    table = night.sheet(night.round, number)
    if id in table.lines:
        return []
    if not question or question.id != id:
        raise TroubleError("Play has moved on since that question. Look again.")
    return corrections.written(table, question.answered(yes), "table")


def _under_the_camera(night: Night, number: int, round_number: int) -> TableRound:
    table = night.sheet(round_number, number)
    if round_number != night.round:
        raise TroubleError(f"That did not count: round {round_number} is over.")
    if table.by_phone or not table.device:
        raise TroubleError("That did not count: the camera is not scoring this table.")
    return table


def _thrown(night: Night, table: TableRound, id_: str, call: Call) -> list[Fact]:
    now = table.score
    if id_ in table.lines:
        return []
    if table.round > night.started or table.result or not now.dice:
        raise TroubleError("That throw did not count: play had closed.")
    entry = now.settle(dice_for(call, table.terms.target, now.dice))
    if entry is None or isinstance(call, int) != now.by_die:
        raise TroubleError(corrections.not_with(now.dice))
    return corrections.written(table, entry.model_copy(update={"id": id_}), "table")
