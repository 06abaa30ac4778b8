"""Tells when the camera's view is not good enough to score by."""

import math

import cv2
import numpy as np

from bunco.troubles import Trouble
from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import shrink
from pi_node.vision.throws import Throw
from pi_node.vision.watching.floor import Array, Floor, floor_mask
from pi_node.vision.watching.legibility import Legibility

DARK = Trouble.of("dark")
COVERED = Trouble.of("covered")
KNOCKED = Trouble.of("knocked")
BLURRED = Trouble.of("blurred")
MOVED = Trouble.of("moved")

PATIENCE_S = 4.0  # hands come and go in less
MOVED_S = 8.0  # for which a knock is told of, unless a good throw comes sooner
DARKEST = 28  # level of the picture's brightest part
SAME_TRAY = 0.35  # the share by which hands and shadows may change the floor's area
CLEAR_EDGE = 7  # levels for each pixel, once blurred: there is something to judge the focus by
SHARP = 1.3  # how much steeper the steepest edges are than after blurring


def is_dark(glance: Picture) -> bool:
    return bool(glance.max() < DARKEST)


class Health:
    def __init__(self) -> None:
        self.blindness: Trouble | None = None  # why the table cannot be seen at all
        self.aim: Trouble | None = None
        self._moved_at: float | None = None
        self._view_trouble: Trouble | None = None
        self._legibility = Legibility()
        self._hue: Array | None = None  # of the floor
        self._was_whole = False
        self._suspected: tuple[Trouble | None, float] = None, 0

    @property
    def trouble(self) -> Trouble | None:
        """A bad view comes first, because it would explain dice that read badly."""
        moved = None if self._moved_at is None else MOVED
        return self.blindness or self._view_trouble or self.aim or moved or self._legibility.trouble

    def after_a_move(self, now: float) -> "Health":
        """Nothing that was wrong need be so any more. But a tray that was whole should be so again."""
        health = Health()
        health._moved_at, health._was_whole = now, self._was_whole
        return health

    def check(self, frame: Picture, glance: Picture, floor: Floor, now: float) -> None:
        if self._moved_at is not None and now - self._moved_at >= MOVED_S:
            self._moved_at = None
        found = self._examine(frame, glance, floor)
        if found != self._suspected[0]:
            self._suspected = found, now
        if found is None or now - self._suspected[1] >= PATIENCE_S:
            self._view_trouble = found

    def note(self, throw: Throw, glance: Picture) -> None:
        self._legibility.note(throw)
        if throw.doubt:
            return
        if self._moved_at is not None:  # the new view will do, however much of a tray it holds
            self._moved_at, self._was_whole = None, False
        if self._hue is not None:  # dice have been read, so whatever the floor looks like now is how it should look
            self._hue = floor_mask(glance)[1]
        if self._view_trouble == COVERED:
            self._suspected = None, 0

    def _examine(self, frame: Picture, glance: Picture, floor: Floor) -> Trouble | None:
        if is_dark(glance):
            return DARK
        mask, hue = floor_mask(glance, self._hue)
        if cv2.countNonZero(mask) < 0.05 * mask.size and self._hue is not None:
            mask, hue = floor_mask(glance)
            only_the_light_changed = math.isclose(cv2.countNonZero(mask) / mask.size, floor.share, rel_tol=SAME_TRAY)
            if not only_the_light_changed:
                return COVERED
        self._hue = hue if floor.outline else None
        cut = max(cv2.countNonZero(side) / side.size for side in (mask[0], mask[-1], mask[:, 0], mask[:, -1]))
        self._was_whole |= cut == 0 and bool(floor.outline)
        if self._was_whole and floor.outline and cut > 0.4:
            return KNOCKED
        grey = cv2.cvtColor(shrink(frame, 2 * glance.shape[1], 2 * glance.shape[0]), cv2.COLOR_BGR2GRAY)
        as_seen, blurred = _steepest(grey), _steepest(cv2.blur(grey, (5, 5)))
        return BLURRED if blurred > CLEAR_EDGE and as_seen < SHARP * blurred else None


def _steepest(grey: cv2.typing.MatLike) -> float:
    return max(float(np.abs(slopes).max()) for slopes in cv2.spatialGradient(grey)) / 8
