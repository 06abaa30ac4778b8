"""Turns scenes into batches: what each network is shown, and what it should answer."""

import cmath
import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from pi_node.vision.nets import CROP_DICE, NO_DIE, STRIDE, TYPICAL_PX, UNREADABLE, Floats, Picture, crop, standardise
from simulator.paint import floats
from training.backdrops import SIDE, log_uniform
from training.scenes import SKIP, Scene, Truth

CELLS = SIDE // STRIDE
PIP_CELLS_PER_PX = 3 / 4  # the side of a map of pips, for each pixel of a crop's side
PIP_MARK = 0.05  # a mark's radius in die widths, whatever the size of the pip
READABLE_PX = (13, 76)
DECOYS = 0.24  # their share of the crops
_ROW, _COLUMN = np.mgrid[:CELLS, :CELLS].astype(np.float32) + 0.5

Decoy = tuple[float, float, float]  # x, y and width


class Subject(NamedTuple):
    """What a crop is taken of. No two crops of it are alike."""

    scene: Scene
    thing: Truth | Decoy


@dataclass(frozen=True)
class Syllabus:
    scenes: list[Scene]
    hard: list[Subject] = field(default_factory=list)  # what the reader has got wrong, or doubted


def _recoloured(rng: Generator, picture: Picture) -> Picture:
    """Other hues and tones, so that a scene that is shown again is not the same."""
    mix = np.eye(3) * rng.uniform(0.8, 1.2, 3)
    if rng.random() < 0.3:
        mix = rng.permutation(mix)
    if rng.random() < 0.3:  # paler or stronger colours
        strength = rng.uniform(0.3, 1.3)
        mix = strength * mix + (1 - strength) / 3
    return np.asarray(cv2.transform(picture, mix), np.uint8)


def _mark_for_finder(die: Truth, target: Floats) -> None:
    dx, dy = np.float32(die.x / STRIDE) - _COLUMN, np.float32(die.y / STRIDE) - _ROW
    heat = np.exp(-(dx**2 + dy**2) / (2 * max(0.55, 0.17 * die.width_px / STRIDE) ** 2))
    if die.hidden > 0.45:
        target[4][heat > 0.1] = 0
        return
    heat /= heat.max()
    mine = heat > np.maximum(target[0], 0.02)
    for plane, value in ((0, heat), (1, dx), (2, dy), (3, np.log(die.width_px / TYPICAL_PX)), (5, heat**2)):
        np.copyto(target[plane], value, where=mine, casting="same_kind")


def _flipped(rng: Generator, picture: Picture, target: Floats) -> Picture:
    """One of a square's eight symmetries. The target is changed in place to match."""
    if rng.random() < 0.5:
        picture = np.asarray(cv2.flip(picture, 1))
        target[:] = target[:, :, ::-1].copy()
        target[1] *= -1
    if rng.random() < 0.5:
        picture = np.asarray(cv2.flip(picture, 0))
        target[:] = target[:, ::-1].copy()
        target[2] *= -1
    if rng.random() < 0.5:
        picture = np.asarray(cv2.transpose(picture))
        target[:] = target[[0, 2, 1, 3, 4, 5]].transpose(0, 2, 1)
    return picture


def finder_batch(rng: Generator, syllabus: Syllabus, size: int) -> tuple[Floats, ...]:
    """Targets have six planes: heat, x, y, log width, and the weights of the heat and of the other three."""
    pictures = np.empty((size, 3, SIDE, SIDE), np.float32)
    targets = np.zeros((size, 6, CELLS, CELLS), np.float32)
    targets[:, 4] = 1
    for planes, target in zip(pictures, targets, strict=True):
        scene = syllabus.scenes[rng.integers(len(syllabus.scenes))]
        for die in scene.dice:
            _mark_for_finder(die, target)
        standardise(_flipped(rng, _recoloured(rng, scene.picture), target), planes)
        # A whole frame has another mean and spread than any small part of it.
        planes *= log_uniform(rng, 0.55, 2.8)
        planes += rng.normal(rng.normal(0, 0.4), 0.2, (3, 1, 1)).astype(np.float32)
    return pictures, targets


def _side_face(die: Truth) -> tuple[float, float]:
    """Roughly the middle of the side that shows below a leaning top face."""
    lean = complex(*die.lean)
    tilt = math.asin(abs(lean))
    step = -cmath.rect(die.width_px * (math.sin(tilt) + math.cos(tilt)) / 2, cmath.phase(lean))
    return die.x + step.real, die.y + step.imag


def _decoy(rng: Generator, scene: Scene) -> Decoy | None:
    """A place that is not the middle of a top face: clutter, a side face, the gap between two dice, or anywhere."""
    kind, width_px = rng.random(), scene.die_px
    if kind < 0.7:
        if not scene.decoys:
            return None
        x, y, width_px = scene.decoys[rng.integers(len(scene.decoys))]
    elif kind < 0.95 and scene.dice:
        die = scene.dice[rng.integers(len(scene.dice))]
        x, y = rng.normal((die.x, die.y), 0.55 * die.width_px)
        if 1 <= die.label <= 6 and math.hypot(*die.lean) > 0.35:
            x, y = rng.normal(_side_face(die), 0.1 * die.width_px)
            width_px *= 0.85  # as the finder would judge a foreshortened face
    else:
        x, y = rng.uniform(0, SIDE, 2)
    if any(np.hypot(x - die.x, y - die.y) < 0.48 * die.width_px for die in scene.dice):
        return None
    return x, y, width_px


