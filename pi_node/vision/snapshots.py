"""Small pictures for the host's phone."""

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import shrink
from pi_node.vision.throws import Throw

LONG_SIDE_PX = 320
BEYOND = 40  # the grey that hides whatever is not the tray


def _small(frame: Picture) -> tuple[Picture, float]:
    scale = LONG_SIDE_PX / max(frame.shape)
    return shrink(frame, max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))), scale


def jpeg(frame: Picture) -> bytes:
    return cv2.imencode(".jpg", _small(frame)[0], [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()


def of_throw(frame: Picture, outline: list[tuple[float, float]], throw: Throw) -> bytes:
    """Only the tray's floor and the dice show, so that no picture holds a lap, a face or a purse."""
    small, scale = _small(frame)
    shown = np.zeros(small.shape[:2], np.uint8)
    if outline:
        cv2.fillConvexPoly(shown, (np.array(outline) * scale).astype(np.int32), 255)
    for die in throw.dice:
        cv2.circle(shown, (round(die.x * scale), round(die.y * scale)), round(1.5 * die.width * scale), 255, -1)
    return jpeg(np.asarray(cv2.copyTo(small, shown, np.full_like(small, BEYOND)), np.uint8))
