"""Turns scenes into batches: what each network is shown, and what it should answer."""

import numpy as np
from numpy.random import Generator

from pi_node.vision.nets import CROP_PX, NO_DIE, STRIDE, TYPICAL_PX, UNREADABLE, Floats, crop, standardise
from training.backdrops import SIDE, log_uniform
from training.scenes import SKIP, Scene

CELLS = SIDE // STRIDE
_ROW, _COLUMN = np.mgrid[:CELLS, :CELLS] + 0.5


def finder_batch(rng: Generator, scenes: list[Scene], size: int) -> tuple[Floats, Floats]:
    """Targets have six planes: heat, x, y, log width, and the weights of the heat and of the other three."""
    pictures = np.empty((size, 3, SIDE, SIDE), np.float32)
    targets = np.zeros((size, 6, CELLS, CELLS), np.float32)
    targets[:, 4] = 1
    for planes, target in zip(pictures, targets, strict=True):
        scene = scenes[rng.integers(len(scenes))]
        standardise(scene.picture, planes)
        # A whole frame has another mean and spread than any small part of it.
        planes *= log_uniform(rng, 0.6, 2.2)
        planes += rng.normal(rng.normal(0, 0.4), 0.15, (3, 1, 1)).astype(np.float32)
        for die in scene.dice:
            dx, dy = die.x / STRIDE - _COLUMN, die.y / STRIDE - _ROW
            heat = np.exp(-(dx**2 + dy**2) / (2 * max(0.55, 0.17 * die.width_px / STRIDE) ** 2))
            if die.hidden > 0.45:
                target[4][heat > 0.1] = 0
                continue
            heat /= heat.max()
            mine = heat > np.maximum(target[0], 0.02)
            for plane, value in ((0, heat), (1, dx), (2, dy), (3, np.log(die.width_px / TYPICAL_PX)), (5, heat**2)):
                np.copyto(target[plane], value, where=mine, casting="same_kind")
        if rng.random() < 0.5:
            planes[:], target[:] = planes.transpose(0, 2, 1).copy(), target[[0, 2, 1, 3, 4, 5]].transpose(0, 2, 1)
    return pictures, targets


def _decoy(rng: Generator, scene: Scene) -> tuple[float, float, float] | None:
    """A place that is not the middle of a top face: clutter, a side face, the gap between two dice, or anywhere."""
    kind, width_px = rng.random(), scene.die_px
    if kind < 0.7:
        if not scene.decoys:
            return None
        x, y, width_px = scene.decoys[rng.integers(len(scene.decoys))]
    elif kind < 0.93 and scene.dice:
        die = scene.dice[rng.integers(len(scene.dice))]
        x, y = rng.normal((die.x, die.y), 0.55 * die.width_px)
    else:
        x, y = rng.uniform(0, SIDE, 2)
    return (x, y, width_px) if all(np.hypot(x - die.x, y - die.y) > 0.48 * die.width_px for die in scene.dice) else None


def reader_batch(rng: Generator, scenes: list[Scene], size: int) -> tuple[Floats, Floats]:
    """A target is the class, then the five figures that `pi_node.vision.nets` describes."""
    crops = np.empty((size, 3, CROP_PX, CROP_PX), np.float32)
    targets = np.zeros((size, 6), np.float32)
    done = 0
    while done < size:
        scene = scenes[rng.integers(len(scenes))]
        degrees, stretch = rng.uniform(0, 360), rng.normal(0, 0.14)
        if rng.random() < 0.24:
            if not (place := _decoy(rng, scene)):
                continue
            view = crop(scene.picture, *place[:2], place[2] * np.exp(stretch), degrees)
            targets[done, 0] = NO_DIE
        else:
            die = scene.dice[rng.integers(len(scene.dice))] if scene.dice else None
            if not die or die.label == SKIP or die.hidden > 0.6 or (die.label == UNREADABLE and rng.random() < 0.5):
                continue
            width_px, slip = die.width_px * np.exp(-stretch), rng.normal(0, 0.085, 2)
            view = crop(scene.picture, die.x - slip[0] * width_px, die.y - slip[1] * width_px, width_px, degrees)
            cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
            turn = np.array([[cos, sin], [-sin, cos]])
            targets[done] = [die.label, *turn @ die.lean, *turn @ slip, stretch]
        standardise(view, crops[done])
        done += 1
    return crops, targets
