"""What a table learns about its own tray: where it ends, how large its dice are, and how a flat one looks."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from pi_node.vision.dice import Die, Spot
from pi_node.vision.nets import Picture

COCKED = 0.3  # the sine of about 17 degrees
LEAN_NOISE = 0.08  # of the reader, on each axis
SAME_HUE = 0.11  # radians between colours; a shadow changes their length and hardly their direction
SMALLEST_TRAY = 0.25  # of the picture
OVERHANG = 0.9  # die widths by which the top of a die at the wall may seem to lie beyond the floor

Array = NDArray[np.float64]


def floor_mask(glance: Picture, hue: Array | None = None) -> tuple[NDArray[np.uint8], Array]:
    """Which pixels of a half-size glance are the floor, lit or shaded, and its hue: by default, the middle's."""
    colours = cv2.resize(glance, None, fx=0.5, fy=0.5).astype(np.float32)
    rows, columns = colours.shape[:2]
    middle = np.median(colours[rows // 4 : -rows // 4 : 2, columns // 4 : -columns // 4 : 2].reshape(-1, 3), 0) + 0.1
    level = float(np.linalg.norm(middle))
    hue = middle / level if hue is None else hue
    along = cv2.transform(colours, hue[None])
    across_squared = cv2.transform(colours**2, np.ones((1, 3))) - along**2
    alike = (across_squared < (2 + SAME_HUE * along) ** 2) & (along > 0.3 * level) & (along < 2.5 * level)
    return alike.astype(np.uint8), hue


class Floor(BaseModel):
    """Plain figures, so that a recorded clip can carry them.

    Seen from above, a flat die leans away from the point under the lens, the more the further off it lies. So lean =
    offset + slope * place. Those figures start as a usual camera's, and a Kalman filter fits them to each fair throw.
    """

    size: tuple[int, int]
    fit: list[float] = [0, 0, 0.9]
    doubt: list[list[float]] = [[0.02, 0, 0], [0, 0.02, 0], [0, 0, 0.1]]
    die_px: float | None = None
    outline: list[tuple[float, float]] = []  # none on a patterned cloth
    colour: tuple[float, ...] = (0, 0, 0)
    share: float = 0  # of the picture, within the outline

    def survey(self, glance: Picture, empty: bool) -> None:
        """The floor is the patch of one hue in the middle. Its outline is convex, so fingers leave no mark."""
        mask = floor_mask(glance)[0]
        mask = np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)), np.uint8)
        middle = mask.shape[1] / 2, mask.shape[0] / 2
        hulls = [
            cv2.convexHull(patch) for patch in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        ]
        hull = max((h for h in hulls if cv2.pointPolygonTest(h, middle, False) >= 0), key=cv2.contourArea, default=None)
        share = 0 if hull is None else cv2.contourArea(hull) / mask.size
        if empty:  # dice or an arm can cut off a corner, so a smaller floor is believed only as the larger one fades
            self.share *= 0.97
        if share >= self.share:
            self.colour = cv2.mean(cv2.resize(glance, mask.shape[::-1]), mask)[:3]
            corners = hull.reshape(-1, 2) + 0.5 if hull is not None and share > SMALLEST_TRAY else np.empty(0)
            self.outline, self.share = [(x, y) for x, y in (corners * self.size[0] / mask.shape[1]).tolist()], share

    def holds(self, die: Spot) -> bool:
        if not self.outline:
            return True
        return cv2.pointPolygonTest(np.array(self.outline, np.float32), (die.x, die.y), True) > -OVERHANG * die.width

    def cocked(self, die: Die) -> bool:
        terms = self._terms(die)
        leeway = 2 * math.sqrt(np.trace(terms @ self.doubt @ terms.T) / 2)
        return math.dist(die.lean, terms @ self.fit) > math.hypot(COCKED, leeway)

    def learn(self, die: Die) -> None:
        self.die_px = die.width if self.die_px is None else 0.9 * self.die_px + 0.1 * die.width
        terms, doubt = self._terms(die), self.doubt + np.eye(3) * 1e-5  # it forgets slowly, in case the camera moves
        gain = doubt @ terms.T @ np.linalg.inv(terms @ doubt @ terms.T + np.eye(2) * LEAN_NOISE**2)
        self.fit = (self.fit + gain @ (die.lean - terms @ self.fit)).tolist()
        self.doubt = (doubt - gain @ terms @ doubt).tolist()

    def _terms(self, die: Die) -> Array:
        (columns, rows), span = self.size, max(self.size)
        return np.array([[1, 0, (die.x - columns / 2) / span], [0, 1, (die.y - rows / 2) / span]])
