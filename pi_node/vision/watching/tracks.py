"""Follows the dice that lie in the tray from look to look: which are new, which are hidden, and which have gone."""

import math
from dataclasses import dataclass
from functools import cache, partial

import cv2
import numpy as np

from pi_node.vision import nets
from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import Die
from pi_node.vision.throws import Due
from pi_node.vision.watching.past import Past
from pi_node.vision.watching.trails import Trail, trail_of

SAME_PLACE = 0.3  # die widths that a resting die may seem to move under a trembling camera
UNMOVED = 0.08  # and within which it has not moved at all
ALIKE = 0.9  # correlation between two views of a die that has not turned
OVERLAP = 0.7  # die widths within which two dice cannot both lie
REMEMBERED = 24  # dice that are out of sight


@dataclass(eq=False)
class Track:
    die: Die
    face: Picture  # in grey, as it was first seen in this place
    trail: Trail
    since: float
    last: float
    counted: bool = False  # it was scored, or only put there, so it can be no part of another throw
    cocked: bool = False  # it was reported so, and stays so until it moves
    hidden_at: float = math.inf  # when a hand came over it, unless it has been seen since
    gone_at: float = math.inf  # when the floor showed where it lay

    @property
    def rest_s(self) -> float:
        return self.last - self.since

    @property
    def gone(self) -> bool:
        return self.gone_at < math.inf

    @property
    def hidden(self) -> bool:
        return self.hidden_at < math.inf and not self.gone

    @property
    def lost_at(self) -> float:
        """When it went out of sight."""
        return min(self.hidden_at, self.gone_at)

    @property
    def was_taken(self) -> bool:
        """Whether it lay still until a hand came over it, and was not there when the hand left."""
        return self.gone and self.hidden_at < self.gone_at and self.rest_s > 0 and not self.die.faint

    @property
    def may_be_replaced(self) -> bool:
        """A like die can land exactly as another lay. It is told by having been seen to roll there."""
        return self.counted and self.lost_at < math.inf

    def lies_as(self, frame: Picture, die: Die) -> bool:
        if self.die.widths_from(die) > SAME_PLACE:
            return False
        if die.sure and self.die.sure and die.value != self.die.value and (self.gone or not self.counted):
            return False
        now = _face(frame, self.die._replace(x=die.x, y=die.y))
        return float(cv2.matchTemplate(now, self.face[7:-7, 7:-7], cv2.TM_CCOEFF_NORMED).max()) > ALIKE

    def is_read_again(self, die: Die) -> bool:
        """The shadow of a hand that is quick to come can change all the look of a new die, but not its value."""
        in_view = not self.counted and self.lost_at == math.inf
        alike = die.sure and self.die.sure and die.value == self.die.value
        return in_view and alike and self.die.widths_from(die) < UNMOVED

    def see_again(self, die: Die, now: float) -> None:
        reading = self.die if self.counted else _both(self.die, die)
        self.die = reading._replace(x=die.x, y=die.y, width=self.die.width)
        self.last, self.hidden_at, self.gone_at = now, math.inf, math.inf


def _both(earlier: Die, later: Die) -> Die:
    """A new die's value is sure only when two looks running agree on it. Its lean is then taken from both."""
    if later.value != earlier.value:
        return later._replace(sure=False)
    if not earlier.sure:
        return later
    return later._replace(lean=((earlier.lean[0] + later.lean[0]) / 2, (earlier.lean[1] + later.lean[1]) / 2))


def _face(frame: Picture, die: Die) -> Picture:
    """With the slope of the light taken out, which a shadow's edge or a flickering lamp would change."""
    grey = cv2.add(cv2.cvtColor(nets.crop(frame, die.x, die.y, die.width), cv2.COLOR_BGR2GRAY), 8)
    return np.asarray(cv2.divide(cv2.blur(grey, (3, 3)), cv2.blur(grey, (15, 15)), scale=100), np.uint8)


