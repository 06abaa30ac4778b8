"""Colour and light: dice, hands and cloth as sprites, and laying a sprite on a picture.

Colours are blue, green and red from 0 to 1. A sprite is a float picture whose fourth plane is its coverage.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from simulator.cube import Cube, Floats

Colour = tuple[float, float, float]


@dataclass(frozen=True)
class Finish:
    body: Colour = (0.9, 0.93, 0.94)
    pip: Colour = (0.06, 0.06, 0.06)
    one_and_four: Colour | None = None  # red, on many Asian dice
    gloss: float = 0.3
    shine: float = 40
    clarity: float = 0  # above 0, the far pips show through


@dataclass(frozen=True)
class Light:
    towards: tuple[float, float, float] = (-0.3, -0.35, 0.89)
    ambient: float = 0.5


def floats(array: object) -> Floats:
    return np.asarray(array, np.float32)


def die_sprite(cube: Cube, finish: Finish, light: Light) -> Floats:
    cover = cube.surface[..., 3:]
    pips, red, far = cube.marks[..., :1], cube.marks[..., 1:2], cube.marks[..., 2:3]
    body = floats(finish.body) * cover
    if finish.clarity:
        glow = 1 - cube.surface[..., 2:3]
        body += finish.clarity * (far * (0.6 * floats(finish.body) + 0.12) + body * (glow - 0.35))
    colour = body * (1 - pips) + floats(finish.pip) * pips
    if finish.one_and_four:
        colour += (floats(finish.one_and_four) - floats(finish.pip)) * red
    halfway = floats(light.towards) + floats((0, 0, 1))
    angles = np.maximum(cube.surface[..., :3] @ floats([light.towards, halfway / np.linalg.norm(halfway)]).T, 1e-2)
    lit = light.ambient + (1 - light.ambient) * angles[..., :1] / max(light.towards[2], 0.6)
    glint = finish.gloss * np.exp(finish.shine * (angles[..., 1:] - 1))
    return np.concatenate([colour * lit + glint * cover, cover], axis=2)


def hand_sprite(rng: np.random.Generator, finger_px: float, spread: float) -> Floats:
    """The back of a hand with the fingers pointing up and the palm in the middle, then a sleeve."""
    unit, side = 24, 480
    mask, colour = np.zeros((side, side), np.uint8), np.empty((side, side, 3), np.float32)
    colour[:] = skin = floats((0.62, 0.72, 0.92)) ** rng.uniform(0.6, 2) * rng.uniform(0.35, 1)
    nail = rng.random(3) ** 2 if rng.random() < 0.5 else skin * rng.uniform(1, 1.2) + 0.06
    nail_size, crease = (int(rng.integers(7, 12)), int(rng.integers(6, 9))), (skin * rng.uniform(0.55, 0.95)).tolist()
    cv2.ellipse(mask, (240, 240), (54, 66), 0, 0, 360, 255, -1)
    cv2.line(mask, (240, 280), (240, side), 255, 80)
    for finger, (across, length) in enumerate([(-1.7, 3.2), (-1.6, 4.0), (-0.5, 4.5), (0.6, 4.2), (1.65, 3.3)]):
        lean = across * spread * 0.2 if finger else -0.55 - 0.4 * spread
        root, degrees = np.array([240 + across * unit, 204 if finger else 260]), np.degrees(lean) - 90
        way = np.array([np.sin(lean), -np.cos(lean)]) * unit * length * (0.6 + 0.4 * spread)
        knuckle, ring, *joints, bed, tip = (
            (root + way * at).astype(int).tolist() for at in (0, 0.3, 0.45, 0.7, 0.98, 1)
        )
        cv2.line(mask, knuckle, tip, 255, unit - 2)
        for joint in joints:
            cv2.ellipse(colour, joint, (6, 11), degrees, -80, 80, crease, 1)
        cv2.ellipse(colour, bed, nail_size, degrees, 0, 360, nail.tolist(), -1)
        cv2.ellipse(colour, bed, nail_size, degrees, 0, 360, crease, 1)
        if rng.random() < 0.15:
            cv2.ellipse(colour, ring, (2, 11), degrees, -90, 90, (0.35, 0.75, 0.9), 5)
    colour[int(rng.integers(340, 440)) :] = rng.random(3)
    rim = rng.uniform(0.25, 0.65)
    roundness = 1 - rim + rim * np.tanh(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 8)
    cover = cv2.GaussianBlur(floats(mask / 255), (0, 0), 0.8)
    return scaled(np.dstack([colour * (roundness * cover)[..., None], cover]), finger_px / unit)


def scaled(picture: Floats, factor: float) -> Floats:
    side = max(2, round(picture.shape[0] * factor))
    return floats(cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR))


def turned(picture: Floats, degrees: float) -> Floats:
    """Turn a square picture anticlockwise about its middle."""
    side = picture.shape[0]
    return floats(cv2.warpAffine(picture, cv2.getRotationMatrix2D(((side - 1) / 2,) * 2, degrees, 1), (side, side)))


def grain(rng: np.random.Generator, size: tuple[int, int], across_px: float, down_px: float) -> Floats:
    """Smooth noise of spread 1, `size` being width and height."""
    coarse = rng.standard_normal((int(size[1] / down_px) + 2, int(size[0] / across_px) + 2), np.float32)
    return floats(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC))


def shadow_of(sprite: Floats, blur_px: float, depth: float) -> Floats:
    """A black sprite of the same outline, with room around it for the blur."""
    cover = np.pad(sprite[..., 3], int(2 * blur_px) + 1)
    shadow = np.zeros((*cover.shape, 4), np.float32)
    shadow[..., 3] = cv2.blur(cv2.blur(cover, (int(blur_px) * 2 + 1,) * 2), (int(blur_px) | 1,) * 2) * depth
    return shadow


def overlap(
    picture: NDArray[np.generic], sprite: NDArray[np.generic], x: float, y: float
) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """The parts of a picture and of a sprite centred at x, y that lie on each other; they may be empty."""
    parts = []
    for middle, whole, side in zip((y, x), picture.shape, sprite.shape, strict=False):
        corner = round(middle - side / 2)
        start = min(max(corner, 0), whole)
        stop = max(min(corner + side, whole), start)
        parts.append((slice(start, stop), slice(max(start - corner, 0), max(start - corner, 0) + stop - start)))
    return (parts[0][0], parts[1][0]), (parts[0][1], parts[1][1])


def lay(picture: Floats | NDArray[np.uint8], sprite: Floats, x: float, y: float) -> None:
    under, over = overlap(picture, sprite, x, y)
    part = sprite[over]
    picture[under] = picture[under] * (1 - part[..., 3:]) + part[..., :3]
