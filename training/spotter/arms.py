"""Arms to train on: any pose, skin, nails and sleeve. They are not the simulator's, so that it stays a fair test."""

import cv2
import numpy as np
from numpy.random import Generator

from simulator.cube import Floats
from simulator.paint import floats, grain
from training.backdrops import any_colour, log_uniform

FINGER_PX = 14
WIDTH, HEIGHT = 176, 420
KNUCKLES = np.array([WIDTH / 2, 90.0])  # the fingers point up from here, and the arm runs off the lower edge


def _limb(start: Floats, end: Floats, thickness: float) -> Floats:
    """The height of a rounded limb above the table."""
    mask = np.zeros((HEIGHT, WIDTH), np.uint8)
    cv2.line(mask, start.astype(int).tolist(), end.astype(int).tolist(), 255, round(thickness))
    inside = floats(cv2.distanceTransform(mask, cv2.DIST_L2, 3))
    return floats(np.sqrt(np.maximum(inside * (thickness + 2 - inside), 0)))


def _finger_lengths(rng: Generator) -> Floats:
    """Of the thumb and four fingers, in finger widths: open, curled, pointing, or each its own way."""
    stretched = floats((3.4, 4.2, 4.7, 4.4, 3.4))
    poses = [rng.uniform(0.6, 1.05), rng.uniform(0.2, 0.55), (0.5, 1, 0.25, 0.25, 0.25), rng.uniform(0.25, 1, 5)]
    return floats(stretched * np.array(poses[rng.choice(4, p=[0.5, 0.25, 0.1, 0.15])]))


def any_arm(rng: Generator) -> Floats:
    """Four planes, which `coloured` mixes: how much skin, trim and sleeve each pixel shows, and its coverage."""
    wrist = KNUCKLES + np.array([0, 5.5 * FINGER_PX])
    heights = [_limb(floats(KNUCKLES + np.array([0, 22])), floats(wrist - (0, 26)), FINGER_PX * rng.uniform(3.8, 4.8))]
    heights.append(_limb(floats(wrist - (0, 20)), floats((WIDTH / 2, HEIGHT + 30)), FINGER_PX * rng.uniform(2.7, 4)))
    trim, spread = np.zeros((HEIGHT, WIDTH), np.float32), rng.random() * 0.22
    painted = rng.random() < 0.75  # nails are what is most often taken for dice
    for finger, length in enumerate(_finger_lengths(rng)):
        across = (finger - 2.5) if finger else -1.9
        lean = across * spread if finger else -rng.uniform(0.2, 0.9)
        root = floats(KNUCKLES + FINGER_PX * np.array([across, 0 if finger else 2.8]))
        reach = floats((np.sin(lean), -np.cos(lean))) * length * FINGER_PX
        heights.append(_limb(root, root + reach, FINGER_PX * rng.uniform(0.8, 1.05)))
        if length > 2.4 and painted:
            nail = (root + reach).astype(int).tolist()
            half_axes = int(rng.integers(4, 7)), int(rng.integers(5, 10))
            cv2.ellipse(trim, nail, half_axes, np.degrees(lean), 0, 360, 1, -1)
        if rng.random() < 0.2:
            ring = (root + 0.4 * reach).astype(int).tolist()
            cv2.ellipse(trim, ring, (7, int(rng.integers(2, 6))), np.degrees(lean), 0, 360, 1, -1)
    if rng.random() < 0.3:  # a watch
        cv2.circle(trim, (wrist + np.array([0, 8])).astype(int).tolist(), int(rng.integers(8, 15)), 1, -1)
    height = floats(np.max(heights, axis=0))
    slopes = np.gradient(floats(cv2.GaussianBlur(height, (0, 0), 1.2)))
    steepness = np.tanh(np.hypot(*slopes))
    lit = 1 - rng.uniform(0.05, 0.6) * steepness + np.tanh(np.tensordot(rng.normal(0, 0.2, 2), slopes, 1))
    lit = np.maximum(lit + rng.uniform(0, 0.08) * grain(rng, (WIDTH, HEIGHT), 8, 12), 0.15)
    rows = np.arange(HEIGHT)[:, None]
    sleeve = rows > wrist[1] + rng.uniform(0, 200)
    stripes = 1 - rng.choice([0, 0, rng.random()]) * (np.sin(rows * rng.uniform(0.1, 0.7)) > 0)
    cover = floats(cv2.GaussianBlur(floats(height > 0), (0, 0), 0.7))
    arm = np.dstack([lit * (1 - trim) * ~sleeve, lit * trim, lit * sleeve * stripes, np.ones_like(cover)])
    return floats(arm * cover[..., None])


def any_colouring(rng: Generator, floor: Floats) -> Floats:
    """A matrix for `coloured`. Hands of the floor's own hue are the hard ones, so there are many."""
    kind = rng.random()
    if kind < 0.7:
        skin = floats((0.62, 0.72, 0.92)) ** rng.uniform(0.5, 2.6) * log_uniform(rng, 0.17, 1.1)
    elif kind < 0.9:
        skin = np.minimum(floor * rng.uniform(0.45, 1.4) * rng.uniform(0.92, 1.08, 3), 1)
    else:
        skin = any_colour(rng)
    metal = floats((0.35, 0.8, 1)) ** rng.random() * rng.uniform(0.7, 1)
    trim = [any_colour(rng), metal, skin * 1.1 + 0.05][rng.choice(3, p=[0.4, 0.4, 0.2])]
    sleeve = any_colour(rng) if rng.random() < 0.85 else floor
    colouring = np.zeros((4, 4), np.float32)
    colouring[:3, :3], colouring[3, 3] = np.transpose([skin, trim, sleeve]), 1
    return colouring


def coloured(arm: Floats, colouring: Floats) -> Floats:
    return floats(cv2.transform(arm, colouring))
