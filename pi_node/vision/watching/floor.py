"""What a table learns about its own tray: where it ends, how large its dice are, and how a flat one looks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import Die

COCKED = 0.3  # the sine of about 17 degrees
SUSPECT = 0.2  # from which a die gets a closer look
USUAL_FOCUS = 0.9  # a usual camera's focal length, in widths of its picture
LEAN_NOISE = 0.08  # of the reader, on each axis
SAME_HUE = 0.11  # radians between colours; a shadow changes their length and hardly their direction
SMALLEST_TRAY, USUAL_TRAY = 0.25, 0.45  # of the picture
OVERHANG = 0.9  # die widths by which the top of a die at the wall may seem to lie beyond the floor

Array = NDArray[np.float64]


def floor_mask(
    glance: Picture, hue: Array | None = None, same_hue: float = SAME_HUE
) -> tuple[NDArray[np.uint8], Array]:
    """Which pixels of a half-size glance are the floor, lit or shaded, and its hue: by default, the middle's."""
    colours = cv2.resize(glance, None, fx=0.5, fy=0.5).astype(np.float32)
    rows, columns = colours.shape[:2]
    middle = np.median(colours[rows // 4 : -rows // 4 : 2, columns // 4 : -columns // 4 : 2].reshape(-1, 3), 0) + 0.1
    level = float(np.linalg.norm(middle))
    hue = middle / level if hue is None else hue
    along = cv2.transform(colours, hue[None])
    across_squared = cv2.transform(colours**2, np.ones((1, 3))) - along**2
    alike = (across_squared < (2 + same_hue * along) ** 2) & (along > 0.3 * level) & (along < 2.5 * level)
    return alike.astype(np.uint8), hue


class _Patch(NamedTuple):
    corners: Array  # as shares of the picture's width and height
    share: float  # of its area
    reaches_the_edge: bool


def _patch_in_the_middle(glance: Picture, same_hue: float) -> _Patch:
    mask = cv2.morphologyEx(floor_mask(glance, same_hue=same_hue)[0], cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    size = np.array(mask.shape[1::-1])
    hulls = map(cv2.convexHull, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    in_the_middle = [hull for hull in hulls if cv2.pointPolygonTest(hull, (size / 2).tolist(), False) >= 0]
    if not in_the_middle:
        return _Patch(np.empty((0, 2)), 0, reaches_the_edge=False)
    hull = max(in_the_middle, key=cv2.contourArea)
    corners = hull.reshape(-1, 2)
    reaches_the_edge = bool((corners <= 1).any() or (corners >= size - 2).any())
    return _Patch((corners + 0.5) / size, cv2.contourArea(hull) / mask.size, reaches_the_edge)


class Floor(BaseModel):
    """Plain figures, so that a recorded clip can carry them.

    Seen from above, a flat die leans away from the point under the lens, the more the further off it lies. So lean =
    offset + slope * bearing. Those figures start as a usual camera's, and a Kalman filter fits them to each fair throw.
    """

    size: tuple[int, int]
    fit: list[float] = [0, 0, 1.05]
    doubt: list[list[float]] = [[0.02, 0, 0], [0, 0.02, 0], [0, 0, 0.1]]
    die_px: float | None = None
    outline: list[tuple[float, float]] = []  # none on a patterned cloth
    share: float = 0  # of the picture, within the outline

    @property
    def usual_px(self) -> float:
        """The width of a die, or until one has been thrown, that of a die under a usual camera."""
        return self.die_px or math.sqrt(math.prod(self.size)) / 16

    def survey(self, glance: Picture, empty: bool) -> None:
        """The floor is the patch of one hue in the middle. Its outline is convex, so fingers leave no mark."""
        patch = _patch_in_the_middle(glance, SAME_HUE)
        if patch.reaches_the_edge:  # perhaps it has run over the walls into a table of a like hue
            closer = _patch_in_the_middle(glance, SAME_HUE / 2)
            patch = closer if closer.share > USUAL_TRAY and not closer.reaches_the_edge else patch
        if empty:  # dice or an arm can cut off a corner, so a smaller floor is believed only as the larger one fades
            self.share *= 0.97
        if patch.share >= self.share:
            corners = patch.corners * self.size if patch.share > SMALLEST_TRAY else np.empty(0)
            self.outline, self.share = [(x, y) for x, y in corners.tolist()], patch.share

    def holds(self, x: float, y: float, width: float) -> bool:
        """Whether a die there would be in the tray."""
        return self._beyond_px(x, y) < OVERHANG * width

    def lies_under(self, x: float, y: float) -> bool:
        """Stricter, because fingertips that show over a wall look like dice at a glance."""
        return self._beyond_px(x, y) <= 0

    def _beyond_px(self, x: float, y: float) -> float:
        if not self.outline:
            return 0
        return -cv2.pointPolygonTest(np.array(self.outline, np.float32), (x, y), True)

    def may_be_cocked(self, die: Die) -> bool:
        return math.dist(die.lean, self._terms(die) @ self.fit) > SUSPECT

    def cocked(self, die: Die, lying: Sequence[Die]) -> bool:
        """The other dice that lie there are taken to be flat, which tells even a new table how a flat die looks."""
        fit, doubt = np.array(self.fit), np.array(self.doubt)
        for other in lying:
            if other is not die and other.sure and not self._is_settled(doubt):
                fit, doubt = self._fitted(fit, doubt, other)
        terms = self._terms(die)
        leeway = math.sqrt(np.trace(terms @ doubt @ terms.T) / 2)  # the fit's own uncertainty
        return math.dist(die.lean, terms @ fit) > math.hypot(COCKED, leeway)

    def learn(self, dice: Sequence[Die]) -> None:
        fit, doubt = np.array(self.fit), np.array(self.doubt)
        for die in dice:
            self.die_px = die.width if self.die_px is None else 0.9 * self.die_px + 0.1 * die.width
            fit, doubt = self._fitted(fit, doubt + np.eye(3) * 1e-5, die)  # it forgets slowly, in case the camera moves
        self.fit, self.doubt = fit.tolist(), doubt.tolist()

    @staticmethod
    def _is_settled(doubt: Array) -> bool:
        return bool(doubt[0, 0] < (LEAN_NOISE / 3) ** 2)

    def _fitted(self, fit: Array, doubt: Array, die: Die) -> tuple[Array, Array]:
        terms = self._terms(die)
        gain = doubt @ terms.T @ np.linalg.inv(terms @ doubt @ terms.T + np.eye(2) * LEAN_NOISE**2)
        return fit + gain @ (die.lean - terms @ fit), doubt - gain @ terms @ doubt

    def _terms(self, die: Die) -> Array:
        (columns, rows), span = self.size, max(self.size)
        across, down = (die.x - columns / 2) / span, (die.y - rows / 2) / span
        along_the_ray = math.hypot(1, across / USUAL_FOCUS, down / USUAL_FOCUS)  # a lean is a sine, not a tangent
        return np.array([[1, 0, across / along_the_ray], [0, 1, down / along_the_ray]])
