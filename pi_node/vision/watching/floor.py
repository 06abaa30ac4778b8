"""What a table learns about its own tray: where it ends, how large its dice are, and how a flat one looks."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import Die, Spot
from pi_node.vision.watching.plumb import likeliest_tilt

COCKED = 0.3  # the sine of about 17 degrees
SUSPECT = 0.2  # from which a die gets a closer look
USUAL_FOCUS = 0.9  # a usual camera's focal length, in widths of its picture
LEAN_NOISE = 0.08  # of the reader, on each axis
SAME_HUE = 0.11  # radians between colours; a shadow changes their length and hardly their direction
STEEPEST = 0.68  # the sine of a camera's tilt of 43 degrees, which leaves room for error at 35
PONDERED = 6
OTHER_SIZE = 1.4  # the ratio of widths from which dice are not those that were learnt
SOLID = 0.75  # of a tray's outline, that is of its hue; a pattern has more gaps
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
    edges_reached: int  # of the picture's four
    is_solid: bool

    @property
    def is_a_tray(self) -> bool:
        """A cloth, or a stripe on one, runs out of the picture on more than one side."""
        return self.share > SMALLEST_TRAY and self.is_solid and self.edges_reached <= 1


def _patch_in_the_middle(glance: Picture, same_hue: float) -> _Patch:
    mask = cv2.morphologyEx(floor_mask(glance, same_hue=same_hue)[0], cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    size = np.array(mask.shape[1::-1])
    hulls = map(cv2.convexHull, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    in_the_middle = [hull for hull in hulls if cv2.pointPolygonTest(hull, (size / 2).tolist(), False) >= 0]
    if not in_the_middle:
        return _Patch(np.empty((0, 2)), 0, edges_reached=0, is_solid=False)
    hull = max(in_the_middle, key=cv2.contourArea)
    corners = hull.reshape(-1, 2)
    edges_reached = int((corners.min(axis=0) <= 1).sum() + (corners.max(axis=0) >= size - 2).sum())
    is_solid = cv2.mean(mask, cv2.fillConvexPoly(np.zeros_like(mask), hull, 1))[0] > SOLID
    return _Patch((corners + 0.5) / size, cv2.contourArea(hull) / mask.size, edges_reached, is_solid)


@lru_cache(1)
def _polygon(outline: tuple[tuple[float, float], ...]) -> NDArray[np.float32]:
    return np.array(outline, np.float32)


class Floor(BaseModel):
    """Plain figures, so that a recorded clip can carry them.

    Seen from above, a flat die leans away from the point under the lens, the more the further off it lies. So lean =
    offset + slope * bearing. Those figures start as a usual camera's, and a Kalman filter fits them to each fair throw.
    """

    size: tuple[int, int]
    fit: list[float] = [0, 0, 1.05]
    doubt: list[list[float]] = [[0.02, 0, 0], [0, 0.02, 0], [0, 0, 0.1]]
    die_px: float | None = None
    pondered: list[Die] = []  # the last that were seen lying, since a fair throw
    outline: list[tuple[float, float]] = []  # none where there is no tray
    share: float = 0  # of the picture, within the outline

    @property
    def usual_px(self) -> float:
        """The width of a die, or until one has been thrown, that of a die under a usual camera."""
        return self.die_px or math.sqrt(math.prod(self.size)) / 16

    @property
    def knows_its_dice(self) -> bool:
        return self.die_px is not None

    @property
    def is_too_slanted(self) -> bool:
        return math.hypot(*self.fit[:2]) > STEEPEST

    def survey(self, glance: Picture, empty: bool) -> None:
        """The floor is the patch of one hue in the middle. Its outline is convex, so fingers leave no mark."""
        patch = _patch_in_the_middle(glance, SAME_HUE)
        if patch.edges_reached:  # perhaps it has run over the walls into a table of a like hue
            closer = _patch_in_the_middle(glance, SAME_HUE / 2)
            patch = closer if closer.share > USUAL_TRAY and not closer.edges_reached else patch
        if empty:  # dice or an arm can cut off a corner, so a smaller floor is believed only as the larger one fades
            self.share *= 0.97
        if patch.share >= self.share:
            corners = patch.corners * self.size if patch.is_a_tray else np.empty(0)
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
        return -cv2.pointPolygonTest(_polygon(tuple(self.outline)), (x, y), True)

    def flat_lean(self, place: Die | Spot) -> complex:
        return complex(*self.fit[:2]) + self.fit[2] * self._bearing(place)

    def may_be_cocked(self, die: Die) -> bool:
        return abs(complex(*die.lean) - self.flat_lean(die)) > SUSPECT

    def as_shown_by(self, dice: Sequence[Die]) -> "Floor | None":
        """The floor that these dice and the last few suggest, unless they leave it in doubt which way is up."""
        shown = Floor(size=self.size)
        tilt = likeliest_tilt([(complex(*die.lean), shown.flat_lean(die)) for die in self._with_earlier(dice)])
        if tilt is None:
            return None
        shown.fit[:2] = tilt.real, tilt.imag
        return shown

    def ponder(self, dice: Sequence[Die]) -> None:
        """Dice that were only seen lying teach nothing for good. But they can show that the camera has crept."""
        self.pondered = self._with_earlier(dice)[-PONDERED:]
        shown = self.as_shown_by(dice)
        leans_otherwise = shown is not None and math.dist(shown.fit[:2], self.fit[:2]) > COCKED
        growth = median(die.width for die in dice) / self.usual_px
        if leans_otherwise or not 1 / OTHER_SIZE < growth < OTHER_SIZE:
            new = Floor(size=self.size)
            self.fit, self.doubt, self.die_px = new.fit, new.doubt, new.die_px

    def _with_earlier(self, dice: Sequence[Die]) -> list[Die]:
        earlier = [old for old in self.pondered if all(old.widths_from(die) > 1 for die in dice)]
        return earlier + [die for die in dice if not die.faint]

    def cocked(self, die: Die, lying: Sequence[Die]) -> bool:
        """The other dice that lie there are taken to be flat, which tells even a new table how a flat die looks."""
        fit, doubt = self._fit_to_start_from(lying), np.array(self.doubt)
        for other in lying:
            if other is not die and other.sure and not self._is_settled(doubt):
                fit, doubt = self._fitted(fit, doubt, other)
        terms = self._terms(die)
        leeway = math.sqrt(np.trace(terms @ doubt @ terms.T) / 2)  # the fit's own uncertainty
        return math.dist(die.lean, terms @ fit) > math.hypot(COCKED, leeway)

    def learn(self, dice: Sequence[Die]) -> None:
        fit, doubt = self._fit_to_start_from(dice), np.array(self.doubt)
        for die in dice:
            self.die_px = die.width if self.die_px is None else 0.9 * self.die_px + 0.1 * die.width
            fit, doubt = self._fitted(fit, doubt + np.eye(3) * 1e-5, die)  # it forgets slowly, in case the camera moves
        self.fit, self.doubt, self.pondered = fit.tolist(), doubt.tolist(), []

    def _fit_to_start_from(self, dice: Sequence[Die]) -> Array:
        """A new table takes its camera to be level, unless several dice plainly say otherwise."""
        is_open = not self.knows_its_dice and len(self._with_earlier(dice)) > 1
        shown = self.as_shown_by(dice) if is_open else None
        return np.array(shown.fit if shown and math.hypot(*shown.fit[:2]) > COCKED else self.fit)

    @staticmethod
    def _is_settled(doubt: Array) -> bool:
        return bool(doubt[0, 0] < (LEAN_NOISE / 3) ** 2)

    def _fitted(self, fit: Array, doubt: Array, die: Die) -> tuple[Array, Array]:
        terms = self._terms(die)
        gain = doubt @ terms.T @ np.linalg.inv(terms @ doubt @ terms.T + np.eye(2) * LEAN_NOISE**2)
        return fit + gain @ (die.lean - terms @ fit), doubt - gain @ terms @ doubt

    def _terms(self, die: Die) -> Array:
        bearing = self._bearing(die)
        return np.array([[1, 0, bearing.real], [0, 1, bearing.imag]])

    def _bearing(self, place: Die | Spot) -> complex:
        (columns, rows), span = self.size, max(self.size)
        across, down = (place.x - columns / 2) / span, (place.y - rows / 2) / span
        along_the_ray = math.hypot(1, across / USUAL_FOCUS, down / USUAL_FOCUS)  # a lean is a sine, not a tangent
        return complex(across, down) / along_the_ray
