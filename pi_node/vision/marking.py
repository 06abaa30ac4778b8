"""Draws what the reader found on a picture, for people to look at."""

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from pi_node.vision.throws import Throw

GOOD, DOUBTFUL, INK = (120, 230, 90), (60, 170, 255), (30, 20, 20)
SHORTEST_SIDE_PX = 480


def marked(picture: Picture, throw: Throw, caption: str) -> Picture:
    scale = max(1, SHORTEST_SIDE_PX / max(picture.shape))
    canvas = cv2.resize(picture, None, fx=scale, fy=scale)
    unit = max(canvas.shape) / 640
    for die in throw.dice:
        colour, reach = GOOD if die.sure and not die.cocked else DOUBTFUL, 0.85 * die.width * scale
        x, y, badge = round(die.x * scale), round(die.y * scale), round(11 * unit)
        label = round(x + 0.75 * reach), round(y - 0.75 * reach)
        cv2.circle(canvas, (x, y), round(reach), colour, round(2 * unit), cv2.LINE_AA)
        cv2.circle(canvas, label, badge, colour, -1, cv2.LINE_AA)
        corner = label[0] - badge // 2, label[1] + badge // 2
        cv2.putText(canvas, str(die.value) if die.sure else "?", corner, 0, 0.6 * unit, INK, 2, cv2.LINE_AA)
    band = np.full((round(32 * unit), canvas.shape[1], 3), DOUBTFUL if throw.doubt else GOOD, np.uint8)
    size = min(0.65 * unit, 0.94 * canvas.shape[1] / cv2.getTextSize(caption, 0, 1, 1)[0][0])
    cv2.putText(band, caption, (round(0.02 * canvas.shape[1]), round(22 * unit)), 0, size, INK, 1, cv2.LINE_AA)
    return np.vstack([canvas, band]).astype(np.uint8)
