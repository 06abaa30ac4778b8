"""Tells a camera that shakes from dice that move. When players bang the table, every die seems to be loose."""

import cv2
import numpy as np

from pi_node.vision.nets import Floats, Picture

FURTHEST_PX = 4  # of a glance, from one frame to the next
PLAINLY_BETTER = 0.6  # the share of the difference that may remain once the shake is taken out


def summit(before: float, peak: float, after: float) -> float:
    """Where a parabola through three neighbours is highest, counted from the middle one."""
    return 0.5 * (after - before) / max(2 * peak - before - after, 1e-3)


def steadied(before: Floats, now: Floats, hand: Picture) -> Floats | None:
    """The earlier planes, moved as the whole view has moved since, or None if it has not. `hand` is to be left out."""
    earlier = np.where(hand, now[1], before[1])
    if min(earlier.shape) <= 4 * FURTHEST_PX:
        return None
    inner = np.s_[FURTHEST_PX:-FURTHEST_PX]
    misfits = cv2.matchTemplate(now[1], earlier[inner, inner], cv2.TM_SQDIFF)
    column, row = cv2.minMaxLoc(misfits[1:-1, 1:-1])[2]
    fits = -misfits[row : row + 3, column : column + 3]
    if -fits[1, 1] > PLAINLY_BETTER * misfits[FURTHEST_PX, FURTHEST_PX]:
        return None
    across = column + 1 - FURTHEST_PX + summit(*fits[1].tolist())
    down = row + 1 - FURTHEST_PX + summit(*fits[:, 1].tolist())
    shift = np.array([[1, 0, across], [0, 1, down]])
    return np.array(
        [cv2.warpAffine(plane, shift, plane.shape[::-1], borderMode=cv2.BORDER_REPLICATE) for plane in before]
    )
