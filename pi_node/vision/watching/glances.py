"""The form of what goes into the spotter and comes out. Training shares these definitions.

The spotter is a small network that sees a glance, which is a frame shrunk until a die is about 8 pixels across. It also
sees how the glance differs from the one before and from the scenery, which is an older one with no hand in it. For each
cell of `CELL_PX` it answers with the `Plane`s.
"""

from enum import IntEnum

import cv2
import numpy as np

from pi_node.vision.nets import Floats, Picture

GLANCE_AREA_PX = 160 * 120
CELL_PX = 4
INPUT_PLANES = 8  # onnxruntime runs multiples of 8 fastest
GLOOM = 14  # added to every level, so that noise in the dark does not loom large

_LOG = (2.5 * np.log(np.arange(256) + GLOOM)).astype(np.float32)


class Plane(IntEnum):
    HAND = 0  # log-odds that a hand, arm or sleeve covers the cell; a shadow is none
    DIE = 1  # that a die's middle is there
    LOOSE = 2  # that such a die has moved since the glance before, and no hand touches it


def glance_size(frame: Picture) -> tuple[int, int]:
    """Its width and height, which the network must be able to halve three times."""
    rows, columns = frame.shape[:2]
    scale = (GLANCE_AREA_PX / (rows * columns)) ** 0.5
    width, height = (max(1, round(side * scale / (2 * CELL_PX))) * 2 * CELL_PX for side in (columns, rows))
    return width, height


def log_planes(glance: Picture) -> Floats:
    """Blue, green and red as logarithms, in which a change of exposure or tint is the same everywhere."""
    planes = np.empty((3, *glance.shape[:2]), np.float32)
    for colour, plane in zip(cv2.split(glance), planes, strict=True):
        cv2.LUT(colour, _LOG, plane)
    return planes


def spotter_input(now: Floats, before: Floats, scenery: Floats) -> Floats:
    """Each argument is the log planes of one glance or of a batch, less the level of the light."""
    planes = np.empty((*now.shape[:-3], INPUT_PLANES, *now.shape[-2:]), np.float32)
    planes[..., :3, :, :] = now
    np.subtract(now, scenery, out=planes[..., 3:6, :, :])
    np.subtract(now[..., 1:, :, :], before[..., 1:, :, :], out=planes[..., 6:, :, :])
    return planes
