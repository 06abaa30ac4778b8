"""What a table's camera sees."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from simulator.arm_painting import lay_arm
from simulator.arms import Arm, Pose
from simulator.cloths import cloth_picture, set_the_table
from simulator.cube import Floats
from simulator.looks import Look
from simulator.paint import floats, grain
from simulator.sprites import Figure, lay, octets

NOISE_REACH = 2.5  # in spreads. Noise is only ever added, which is quickest, so the tray is drawn that much darker.
NOISE_STARTS = 30_011
CARPET = 40, 45, 55  # beyond the table's edge


class Action(NamedTuple):
    """All that is on the move in one frame."""

    figures: Sequence[Figure]
    arms: Sequence[tuple[Arm, Pose, complex]]  # each with its travel while the shutter is open


@lru_cache(8)
def _textures(size: tuple[int, int]) -> tuple[Floats, Floats, Picture]:
    """Felt, wood, and sensor noise of spread 32 about `NOISE_REACH` times that."""
    rng = np.random.default_rng(0)
    felt = 1 + 0.03 * grain(rng, size, 2, 2) + 0.015 * grain(rng, size, 30, 30)
    wood = 1 + 0.07 * grain(rng, size, 90, 3)
    noise = rng.standard_normal(3 * size[0] * size[1] + NOISE_STARTS, np.float32)
    return floats(felt), floats(wood), octets(np.clip((noise + NOISE_REACH) * 32 + 0.5, 0, 255))


def _coloured(levels: Floats, colour: tuple[float, float, float]) -> Picture:
    return octets(cv2.merge([cv2.convertScaleAbs(levels, alpha=255 * level) for level in colour]))


def _empty_tray(look: Look) -> Picture:
    if look.cloth:
        chance = random.Random(repr(look))
        picture = cloth_picture(look.cloth, look.rig.size, look.rig.px_per_mm, chance)
        set_the_table(picture, look.rig.floor, look.rig.px_per_mm, chance)
        return picture
    felt, wood, _ = _textures(look.rig.size)
    if not look.wood:
        return _coloured(felt, look.floor)
    left, top, right, bottom = look.rig.floor
    wood = wood.copy()
    wood[max(0, top - 30) : bottom + 30, max(0, left - 34) : right + 34] *= 0.55
    wood[max(0, top - 16) : bottom + 16, max(0, left - 18) : right + 18] *= 0.7
    picture, floor = _coloured(wood, look.wood), np.s_[top:bottom, left:right]
    open_sky = cv2.blur(np.ones_like(felt[floor]), (41, 41), borderType=cv2.BORDER_CONSTANT)
    picture[floor] = _coloured(felt[floor] * (0.35 + 0.65 * floats(open_sky)), look.floor)
    return picture


class Tray:
    def __init__(self, look: Look) -> None:
        self.look = look
        self._empty = _empty_tray(look)
        noise = _textures(look.rig.picture_size)[2]
        self._noise = octets(cv2.convertScaleAbs(noise[None], alpha=look.noise / 32)).ravel()
        self._backdrop = self._still = self._empty
        self._backdrop_is: tuple[float, int] | None = None
        self._still_has: Sequence[Figure] | None = None

    def photograph(
        self, number: int, resting: Sequence[Figure], action: Action | None, daylight: float, bump_px: int
    ) -> Picture:
        gain = self.look.exposure * daylight
        frame = self._still_life(resting, gain, bump_px)
        if action:
            frame = frame.copy()
            self._lay_figures(frame, action.figures, gain, bump_px)
            for arm, pose, smear in action.arms:
                lay_arm(frame, arm, pose._replace(at=pose.at + bump_px), smear, self.look.light, gain)
        if lens := self.look.rig.lens:
            frame = octets(cv2.warpPerspective(frame, np.reshape(lens.warp, (3, 3)), lens.size, borderValue=CARPET))
        start = number * 7919 % NOISE_STARTS  # another part of the noise for each frame
        return octets(cv2.add(frame, self._noise[start : start + frame.size].reshape(frame.shape)))

    def _still_life(self, resting: Sequence[Figure], gain: float, bump_px: int) -> Picture:
        """The tray and what lies in it, drawn afresh only when that has changed."""
        if self._backdrop_is != (gain, bump_px):
            shifted = np.roll(self._empty, bump_px, axis=1)
            self._backdrop = octets(cv2.addWeighted(shifted, gain, shifted, 0, -NOISE_REACH * self.look.noise))
            self._backdrop_is, self._still_has = (gain, bump_px), None
        if self._still_has is None or _names(resting) != _names(self._still_has):
            self._still, self._still_has = self._backdrop.copy(), resting
            self._lay_figures(self._still, resting, gain, bump_px)
        return self._still

    def _lay_figures(self, frame: Picture, figures: Sequence[Figure], gain: float, bump_px: int) -> None:
        across, down, up = self.look.light.towards
        for figure in figures:
            lay(frame, figure.shadow, figure.at + bump_px - complex(across, down) / up * figure.height_px, 0)
        for figure in sorted(figures, key=self._nearness):
            lay(frame, figure.body, figure.at + bump_px, gain)

    def _nearness(self, figure: Figure) -> tuple[float, float]:
        """Of two dice that lie side by side, the one nearer the lens hides the other's side, and never the reverse."""
        return figure.height_px, -abs(figure.at - complex(*self.look.below_lens))


def _names(figures: Sequence[Figure]) -> list[tuple[int, complex]]:
    return [(id(figure.body), figure.at) for figure in figures]
