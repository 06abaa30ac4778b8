"""Everything in a training picture that is not a die: surfaces, clutter, and what light and a camera do."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from simulator.cube import Floats
from simulator.paint import floats, grain

SIDE = 128
SIZE = (SIDE, SIDE)
_Y, _X = np.mgrid[:SIDE, :SIDE].astype(np.float32)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def any_colour(rng: Generator) -> Floats:
    kind = rng.random()
    if kind < 0.3:
        return floats(rng.uniform(0.04, 1) * rng.uniform(0.88, 1, 3))
    if kind < 0.5:
        return floats(floats((0.45, 0.68, 0.95)) ** rng.uniform(0.2, 2) * rng.uniform(0.25, 1))  # wood and skin
    return floats(rng.random(3) ** 1.5)


def _ramp(rng: Generator) -> Floats:
    """The signed distance from a random straight line."""
    angle, (x, y) = rng.uniform(0, 2 * np.pi), rng.uniform(0, SIDE, 2).tolist()
    return floats((_X - x) * float(np.cos(angle)) + (_Y - y) * float(np.sin(angle)))


def _material(rng: Generator) -> Floats:
    kind, strength = rng.random(), log_uniform(rng, 0.01, 0.3) if rng.random() < 0.7 else rng.uniform(0.2, 0.7)
    if kind < 0.15:  # loops and knits, lit from one side
        heights = np.abs(grain(rng, SIZE, log_uniform(rng, 3, 14), log_uniform(rng, 3, 14)))
        pattern = np.tanh(3 * heights) * 2 - 1.5 + 2 * (heights - np.roll(heights, 1, rng.integers(2)))
    elif kind < 0.5:  # felt, carpet, paper
        pattern = sum(grain(rng, SIZE, *[log_uniform(rng, 1, 14)] * 2) * rng.random() for _ in range(2))
    elif kind < 0.72:  # wood
        pattern = grain(rng, SIZE, log_uniform(rng, 5, 90), log_uniform(rng, 1, 7))
        pattern = pattern.T if rng.random() < 0.5 else pattern
    else:  # weave, checks and spots
        pitch = log_uniform(rng, 0.25, 2.2)
        along = _ramp(rng)
        across = along.T[::-1] if rng.random() < 0.7 else _ramp(rng)
        pattern = np.sin(along * pitch) + np.sin(across * pitch) + rng.random() * grain(rng, SIZE, 3, 3)
    if rng.random() < 0.2:
        pattern, strength = np.clip(3 * (pattern - rng.uniform(0, 1.5)), 0, 1) * rng.choice([-1, 1]), 2 * strength
    return floats(np.maximum(1 + strength * floats(pattern), 0.05)[..., None] * any_colour(rng))


def surface(rng: Generator) -> Floats:
    """A table top or cloth, often with the wall of a tray or a second surface."""
    picture = _material(rng)
    for _ in range(rng.choice([0, 0, 1, 2])):
        edge = _ramp(rng) if rng.random() < 0.8 else np.hypot(_ramp(rng), _ramp(rng)) - rng.uniform(40, 90)
        wall = (edge > 0) & (edge < log_uniform(rng, 3, 120))
        other = _material(rng) if rng.random() < 0.6 else picture * rng.uniform(0.3, 1.4)
        np.copyto(picture, other, where=wall[..., None])
    return picture


def add_clutter(rng: Generator, picture: Floats, die_px: float) -> tuple[float, float]:
    """Draw one thing that might be taken for a die or its pips, and say where."""
    x, y = rng.integers(0, SIDE, 2).tolist()
    size, kind = max(2, int(die_px * rng.uniform(0.25, 0.8))), rng.integers(8)
    colour = (any_colour(rng) * rng.choice([0.2, 1, 1])).tolist()
    ink = np.zeros(SIZE, np.uint8)
    if kind == 0:
        cv2.circle(ink, (x, y), size, 255, int(rng.choice([-1, 1, 2, 1 + size // 4])), cv2.LINE_AA)
    elif kind == 1:
        word = "".join(rng.choice(list("aAbBcDeEgGkmnoOpQRsSuw0234689#%&:.="), rng.integers(1, 8)))
        tall, font = max(3, int(size * rng.uniform(0.3, 1))), int(rng.integers(8))
        for line in range(rng.integers(1, 4)):
            cv2.putText(
                ink, word[line:] + word, (x - size, y + (3 * line + 1) * tall // 2), font, tall / 18, 255, 1 + tall // 9
            )
    elif kind == 2:
        corners = cv2.boxPoints(((x, y), (2 * size, size * rng.uniform(0.4, 4)), rng.uniform(0, 180)))
        cv2.fillConvexPoly(ink, corners.astype(np.int32), 255, cv2.LINE_AA)
    elif kind == 3:  # a cable or a pen
        bends = np.cumsum(rng.normal(rng.normal(0, 22, 2), 7, (6, 2)), axis=0)
        path = (bends - bends[3] + (x, y)).astype(np.int32)
        cv2.polylines(ink, [path], False, 255, 1 + int(size * rng.random() ** 2), cv2.LINE_AA)
    elif kind == 4:  # a scribble
        cv2.polylines(ink, [rng.normal((x, y), size * 0.7, (12, 2)).astype(np.int32)], False, 255, 1, cv2.LINE_AA)
    elif kind == 5:  # crumbs
        for spot in rng.normal((x, y), size * 2.5, (rng.integers(1, 9), 2)).astype(int).tolist():
            cv2.circle(ink, spot, max(1, int(size * rng.uniform(0.05, 0.3))), 255, -1, cv2.LINE_AA)
    elif kind == 6:  # a badge, key or label
        corners = cv2.boxPoints(((x, y), (2 * size, 2 * size), rng.uniform(0, 90))).astype(np.int32)
        cv2.fillConvexPoly(ink, corners, 255) if rng.random() < 0.5 else cv2.circle(ink, (x, y), size, 255, -1)
        word = "".join(rng.choice(list("AEFHKMNRSTWXYfkmnstw2457"), rng.integers(1, 4)))
        cv2.putText(ink, word, (x - size * 2 // 3, y + size // 3), 0, size / 18 / len(word) ** 0.6, 0, 1 + size // 9)
    else:
        cv2.ellipse(ink, (x, y), (size, int(size * rng.uniform(0.4, 1))), rng.uniform(0, 180), 0, 360, 255, -1)
    left, top, width, height = cv2.boundingRect(ink)
    box = np.s_[top : top + height, left : left + width]
    picture[box] += (floats(colour) - picture[box]) * (ink[box][..., None] / np.float32(255))
    return x, y


def photograph(rng: Generator, picture: Floats, die_px: float) -> NDArray[np.uint8]:
    """Uneven light, exposure, focus, noise and compression."""
    light = 1 + rng.uniform(0, 0.2) * grain(rng, SIZE, 90, 90)
    if rng.random() < 0.3:
        light *= 1 - rng.uniform(0.2, 0.75) * np.clip(_ramp(rng) / log_uniform(rng, 1, 40), 0, 1)
    exposure = rng.choice(
        [rng.uniform(0.7, 1.15), log_uniform(rng, 0.12, 0.7), rng.uniform(1, 1.7)], p=[0.6, 0.25, 0.15]
    )
    picture = picture * light[..., None] * floats(exposure * rng.uniform(0.8, 1.1, 3))
    if rng.random() < 0.15:  # glare
        picture += rng.uniform(0.1, 0.5) * np.exp(-(_ramp(rng) ** 2 + _ramp(rng) ** 2) / 1500)[..., None]
    picture = floats(cv2.GaussianBlur(picture, (0, 0), 0.3 + die_px * 0.045 * rng.random() ** 2))
    if rng.random() < 0.2:  # phones sharpen
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), 1.5)) * rng.uniform(0.3, 1.2)
    noise = grain(rng, SIZE, *[rng.uniform(1, 2)] * 2) * log_uniform(rng, 0.002, 0.035) * exposure**0.5
    picture = np.clip(picture + noise[..., None], 1e-4, 1) ** rng.uniform(0.75, 1.35)
    photo: NDArray[np.uint8] = (picture * 255).astype(np.uint8)
    if rng.random() < 0.08:
        photo[:] = photo.mean(2, keepdims=True)
    if rng.random() < 0.5:
        packed = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 95))])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
    return photo
