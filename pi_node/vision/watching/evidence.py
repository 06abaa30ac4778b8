"""Weighs dice that lie in new places: were they thrown, and was the throw fair?

Dice were thrown if they moved freely. How much movement is enough depends on what else could explain it:

- Dice that had been carried off, or that show new faces, have left the floor. They were thrown or put down, and dice
  that are put down do not move at all.
- Dice that stayed in the tray and show their old faces may have been shoved, and a lone die may have slipped. Those
  must first have been in the hand for long enough, and then roll on for longer.

Dice that did not move enough were handled only if something shows how. Otherwise it is unclear, and the table asks.
"""

import math
import statistics
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import combinations

from pi_node.vision.throws import COCKED, MISSING, THROWN_OR_PUT_DOWN, TOO_MANY, UNREADABLE, Due, Throw
from pi_node.vision.watching.arms import throwers_side, wound_up
from pi_node.vision.watching.candidates import candidates, is_nudged
from pi_node.vision.watching.floor import Floor
from pi_node.vision.watching.past import Past
from pi_node.vision.watching.tracks import Track, Tracks
from pi_node.vision.watching.trails import LINGERING_S

TOSS_S = 0.045  # of movement by all the dice together: two frames in 30, or one in 15
ROLL_S = 0.085  # of movement by each die, clear of all hands
LONG_ROLL_S = 0.33  # by a lone die: further than one that slips ever rolls
FLIGHT_S = 0.12  # by each die, for dice that were never found at rest

GRASP_S = 0.15  # for fingers to close on a die
SLIP_S = 0.45  # nobody picks dice up and throws them in less
FUMBLE_S = 0.72  # a lone die can still be slipping from the fingers after as long
PLACING_S = 0.3  # a hand that puts dice down stays at them for as long
SETTLING_S = 0.15  # for which a thrown die may still be on its way, unseen, after the others have stopped
TOGETHER = 3.0  # die widths within which dice from one hand are put down
STACKED = 0.8  # die widths between the middles of two dice; those that only touch are further apart


class Manner(Enum):
    THROWN = auto()
    HANDLED = auto()
    UNCLEAR = auto()


@dataclass
class Case:
    """Something that may turn out to be a throw."""

    held: bool  # the dice had been carried off beforehand
    moved_at: float  # when anything was last loose
    clear_at: float = -math.inf  # and when that was with no hand near
    flown_s: float = 0  # for which dice that had been picked up moved clear of all hands, added together
    last_word: Throw | None = None  # to say if the dice vanish
    deadline: float = math.inf  # by which to say it, though a hand hides them
    doubted: bool = False  # it has been reported as unsure

    def flew(self, due: Due) -> bool:
        return self.flown_s >= FLIGHT_S * due.dice


