"""A lapse is a while for which a table's camera was blind. It stands on the sheet until the players strike it out.

Throws that the camera missed are inserted before it, so it does not matter how far play has gone on meanwhile.
"""

from collections.abc import Sequence

from bunco.calls import Call, dice_for
from bunco.score import Score, Terms, score
from bunco.sheet import Entry, Insert, Unsure, corrected, struck_out


def open_lapse(sheet: Sequence[Entry]) -> Unsure | None:
    """The earliest, if there are several. The host may also have settled one by fixing it as a throw."""
    lapses = [entry for entry in sheet if entry.kind == "unsure" and entry.lapse]
    if not lapses:
        return None
    struck = struck_out(sheet)
    fixed = {entry.entry for entry in sheet if entry.kind == "fix" and entry.id not in struck}
    return next((lapse for lapse in lapses if lapse.id not in struck and lapse.id not in fixed), None)


def score_at(terms: Terms, sheet: Sequence[Entry], lapse: str) -> Score:
    plays = corrected(terms.rules, sheet)
    return score(terms, plays[: [play.id for play in plays].index(lapse)])


def thrown_in(sheet: Sequence[Entry], lapse: str) -> list[Insert]:
    """The missed throws that have been put in so far."""
    struck = struck_out(sheet)
    return [entry for entry in sheet if entry.kind == "insert" and entry.before == lapse and entry.id not in struck]


def one_more_in(terms: Terms, sheet: Sequence[Entry], lapse: str, id_: str, call: Call) -> Insert | None:
    """None if it cannot have been thrown. One that ended a turn moves the later throws on by a seat."""
    then = score_at(terms, sheet, lapse)
    if not (then.roller and then.dice) or isinstance(call, int) != then.by_die:
        return None
    dice = dice_for(call, terms.target, then.dice)
    if len(dice) > then.dice:
        return None
    missed = Insert(id=id_, before=lapse, seat=then.roller, dice=dice, breaks_tie=then.breaking_tie)
    ended_the_turn = score_at(terms, [*sheet, missed], lapse).roller != then.roller
    return missed.model_copy(update={"shift": ended_the_turn})
