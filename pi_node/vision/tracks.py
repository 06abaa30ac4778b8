"""Follows dice from look to look: which lie still, which have been counted already, and which were picked up."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi_node.vision import nets
from pi_node.vision.dice import Die
from pi_node.vision.nets import Floats, Picture

SAME_PLACE = 0.25  # die widths that a resting die may seem to move under a trembling camera
NUDGE = 3.0  # die widths that a die may be pushed and still be the same throw
ALIKE = 0.93  # correlation between two views of a die that has not turned
GONE_S = 0.15  # a bumped die blurs away from its place for less long than this


@dataclass(eq=False)
class Track:
    die: Die
    face: Picture  # in grey, as it was first seen in this place
    floor: Floats  # the colour around it
    since: float
    last: float
    counted: bool = False  # it belongs to an earlier throw, or was only put down
    spare: bool = False  # it lay by through a whole throw
    bare_since: float | None = None
    gone: bool = False

    @classmethod
    def begin(cls, frame: Picture, die: Die, now: float) -> "Track":
        around = nets.crop(frame, die.x, die.y, 1.4 * die.width)
        rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
        return cls(die, _face(frame, die), np.sort(rim, axis=0)[len(rim) // 2].astype(np.float32), now, now)

    @property
    def rest_s(self) -> float:
        return self.last - self.since

    def is_unmoved(self, frame: Picture, die: Die) -> bool:
        if self.die.widths_from(die) > SAME_PLACE:
            return False
        now = _face(frame, self.die._replace(x=die.x, y=die.y))
        return float(cv2.matchTemplate(now, self.face[7:-7, 7:-7], cv2.TM_CCOEFF_NORMED).max()) > ALIKE

    def could_be(self, die: Die) -> bool:
        """Whether a die might be this one, pushed a little, half hidden or in other light."""
        if self.gone:
            return False
        apart = self.die.widths_from(die)
        return apart < NUDGE and self.die.value == die.value if die.sure and self.die.sure else apart < 0.7

    def note_missing(self, frame: Picture, now: float, quiet: bool) -> None:
        """A die under a hand is only hidden. It is gone once the floor shows where it lay."""
        x, y, reach = round(self.die.x), round(self.die.y), max(2, round(0.3 * self.die.width))
        place = frame[max(y - reach, 0) : max(y + reach, 1), max(x - reach, 0) : max(x + reach, 1)]
        ratio = (np.array(cv2.mean(place)[:3]) + 12) / (self.floor + 12)
        if ratio.min() > 0.55 and ratio.max() < min(1.6, 1.22 * ratio.min()):
            self.bare_since = now if self.bare_since is None else self.bare_since
            self.gone |= quiet or now - self.bare_since >= GONE_S


def _face(frame: Picture, die: Die) -> Picture:
    grey = cv2.cvtColor(nets.crop(frame, die.x, die.y, die.width), cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 1))


class Tracks:
    def __init__(self) -> None:
        self.seen: list[Track] = []  # in the latest look
        self._counted: list[Track] = []  # seen or not

    def update(self, frame: Picture, dice: list[Die], now: float, quiet: bool) -> None:
        known = list(dict.fromkeys(self._counted + self.seen))
        self.seen = []
        for die in dice:
            if track := next((track for track in known if track.is_unmoved(frame, die)), None):
                known.remove(track)
                if not track.counted:
                    track.die = die._replace(width=track.die.width)
                track.die = track.die._replace(x=die.x, y=die.y)
                track.last, track.bare_since, track.gone = now, None, False
            self.seen.append(track or Track.begin(frame, die, now))
        nudged = set(self.nudged().values())
        for track in self.missing():
            if track not in nudged:
                track.note_missing(frame, now, quiet)

    def missing(self) -> list[Track]:
        return [track for track in self._counted if track not in self.seen]

    def nudged(self) -> dict[Track, Track]:
        """Dice in new places that may be counted ones, each with the one that it may be. Nearest pairs go first."""
        pairs = [(new, old) for new in self.seen if not new.counted for old in self.missing() if old.could_be(new.die)]
        matched: dict[Track, Track] = {}
        for new, old in sorted(pairs, key=lambda pair: pair[0].die.widths_from(pair[1].die)):
            if new not in matched and old not in matched.values():
                matched[new] = old
        return matched

    def count(self, tracks: list[Track], forget: list[Track]) -> None:
        for track in tracks:
            track.counted = True
        self._counted = [track for track in dict.fromkeys(self._counted + tracks) if track not in forget]
