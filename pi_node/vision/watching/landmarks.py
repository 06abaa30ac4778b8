"""Tells whether the camera still has the view that it had, by the edges in it that do not come and go.

Hands hide some of them, and a bump shifts them all a little. Only a camera that is moved or covered loses them all.
Upright and level edges are counted apart, since a wall or a stripe looks the same when the view slides along it.
"""

from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_node.vision.nets import Floats, Picture
from pi_node.vision.watching.glances import GLOOM

# Lengths are in the pixels of a glance that has been halved.
NEIGHBOURHOOD = 7, 7
BUMP_PX = 4
DETAIL = 5, 5  # what is broader may be a fold, a shadow or the band of a flickering lamp
EDGE = 0.012  # the share by which the light changes from pixel to pixel; noise gives less
ALIKE = 0.7  # correlation between two views of an edge

FEWEST = 0.02  # of a quarter of the picture, for that quarter to have a say
IN_PLACE, IN_ONE_QUARTER, BUMPED = 0.25, 0.6, 0.4  # shares of the landmarks that must be found
RENEW_S = 1.5
HIDDEN_S = 4.0  # after which a landmark is given up

SAME_COLOUR = 0.98  # the cosine between two colours
SOME_CLOTH = 0.08  # of the picture

Mask = NDArray[np.bool_]
Value = TypeVar("Value", bound=np.generic)


def _around(values: Floats) -> Floats:
    return np.asarray(cv2.blur(values, NEIGHBOURHOOD), np.float32)


def _quarters(values: Mask | Floats) -> Floats:
    """The mean of each, for upright edges and then for level ones."""
    means = cv2.resize(values.astype(np.float32), (2, 2), interpolation=cv2.INTER_AREA)
    return np.asarray(means, np.float32).reshape(4, 2).T


class Outlook:
    """The edges and the colours of one glance."""

    def __init__(self, glance: Picture) -> None:
        self._small = cv2.pyrDown(glance)
        light = cv2.log(cv2.cvtColor(self._small, cv2.COLOR_BGR2GRAY) + np.float32(GLOOM))
        detail = light - cv2.blur(light, DETAIL)
        slopes = [cv2.Sobel(detail, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))]
        self.slopes = np.asarray(cv2.merge(slopes), np.float32)
        self.strength = _around(self.slopes**2)

    @property
    def edges(self) -> Mask:
        return self.strength > EDGE**2

    @property
    def colours(self) -> Floats:
        """A sample, without their brightness."""
        colours = self._small[::4, ::4].reshape(-1, 3) + np.float32(GLOOM)
        return np.asarray(colours / np.linalg.norm(colours, axis=1, keepdims=True), np.float32)


class Landmarks:
    """`busy` has a 1 for each of the spotter's cells that holds a hand or a die, which are no landmarks."""

    def __init__(self, outlook: Outlook, busy: Picture, now: float) -> None:
        self._slopes = outlook.slopes
        self._mark(outlook.edges & self._clear_of(busy))
        self._found_at = np.full(self._marks.shape, now)
        self._renewed_at, self._last_bump = now, (0, 0)
        self._colour = np.median(outlook.colours, axis=0)

    @property
    def are_enough(self) -> bool:
        return bool(self._telling.any())

    def are_in(self, outlook: Outlook, busy: Picture, now: float) -> bool:
        """While they are, they follow the slow changes of the table."""
        bump = self._bump(outlook) if self.are_enough else (0, 0)
        if bump is None or not (self.are_enough or self._follow_the_colour(outlook)):
            return False
        has_come_to_rest, self._last_bump = any(bump) and bump == self._last_bump, bump
        if has_come_to_rest or now - self._renewed_at >= RENEW_S:
            self._renew(outlook, bump, busy, now)
        return True

    def _mark(self, marks: Mask) -> None:
        """A few things on a plain cloth tell nothing, since they may be picked up."""
        self._marks, self._shares = marks, _quarters(marks)
        self._telling = (self._shares > FEWEST).sum(axis=1) >= 3

    def _clear_of(self, busy: Picture) -> Mask:
        near = cv2.dilate(busy, np.ones((7, 7), np.uint8))
        return np.asarray(cv2.resize(near, self._slopes.shape[1::-1], interpolation=cv2.INTER_NEAREST) == 0)[..., None]

    def _bump(self, outlook: Outlook) -> tuple[int, int] | None:
        """How far down and across the view has slid, or None if it is another view."""
        found = self._found(outlook, (0, 0))
        in_one_quarter = ((self._shares > FEWEST) & (found > IN_ONE_QUARTER * self._shares)).any(axis=1)
        in_place = in_one_quarter | (found.sum(axis=1) > IN_PLACE * self._shares.sum(axis=1))
        if in_place[self._telling].all():
            return 0, 0
        padded = np.pad(outlook.slopes, ((BUMP_PX, BUMP_PX), (BUMP_PX, BUMP_PX), (0, 0)))  # walls lie at the rim
        fits = cv2.matchTemplate(padded, self._slopes * self._marks, cv2.TM_CCORR)
        across, down = cv2.minMaxLoc(fits)[3]
        bump = down - BUMP_PX, across - BUMP_PX
        bumped = self._found(outlook, bump).sum(axis=1) > BUMPED * self._shares.sum(axis=1)
        return bump if bumped[self._telling].all() else None

    def _found(self, outlook: Outlook, bump: tuple[int, int]) -> Floats:
        """On a regular pattern some edges match by chance. As many are then reversed, so those count against."""
        likeness = self._likeness(outlook, bump)
        return _quarters(np.sign(likeness) * ((np.abs(likeness) > ALIKE) & _slid(self._marks, bump)))

    def _likeness(self, outlook: Outlook, bump: tuple[int, int]) -> Floats:
        slopes = _slid(self._slopes, bump)
        return np.asarray(_around(slopes * outlook.slopes) / np.sqrt(_around(slopes**2) * outlook.strength + 1e-10))

    def _follow_the_colour(self, outlook: Outlook) -> bool:
        """Returns whether it shows. A plain cloth has nothing else to be known by."""
        colours = outlook.colours
        alike = colours[colours @ self._colour > SAME_COLOUR * np.linalg.norm(self._colour)]
        if len(alike) < SOME_CLOTH * len(colours):
            return False
        self._colour = alike.mean(axis=0)
        return True

    def _renew(self, outlook: Outlook, bump: tuple[int, int], busy: Picture, now: float) -> None:
        """An edge becomes a landmark by being there twice running."""
        found, marks = self._likeness(outlook, bump) > ALIKE, _slid(self._marks, bump)
        self._found_at = np.where(found, now, _slid(self._found_at, bump))
        hidden = marks & ~found & (now - self._found_at < HIDDEN_S)
        self._slopes = np.where(hidden, _slid(self._slopes, bump), outlook.slopes)
        if self.are_enough:
            self._colour = np.median(outlook.colours, axis=0)
        self._mark(hidden | (found & outlook.edges & (marks | self._clear_of(busy))))
        self._renewed_at = now


def _slid(values: NDArray[Value], bump: tuple[int, int]) -> NDArray[Value]:
    return np.roll(values, bump, axis=(0, 1)) if any(bump) else values
