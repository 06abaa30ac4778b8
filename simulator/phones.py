"""A phone that is stood over a table with no tray.

The scene is drawn as a level camera in the same place would see it, on a canvas that holds all that the phone sees.
Two cameras in one place differ only by a warp, so the perspective is exact.
"""

import math
import random
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from simulator.cloths import Cloth
from simulator.cube import Floats, rotation
from simulator.looks import Lens, Look, Rig
from simulator.paint import floats

SIZES = (640, 480), (480, 640), (736, 416), (416, 736)
TABLE_MM = 420  # from the middle of the picture to the table's edge
THROWN_MM = 170  # and the furthest from there that a fair die lies
DIMMEST = 0.6  # exposure, since a phone brightens a dim room
MARGIN_PX = 24  # between a fair die and the edge of the picture


class Stand(NamedTuple):
    """Where the phone is."""

    height_mm: float = 300
    tilt_deg: float = 0  # from looking straight down
    bearing_deg: float = 0  # towards which it is tilted, clockwise from the top of the picture
    askew_deg: float = 0  # between the picture's sides and the table's
    size: tuple[int, int] = SIZES[0]
    view_deg: float = 68  # along the long side

    @property
    def focal_px(self) -> float:
        return max(self.size) / 2 / math.tan(math.radians(self.view_deg / 2))

    @property
    def projection(self) -> Floats:
        """From millimetres on the table, counted from below the lens, to the picture."""
        bearing_rad = math.radians(self.bearing_deg)
        tilted = rotation((math.cos(bearing_rad), math.sin(bearing_rad), 0), -math.radians(self.tilt_deg))
        turned = tilted @ rotation((0, 0, 1), math.radians(self.askew_deg))
        lens = floats([(self.focal_px, 0, self.size[0] / 2), (0, self.focal_px, self.size[1] / 2), (0, 0, 1)])
        return floats(lens @ turned @ np.diag([1, 1, self.height_mm]))


def any_stand(chance: random.Random) -> Stand:
    """From a tall glass to a shelf."""
    tilt_deg = chance.uniform(0, 35)
    return Stand(
        height_mm=chance.uniform(240, 400) * math.cos(math.radians(tilt_deg)),
        tilt_deg=tilt_deg,
        bearing_deg=chance.uniform(0, 360),
        askew_deg=chance.uniform(-12, 12),
        size=chance.choice(SIZES),
        view_deg=chance.uniform(65, 70),
    )


def under_a_phone(stand: Stand, cloth: Cloth, look: Look, die_mm: float = 16) -> Look:
    """The same dice and light on a cloth."""
    middle, *corners = _on_the_table(stand, [(0.5, 0.5), (0, 0), (1, 0), (1, 1), (0, 1)])
    low, high = np.maximum(np.min(corners, 0), middle - TABLE_MM), np.minimum(np.max(corners, 0), middle + TABLE_MM)
    px_per_mm = stand.focal_px / math.hypot(stand.height_mm, *middle)
    width, height = (2 * round(side_mm * px_per_mm / 2) for side_mm in high - low)
    reach_mm = _reach_mm(stand, middle)
    left, top, right, bottom = (round(mm * px_per_mm) for sign in (-1, 1) for mm in middle + sign * reach_mm - low)
    to_mm = floats([(1 / px_per_mm, 0, low[0]), (0, 1 / px_per_mm, low[1]), (0, 0, 1)])
    lens = Lens(stand.size, tuple((stand.projection @ to_mm).ravel().tolist()), px_per_mm)
    return replace(
        look,
        rig=Rig((width, height), (left, top, right, bottom), stand.height_mm * px_per_mm, lens),
        die_px=die_mm * px_per_mm * stand.height_mm / (stand.height_mm - die_mm),
        below_lens=(float(-low[0] * px_per_mm), float(-low[1] * px_per_mm)),
        exposure=max(look.exposure, DIMMEST),
        wood=None,
        cloth=cloth,
    )


def _on_the_table(stand: Stand, shares: list[tuple[float, float]]) -> Floats:
    """For places in the picture. One above the horizon is taken to be very far off."""
    rays = np.column_stack([floats(shares) * stand.size, np.ones(len(shares))]) @ np.linalg.inv(stand.projection).T
    return floats(rays[:, :2] / np.maximum(rays[:, 2:], 1e-6))


def _reach_mm(stand: Stand, middle: Floats) -> Floats:
    """Half the sides of the largest oblong about the middle that lies well within the picture."""

    def is_in_view(reach_mm: Floats) -> bool:
        corners = middle + reach_mm * floats([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        seen = cv2.perspectiveTransform(corners[None], stand.projection)[0]
        return bool((seen > MARGIN_PX).all() and (seen < floats(stand.size) - MARGIN_PX).all())

    sides_mm = range(10, THROWN_MM + 1, 10)
    oblongs = [floats((across, down)) for across in sides_mm for down in sides_mm]
    return max(filter(is_in_view, oblongs), key=math.prod)
