"""What lies behind the dice in a training picture, and what light and a camera do."""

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


def _printed(rng: Generator, die_px: float) -> Floats:
    """A cloth or mat with a repeated print: spots, rings, squares or a grid, often about as large as pips."""
    pitch_px = max(3.0, die_px * log_uniform(rng, 0.25, 1.8))
    angle = rng.uniform(0, np.pi)
    cos, sin = float(np.cos(angle)) / pitch_px, float(np.sin(angle)) / pitch_px
    along = _X * cos + _Y * sin + rng.random()
    across = (_Y * cos - _X * sin) * rng.uniform(0.8, 1.25) + rng.random()
    if rng.random() < 0.5:  # every other row is shifted
        along += np.floor(across) / 2
    along, across = np.abs(along % 1 - 0.5), np.abs(across % 1 - 0.5)
    square = rng.random() < 0.3
    distance = np.maximum(along, across) if square else np.hypot(along, across)
    inside_px = (rng.uniform(0.1, 0.45) - distance) * pitch_px
    if rng.random() < 0.15:  # outlines only
        inside_px = rng.uniform(0.5, 2) - np.abs(inside_px)
    ink = np.clip(inside_px + 0.5, 0, 1)[..., None]
    return floats(_material(rng) * (1 - ink) + any_colour(rng) * ink)


def surface(rng: Generator, die_px: float = 24) -> Floats:
    """A table top or cloth, often with the wall of a tray or a second surface."""
    picture = _printed(rng, die_px) if rng.random() < 0.1 else _material(rng)
    for _ in range(rng.choice([0, 0, 1, 2])):
        edge = _ramp(rng) if rng.random() < 0.8 else np.hypot(_ramp(rng), _ramp(rng)) - rng.uniform(40, 90)
        wall = (edge > 0) & (edge < log_uniform(rng, 3, 120))
        other = _material(rng) if rng.random() < 0.6 else picture * rng.uniform(0.3, 1.4)
        np.copyto(picture, other, where=wall[..., None])
    return picture


def photograph(rng: Generator, picture: Floats, die_px: float) -> NDArray[np.uint8]:
    """Uneven light, exposure, focus, noise and compression."""
    light = 1 + rng.uniform(0, 0.2) * grain(rng, SIZE, 90, 90)
    if rng.random() < 0.3:
        light *= 1 - rng.uniform(0.2, 0.75) * np.clip(_ramp(rng) / log_uniform(rng, 1, 40), 0, 1)
    exposure = rng.choice(
        [rng.uniform(0.8, 1.25), log_uniform(rng, 0.15, 0.8), rng.uniform(1, 1.9)], p=[0.68, 0.11, 0.21]
    )
    picture = picture * light[..., None] * floats(exposure * rng.uniform(0.8, 1.1, 3))
    if rng.random() < 0.15:  # glare
        picture += rng.uniform(0.1, 0.5) * np.exp(-(_ramp(rng) ** 2 + _ramp(rng) ** 2) / 1500)[..., None]
    picture = floats(cv2.GaussianBlur(picture, (0, 0), 0.3 + die_px * 0.045 * rng.random() ** 3))
    if rng.random() < 0.1:  # what is too bright bleeds into what lies beside it
        picture += cv2.GaussianBlur(np.maximum(picture - 0.8, 0), (0, 0), 0.5 + die_px * rng.uniform(0.02, 0.08))
    if rng.random() < 0.2:  # phones sharpen
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), 1.5)) * rng.uniform(0.3, 1.2)
    noise = grain(rng, SIZE, *[rng.uniform(1, 2)] * 2) * log_uniform(rng, 0.002, 0.035) * exposure**0.5
    picture = np.clip(picture + noise[..., None], 1e-4, 1) ** rng.uniform(0.75, 1.35)
    photo: NDArray[np.uint8] = (picture * 255).astype(np.uint8)
    if rng.random() < 0.08:
        photo[:] = photo.mean(2, keepdims=True)
    if rng.random() < 0.5:
        packed = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95))])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
    return photo
