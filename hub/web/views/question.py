"""A table's open question, as its page, the console and the board show it."""

from bunco.questions import Question, who_throws_for
from bunco.score import score
from hub.night.night import Night
from hub.night.table_round import TableRound
from hub.web.feed import View

_STATUS = {"put_down": "Was it thrown?", "extra_throw": "An extra throw?", "other_thrower": "Whose throw?"}


def asked(night: Night, table: TableRound, question: Question) -> View:
    names = [night.name(sitter, short=True) for sitter in table.seats]
    then = score(table.terms, [*table.entries, question.yes])
    roller = then.roller and who_throws_for(then.roller, names)
    put_down = question.kind == "put_down"
    return {
        "id": question.id,
        "status": _STATUS[question.kind],
        "words": "\n".join(question.lines(names)),
        "slip": not put_down,
        "for_the_host": not put_down or night.phase == "finishing",  # until then, the next throw settles it
        "dice": question.dice,
        "target": table.terms.target,
        "yes": "Thrown" if put_down else "Yes, put it right",
        "no": "Put down" if put_down else "No, the score is right",
        "then": {"points": (then.us, then.them), "roller": roller},
    }
