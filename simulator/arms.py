"""How an arm moves: as a sum of strokes, each of which eases in and out, so that a change of mind makes no jerk."""

import math
import random
from typing import NamedTuple

from bunco.model import Side
from simulator import hand_sprites
from simulator.hand_sprites import FINGERS, fingertip
from simulator.looks import Rig

SIDES: dict[int, Side] = {1: "bottom", 2: "left", 3: "top", 4: "right"}  # of the picture, by seat
OUTWARDS = {1: 1j, 2: -1 + 0j, 3: -1j, 4: 1 + 0j}
AWAY_MM = 150  # beyond the picture's edge, where a half-closed hand is out of sight
BORDER_MM = 40  # that a tray's camera sees beyond the floor, at most
PIVOT_MM = 400  # beyond the edge; the forearm points away from there


class Pose(NamedTuple):
    at: complex  # the middle of the palm
    height_mm: float
    curl: float  # 0 is an open hand, and 1 a fist
    pointing: float  # at 1 the index finger is straight, whatever the others do


class Stroke(NamedTuple):
    start_s: float
    seconds: float
    change: Pose


def eased(share: float) -> float:
    """The course with the least jerk, which is how people reach."""
    if not 0 < share < 1:
        return float(share >= 1)
    return share**3 * (10 - 15 * share + 6 * share**2)


def along(vector: complex, way: complex) -> float:
    return (vector * way.conjugate()).real


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def _plus(pose: Pose, change: Pose, share: float) -> Pose:
    return Pose(
        pose.at + change.at * share,
        pose.height_mm + change.height_mm * share,
        pose.curl + change.curl * share,
        pose.pointing + change.pointing * share,
    )


def _middle_of_a_side(rig: Rig, outwards: complex) -> complex:
    """Of the picture, in line with the middle of the floor."""
    left, top, right, bottom = rig.floor
    middle, half = complex(left + right, top + bottom) / 2, complex(*rig.size) / 2
    return middle + outwards * (abs(along(half, outwards)) + along(half - middle, outwards))


def _further_px(rig: Rig, edge: complex, outwards: complex) -> float:
    """A phone sees more of the table than a tray's camera, so a hand has so much further to come."""
    left, top, right, bottom = rig.floor
    beyond_px = min(along(edge - corner, outwards) for corner in (complex(left, top), complex(right, bottom)))
    return max(0, beyond_px - BORDER_MM * rig.px_per_mm) if rig.lens else 0


class Arm:
    def __init__(self, seat: int, person: int, rig: Rig, chance: random.Random) -> None:
        self.seat, self.person, self.outwards = seat, person, OUTWARDS[seat]
        self._who, self._rig = hand_sprites.person(person), rig
        self.thumb_side = 1 if self._who.left_handed else -1  # 1 is to her right
        self.px_per_mm = rig.px_per_mm
        self.edge = _middle_of_a_side(rig, self.outwards)
        self.further_px = _further_px(rig, self.edge, self.outwards)
        aside = self.thumb_side * 1j * self.outwards * chance.uniform(-20, 170) * self.px_per_mm
        self._pivot = self.edge + self.outwards * PIVOT_MM * self.px_per_mm + aside
        self.away = Pose(self.edge + self.outwards * AWAY_MM * self.px_per_mm + 0.55 * aside, 55, 0.6, 0)
        self._base = self.away
        self._strokes: list[Stroke] = []

    def move(self, start_s: float, seconds: float, goal: Pose) -> None:
        """Add a stroke. Any that was planned to start as late, or later, is dropped."""
        self._strokes = [stroke for stroke in self._strokes if stroke.start_s < start_s]
        self._strokes.append(Stroke(start_s, seconds, _plus(goal, self.pose(math.inf), -1)))

    def withdraw(self, start_s: float) -> float:
        """Returns when the arm will be gone."""
        seconds = self.time_to(self.away.at, start_s)
        self.move(start_s, seconds, self.away)
        return start_s + seconds

    def time_to(self, place: complex, start_s: float) -> float:
        """A brisk reach takes a sixth of a second to the next die, and nearly half a second across the tray."""
        return 0.08 + 0.017 * math.sqrt(abs(place - self.pose(start_s).at) / self.px_per_mm)

    def forget(self, before_s: float) -> None:
        """Fold finished strokes into the pose from which the others start."""
        while self._strokes and self._strokes[0].start_s + self._strokes[0].seconds < before_s:
            self._base = _plus(self._base, self._strokes.pop(0).change, 1)

    def is_away(self, now_s: float) -> bool:
        return abs(self.pose(now_s).at - self.away.at) < 1

    @property
    def has_plans(self) -> bool:
        return bool(self._strokes)

    def pose(self, now_s: float) -> Pose:
        pose = self._base
        for start_s, seconds, change in self._strokes:
            if now_s > start_s:
                pose = _plus(pose, change, eased((now_s - start_s) / seconds))
        return pose

    def heading(self, palm: complex) -> complex:
        return unit(palm - self._pivot)

    def scale(self, pose: Pose) -> float:
        """Pixels to a millimetre of the hand, which looks larger as it rises."""
        return self._who.size * self.px_per_mm / (1 - pose.height_mm * self.px_per_mm / self._rig.focal_px)

    def palm_for(self, place: complex, ahead_mm: float) -> complex:
        """Where the palm must be for a place to lie so far ahead of it."""
        return place - self.heading(place) * ahead_mm * self.px_per_mm

    def presence(self, pose: Pose) -> float:
        """From 0, when it is away, to 1 well before the palm is in the picture."""
        return min(1, max(0, along(self.away.at - pose.at, self.outwards) / (90 * self.px_per_mm)))

    def covers(self, place: complex, radius_px: float, now_s: float) -> bool:
        """Whether the hand or arm may hide part of something. It errs towards yes."""
        pose = self.pose(now_s)
        scale = self.scale(pose)
        seen_mm = (place - pose.at) / self.heading(pose.at) / scale
        ahead_mm, thumbwards_mm = seen_mm.real, seen_mm.imag * self.thumb_side
        reach_mm = fingertip(FINGERS[2], pose.curl * (1 - pose.pointing)).real + 10
        margin_mm, open_mm = radius_px / scale, 28 * (1 - pose.curl)
        if ahead_mm < -55 - margin_mm:
            return abs(thumbwards_mm) < min(58, 30 - ahead_mm / 13) + margin_mm
        beside = -44 - open_mm / 2 - margin_mm < thumbwards_mm < 60 + open_mm + margin_mm
        return beside and ahead_mm < reach_mm + margin_mm
