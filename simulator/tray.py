"""What a table's camera sees."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_node.vision.nets import Picture
from simulator.cube import SPAN, Cube, Floats, cast, rotation
from simulator.looks import Look
from simulator.paint import die_sprite, floats, grain, hand_sprite, lay, overlap, scaled, shadow_of, turned

TUMBLE_FRAMES = 36

Point = tuple[float, float]


@dataclass(frozen=True)
class Sprite:
    body: Floats
    shadow: Floats

    def spun(self, degrees: float) -> "Sprite":
        return Sprite(turned(self.body, degrees), self.shadow)


@dataclass(frozen=True)
class Hand:
    colour: Picture
    mask: NDArray[np.uint8]


@cache
def hand_of(seat: int, person: int) -> Hand:
    """Seat 1 reaches in from the bottom of the picture, and the others clockwise from there."""
    sprite = hand_sprite(np.random.default_rng(person), 27, 0.45)
    sprite = np.vstack([np.zeros_like(sprite[:220]), sprite, np.repeat(sprite[-1:], 220, axis=0)])  # a longer sleeve
    sprite = np.ascontiguousarray(np.rot90(sprite, 1 - seat))
    colour = np.clip(sprite[..., :3] / np.maximum(sprite[..., 3:], 0.01), 0, 1) * 255
    return Hand(colour.astype(np.uint8), (sprite[..., 3] > 0.5).astype(np.uint8))


class Tray:
    def __init__(self, look: Look) -> None:
        self.look, rng = look, np.random.default_rng(0)
        self._tumbling: dict[tuple[int, int], Sprite] = {}
        width, height = size = look.rig.size
        left, top, right, bottom = look.rig.floor
        picture = (1 + 0.03 * grain(rng, size, 2, 2) + 0.015 * grain(rng, size, 30, 30))[..., None] * floats(look.floor)
        if look.wood:
            inside = np.zeros((height, width), np.float32)
            inside[top:bottom, left:right] = 1
            wood = (1 + 0.07 * grain(rng, size, 90, 3))[..., None] * floats(look.wood)
            wood[max(0, top - 30) : bottom + 30, max(0, left - 34) : right + 34] *= 0.55
            wood[top - 16 : bottom + 16, left - 18 : right + 18] *= 0.7
            picture *= (0.35 + 0.65 * floats(cv2.blur(inside, (41, 41))))[..., None]
            picture[inside == 0] = wood[inside == 0]
        self._empty: Picture = np.clip(picture * 255, 0, 255).astype(np.uint8)
        noise = rng.standard_normal((height + 97, width, 3), np.float32) * look.noise
        self._noise: Picture = np.clip(noise + 128, 0, 255).astype(np.uint8)

    def resting_die(self, die: int, value: int, place: Point, spin_rad: float, cocked: Floats | None = None) -> Sprite:
        """Away from the point below the lens, the camera sees the side of a die as well as its top."""
        dx, dy = place[0] - self.look.below_lens[0], place[1] - self.look.below_lens[1]
        tilt, turn = math.atan(math.hypot(dx, dy) / self.look.rig.focal_px), rotation((0, 0, 1), spin_rad)
        turn = rotation((1, 0, 0), tilt) @ (turn if cocked is None else cocked @ turn)
        return self._sprite(cast(self.look.shape, value, turn, 96, 1 / math.cos(tilt)), die, math.atan2(-dx, -dy))

    def tumbling_die(self, die: int, frame: int) -> Sprite:
        key = die % len(self.look.dice), frame % TUMBLE_FRAMES
        if key not in self._tumbling:
            turn = rotation((1, 0.7, 0.3), math.tau * frame / TUMBLE_FRAMES)
            self._tumbling[key] = self._sprite(cast(self.look.shape, 3, turn, 72), die, 0)
        return self._tumbling[key]

    def photograph(
        self,
        number: int,
        dice: list[tuple[Sprite, Point]],
        hand: tuple[Hand, Point] | None,
        daylight: float,
        bump_px: int,
    ) -> Picture:
        frame, (across, down, up) = self._empty.copy(), self.look.light.towards
        reach = 0.4 * self.look.die_px / up
        for sprite, (x, y) in dice:
            lay(frame, sprite.shadow, x - across * reach, y - down * reach)
        for sprite, (x, y) in dice:
            lay(frame, sprite.body, x, y)
        frame = np.roll(frame, bump_px, axis=1) if bump_px else frame
        if hand:
            under, over = overlap(frame, hand[0].mask, *hand[1])
            if frame[under].size:
                cv2.copyTo(hand[0].colour[over], hand[0].mask[over], frame[under])
        start = number * 31 % 97  # another part of the noise for each frame
        cv2.addWeighted(frame, self.look.exposure * daylight, self._noise[start : start + len(frame)], 1, -128, frame)
        return frame

    def _sprite(self, cube: Cube, die: int, turn_rad: float) -> Sprite:
        look = self.look
        x, y, z = (rotation((0, 0, 1), turn_rad) @ look.light.towards).tolist()
        picture = die_sprite(cube, look.dice[die % len(look.dice)], replace(look.light, towards=(x, y, z)))
        picture = scaled(turned(picture, math.degrees(turn_rad)), look.die_px * SPAN / len(picture))
        body = np.clip(picture, 0, picture[..., 3:]) * floats((255, 255, 255, 1))
        return Sprite(body, shadow_of(body, 3, 1 - look.light.ambient))


@lru_cache(1)
def tray_with(look: Look) -> Tray:
    return Tray(look)
