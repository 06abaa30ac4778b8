"""How each table of the present round stands, as the board, the console and its own page show it."""

from typing import Literal

from typing_extensions import TypedDict

from bunco.model import SEATS, Team
from bunco.rotation import Seats
from bunco.sheet import Result
from hub.commands import counters
from hub.mqtt.table_pis import Condition
from hub.night import side_counts
from hub.night.credit import SeatsRoll
from hub.night.night import Night
from hub.night.table_round import TableRound
from hub.room.room import Room
from hub.room.scoring_phones import Presence
from hub.tracking import derived
from hub.web.views.question import QuestionView, asked

Scorer = Literal["camera", "away", "phone", "paper"]  # "away" is a Pi that is not connected


class Leaver(TypedDict):
    id: int
    name: str
    buncos: int


class SideCountView(TypedDict):
    kind: side_counts.SideCount
    seats: tuple[int, ...]
    leavers: list[tuple[int, int]]  # the id of each, and her count
    by_the_sheet: bool  # its throws give these figures, so they are typed only if somebody changes them


class Sitters(TypedDict):
    """Everyone who has played at a table in one round, with the Buncos of each."""

    seats: Seats
    names: list[str | None]
    buncos: tuple[int, ...]  # for each seat, without those of a leaver who sat in it
    leavers: list[Leaver]
    side_counts: list[SideCountView]  # those that a typed result takes in this round


class TableView(Sitters):
    number: int
    points: tuple[int, int] | None
    roller: int | None
    asks_roller: bool  # it has left its counters, and waits to be told whose turn it is
    dice: tuple[int, ...]
    winner: Team | None
    result: Result | None
    unsure: bool
    question: QuestionView | None
    ended: bool
    tie_break: bool
    scorer: Scorer
    phone: Presence | None  # if one scores
    held: int  # how many of its taps wait to be placed
    trouble: str | None
    ready: bool
    practice: tuple[int, ...] | None


def _scorer(table: TableRound, condition: Condition | None) -> Scorer:
    if not table.device:
        return "paper"
    if table.by_phone:
        return "phone"
    return "camera" if condition else "away"


def _by_seat(rolls: list[SeatsRoll], leavers: list[int]) -> tuple[int, ...]:
    return tuple([sum(each.seat == seat and each.player not in leavers for each in rolls) for seat in SEATS])


def _side_count(table: TableRound, kind: side_counts.SideCount) -> SideCountView:
    leavers, rolls = table.leavers, table.rolls_in(kind)
    return {
        "kind": kind,
        "seats": _by_seat(rolls, leavers),
        "leavers": [(id_, sum(each.player == id_ for each in rolls)) for id_ in leavers],
        "by_the_sheet": bool(table.score.rolls) and not table.count_in_the_result(kind),
    }


def sitters(night: Night, table: TableRound) -> Sitters:
    leavers, buncos = table.leavers, table.buncos
    return {
        "seats": table.seats,
        "names": list(night.names_at(table)),
        "buncos": _by_seat(buncos, leavers),
        "leavers": [
            {"id": id_, "name": night.short_names[id_], "buncos": sum(each.player == id_ for each in buncos)}
            for id_ in leavers
        ],
        "side_counts": [_side_count(table, kind) for kind in side_counts.for_a_round(table.terms, night.stakes)],
    }


@derived
def table_view(room: Room, number: int) -> TableView | None:
    table = room.night.table(number)
    return view_of(room, table) if table else None


def view_of(room: Room, table: TableRound) -> TableView:
    night = room.night
    now, result, winner = table.score, table.result, table.winner
    condition, question = room.pis.condition(table.device), room.pis.question_at(table)
    being_scored = bool(table.device) and not winner
    return {
        **sitters(night, table),
        "number": table.number,
        "points": table.points,
        "roller": now.known_roller if being_scored or table.round > night.started else None,
        "asks_roller": counters.asks_for_a_roller(night, table),
        "dice": now.rolls[-1].dice if now.rolls and not now.rolls[-1].counted else (),
        "winner": None if question else winner,  # the room waits for the answer
        "result": result,
        "unsure": being_scored and now.unsure is not None,
        "question": asked(night, table, question) if question else None,
        "ended": table.calls_for_bell,
        "tie_break": now.breaking_tie,
        "scorer": _scorer(table, condition),
        "phone": room.phones.presence(table) if table.by_phone else None,
        "held": len(night.held.at(table.number)),
        "trouble": condition.troubles[0].headline if condition and condition.troubles else None,
        "ready": table.ready or bool(condition and condition.ready),
        "practice": condition.practice if condition else None,
    }


@derived
def all_tables(room: Room) -> list[TableView]:
    return [view for table in room.night.tables if (view := table_view(room, table.number))]