class Evidence:
    def __init__(self, tracks: Tracks, past: Past, floor: Floor, case: Case, due: Due) -> None:
        self._tracks, self._past, self._floor, self._case, self._due = tracks, past, floor, case, due
        self._missing = tracks.missing
        self.dice, self._buried = candidates(tracks, due)
        self.rest_s = min(track.rest_s for track in self.dice or tracks.new)
        self._moved_s = sum(track.trail.moved_s for track in self.dice)
        self._clear_s = sum(track.trail.clear_s for track in self.dice)

    @cached_property
    def manner(self) -> Manner:
        if self._case.doubted or self._rolled():
            return Manner.THROWN
        if self._were_in_a_flight():
            return Manner.UNCLEAR
        if self._pushed() or self._only_kept_dice():
            return Manner.HANDLED
        if self._a_throw_is_likely():
            return Manner.UNCLEAR
        put_down = self._placed_together(PLACING_S) and not self._moved_s
        if put_down or len(self.dice) != self._due.dice:
            return Manner.HANDLED
        return Manner.UNCLEAR

    @cached_property
    def fault(self) -> str | None:
        """Why the dice could not be scored, even if they were thrown."""
        if len(self.dice) != self._due.dice:
            return MISSING if len(self.dice) < self._due.dice else TOO_MANY
        if not all(track.die.sure for track in self.dice) or self._disturbed():
            return UNREADABLE
        return COCKED if self.cocked or self._on_another_die() else None

    @cached_property
    def cocked(self) -> list[Track]:
        lying = [track.die for track in self._tracks.seen]
        return [track for track in self.dice if track.cocked or self._floor.cocked(track.die, lying)]

    @property
    def dwindled(self) -> bool:
        """Whether a hand has come over some of what had landed, so that there was more to go by a moment ago."""
        last_word = self._case.last_word
        hidden = any(track.hidden_at < math.inf for track in self._tracks.unseen if not track.counted)
        return hidden and last_word is not None and len(self.dice) < len(last_word.dice)

    @property
    def more_may_come(self) -> bool:
        return len(self.dice) < self._due.dice and (self._case.held or not self._past.latest.withdrawn)

    @property
    def is_beside_a_hand(self) -> bool:
        return any(self._past.latest.hand_near(*track.die[:3]) for track in self.dice)

    def throw(self, doubt: str | None) -> Throw:
        dice = tuple(track.die._replace(cocked=doubt == COCKED and track in self.cocked) for track in self.dice)
        may_count = doubt in (None, THROWN_OR_PUT_DOWN)
        side = throwers_side(self._past, [track.trail for track in self.dice]) if may_count else None
        return Throw(dice, doubt, settles=self._case.doubted, side=side)

    def _rolled(self) -> bool:
        if not self._moved_s:
            return False
        whole = len(self.dice) >= self._due.dice
        if whole and len(self.dice) == 1:
            return self._lone_die_rolled()
        new_faces = len(self.dice) - self._old_faces() > 1
        if self._in_hand_s() < (GRASP_S if new_faces else SLIP_S):
            return False
        if self._case.held:
            enough_s = 2 * TOSS_S if self._placed_together(LINGERING_S) else TOSS_S
            any_faces_changed = self._old_faces() < len(self.dice)
            return (self._moved_s if whole and any_faces_changed else self._clear_s) >= enough_s
        if all(track.trail.escorted for track in self.dice):
            return False
        if whole and new_faces:
            return self._clear_s >= 2 * TOSS_S
        return self._clear_s >= ROLL_S * self._due.dice * (1 if whole else 2)

    def _lone_die_rolled(self) -> bool:
        """Neither its face nor the way that it lies can tell, so only the hand's doings and the trail do."""
        trail, in_hand_s = self.dice[0].trail, self._in_hand_s()
        if in_hand_s < SLIP_S:
            return False
        if in_hand_s < FUMBLE_S and trail.clear_s < LONG_ROLL_S:
            grasped = trail.began - in_hand_s + GRASP_S
            if not wound_up(self._past, grasped, trail.began):
                return False
        return self._case.held or (trail.clear_s >= ROLL_S and not trail.escorted)

    def _were_in_a_flight(self) -> bool:
        """Something flew, and these dice had some part in it, so they are not to be dismissed whatever they show."""
        took_part = self._clear_s > 0 or (self._moved_s > 0 and len(self.dice) > 1)
        return took_part and self._case.flew(self._due)

    def _a_throw_is_likely(self) -> bool:
        """Then even the wrong number of dice is worth a word. A fumble leaves only one."""
        several_rolled = len(self.dice) > 1 and self._clear_s >= 2 * TOSS_S and self._in_hand_s() >= SLIP_S
        return self._case.held or self._case.flew(self._due) or several_rolled

    def _in_hand_s(self) -> float:
        """From a hand's covering the last of the dice to their coming loose."""
        loose_at = [track.trail.began for track in self.dice if track.trail.moved_s]
        taken_at = sorted(track.lost_at for track in self._missing if not self._due.keeps(track.die))
        if not (loose_at and taken_at):
            return math.inf
        return statistics.median_high(loose_at) - taken_at[: self._due.dice][-1]

    def _old_faces(self) -> int:
        shown = Counter(track.die.value for track in self.dice)
        return (shown & Counter(track.die.value for track in self._missing)).total()

    def _pushed(self) -> bool:
        """Dice that never left the floor keep their faces, though one of several may tip over."""
        count, old_faces = len(self.dice), self._old_faces()
        if self._case.held:
            return False
        if count == self._due.dice == 1 and any(is_nudged(old, self.dice[0]) for old in self._missing):
            return not self._clear_s
        never_let_go = self._in_hand_s() < SLIP_S
        if count == self._due.dice == 1:
            return never_let_go and old_faces == 1
        return old_faces >= max(min(2, count), count - 1) and (never_let_go or not self._clear_s)

    def _only_kept_dice(self) -> bool:
        """Kept dice are tidied and put back. That looks like a throw of targets only if the dice due are in a hand."""
        due = self._due
        if not self.dice or len(self.dice) > due.kept or not all(due.keeps(track.die) for track in self.dice):
            return False
        others_lie = any(track.lost_at == math.inf for track in self._tracks.to_throw(due))
        return others_lie or len(self.dice) != due.dice

    def _placed_together(self, dwelling_s: float) -> bool:
        """A lone die that is dropped under a hand looks no different, but several would scatter."""
        pairs = list(combinations(self.dice, 2))
        together = bool(pairs) and all(one.die.widths_from(other.die) < TOGETHER for one, other in pairs)
        return together and all(track.trail.dwelt_s >= dwelling_s for track in self.dice)

    def _on_another_die(self) -> bool:
        """A thrown die is too close to another, or to the place of a kept one that is nowhere to be seen."""
        others = [track for track in self._tracks.seen if track.die.sure] + self._buried
        return any(0 < track.die.widths_from(other.die) < STACKED for track in self.dice for other in others)

    def _disturbed(self) -> bool:
        """Whether a hand has brought a die to its place since the throw, so that its face may not be the one thrown."""
        if not (self._clear_s or self._case.doubted):
            return False
        landed_at = min(self._case.moved_at, *(track.since for track in self.dice))
        brought = [track for track in self.dice if track.trail.brought_after > landed_at + SETTLING_S]
        return any(not track.trail.moved_s for track in brought)