def _any_scene(rng: Generator, scenes: list[Scene]) -> Scene:
    while True:
        scene = scenes[rng.integers(len(scenes))]
        if READABLE_PX[0] < scene.die_px < READABLE_PX[1]:
            return scene


def _any_decoy(rng: Generator, scenes: list[Scene]) -> Subject:
    while True:
        scene = _any_scene(rng, scenes)
        if decoy := _decoy(rng, scene):
            return Subject(scene, decoy)


def _any_die(rng: Generator, scenes: list[Scene]) -> Subject:
    while True:
        scene = _any_scene(rng, scenes)
        if rng.random() < len(scene.dice) / 4:  # a lone die is not to be shown more often than one of many
            die = scene.dice[rng.integers(len(scene.dice))]
            if die.label != SKIP and die.hidden < 0.6 and (die.label != UNREADABLE or rng.random() < 0.5):
                return Subject(scene, die)


def any_subject(rng: Generator, scenes: list[Scene]) -> Subject:
    return _any_decoy(rng, scenes) if rng.random() < DECOYS else _any_die(rng, scenes)


def _decoy_view(rng: Generator, scene: Scene, decoy: Decoy, crop_px: int) -> Picture:
    x, y, width_px = decoy
    x, y = rng.normal((x, y), 0.03 * width_px)
    return crop(scene.picture, x, y, width_px * np.exp(rng.normal(0, 0.14)), rng.uniform(0, 360), crop_px)


def _mirrored(die: Truth) -> Truth:
    pips = floats((SIDE, 0)) + die.pips * floats((-1, 1))
    return replace(die, x=SIDE - die.x, lean=(-die.lean[0], die.lean[1]), pips=pips)


def _pip_map(pips: Floats, cells: int) -> Floats:
    """Soft marks at `pips`, which are measured in die widths from the middle of the crop."""
    steps = ((np.arange(cells, dtype=np.float32) + 0.5) / cells - 0.5) * CROP_DICE
    across, down = np.exp(-((steps - pips.T[..., None]) ** 2) / (2 * PIP_MARK**2))
    return floats(np.minimum(down.T @ across, 1))


def _die_view(rng: Generator, scene: Scene, die: Truth, crop_px: int, target: Floats, pip_map: Floats) -> Picture:
    """A crop that is turned, off centre and of the wrong size, as the finder's are. Fills in both targets."""
    picture = scene.picture
    if rng.random() < 0.5:
        picture, die = np.asarray(cv2.flip(picture, 1)), _mirrored(die)
    degrees, too_small, slip = rng.uniform(0, 360), rng.normal(0, 0.14), rng.normal(0, 0.085, 2)
    width_px = die.width_px * np.exp(-too_small)
    x, y = (die.x, die.y) - slip * width_px
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([[cos, sin], [-sin, cos]])
    target[:] = [die.label, *turn @ die.lean, *turn @ slip, too_small, not scene.stretched]
    pip_map[:] = _pip_map(floats((die.pips - (x, y)) @ turn.T / width_px), len(pip_map))
    return crop(picture, x, y, width_px, degrees, crop_px)


def crops_of(rng: Generator, subjects: list[Subject], crop_px: int) -> tuple[Floats, ...]:
    """Crops, targets and maps of pips. A target is the class, lean, offset and width, and whether the lean shows."""
    size, cells = len(subjects), int(crop_px * PIP_CELLS_PER_PX)
    crops = np.empty((size, 3, crop_px, crop_px), np.float32)
    targets, pip_maps = np.zeros((size, 7), np.float32), np.zeros((size, cells, cells), np.float32)
    for (scene, thing), planes, target, pip_map in zip(subjects, crops, targets, pip_maps, strict=True):
        if isinstance(thing, Truth):
            view = _die_view(rng, scene, thing, crop_px, target, pip_map)
        else:
            view, target[0] = _decoy_view(rng, scene, thing, crop_px), NO_DIE
        standardise(_recoloured(rng, view), planes)
    return crops, targets, pip_maps


def face_batch(rng: Generator, syllabus: Syllabus, size: int, crop_px: int, hard_share: float) -> tuple[Floats, ...]:
    """Most dice are easy and teach little, so a share of each batch is of those that proved hard."""
    retakes = round(size * hard_share) if syllabus.hard else 0
    subjects = [syllabus.hard[rng.integers(len(syllabus.hard))] for _ in range(retakes)]
    subjects += [any_subject(rng, syllabus.scenes) for _ in range(size - retakes)]
    return crops_of(rng, subjects, crop_px)
