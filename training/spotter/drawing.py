"""Draws dice and arms on a floor, with their shadows and the blur of their movement."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulator.cube import Floats
from simulator.paint import floats, overlap
from training.backdrops import SIDE, SIZE
from training.spotter.arms import KNUCKLES, coloured


@dataclass(frozen=True)
class DrawnDie:
    sprite: Floats
    place: Floats
    degrees: float
    smear: Floats  # how far it moves while the shutter is open


@dataclass(frozen=True)
class DrawnArm:
    planes: Floats
    colouring: Floats
    knuckles: Floats
    degrees: float
    scale: float
    smear: Floats
    height_px: float  # which sets how far off its shadow falls

    def out_of_view(self) -> "DrawnArm":
        """Only its shadow shows."""
        return replace(self, colouring=self.colouring * 0)


@dataclass(frozen=True)
class Lamp:
    shadow_way: Floats  # for each pixel of height
    softness: float
    darkening: Floats  # of each colour


def _smeared(sprite: Floats, smear: Floats) -> Floats:
    """Copies laid over each other along the way, doubling in number each time."""
    length, size = float(np.hypot(*smear)), sprite.shape[1::-1]
    for halving in range(1, int(np.log2(length + 1)) + 1):
        dx, dy = smear / 2**halving
        ahead = cv2.warpAffine(sprite, floats([[1, 0, dx], [0, 1, dy]]), size, borderMode=cv2.BORDER_REPLICATE)
        sprite = floats(cv2.addWeighted(sprite, 0.5, ahead, 0.5, 0))
    return sprite


def _placed(sprite: Floats, pivot: Floats, place: Floats, degrees: float, scale: float, size: int) -> Floats:
    matrix = np.asarray(cv2.getRotationMatrix2D(pivot.tolist(), degrees, scale), float)
    matrix[:, 2] += place - pivot
    return floats(cv2.warpAffine(sprite, matrix, (size, size), borderMode=cv2.BORDER_REPLICATE))


def _lay(picture: Floats, sprite: Floats) -> Floats:
    showing = 1 - sprite[..., 3]
    return floats(picture * cv2.merge([showing] * 3) + cv2.cvtColor(sprite, cv2.COLOR_BGRA2BGR))


def _shaded(picture: Floats, shade: Floats, lamp: Lamp) -> Floats:
    return floats(picture * cv2.merge([1 - shade * darkening for darkening in lamp.darkening]))


def draw(floor: Floats, dice: list[DrawnDie], arms: list[DrawnArm], lamp: Lamp, die_px: float) -> tuple[Floats, Floats]:
    """The picture, and how much of each pixel a hand covers."""
    picture, cover = _with_dice(floor, dice, lamp, die_px), np.zeros(SIZE, np.float32)
    for arm in arms:
        picture = _shaded(picture, _shadow_of(arm, lamp), lamp)
        if arm.colouring.any():
            start = floats(arm.knuckles - arm.smear / 2)
            planes = _placed(arm.planes, floats(KNUCKLES), start, arm.degrees, arm.scale, SIDE)
            sprite = coloured(_smeared(planes, arm.smear), arm.colouring)
            picture, cover = _lay(picture, sprite), np.maximum(cover, sprite[..., 3])
    return picture, cover


def _with_dice(floor: Floats, dice: list[DrawnDie], lamp: Lamp, die_px: float) -> Floats:
    side = int(3.6 * die_px) // 2 * 2  # room for the smear
    layer = np.zeros((SIDE, SIDE, 4), np.float32)
    for die in dice:
        x, y = np.round(die.place)
        pivot, place = floats([(len(die.sprite) - 1) / 2] * 2), die.place - (x, y) + side / 2 - die.smear / 2
        sprite = _smeared(_placed(die.sprite, pivot, floats(place), die.degrees, 1, side), die.smear)
        under, over = overlap(layer, sprite, x, y)
        layer[under] = layer[under] * (1 - sprite[over][..., 3:]) + sprite[over]
    shade = _smeared(layer[..., 3].copy(), lamp.shadow_way * die_px) * 2
    shade = floats(cv2.GaussianBlur(np.minimum(shade, 1), (0, 0), 0.5 + lamp.softness * die_px * 0.3))
    return _lay(_shaded(floor, shade, lamp), layer)


def _shadow_of(arm: DrawnArm, lamp: Lamp) -> Floats:
    """It is soft, so it is drawn at a quarter of the size."""
    place = floats((arm.knuckles + lamp.shadow_way * arm.height_px) / 4)
    outline = _placed(arm.planes[..., 3].copy(), floats(KNUCKLES), place, arm.degrees, arm.scale / 4, SIDE // 4)
    return floats(cv2.resize(cv2.GaussianBlur(outline, (0, 0), 0.5 + lamp.softness * arm.height_px / 20), SIZE))


def shaken(picture: Floats, shift: Floats, zoom: float = 1) -> Floats:
    middle = floats((SIDE / 2, SIDE / 2))
    return _placed(picture, middle, middle + shift, 0, zoom, SIDE)
