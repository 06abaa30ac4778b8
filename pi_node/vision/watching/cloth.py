"""Remembers the bare table, so that a flower or a polka dot on its cloth is not taken for a die."""

from collections.abc import Sequence

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import Die

# Lengths are in the pixels of a picture that is twice as fine as a glance.
NARROWEST_PX = 7
TREMBLES_PX, SLIDES_PX = 1, 16  # by which the cloth may have moved since it was remembered
PATCH_PX = 16

SAME_PRINT = 0.9  # correlation between two views of it
AROUND_A_DIE = 1.2  # die widths from its middle, which hold its sides and its shadow
PATTERNED = 0.5  # of the picture; a tray's walls take up less
PLAIN = 20  # levels between the lightest and the darkest of a patch with no print


def _contrast(grey: Picture) -> Picture:
    return np.asarray(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((PATCH_PX, PATCH_PX), np.uint8)), np.uint8)


class Cloth:
    """Its pictures are grey. Places and widths are given in the frame's pixels."""

    def __init__(self, grey: Picture, frame_width: int) -> None:
        self._bare = np.zeros_like(grey)
        self._contrast = np.zeros_like(grey)
        self.is_patterned = bool(np.mean(_contrast(grey) >= PLAIN) > PATTERNED)
        self._scale = grey.shape[1] / frame_width

    def remember(self, grey: Picture, hand: Picture, dice: Sequence[Die]) -> None:
        """All but what the hands and the dice hide."""
        near_a_hand = cv2.dilate(hand, np.ones((5, 5), np.uint8))
        in_view = cv2.resize(1 - near_a_hand, grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
        for die in dice:
            x, y, radius = (round(px * self._scale) for px in (die.x, die.y, AROUND_A_DIE * die.width))
            cv2.circle(in_view, (x, y), radius, 0, cv2.FILLED)
        cv2.copyTo(grey, in_view, self._bare)
        self._contrast = _contrast(self._bare)

    def has_print_at(self, x: float, y: float) -> bool:
        rows, columns = self._contrast.shape
        row, column = min(max(int(y * self._scale), 0), rows - 1), min(max(int(x * self._scale), 0), columns - 1)
        return self._contrast.item(row, column) >= PLAIN

    def shows(self, grey: Picture, x: float, y: float, width: float) -> bool:
        """Whether what is in that place is only the cloth, though it may have been tugged."""
        return self._shows(grey, x, y, width, TREMBLES_PX, SLIDES_PX)

    def shows_in_the_middle_of(self, grey: Picture, die: Die) -> bool:
        """A flower that a die or a finger partly hides has still the same heart."""
        return self._shows(grey, die.x, die.y, 0.55 * die.width, TREMBLES_PX)

    def _shows(self, grey: Picture, x: float, y: float, width: float, *reaches_px: int) -> bool:
        if not self.has_print_at(x, y):
            return False
        middle, side = (x * self._scale, y * self._scale), max(NARROWEST_PX, round(width * self._scale))
        patch = cv2.getRectSubPix(grey, (side, side), middle)
        arounds = (cv2.getRectSubPix(self._bare, (side + 2 * reach_px,) * 2, middle) for reach_px in reaches_px)
        return any(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max() > SAME_PRINT for around in arounds)
