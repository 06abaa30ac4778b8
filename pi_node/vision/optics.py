"""The supported cameras, and the height from which each sees the kit's tray."""

import math
from typing import NamedTuple

TRAY_MM = 280, 210  # its floor
MARGIN_MM = 15  # seen beyond the floor on every side, so that a knocked tray is noticed before dice are lost
DIE_MM, PIP_MM = 19, 3.6


class Optics(NamedTuple):
    name: str
    mode: str  # left to choose, rpicam-vid crops the sensor for a small picture; this mode keeps the whole view
    size: tuple[int, int]  # a width that divides by 128 has no padding after each row
    view_deg: tuple[float, float]

    @property
    def height_mm(self) -> int:
        """Of the lens above the floor."""
        sides = zip(TRAY_MM, self.view_deg, strict=True)
        return math.ceil(max((side / 2 + MARGIN_MM) / math.tan(math.radians(view / 2)) for side, view in sides))

    @property
    def focal_px(self) -> float:
        return min(px / 2 / math.tan(math.radians(view / 2)) for px, view in zip(self.size, self.view_deg, strict=True))

    def pixels(self, mm: float, above_mm: float = DIE_MM) -> float:
        """Across something that is level, and by default on top of a die."""
        return mm * self.focal_px / (self.height_mm - above_mm)


CAMERAS = {
    "imx708": Optics("Camera Module 3", "2304:1296", (768, 432), (66, 41)),
    "imx219": Optics("Camera Module 2", "1640:1232", (640, 480), (62, 49)),
    "ov5647": Optics("Camera Module 1, with a lens that can be focused", "1296:972", (640, 480), (53.5, 41.4)),
    "webcam": Optics("USB webcam with a 60° diagonal", "", (640, 480), (49.6, 38.2)),
}
