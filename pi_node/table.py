"""The scorer at one table: what a throw, a button or the hub's word does to its sheet."""

import logging
import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from bunco.lapses import open_lapse
from bunco.messages import MAX_LATE, Assignment, Briefing, Report, Ring, Written
from bunco.model import SEATS, Phase, Team
from bunco.questions import Question
from bunco.score import Score, Scored, score
from bunco.sheet import MAX_ENTRIES, Bell, Entry, Fix, Roll, Roller, Unsure, Void, corrected
from bunco.troubles import Trouble
from pi_node.asking import open_question
from pi_node.journal import Journal
from pi_node.slips import Witness
from pi_node.vision.throws import LAPSE, THROWN_OR_PUT_DOWN, TOO_MANY, Due, Throw
from pi_node.vision.watching.watcher import Activity
from plumbing import VERSION

log = logging.getLogger(__name__)

Press = Literal["bell", "undo", "pass"]
Sound = Literal["tick", "score", "bunco", "unsure", "undo", "question"]

# How long the bell waits for a throw: for dice to show themselves if something moves, and for those seen to land.
BELL_WAITS_S: dict[Activity, float] = {"still": 0, "moving": 0.4, "landing": 4}
CAMERA_WAITS_S = 8.0  # how long the bell waits for a camera that is behind, before it takes it for blind
QUESTION_WAITS_S = 45.0  # how long the room is kept waiting for an answer, once the round is otherwise over


def _sound_of(roll: Scored) -> Sound:
    if roll.kind == "bunco":
        return "bunco"
    return "score" if roll.points else "tick"


def _same_round_and_phase(before: Briefing | None, now: Briefing | None) -> bool:
    return before is not None and now is not None and (before.round, before.phase) == (now.round, now.phase)


