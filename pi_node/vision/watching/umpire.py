"""The state machine that tells a throw from a hand that only moves the dice.

A throw is dice that leave a hand, move freely and come to rest. It is never a change of values or of places. The
machine follows the dice through five states:

    LYING    Whatever lies in the tray is accounted for. Hands may hide it, point at it or take it.
    HELD     The dice that are due have left the tray, and the hand has drawn back. A throw is expected.
    ROLLING  Something moves with no hand on it.
    LANDED   It has stopped, or a hand has uncovered dice in new places. They are being read and weighed.
    DOUBTED  They were thrown, and have been reported as unsure. A clearer look may yet settle them.

Five events are seen in the frames, by `Umpire.notice` and `Umpire.judge`:

    CARRY_OFF  The floor shows where the dice lay, and no hand is far enough in to hide them.
    LOOSEN     The spotter sees a die move by itself.
    STOP       It no longer does.
    UNCOVER    A look finds new dice, though none was seen to move.
    VANISH     What landed has been taken away or replaced, or nothing did land.

The other four are verdicts on the dice that have landed. `candidates.py` says which those are, `trails.py` how each
came to its place, and `evidence.py` whether they were thrown, and fairly:

    SCORE      They were thrown, and are all there, flat and readable.
    DOUBT      They were thrown, but are not.
    ASK        The pictures cannot tell whether they were thrown, or there are too many. Only the players can say.
    DISMISS    They were slid, gathered, put down or knocked.

From leaving LYING or HELD until it is back in LYING, the machine has a `Case` open. A case gives at most one doubt and
one score. One that may have been a throw is never closed in silence, even if its dice vanish before the verdict.
"""

import math
from enum import Enum, auto

from pi_node.vision.throws import COCKED, MISSING, THROWN_OR_PUT_DOWN, TOO_MANY, UNREADABLE, Due, Throw
from pi_node.vision.watching.case import SLIP_S, Case
from pi_node.vision.watching.evidence import Evidence
from pi_node.vision.watching.floor import Floor
from pi_node.vision.watching.manner import Manner
from pi_node.vision.watching.past import Past
from pi_node.vision.watching.spotter import Blob
from pi_node.vision.watching.tracks import Tracks

REST_S = 0.06  # how long dice must lie before they count
DOUBT_S = 0.3  # how long a doubtful die is given to settle
STRAGGLER_S = 0.65  # how long a missing die, or one beside a hand, is waited for
PLACING_ALL_S = 0.9  # and how long the rest of some dice that a hand may be putting down are
GLIMPSE_S = 0.13  # for which fingertips can pass for unreadable dice
UNMOVED_S = 0.19  # dice that lie as long have stopped, whatever else the spotter sees moving
PAUSE_S = 0.1  # after which movement that has left nothing in the tray is over
ANOTHER_THROW_S = 0.5  # and after which more movement is no part of it, even if a hand hides what it left
LONGEST_HIDDEN_S = 2.0


class State(Enum):
    LYING = auto()
    HELD = auto()
    ROLLING = auto()
    LANDED = auto()
    DOUBTED = auto()


class Event(Enum):
    CARRY_OFF = auto()
    LOOSEN = auto()
    STOP = auto()
    UNCOVER = auto()
    VANISH = auto()
    SCORE = auto()
    DOUBT = auto()
    ASK = auto()
    DISMISS = auto()


TRANSITIONS: dict[State, dict[Event, State]] = {
    State.LYING: {Event.CARRY_OFF: State.HELD, Event.LOOSEN: State.ROLLING, Event.UNCOVER: State.LANDED},
    State.HELD: {Event.LOOSEN: State.ROLLING, Event.UNCOVER: State.LANDED},
    State.ROLLING: {Event.LOOSEN: State.ROLLING, Event.STOP: State.LANDED, Event.VANISH: State.LYING},
    State.LANDED: {
        Event.LOOSEN: State.ROLLING,
        Event.VANISH: State.LYING,
        Event.SCORE: State.LYING,
        Event.DOUBT: State.DOUBTED,
        Event.ASK: State.LYING,
        Event.DISMISS: State.LYING,
    },
    State.DOUBTED: {
        Event.LOOSEN: State.ROLLING,
        Event.VANISH: State.LYING,
        Event.SCORE: State.LYING,
        Event.DOUBT: State.DOUBTED,
        Event.ASK: State.LYING,
    },
}


