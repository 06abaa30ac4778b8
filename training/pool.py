"""The scenes that one run trains on. Rendering is dear, so they are made once, and shown many times over."""

import math
import pickle
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.random import Generator

from pi_node.vision import nets
from pi_node.vision.nets import CLASSES, CROP_PX, UNREADABLE
from pi_node.vision.reading.spots import peaks, spots_in
from training.lessons import Subject, any_subject, crops_of
from training.photographs import photographs
from training.scenes import Scene, Studio

SHELF = 4000  # scenes in one file
CLOSE_UPS, JUMBLES = 0.04, 0.25  # their shares of the scenes
DICE_PX = [(8, 72), (12, 30), (18, 48), (28, 56), (30, 76)]  # the ranges of width, taken in turn
ALARM_HEAT = 0.12
EXAMINED_PER_SCENE = 4  # subjects that the reader is tried on, to find the hard ones
EXAMINED_AT_ONCE = 32
PASS_MARK = 0.7  # the chance that it must give to the right answer


def _render(seed: int, count: int) -> list[Scene]:
    studio = Studio(seed, bank=count // 8 + 1, photographs=photographs())
    scenes = [studio.close_up() for _ in range(int(count * CLOSE_UPS))]
    scenes += [studio.jumble() for _ in range(int(count * JUMBLES))]
    return scenes + [studio.scene(*DICE_PX[number % len(DICE_PX)]) for number in range(count - len(scenes))]


def scenes_in(folder: Path, seed: int, count: int) -> list[Scene]:
    """Render `count` scenes into a folder, unless an earlier run with that seed has left them there."""
    folder.mkdir(parents=True, exist_ok=True)
    scenes: list[Scene] = []
    for number, start in enumerate(range(0, count, SHELF)):
        size = min(SHELF, count - start)
        shelf = folder / f"{seed}-{number}-{size}.pickle"
        if not shelf.exists():
            shelf.write_bytes(pickle.dumps(_render(1000 * seed + number, size)))
        scenes += pickle.loads(shelf.read_bytes())
    return scenes


def with_false_alarms(scene: Scene) -> Scene:
    """Whatever fools the finder is what the other networks must learn to dismiss."""
    planes = nets.run("finder", [scene.picture])[0]
    alarms = [
        spot[:3]
        for spot in spots_in(planes, peaks(planes[0], ALARM_HEAT))
        if all(math.dist(spot[:2], (die.x, die.y)) > 0.6 * die.width_px for die in scene.dice)
    ]
    drawn = scene.decoys[:2] if scene.dice else scene.decoys
    return replace(scene, decoys=drawn + alarms)


def hard_subjects(rng: Generator, scenes: list[Scene]) -> list[Subject]:
    """The dice and decoys that the reader gets wrong or doubts."""
    hard: list[Subject] = []
    for _ in range(EXAMINED_PER_SCENE * len(scenes) // EXAMINED_AT_ONCE):
        subjects = [any_subject(rng, scenes) for _ in range(EXAMINED_AT_ONCE)]
        crops, targets, _ = crops_of(rng, subjects, CROP_PX)
        odds = np.exp(nets.answer("reader", crops)[:, :CLASSES].astype(float))
        labels = targets[:, 0].astype(int)
        marks = odds[np.arange(len(odds)), labels] / odds.sum(1)
        failed = (marks < PASS_MARK) & (labels != UNREADABLE)  # more of those would teach it to see dice in any blur
        hard += compress(subjects, failed)
    return hard