class Table:
    def __init__(self, journal: Journal, sound: Callable[[Sound], None], ring: Callable[[Ring], None]) -> None:
        self._journal, self._sound, self._ring = journal, sound, ring
        self.sheet: list[Entry] = []
        self.score: Score | None = None
        self.last_throw: Throw | None = None
        self.question: Question | None = None
        self.ready = False
        self.trouble: Trouble | None = None
        self._bell_heard = math.inf
        self._roll_off: tuple[str, int] | None = None
        self._doubted_for: str | None = None
        self._unacknowledged: list[Entry] = []
        self._ghosts = frozenset[int]()  # the seats that have had one in this round
        self._asked_about: object = None  # all that the question was worked out from
        self._waiting_since = math.inf
        self._waiting_for: str | None = None  # each tap in answer to a lapse makes it a new question
        self._rescore()

    @property
    def briefing(self) -> Briefing | None:
        return self._journal.assignment.briefing if self._journal.assignment else None

    @property
    def assignment(self) -> Assignment | None:
        return self._journal.assignment

    @property
    def _phase(self) -> Phase | None:
        return self.briefing.phase if self.briefing else None

    @property
    def in_play(self) -> bool:
        return self._phase in ("playing", "finishing") and not (self.briefing and self.briefing.result)

    @property
    def winner(self) -> Team | None:
        if self.briefing and self.briefing.result:
            return self.briefing.result.winner
        return self.score.winner if self.score else None

    @property
    def due(self) -> Due:
        if self.briefing and self.score and self.score.dice and self.in_play:
            return Due(self.score.dice, self.score.kept, self.briefing.terms.target)
        return Due(1) if self.briefing and self.briefing.summons else Due()

    @property
    def must_ring(self) -> bool:
        """Whether the room is waiting for this table's bell."""
        if not (self.briefing and self.score and self.briefing.phase == "playing"):
            return False
        return self.score.ended or (self.briefing.terms.head and self.score.rung)

    def hear(self, assignment: Assignment) -> None:
        before, asked = self.briefing, self.question
        with self._saving():
            self._hold_if_newer(assignment)
            for lease in set(assignment.filed).intersection(self._late()):
                self._journal.forget(lease)
        if not _same_round_and_phase(before, self.briefing):
            self.ready = False
            if self._phase != "finishing":  # the throw that ended the round stays on show
                self.last_throw = None
        if self.question and not asked:
            self._sound("question")

    def stand_down(self) -> None:
        """Give up a sheet that is another table's."""
        if held := self._journal.assignment:
            with self._saving():
                self._journal.hold(Assignment(night=held.night, revision=0, briefing=None))

    def see(self, throw: Throw) -> str | None:
        """Returns the entry that the throw's picture belongs to, if it has one."""
        now = self.score
        if throw == LAPSE:
            return self._mark_lapse()
        if not (self.in_play and now):
            self._see_between_rounds(throw)
            return None
        if now.roller is None or (throw.settles and not self._awaits_a_clearer_look(now)):
            return None
        if throw.doubt == THROWN_OR_PUT_DOWN:
            return self._ask_whether_thrown(throw, now, now.roller)
        roll: Roll | Fix | None = None
        if self._may_begin_an_unseen_turn(throw):
            throw = replace(throw, doubt=None)
            roll = Roll(seat=now.roller, dice=throw.values, breaks_tie=now.breaking_tie, side=throw.side)
        elif not throw.doubt:
            roll = now.settle(throw.values) if throw.settles else now.roll(throw.values, throw.side)
        self.last_throw = throw if roll or throw.doubt else Throw(throw.dice, "Wrong number of dice")
        miscount = len(throw.dice) if len(throw.dice) in {1, 2, 3} - {now.dice} else None
        entry = roll or Unsure(seat=now.roller, breaks_tie=now.breaking_tie, side=throw.side, miscount=miscount)
        self._enter(entry, None if roll else "unsure")
        return entry.entry if isinstance(entry, Fix) else entry.id

    def press(self, button: Press, hub_is_there: bool) -> None:
        briefing, now = self.briefing, self.score
        if not (briefing and now):
            return
        if button == "bell":
            self._press_bell(briefing, now, hub_is_there)
        elif self.question:
            self._answer_question(self.question, yes=button == "pass")
        elif button == "undo" and self.in_play and now.to_undo:
            self.last_throw = None
            self._enter(Void(entry=now.to_undo), "undo")
        elif button == "pass" and now.roller:
            self._press_pass(briefing, now, now.roller)

    def mark_bell(self, now_s: float, activity: Activity, seen_s: float = math.inf) -> None:
        """Put the hub's bell on the sheet, after any throw that was tumbling, or is in frames still to come."""
        if not (self.briefing and self.briefing.phase == "finishing" and self.score and not self.score.rung):
            self._bell_heard = math.inf
            return
        self._bell_heard = min(self._bell_heard, now_s)
        has_seen_enough = min(now_s, seen_s) - self._bell_heard >= BELL_WAITS_S[activity]
        gives_up = now_s - self._bell_heard >= CAMERA_WAITS_S
        if (has_seen_enough or gives_up) and all(entry.id != self.briefing.bell for entry in self.sheet):
            if not has_seen_enough:
                self._mark_lapse()
            self._write(Bell(id=self.briefing.bell))

    def mind_question(self, now_s: float) -> None:
        """Once nothing else keeps the round open, ask again, and after a while let the question lapse."""
        if not (self.question and self.score and self.score.rung and self.score.winner):
            self._waiting_since = math.inf
        elif self._waiting_since == math.inf or self._waiting_for != self.question.id:
            if self._waiting_since == math.inf:
                self._sound("question")
            self._waiting_since, self._waiting_for = now_s, self.question.id
        elif now_s - self._waiting_since >= QUESTION_WAITS_S:
            self.question = None

    def report(self, troubles: list[Trouble], fingerprint: str | None = None) -> Report:
        held, entries = self._journal.assignment, self._journal.entries
        practice = self.last_throw if self._phase in (None, "seating") else None
        return Report(
            version=VERSION,
            pi=fingerprint,
            night=held.night if held else None,
            revision=held.revision if held else 0,
            current=self.briefing and Written(lease=self.briefing.lease, entries=tuple(self._unacknowledged)),
            late=tuple(Written(lease=lease, entries=tuple(entries[lease])) for lease in self._late()[:MAX_LATE]),
            points=(self.score.us, self.score.them) if self.score else (0, 0),
            ready=self.ready,
            practice=practice and (() if practice.doubt else practice.values[:3]),
            roll_off=self._roll_off if self.briefing and self.briefing.summons else None,
            question=self.question,
            troubles=tuple(troubles),
        )

    def _hold_if_newer(self, assignment: Assignment) -> None:
        held = self._journal.assignment
        same_night = held is not None and held.night == assignment.night
        if held and same_night and held.revision >= assignment.revision:
            return
        self._journal.hold(assignment)
        self._learn_from(held.briefing if held else None, same_night)

    def _see_between_rounds(self, throw: Throw) -> None:
        """A practice throw, or one in a roll-off."""
        summons = self.briefing and self.briefing.summons
        if throw.doubt == THROWN_OR_PUT_DOWN:
            self._doubted_for = None
            if summons and len(throw.values) == 1:
                self.last_throw = Throw(throw.dice, "Not sure. Throw again")
                self._sound("unsure")
            return
        self.last_throw = throw
        if summons:
            self._answer_summons(summons.id, throw)
        self._sound("unsure" if throw.doubt else "tick")

    def _mark_lapse(self) -> str | None:
        """One mark does for lapses that follow each other with no play between them."""
        now = self.score
        if not (self.briefing and self.in_play and now and now.roller):
            return None
        latest = corrected(self.briefing.terms.rules, self.sheet)[-1:]
        if any(play.kind == "unsure" and play.lapse for play in latest):
            return None
        entry = Unsure(seat=now.roller, breaks_tie=now.breaking_tie, lapse=True)
        self.last_throw = None
        self._enter(entry, "question")
        return entry.id

    def _may_begin_an_unseen_turn(self, throw: Throw) -> bool:
        """Until a lapse is answered, the dice that the sheet takes for kept may have been given up in it."""
        all_are_read = len(throw.dice) == Due().dice and all(die.sure for die in throw.dice)
        is_one_too_many = self.due.kept > 0 and throw.doubt in (None, TOO_MANY) and not throw.settles
        return all_are_read and is_one_too_many and open_lapse(self.sheet) is not None

    def _awaits_a_clearer_look(self, now: Score) -> bool:
        """No look at dice that lie still can tell whether they were thrown."""
        return now.unsure is not None and not self._asks_whether_thrown()

    def _asks_whether_thrown(self) -> bool:
        return self.question is not None and self.question.kind == "put_down"

    def _ask_whether_thrown(self, throw: Throw, now: Score, roller: int) -> str | None:
        if len(throw.values) != now.dice:
            return None  # thrown or not, they would count for nothing
        entry = Unsure(seat=roller, breaks_tie=now.breaking_tie, side=throw.side, lying=throw.values)
        self.last_throw = throw
        self._enter(entry, "question")
        return entry.id

    def _answer_question(self, question: Question, yes: bool) -> None:
        self.last_throw = None
        if yes and question.kind == "put_down":
            self._enter(question.yes)  # it sounds as the throw that it was
        else:
            self._enter(question.answered(yes), "score" if yes else "undo")

    def _answer_summons(self, summons: str, throw: Throw) -> None:
        """The first fair die after a summons answers it. One that already lay there does not, however clear it gets."""
        answered = self._roll_off and self._roll_off[0] == summons
        if throw.doubt:
            self._doubted_for = summons
        elif len(throw.values) == 1 and not answered and (not throw.settles or self._doubted_for == summons):
            self._roll_off = summons, throw.values[0]

    def _press_bell(self, briefing: Briefing, now: Score, hub_is_there: bool) -> None:
        if briefing.phase == "seating":
            self.ready, self.last_throw = True, None
            if briefing.terms.head:
                self._ring(Ring(lease=briefing.lease, does="start"))
        elif briefing.phase == "playing" and hub_is_there:
            if briefing.terms.head or now.ended:
                self._ring(Ring(lease=briefing.lease, does="end"))
        elif briefing.phase == "playing" and not now.rung:
            self._enter(Bell(), "tick")

    def _press_pass(self, briefing: Briefing, now: Score, roller: int) -> None:
        if briefing.phase == "seating":
            self.last_throw = None
            self._enter(Roller(seat=briefing.terms.rules.seat_after(roller)), "tick")
        elif self.in_play and (blank := now.settle(())):
            self.last_throw = None
            self._enter(blank)

    def _enter(self, entry: Entry, sound: Sound | None = None) -> None:
        """Write an entry, and only then let it be heard."""
        asked = self.question
        if not self._write(entry):
            self.last_throw, sound = None, "unsure"
        elif self.question and (asked is None or asked.kind == "put_down"):
            sound = "question"
        elif sound is None and self.score and self.score.rolls:
            sound = _sound_of(self.score.rolls[-1])
        self._sound(sound or "tick")

    def _write(self, entry: Entry) -> bool:
        assert self.briefing
        if len(self.sheet) >= MAX_ENTRIES:
            self.trouble = Trouble.of("sheet_full")
            return False
        with self._saving():
            self._journal.add(self.briefing.lease, entry)
        return self.trouble is None

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
            self.trouble = None
        except sqlite3.Error as error:
            trouble = Trouble.of("cannot_save", error)
            if trouble != self.trouble:
                log.error("%s", trouble.sentence)
            self.trouble = trouble
        self._rescore()

    def _late(self) -> list[str]:
        return [lease for lease in self._journal.entries if not self.briefing or lease != self.briefing.lease]

    def _rescore(self) -> None:
        """The sheet is the official one, then whatever the hub has not acknowledged yet."""
        self.sheet, self._unacknowledged, self.score = [], [], None
        if briefing := self.briefing:
            official, own = {entry.id for entry in briefing.sheet}, self._journal.entries.get(briefing.lease, ())
            self._unacknowledged = [entry for entry in own if entry.id not in official]
            self.sheet = [*briefing.sheet, *self._unacknowledged]
            self.score = score(briefing.terms, self.sheet)
        self._review_question()

    def _review_question(self) -> None:
        briefing = self.briefing
        if not (briefing and self.in_play):
            self.question, self._asked_about = None, None
            return
        self._ghosts |= {seat for seat in SEATS if briefing.names[seat - 1] is None}
        grounds = briefing.lease, self.sheet, self._ghosts
        if grounds != self._asked_about:
            self._asked_about = grounds
            self.question = open_question(self._journal.bearings, briefing.terms, self.sheet, self._ghosts)
            if self.last_throw and self.last_throw.doubt == THROWN_OR_PUT_DOWN and not self._asks_whether_thrown():
                self.last_throw = None  # it has been answered on a page

    def _learn_from(self, before: Briefing | None, same_night: bool) -> None:
        """If the table has just left a round, take its bearings from that round's sheet."""
        bearings = self._journal.bearings
        still_in_it = same_night and before and self.briefing and self.briefing.round == before.round
        if before and not still_in_it:
            bearings = Witness(bearings, before.terms, self.sheet, self._ghosts).bearings_for_the_next_round()
            self._ghosts = frozenset()
        if bearings.sides_seen and not same_night:
            bearings = bearings.next_night()
        if bearings != self._journal.bearings:
            self._journal.keep_bearings(bearings)
