"""The one question that a table has open, if any. It follows from the sheet and the table's bearings.

"Thrown or put down?" comes first, and is open until anything but the bell follows it. After that comes a lapse of the
camera, and then a slip in the turns. None changes the score until somebody answers.
"""

from collections.abc import Sequence

from bunco import lapses
from bunco.questions import Question
from bunco.score import Score, Terms, score
from bunco.sheet import Bell, Entry, Fix, Roll, Ruling, Unsure, Void
from pi_node.bearings import Bearings
from pi_node.slips import Slip, Witness


def open_question(known: Bearings, terms: Terms, sheet: Sequence[Entry], ghosts: frozenset[int]) -> Question | None:
    answer_id = f"answer-{len(sheet)}"
    latest = next((entry for entry in reversed(sheet) if not isinstance(entry, Bell)), None)
    if isinstance(latest, Unsure) and (question := _about_lying_dice(latest, terms, sheet, answer_id)):
        return question
    if lapse := lapses.open_lapse(sheet):
        return _about_a_lapse(lapse, terms, sheet, answer_id)
    if _undoes_a_throw(latest, sheet):
        return None  # whoever is undoing throws, one after another, needs the button for that
    slip = Witness(known, terms, sheet, ghosts).slip()
    return _about_a_slip(slip, terms, sheet, answer_id) if slip else None


def _about_lying_dice(doubt: Unsure, terms: Terms, sheet: Sequence[Entry], answer_id: str) -> Question | None:
    if not doubt.lying:
        return None
    thrown = Fix(id=answer_id, entry=doubt.id, dice=doubt.lying)
    now = score(terms, sheet)
    if now.winner and _standing(score(terms, [*sheet, thrown])) == _standing(now):
        return None  # the round is over either way, so nobody need wait
    put_down = Void(id=answer_id, entry=doubt.id)
    return Question(kind="put_down", dice=doubt.lying, due=doubt.seat, yes=thrown, no=put_down)


def _about_a_lapse(lapse: Unsure, terms: Terms, sheet: Sequence[Entry], answer_id: str) -> Question:
    no_more = Void(id=answer_id, entry=lapse.id)
    blank = lapses.one_more_in(terms, sheet, lapse.id, answer_id, "blank")
    then = lapses.score_at(terms, sheet, lapse.id)
    question = Question(kind="lapse", dice=(), due=then.roller or lapse.seat, yes=blank or no_more, no=no_more)
    if not score(terms, sheet).rung:
        return question
    return question.model_copy(update={"when": "after" if then.rung else "before"})


def _undoes_a_throw(latest: Entry | None, sheet: Sequence[Entry]) -> bool:
    if not isinstance(latest, Void):
        return False
    undone = next((entry for entry in sheet if entry.id == latest.entry), None)
    return isinstance(undone, Roll) or (isinstance(undone, Unsure) and not (undone.lying or undone.lapse))


def _about_a_slip(slip: Slip, terms: Terms, sheet: Sequence[Entry], answer_id: str) -> Question | None:
    ruling = Ruling(id=answer_id, seats=tuple(slip.seats.items()), struck=slip.struck)
    then = score(terms, [*sheet, ruling])
    now = score(terms, sheet)
    if slip.roller and then.roller not in (None, slip.roller) and then.breaking_tie == now.breaking_tie:
        ruling = ruling.model_copy(update={"roller": slip.roller, "breaks_tie": then.breaking_tie})
        then = score(terms, [*sheet, ruling])
    if _standing(then) == _standing(now) and (slip.extra or not slip.goes_on):
        return None  # it did no harm, and is over
    return Question(
        kind="extra_throw" if slip.extra else "other_thrower",
        dice=slip.throw.dice if isinstance(slip.throw, Roll) else (),
        due=slip.throw.seat,
        thrower=slip.thrower,
        yes=ruling,
        no=Ruling(id=answer_id),
    )


def _standing(now: Score) -> object:
    return now.us, now.them, now.buncos, now.roller, now.winner
