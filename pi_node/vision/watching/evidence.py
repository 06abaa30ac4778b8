"""Weighs dice that lie in new places: were they thrown, and was the throw fair?

`clues.py` measures what was seen, and `manner.py` says what that amounts to.
"""

import math
from functools import cached_property

from pi_node.vision.throws import COCKED, MISSING, THROWN_OR_PUT_DOWN, TOO_MANY, UNREADABLE, Due, Throw
from pi_node.vision.watching.arms import throwers_side
from pi_node.vision.watching.candidates import candidates
from pi_node.vision.watching.case import Case
from pi_node.vision.watching.clues import Clues, clues_of
from pi_node.vision.watching.floor import Floor
from pi_node.vision.watching.manner import Manner, manner_of
from pi_node.vision.watching.past import Past
from pi_node.vision.watching.tracks import Track, Tracks

SETTLING_S = 0.15  # for which a thrown die may still be on its way, unseen, after the others have stopped
STACKED = 0.8  # die widths between the middles of two dice; those that only touch are further apart


class Evidence:
    def __init__(self, tracks: Tracks, past: Past, floor: Floor, case: Case, due: Due) -> None:
        self._tracks, self._past, self._floor, self._case, self._due = tracks, past, floor, case, due
        self._found = candidates(tracks, due)
        self.dice = self._found.dice
        self.rest_s = min(track.rest_s for track in self.dice or tracks.new)
        self.clues: Clues | None = None  # once they have been weighed

    @cached_property
    def manner(self) -> Manner:
        if self._case.doubted:
            return Manner.THROWN
        if not self.dice:
            return Manner.UNCLEAR if self._case.held or self._case.flew(self._due) else Manner.HANDLED
        self.clues = clues_of(self._found, self._tracks, self._past, self._case, self._due)
        return manner_of(self.clues)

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
        thrown = [track.die for track in self.dice]
        return [track for track in self.dice if track.cocked or self._floor.cocked(track.die, thrown)]

    @property
    def superseded(self) -> bool:
        """Whether a hand has brought more dice since the doubt than were lacking, so these are no longer that throw."""
        doubted_at = self._case.doubted_at
        brought = sum(track.trail.shown_at > doubted_at for track in self.dice)
        hand_came = not all(sighting.withdrawn for sighting in self._past.between(doubted_at, math.inf))
        return brought > self._case.lacking and hand_came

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

    def _on_another_die(self) -> bool:
        """A thrown die is too close to another, or to the place of a kept one that is nowhere to be seen."""
        others = [track for track in self._tracks.seen if track.die.sure] + self._found.buried
        return any(0 < track.die.widths_from(other.die) < STACKED for track in self.dice for other in others)

    def _disturbed(self) -> bool:
        """Whether a hand has brought a die to its place since the throw, so that its face may not be the one thrown."""
        if not (self._case.doubted or any(track.trail.clear_s for track in self.dice)):
            return False
        landed_at = min(self._case.moved_at, *(track.since for track in self.dice))
        brought = [track for track in self.dice if track.trail.brought_after > landed_at + SETTLING_S]
        return any(not track.trail.moved_s for track in brought)