class Umpire:
    def __init__(self, tracks: Tracks, past: Past, floor: Floor) -> None:
        self.state = State.LYING
        self.case: Case | None = None
        self._tracks, self._past, self._floor = tracks, past, floor
        self.opened_at = math.inf  # of the latest case
        self.evidence: Evidence | None = None  # the latest that was weighed

    def notice(self, due: Due, unexplained: bool) -> Throw | None:
        """After every frame. `unexplained` is whether something lies in the tray that no look has examined."""
        tray_is_clear = not (unexplained or self._tracks.new or self._loose())
        throw = None
        if self.case and self._has_vanished(self.case, unexplained):
            taken_at = [track.hidden_at for track in self._tracks.uncounted if track.was_taken]
            throw = self._give_up(self.case, due, max(taken_at, default=self._now))
        elif self.case and self._now >= self.case.deadline and self.state is State.LANDED:
            throw = self._doubt(self.case, due)
        if self.state is State.LYING and tray_is_clear and self._is_carried_off(due):
            self._go(Event.CARRY_OFF)
        if loose := self._loose():
            self._note_movement(loose)
            self._go(Event.LOOSEN)
        elif self.state is State.ROLLING:
            self._go(Event.STOP)
        if self.case:
            self._note_flight(self.case, due)
        return throw

    def judge(self, due: Due) -> Throw | None:
        """After every look."""
        if not self._tracks.new:
            return None
        if self.case is None:
            self.case = self._new_case()
            self._go(Event.UNCOVER)
        evidence = self.evidence = Evidence(self._tracks, self._past, self._floor, self.case, due)
        if self.state is State.ROLLING:
            if evidence.rest_s < self._rest_needed_s(evidence):
                return None
            self._go(Event.STOP)
        if evidence.superseded:
            return self._give_up(self.case, due, self.case.doubted_at)
        if evidence.dwindled:
            return self._give_up(self.case, due, self._now) if self._past.latest.withdrawn else None
        match evidence.manner:
            case Manner.THROWN:
                return self._judge_a_throw(self.case, evidence, due)
            case Manner.UNCLEAR:
                return self._ask_in_time(self.case, evidence)
            case Manner.HANDLED:
                self._dismiss_in_time(self.case, evidence)
                return None

    @property
    def is_landing(self) -> bool:
        """Whether a throw may be on its way or awaiting its verdict. A hand that only fiddles must not delay a bell."""
        case = self.case
        if case is None or case.doubted:
            return False
        just_flown = self._now - case.clear_at < DOUBT_S
        return just_flown or case.last_word is not None

    def needs_every_frame(self, due: Due) -> bool:
        """A gentle throw may show for only a frame or two, as the hand leaves it."""
        if self.case:
            return self.state is State.ROLLING and not self.case.flew(due)
        return self.state is State.HELD and not self._past.latest.withdrawn

    @property
    def _now(self) -> float:
        return self._past.latest.now

    def _go(self, event: Event) -> None:
        self.state = TRANSITIONS[self.state][event]

    def _new_case(self) -> Case:
        self.opened_at = self._now
        return Case(held=self.state is State.HELD, moved_at=self._now)

    def _close(self, event: Event) -> None:
        self._tracks.count_all()
        self.case = None
        self._go(event)

    def _is_carried_off(self, due: Due) -> bool:
        to_throw = self._tracks.to_throw(due)
        if any(track.hidden for track in to_throw):
            return False
        gone = sum(track.gone for track in to_throw)
        return gone >= min(due.dice, len(to_throw)) and self._past.latest.withdrawn

    def _loose(self) -> list[Blob]:
        return [blob for blob in self._past.latest.loose if self._floor.lies_under(blob.x, blob.y)]

    def _rest_needed_s(self, evidence: Evidence) -> float:
        """To be judged while something is loose. If these dice were not thrown, that may be the throw."""
        if self._only_seem_loose():
            return REST_S
        return UNMOVED_S if evidence.manner is Manner.THROWN else PLACING_ALL_S

    def _only_seem_loose(self) -> bool:
        """Whether two looks have found unmoved every die that the spotter calls loose. Fingertips have no say."""
        lying = [track.die for track in self._tracks.seen if track.rest_s >= REST_S]
        clear = [blob for blob in self._loose() if blob.clear]
        return all(any(math.dist(die[:2], blob[:2]) < die.width / 2 for die in lying) for blob in clear)

    def _note_movement(self, loose: list[Blob]) -> None:
        case = self.case = self.case or self._new_case()
        case.moved_at = self._now
        if any(blob.clear for blob in loose):
            case.clear_at, case.deadline = self._now, math.inf

    def _note_flight(self, case: Case, due: Due) -> None:
        """A die that has once been loose in the tray may fly on over the wall."""
        in_hand = sum(self._now - track.lost_at >= SLIP_S for track in self._tracks.to_throw(due))
        if case.held or in_hand >= due.dice:
            case.flown_s += self._past.took_s * sum(blob.clear for blob in self._past.latest.blobs)

    def _has_vanished(self, case: Case, unexplained: bool) -> bool:
        landed = self._tracks.uncounted
        if any(track.was_taken for track in landed):
            return True
        if self.state is State.ROLLING or not all(track.gone for track in landed):
            return False
        quiet_s = self._now - case.moved_at
        if quiet_s >= LONGEST_HIDDEN_S:
            return True
        if unexplained:
            return False
        if self._loose():
            return quiet_s >= ANOTHER_THROW_S
        return (quiet_s >= PAUSE_S or not case.flown_s) and self._past.latest.withdrawn

    def _give_up(self, case: Case, due: Due, ended_at: float) -> Throw | None:
        """Say the last word on dice that have vanished. Movement that came to nothing changes nothing."""
        flight_is_over = ended_at == self._now or not self._loose()  # or it is that of the next throw
        throw = case.last_word or (Throw((), MISSING) if case.flew(due) and flight_is_over else None)
        self.case = None
        self._go(Event.VANISH)
        if throw:
            self._tracks.count_the_landed(by=ended_at)
        else:
            self._tracks.forget_the_landed()
        if case.held and not throw:
            self._go(Event.CARRY_OFF)
        return None if case.doubted else throw

    def _judge_a_throw(self, case: Case, evidence: Evidence, due: Due) -> Throw | None:
        fault = evidence.fault
        if fault is None and evidence.rest_s >= REST_S:
            throw = evidence.throw(None)
            self._floor.learn(throw.dice)
            self._close(Event.SCORE)
            return throw
        case.last_word = evidence.throw(fault or UNREADABLE)
        case.deadline = min(case.deadline, self._now - evidence.rest_s + STRAGGLER_S)
        if evidence.rest_s < (STRAGGLER_S if fault == MISSING or evidence.is_beside_a_hand else DOUBT_S):
            return None
        if fault == COCKED:
            for track in evidence.cocked:
                track.cocked = True
        return self._doubt(case, due)

    def _doubt(self, case: Case, due: Due) -> Throw | None:
        throw, said_before = case.last_word, case.doubted
        if throw and not said_before:
            case.doubted_at, case.lacking = self._now, max(0, due.dice - len(throw.dice))
        if throw and throw.doubt in (TOO_MANY, THROWN_OR_PUT_DOWN):  # no clearer look could make it a fair throw
            self._close(Event.ASK)
        else:
            self._go(Event.DOUBT)
        return None if said_before else throw

    def _ask_in_time(self, case: Case, evidence: Evidence) -> Throw | None:
        throw = evidence.throw(evidence.fault or THROWN_OR_PUT_DOWN)
        lain_a_while = evidence.rest_s >= GLIMPSE_S
        if lain_a_while or not evidence.fault:
            case.last_word = throw
            case.deadline = self._now - evidence.rest_s + DOUBT_S if lain_a_while and not evidence.fault else math.inf
        for_the_rest_s = STRAGGLER_S if case.held else PLACING_ALL_S
        if evidence.rest_s < (for_the_rest_s if evidence.more_may_come else DOUBT_S):
            return None
        self._close(Event.ASK)
        return throw

    def _dismiss_in_time(self, case: Case, evidence: Evidence) -> None:
        case.last_word, case.deadline = None, math.inf
        if any(track.trail.clear_s for track in evidence.dice):  # they are what was seen to fly
            case.flown_s = 0
        plain = all(track.die.sure for track in evidence.dice)
        when_all_are_there_s = REST_S if plain else DOUBT_S
        if evidence.rest_s >= (PLACING_ALL_S if evidence.more_may_come else when_all_are_there_s):
            self._close(Event.DISMISS)
