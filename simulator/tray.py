"""What a table's camera sees: the recommended white 19 mm dice in a green 28 by 21 cm tray, from 30 cm above."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_node.vision.nets import Picture
from simulator.cube import SPAN, Floats, Shape, cast, rotation
from simulator.paint import (
    Finish,
    Light,
    die_sprite,
    floats,
    grain,
    hand_sprite,
    lay,
    overlap,
    scaled,
    shadow_of,
    turned,
)

WIDTH, HEIGHT = 640, 480
FLOOR = (58, 44, 582, 436)  # left, top, right, bottom
FOCAL_PX = 560
DIE_PX = 37
TUMBLE_FRAMES = 36

Point = tuple[float, float]


@dataclass(frozen=True)
class Sprite:
    body: Floats
    shadow: Floats

    @classmethod
    def of(cls, picture: Floats) -> "Sprite":
        body = np.clip(scaled(picture, DIE_PX * SPAN / len(picture)), 0, 1) * floats((255, 255, 255, 1))
        return cls(body, shadow_of(body, 3, 0.5))

    def spun(self, degrees: float) -> "Sprite":
        return Sprite(turned(self.body, degrees), self.shadow)


@dataclass(frozen=True)
class Hand:
    colour: Picture
    mask: NDArray[np.uint8]


def resting_die(value: int, place: Point, spin_rad: float, cocked_rad: float = 0) -> Sprite:
    """Away from the middle, the lens sees the side of a die as well as its top."""
    dx, dy = place[0] - WIDTH / 2, place[1] - HEIGHT / 2
    tilt = math.atan(math.hypot(dx, dy) / FOCAL_PX)
    turn = rotation((1, 0, 0), tilt) @ rotation((0, 1, 0), cocked_rad) @ rotation((0, 0, 1), spin_rad)
    cube = cast(Shape(), value, turn, 104, 1 / math.cos(tilt))
    return Sprite.of(turned(die_sprite(cube, Finish(), Light((0, 0.3, 0.95))), math.degrees(math.atan2(-dx, -dy))))


@cache
def tumbling_die(frame: int) -> Sprite:
    turn = rotation((1, 0.7, 0.3), 2 * math.pi * frame / TUMBLE_FRAMES)
    return Sprite.of(die_sprite(cast(Shape(), 3, turn, 80), Finish(), Light()))


@cache
def hand_of(seat: int, person: int) -> Hand:
    """Seat 1 reaches in from the bottom of the picture, and the others clockwise from there."""
    sprite = hand_sprite(np.random.default_rng(person), 27, 0.45)
    sprite = np.vstack([np.zeros_like(sprite[:220]), sprite, np.repeat(sprite[-1:], 220, axis=0)])  # a longer sleeve
    sprite = np.ascontiguousarray(np.rot90(sprite, 1 - seat))
    colour = np.clip(sprite[..., :3] / np.maximum(sprite[..., 3:], 0.01), 0, 1) * 255
    return Hand(colour.astype(np.uint8), (sprite[..., 3] > 0.5).astype(np.uint8))


@cache
def _empty_trays() -> list[Picture]:
    """The same tray under several draws of the sensor's noise."""
    rng, size = np.random.default_rng(0), (WIDTH, HEIGHT)
    left, top, right, bottom = FLOOR
    picture = (1 + 0.07 * grain(rng, size, 90, 3))[..., None] * floats((95, 140, 185))
    picture[14:-14, 18:-18] *= 0.55
    picture[28:-28, 38:-38] *= 0.7
    felt = (1 + 0.03 * grain(rng, size, 2, 2) + 0.015 * grain(rng, size, 30, 30))[..., None] * floats((70, 112, 22))
    inside = np.zeros((HEIGHT, WIDTH), np.float32)
    inside[top:bottom, left:right] = 1
    felt *= (0.35 + 0.65 * floats(cv2.blur(inside, (41, 41))))[..., None]
    picture[inside > 0] = felt[inside > 0]
    return [np.clip(picture + rng.normal(0, 1.5, (HEIGHT, WIDTH, 1)), 0, 255).astype(np.uint8) for _ in range(5)]


def photograph(number: int, dice: list[tuple[Sprite, Point]], hand: tuple[Hand, Point] | None = None) -> Picture:
    trays = _empty_trays()
    frame = trays[number % len(trays)].copy()
    for sprite, (x, y) in dice:
        lay(frame, sprite.shadow, x + 4, y + 5)
    for sprite, (x, y) in dice:
        lay(frame, sprite.body, x, y)
    if hand:
        under, over = overlap(frame, hand[0].mask, *hand[1])
        if frame[under].size:
            cv2.copyTo(hand[0].colour[over], hand[0].mask[over], frame[under])
    return frame
