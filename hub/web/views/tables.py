"""How each table of the present round stands, as the board, the console and its own page show it."""

from typing import Literal

from typing_extensions import TypedDict

from bunco.model import Team
from bunco.rotation import Seats
from bunco.sheet import Result
from hub.mqtt.table_pis import Condition
from hub.night.table_round import TableRound
from hub.room.room import Room
from hub.tracking import derived
from hub.web.views.question import QuestionView, asked

Scorer = Literal["camera", "away", "phone", "paper"]  # "away" is a Pi that is not connected


class TableView(TypedDict):
    number: int
    seats: Seats
    names: list[str | None]
    points: tuple[int, int] | None
    roller: int | None
    dice: tuple[int, ...]
    winner: Team | None
    result: Result | None
    buncos: tuple[int, ...]
    unsure: bool
    question: QuestionView | None
    ended: bool
    tie_break: bool
    scorer: Scorer
    trouble: str | None
    ready: bool
    practice: tuple[int, ...] | None


def _scorer(table: TableRound, condition: Condition | None) -> Scorer:
    if not table.device:
        return "paper"
    if table.by_phone:
        return "phone"
    return "camera" if condition else "away"


@derived
def table_view(room: Room, number: int) -> TableView | None:
    night = room.night
    table = night.table(number)
    if table is None:
        return None
    now, result, winner = table.score, table.result, table.winner
    condition, question = room.pis.condition(table.device), room.pis.question_at(table)
    being_scored = bool(table.device) and not winner
    return {
        "number": number,
        "seats": table.seats,
        "names": list(night.names_at(table)),
        "points": table.points,
        "roller": now.roller if being_scored else None,
        "dice": now.rolls[-1].dice if now.rolls else (),
        "winner": None if question else winner,  # the room waits for the answer
        "result": result,
        "buncos": result.buncos if result and result.buncos else now.buncos,
        "unsure": being_scored and now.unsure is not None,
        "question": asked(night, table, question) if question else None,
        "ended": table.calls_for_bell,
        "tie_break": now.breaking_tie,
        "scorer": _scorer(table, condition),
        "trouble": condition.troubles[0].headline if condition and condition.troubles else None,
        "ready": bool(condition and condition.ready),
        "practice": condition.practice if condition else None,
    }


@derived
def all_tables(room: Room) -> list[TableView]:
    return [view for table in room.night.tables if (view := table_view(room, table.number))]
