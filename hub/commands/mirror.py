"""How any phone at a camera table helps the camera. It adds a throw only where the camera has asked for one."""

from bunco import lapses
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
    lapse = lapses.open_lapse(table.entries)
    missed = [each.id for each in lapses.thrown_in(table.entries, lapse.id)] if lapse else []
    is_the_latest = entry in (table.score.to_undo, *missed[-1:])
    return corrections.written(table, Void(id=id, entry=entry), "table") if is_the_latest else []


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


def missed_throw(
    night: Night, number: int, /, round: RoundNumber, id: Token, lapse: Token, after: int, call: Call
) -> list[Fact]:
    """One more throw from a while for which the camera was blind, `after` so many as the page showed."""
    table = _under_the_camera(night, number, round)
    if id in table.lines:
        return []
    still_open = lapses.open_lapse(table.entries)
    if not still_open or still_open.id != lapse:
        raise TroubleError("Someone has answered that question already. Look again.")
    if after != len(lapses.thrown_in(table.entries, lapse)):
        raise TroubleError("That did not count: another phone has just tapped a throw. Look again.")
    if not (missed := lapses.one_more_in(table.terms, table.entries, lapse, id, call)):
        raise TroubleError("That throw did not count: it cannot have been thrown then.")
    return corrections.written(table, missed, "table")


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
