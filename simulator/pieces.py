"""Dice and clutter: where each lies, and the simple ways in which a hand moves one."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import cv2

from pi_node.vision.nets import Picture
from simulator.arms import Arm, eased
from simulator.clutter import SIZES, Kind
from simulator.cube import Floats
from simulator.paint import floats


class Stance(NamedTuple):
    at: complex
    spin_rad: float = 0  # about the upright
    tilt: complex = 0  # the way in which the top face has turned from level, and by its length how far, in radians
    height_px: float = 0  # above the floor

    @property
    def turn(self) -> Floats:
        spun = cv2.Rodrigues(floats((0, 0, self.spin_rad)))[0]
        return floats(cv2.Rodrigues(floats((-self.tilt.imag, self.tilt.real, 0)))[0] @ spun)


Course = Callable[[float], Stance]  # by the time in seconds


class Disc(NamedTuple):
    """Floor that something takes up."""

    at: complex
    radius_px: float


@dataclass(eq=False, kw_only=True)
class Piece:
    rest: Stance  # where it lies, or will once its course has ended
    course: Course | None = None
    moves_until_s: float = -math.inf
    sprites: tuple[Picture, Picture] | None = None  # of itself at rest, and its shadow

    @property
    def place(self) -> tuple[float, float]:
        return self.rest.at.real, self.rest.at.imag

    def stance(self, now_s: float) -> Stance:
        return self.course(now_s) if self.course and now_s < self.moves_until_s else self.rest

    def send(self, course: Course, until_s: float = math.inf) -> None:
        self.course, self.moves_until_s = course, until_s
        if until_s < math.inf:
            self.rest = course(until_s)


@dataclass(eq=False, kw_only=True)
class Die(Piece):
    value: int
    which: int = 0  # of the table's dice, which may differ in colour
    shows_from_s: float = -math.inf  # until then it is inside a fist

    @property
    def was_thrown(self) -> bool:
        return self.shows_from_s > -math.inf

    def send(self, course: Course, until_s: float = math.inf) -> None:
        super().send(course, until_s)
        self.sprites = None  # the camera will see it from another angle


@dataclass(eq=False, kw_only=True)
class Clutter(Piece):
    kind: Kind

    def discs(self, px_per_mm: float) -> list[Disc]:
        length_px, width_px = (mm * px_per_mm for mm in SIZES[self.kind])
        count = math.ceil(length_px / max(width_px, 24))
        step = cmath.rect((length_px - width_px) / max(1, count - 1), self.rest.spin_rad)
        return [Disc(self.rest.at + step * (number - (count - 1) / 2), width_px / 2) for number in range(count)]


def with_hand(arm: Arm, start: Stance, start_s: float, seconds: float, grip: complex, twist_rad: float = 0) -> Course:
    """It goes where the palm goes, and within `seconds` the fingers have worked it to `grip` from the palm."""
    first_grip = start.at - arm.pose(start_s).at

    def course(now_s: float) -> Stance:
        share = eased((now_s - start_s) / seconds)
        at = arm.pose(max(now_s, start_s)).at + first_grip + (grip - first_grip) * share
        return Stance(at, start.spin_rad + twist_rad * share, start.tilt * (1 - share), start.height_px * (1 - share))

    return course


def gliding(start: Stance, end: Stance, start_s: float, seconds: float) -> Course:
    """Straight from one stance to another, slowing evenly as friction has it."""

    def course(now_s: float) -> Stance:
        left = (1 - min(1, max(0, (now_s - start_s) / seconds))) ** 2
        return Stance(
            end.at + (start.at - end.at) * left,
            end.spin_rad + (start.spin_rad - end.spin_rad) * left,
            end.tilt + (start.tilt - end.tilt) * left,
            end.height_px + (start.height_px - end.height_px) * left,
        )

    return course