class Tracks:
    def __init__(self, past: Past) -> None:
        self.seen: list[Track] = []  # by the latest look
        self.unseen: list[Track] = []  # hidden or gone
        self._past = past

    @property
    def all(self) -> list[Track]:
        return self.seen + self.unseen

    @property
    def uncounted(self) -> list[Track]:
        return [track for track in self.all if not track.counted]

    @property
    def new(self) -> list[Track]:
        """Those that are not counted, and are in view."""
        return [track for track in self.seen if not track.counted and not track.gone]

    @property
    def missing(self) -> list[Track]:
        """The counted dice that a hand hides, or that have gone."""
        return [track for track in self.unseen if track.counted and track.lost_at < math.inf]

    def to_throw(self, due: Due) -> list[Track]:
        """The counted dice that the next roller may pick up."""
        return [track for track in self.all if track.counted and not track.die.faint and not due.keeps(track.die)]

    def glance(self, frame: Picture) -> None:
        """Between looks. A die under a hand is only hidden; it has gone once the floor shows where it lay."""
        sighting = self._past.latest
        for track in self.all:
            x, y, width = track.die[:3]
            if track.gone:
                continue
            if sighting.hand_near(x, y, 0.4 * width):
                track.hidden_at = min(track.hidden_at, sighting.now)
            elif track.hidden_at < math.inf or not sighting.blob_near(x, y, 0.4 * width):
                if track.lies_as(frame, track.die):
                    track.hidden_at = math.inf
                elif not sighting.blob_near(x, y, 0.4 * width):
                    track.gone_at = sighting.now

    def look(self, frame: Picture, grey: Picture, dice: list[Die], unread: list[Die]) -> None:
        """What is `unread` is taken for a die only if it rolled in like one."""
        past, now = self._past, self._past.latest.now
        known, self.seen = self.all, []
        for die in [self._as_counted(frame, die, dice, known) for die in dice] + unread:
            trail = cache(partial(trail_of, die, past, grey))  # it is dear, and not always needed
            if die in unread and not trail().rolled_in:
                continue
            track = next((track for track in known if track.is_read_again(die) or track.lies_as(frame, die)), None)
            if track is None or (track.may_be_replaced and trail().rolled_in and trail().began > track.lost_at):
                self.seen.append(Track(die, _face(frame, die), trail(), now, now))
            else:
                known.remove(track)
                track.see_again(die, now)
                self.seen.append(track)
        self.unseen = [track for track in known if self._is_worth_remembering(track)][-REMEMBERED:]

    def _as_counted(self, frame: Picture, die: Die, dice: list[Die], known: list[Track]) -> Die:
        """At a slant, a die that was counted by one face may later be read by another, though it has not moved."""
        for track in known:
            is_beside = track.counted and track.lost_at == math.inf and SAME_PLACE < track.die.widths_from(die) < 1
            is_unread = is_beside and all(track.die.widths_from(other) > SAME_PLACE for other in dice)
            if is_unread and track.lies_as(frame, track.die):
                return track.die
        return die

    def _is_worth_remembering(self, track: Track) -> bool:
        """A new die that is found a little way off has only rolled on. One that only one look found may be none."""
        if any(track.die.widths_from(other.die) < OVERLAP for other in self.seen):
            track.gone_at = min(track.gone_at, self._past.latest.now)
            return track.counted or track.was_taken
        return track.counted or track.rest_s > 0 or track.lost_at < math.inf

    def keep_only_plain_dice(self, on_a_pattern: bool) -> None:
        """At the first look. Whatever else was seen may be printed on the cloth, where daisies pass for 1s and 2s."""
        plain = [track for track in self.seen if not track.die.faint]
        high = [track for track in plain if track.die.value > 2]
        is_a_throw = bool(high) and len(plain) <= Due().dice
        self.seen = plain if is_a_throw or (not on_a_pattern and len(plain) <= 2 * Due().dice) else high

    def forget_the_landed(self) -> None:
        self.seen = [track for track in self.seen if track.counted]
        self.unseen = [track for track in self.unseen if track.counted]

    def count_all(self) -> None:
        """Take the dice as they lie now, and forget those that have gone."""
        self.unseen = [track for track in self.unseen if not track.gone]
        self.count_the_landed(by=self._past.latest.now)

    def count_the_landed(self, by: float) -> None:
        """Count those that had landed by then, even if they have gone again: they are the last to have lain here.

        Any that came later are forgotten, so that the next look finds them afresh.
        """
        self.unseen = [track for track in self.unseen if not (track.counted and track.gone)]
        for track in self.all:
            track.counted = track.counted or track.since <= by
        self.forget_the_landed()
        self._past.turn_the_page(by)
