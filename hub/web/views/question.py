"""A table's open question, as its page, the console and the board show it."""

from typing_extensions import TypedDict

from bunco import lapses
from bunco.questions import Question, turn_of, who_throws_for
from bunco.score import score
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound

_STATUS = {
    "put_down": "Was it thrown?",
    "extra_throw": "An extra throw?",
    "other_thrower": "Whose throw?",
    "lapse": "A missed throw?",
}


class AfterAYes(TypedDict):
    points: tuple[int, int]
    roller: str | None


class MissedThrow(TypedDict):
    id: str
    name: str
    points: int


class LapseView(TypedDict):
    """What is needed to tap the throws that a blind camera missed."""

    id: str
    round: int
    tapped: list[MissedThrow]
    roller: str | None  # whose the next of them would be; nobody's if play had closed by then
    dice: int
    by_die: bool
    wipeout: bool


class QuestionView(TypedDict):
    id: str
    status: str
    words: str
    slip: bool  # it is about the turns, so the table expects a yes
    for_the_host: bool
    dice: tuple[int, ...]  # of the throw that it is about
    target: int
    yes: str  # the words on that button
    no: str
    then: AfterAYes
    lapse: LapseView | None


def _lapse(night: Night, table: TableRound) -> LapseView | None:
    if not (lapse := lapses.open_lapse(table.entries)):
        return None
    then = lapses.score_at(table.terms, table.entries, lapse.id)
    points = {roll.id: roll.points for roll in then.rolls}
    return {
        "id": lapse.id,
        "round": table.round,
        "tapped": [
            {"id": each.id, "name": night.thrower_of(table, each.id, each.seat), "points": points.get(each.id, 0)}
            for each in lapses.thrown_in(table.entries, lapse.id)
        ],
        "roller": turn_of(then.roller, night.names_at(table)) if then.roller else None,
        "dice": then.dice or 0,
        "by_die": then.by_die,
        "wipeout": table.terms.rules.wipes_out(table.terms.target),
    }


def asked(night: Night, table: TableRound, question: Question) -> QuestionView:
    names = night.names_at(table)
    then = score(table.terms, [*table.entries, question.yes])
    put_down = question.kind == "put_down"
    return {
        "id": question.id,
        "status": _STATUS[question.kind],
        "words": "\n".join(question.lines(names)),
        "slip": not put_down,
        "for_the_host": not put_down or night.may(Act.FINISH),  # until then, the next throw settles it
        "dice": question.dice,
        "target": table.terms.target,
        "yes": "Thrown" if put_down else "Yes, put it right",
        "no": "Put down" if put_down else "No, the score is right",
        "then": {"points": (then.us, then.them), "roller": who_throws_for(then.roller, names) if then.roller else None},
        "lapse": _lapse(night, table) if question.kind == "lapse" else None,
    }
