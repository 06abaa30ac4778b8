"""Searches a picture for the places where dice may lie."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_node.vision import nets
from pi_node.vision.nets import STRIDE, TYPICAL_PX, Floats, Picture

FINDER_AREA_PX = 320 * 240  # of the picture that the finder is shown, at a zoom of 1
FAINTEST = 0.12  # heat from which a peak is reported
SHOULDER = 0.3  # and from which it need not be a peak
MOST_SPOTS = 40  # that are read at once
NEIGHBOURS = np.ones((3, 3), np.uint8)


class Spot(NamedTuple):
    x: float
    y: float
    width: float
    heat: float  # the finder's belief that a die lies here, from 0 to 1


def log_odds(chance: float) -> float:
    """Kept within about 5 either way, so that no one witness can outvote all others."""
    return math.log((chance + 0.005) / (1.005 - chance))


def shrink(picture: Picture, width: int, height: int, last_step: float = 3.2) -> Picture:
    """Halving is OpenCV's fast path and does not alias. The last step skips some pixels, but too few to matter."""
    while picture.shape[1] > last_step * width and picture.shape[0] > last_step * height:
        picture = np.asarray(cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2)))
    return np.asarray(cv2.resize(picture, (width, height)))


def scale_at(picture: Picture, zoom: float) -> float:
    """How many of the finder's pixels go to one of the picture's."""
    return zoom * math.sqrt(FINDER_AREA_PX / (picture.shape[0] * picture.shape[1]))


def find(picture: Picture, zoom: float = 1) -> list[Spot]:
    rows, columns = picture.shape[:2]
    block_px = 2 * STRIDE  # the finder's coarsest cells must tile the picture
    width, height = (max(1, round(side * scale_at(picture, zoom) / block_px)) * block_px for side in (columns, rows))
    planes = nets.run("finder", [shrink(picture, width, height, last_step=4.1)])[0]
    # Of two small dice that touch, one may be only a shoulder on the other's peak. It then claims a middle of its own.
    own_middle = np.maximum(np.abs(planes[1]), np.abs(planes[2])) < 0.7
    cells = peaks(planes[0], FAINTEST) | (own_middle & (planes[0] > log_odds(SHOULDER)))
    return spots_in(planes, cells, columns / width, rows / height)


def peaks(odds: Floats, heat: float) -> NDArray[np.bool_]:
    highest_nearby = cv2.dilate(odds, NEIGHBOURS)
    return np.asarray((odds >= highest_nearby) & (odds > math.log(heat / (1 - heat))))


def spots_in(planes: Floats, cells: NDArray[np.bool_], across: float = 1, down: float = 1) -> list[Spot]:
    """What the finder says of some cells, scaled back to the picture."""
    rows, columns = np.nonzero(cells)
    answers = planes[:, rows, columns].T.tolist()
    spots = []
    for row, column, (odds, dx, dy, size) in zip(rows.tolist(), columns.tolist(), answers, strict=True):
        x = (column + 0.5 + dx) * STRIDE * across
        y = (row + 0.5 + dy) * STRIDE * down
        width = TYPICAL_PX * math.exp(min(size, 2)) * math.sqrt(across * down)
        spots.append(Spot(x, y, width, heat=1 / (1 + math.exp(-odds))))
    return spots


def apart(spots: list[Spot]) -> list[Spot]:
    """Two dice cannot overlap: of two such spots the hotter stays."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.heat):
        if all(math.hypot(spot.x - other.x, spot.y - other.y) > 0.6 * max(spot.width, other.width) for other in kept):
            kept.append(spot)
            if len(kept) == MOST_SPOTS:
                break
    return kept
