"""Moments of play to train the spotter on: a glance, the one before it and the scenery, with the truth.

Each is drawn at twice its size, and shows a part of a table.
"""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from pi_node.vision.nets import Picture
from pi_node.vision.watching.glances import CELL_PX, GLOOM, Plane
from simulator.cube import SPAN, Cube, Floats, Shape, cast, rotation
from simulator.paint import Finish, Light, die_sprite, floats, scaled
from training.backdrops import SIDE, any_colour, log_uniform, surface
from training.clutter import add_clutter
from training.spotter.arms import FINGER_PX, any_arm, any_colouring
from training.spotter.drawing import DrawnArm, DrawnDie, Lamp, draw, shaken

GLANCE_SIDE = SIDE // 2
CELLS = GLANCE_SIDE // CELL_PX
POSES = 18  # through which a die turns over, 20 degrees apart
MOVED = 0.12  # die widths
TOUCHING, CLEAR = 0.62, 0.85  # die widths from its middle to a hand; between the two, nothing is taught
_ROW, _COLUMN = (np.mgrid[:CELLS, :CELLS] + 0.5) * SIDE / CELLS


class Moment(NamedTuple):
    glances: Picture  # now, before and the scenery
    truth: Floats  # the planes, and then a weight for each


class _Movement(NamedTuple):
    """Of a die, since the frame before."""

    pose: int
    poses_turned: int
    step: Floats
    degrees_spun: float


def _way(rng: Generator) -> Floats:
    angle = rng.uniform(0, 2 * np.pi)
    return floats((np.cos(angle), np.sin(angle)))


def _turning_over(rng: Generator) -> list[Cube]:
    edge, ball, pip = rng.uniform(0.04, 0.18), rng.uniform(0.7, 0.87), rng.uniform(0.075, 0.12)
    shape = Shape(edge_radius=edge, ball_radius=ball, pip_radius=pip, one_radius=pip)
    top, axis = int(rng.integers(1, 7)), (1.0, rng.normal(0, 0.6), rng.normal(0, 0.3))
    return [cast(shape, top, rotation(axis, 2 * np.pi * pose / POSES + 0.02), 48) for pose in range(POSES)]


def _any_finish(rng: Generator, floor: Floats) -> Finish:
    kind = rng.random()
    if kind < 0.45:
        body = floats((0.7, 0.92, 1)) ** (1.6 * rng.random() ** 2) * rng.uniform(0.65, 1)
    else:
        body = any_colour(rng) if kind < 0.93 else floor * rng.uniform(0.8, 1.2)
    blue, green, red = body.tolist()
    pip = 0.06 if body.mean() > rng.uniform(0.25, 0.5) else 0.9
    return Finish((blue, green, red), (pip, pip, pip), gloss=0.7 * rng.random() ** 2)


def _add_a_wall(rng: Generator, floor: Floats, die_px: float) -> None:
    """A tray's wall along one edge, and the table beyond it. Arms come in over wood that is much like skin."""
    turned, inside = np.rot90(floor, int(rng.integers(4))), int(rng.uniform(0.7, 2.8) * min(die_px, 20))
    wood = floats((0.5, 0.72, 1)) ** rng.uniform(0.5, 1.8) * rng.uniform(0.15, 0.95)
    turned[:inside] = (wood if rng.random() < 0.75 else any_colour(rng)) * (
        1 + 0.08 * rng.standard_normal((inside, 1, 1))
    )
    turned[int(inside * rng.uniform(0.2, 0.8)) : inside] *= rng.uniform(0.25, 0.9)


def _at(plane: Floats, place: Floats) -> float:
    x, y = np.clip(np.round(place), 0, SIDE - 1).astype(int)
    return float(plane[y, x])


class Stage:
    """Makes moments. Arms and turning dice are slow to make, so they come from a bank."""

    def __init__(self, seed: int, bank: int = 300) -> None:
        self._rng = np.random.default_rng(seed)
        self._arms = [any_arm(self._rng) for _ in range(bank)]
        self._cubes = [_turning_over(self._rng) for _ in range(1 + bank // 5)]

    def moment(self) -> Moment:
        rng = self._rng
        die_px = log_uniform(rng, 11, 22) if rng.random() < 0.72 else log_uniform(rng, 8, 50)
        floor = surface(rng, die_px)
        if rng.random() < 0.5:  # most trays are plain
            floor = floats(cv2.GaussianBlur(floor, (0, 0), 0.8) * 0.5 + 0.5 * floor.mean((0, 1)))
        if rng.random() < 0.4:
            _add_a_wall(rng, floor, die_px)
        colour = floats(floor[SIDE // 2 - 9 : SIDE // 2 + 9, SIDE // 2 - 9 : SIDE // 2 + 9].mean((0, 1)))
        older_floor = floor.copy()
        clutter = [add_clutter(rng, floor, die_px) for _ in range(rng.choice([0, 0, 0, 1, 2]))]
        older_floor = floor if rng.random() < 0.7 else older_floor
        darkening = floats(rng.triangular(0.1, 0.4, 0.92) * rng.uniform(0.94, 1.06, 3))
        lamp = Lamp(_way(rng) * log_uniform(rng, 0.15, 2.4), rng.uniform(0.1, 1), darkening)
        shutter = rng.choice([rng.uniform(0, 0.3), rng.uniform(0.3, 0.9)])

        arms = [self._arm(die_px, colour, shutter) for _ in range(rng.choice(3, p=[0.13, 0.8, 0.07]))]
        dice = self._dice(die_px, colour, shutter, arms)
        if rng.random() < 0.12:  # only its shadow is in view
            arms = [(now.out_of_view(), before.out_of_view()) for now, before in arms]
        now, cover = draw(floor, [die for die, _ in dice], [arm for arm, _ in arms], lamp, die_px)
        before, cover_before = draw(floor, [die for _, die in dice], [arm for _, arm in arms], lamp, die_px)
        scenery = self._scenery(older_floor, dice, lamp, die_px)

        jolted = rng.random() < 0.06
        before = shaken(before, _way(rng) * (rng.uniform(1, 5) if jolted else 0.9 * rng.random() ** 2))
        truth = _truth(dice, cover, cover_before, die_px, jolted)
        for x, y in clutter:  # at this size a sweet cannot be told from a die
            truth[len(Plane) + Plane.DIE][np.hypot(_COLUMN - x, _ROW - y) < die_px] *= 0.1
        return Moment(self._filmed([now, before, scenery]), truth)

    def _arm(self, die_px: float, floor: Floats, shutter: float) -> tuple[DrawnArm, DrawnArm]:
        """An arm now, and a frame ago."""
        rng = self._rng
        knuckles, degrees = floats(rng.uniform(-0.2, 1.2, 2) * SIDE), rng.uniform(0, 360)
        if rng.random() < 0.6:  # it reaches towards the middle
            degrees = np.degrees(np.arctan2(*(knuckles - SIDE / 2))) + rng.normal(0, 25)
        step = (
            _way(rng) * die_px * rng.choice([0, log_uniform(rng, 0.03, 0.8), rng.uniform(0.5, 5)], p=[0.1, 0.45, 0.45])
        )
        planes = self._arms[rng.integers(len(self._arms))]
        now = DrawnArm(
            planes=planes if rng.random() < 0.5 else floats(cv2.flip(planes, 1)),
            colouring=any_colouring(rng, floor),
            knuckles=knuckles,
            degrees=degrees,
            scale=min(die_px, 26) * rng.uniform(0.9, 1.9) / FINGER_PX,
            smear=floats(step * shutter),
            height_px=die_px * rng.uniform(1, 6),
        )
        before = replace(now, knuckles=now.knuckles - step, degrees=now.degrees + rng.normal(0, 0.3) * np.hypot(*step))
        if step.any() and rng.random() < 0.25:  # it opens or closes
            before = replace(before, planes=self._arms[rng.integers(len(self._arms))])
        return now, before

    def _dice(
        self, die_px: float, floor: Floats, shutter: float, arms: list[tuple[DrawnArm, DrawnArm]]
    ) -> list[tuple[DrawnDie, DrawnDie]]:
        """Dice now, and a frame ago. Many lie near each other, or where the fingers are or were."""
        rng, pairs = self._rng, list[tuple[DrawnDie, DrawnDie]]()
        finish, share_moving = _any_finish(rng, floor), rng.choice([0, 0.5, 0.9], p=[0.4, 0.25, 0.35])
        light = Light((rng.normal(0, 0.3), rng.normal(0, 0.3), 0.9), rng.uniform(0.3, 0.9))
        for _ in range(rng.choice([0, 1, 2, 3, 3, 4, 5])):
            place = floats(rng.uniform(0.05, 0.95, 2) * SIDE)
            if pairs and rng.random() < 0.4:
                place = pairs[-1][0].place + _way(rng) * die_px * rng.uniform(1.05, 2)
            elif arms and rng.random() < 0.55:
                place = floats(np.clip(arms[0][1].knuckles + rng.normal(0, 2.5 * die_px, 2), 8, SIDE - 8))
            if any(np.hypot(*(place - other.place)) < die_px for other, _ in pairs):
                continue
            finish = _any_finish(rng, floor) if rng.random() < 0.2 else finish
            cubes = self._cubes[rng.integers(len(self._cubes))]
            pose, turn, step, spin = self._movement(die_px, share_moving, arms)
            sprite, earlier = (
                scaled(die_sprite(cubes[at % POSES], finish, light), die_px * SPAN / 48) for at in (pose, pose - turn)
            )
            smear = floats(step * shutter * min(1, 2 * die_px / (np.hypot(*step) + 1)))
            landed = step.any() and rng.random() < 0.25  # it stopped just before this frame
            now = DrawnDie(sprite, place, rng.uniform(0, 360), smear * (not landed))
            pairs.append((now, DrawnDie(earlier if turn else sprite, place - step, now.degrees + spin, smear)))
        return pairs

    def _movement(self, die_px: float, share_moving: float, arms: list[tuple[DrawnArm, DrawnArm]]) -> _Movement:
        """A die lies still, tumbles, is pushed along by a hand, or slides."""
        rng = self._rng
        upright = int(rng.choice([0, 0, 0, 1, -1, 2]))  # as a camera sees it, from above or a little aside
        if rng.random() >= share_moving:
            return _Movement(upright, 0, floats((0, 0)), 0)
        widths = log_uniform(rng, 0.1, 3)
        step, spin = _way(rng) * die_px * widths, rng.normal(0, 8)
        if rng.random() < 0.7:
            return _Movement(
                int(rng.integers(POSES)), max(1, round(widths * rng.uniform(2, 6))), step, rng.normal(0, 20)
            )
        if arms and rng.random() < 0.6:
            step = arms[0][0].knuckles - arms[0][1].knuckles
        return _Movement(upright, 0, step, spin)

    def _scenery(self, floor: Floats, dice: list[tuple[DrawnDie, DrawnDie]], lamp: Lamp, die_px: float) -> Floats:
        """It is out of date: dice lay elsewhere, the tray has been knocked, or a hand was resting on the rim."""
        rng, lying = self._rng, []
        for now, before in dice:
            lay_there = rng.random() < (0.15 if before.smear.any() else 0.5)
            if lay_there or rng.random() < 0.4:
                place = before.place if lay_there else floats(rng.uniform(0, SIDE, 2))
                lying.append(replace(before, place=place, smear=now.smear * 0))
        resting = [self._arm(die_px, floor[0, 0], 0)[0]] if rng.random() < 0.35 else []
        if rng.random() < 0.6:  # only its shadow was in view
            resting = [arm.out_of_view() for arm in resting]
        scenery = draw(floor, lying, resting, lamp, die_px)[0]
        shift = _way(rng) * (rng.uniform(1, 14) if rng.random() < 0.2 else rng.random())
        return shaken(scenery, floats(shift), 1 + rng.normal(0, 0.004))

    def _filmed(self, pictures: list[Floats]) -> Picture:
        rng = self._rng
        exposure = rng.uniform(0.7, 1.25) if rng.random() < 0.65 else log_uniform(rng, 0.2, 0.7)
        gains, focus = floats(255 * exposure * rng.uniform(0.75, 1.1, 3)), 0.3 + rng.random() ** 3
        glances, coloured_lights = [], rng.random() < 0.15
        for picture in pictures:
            blur = focus + (rng.uniform(0, 1.3) if rng.random() < 0.06 else 0)
            glance = cv2.resize(cv2.GaussianBlur(picture, (0, 0), blur), (GLANCE_SIDE, GLANCE_SIDE))
            glances.append(self._under_a_tint(glance * gains) if coloured_lights else np.clip(glance * gains, 0, 255))
        return np.array(glances, np.uint8)

    def _under_a_tint(self, glance: Floats) -> Floats:
        """A table takes the tint out again, but cannot bring back what was burnt out or lost in the dark."""
        tint = self._rng.uniform(0.55, 1.3, 3)
        filmed = np.clip(glance * tint, 0, 255) + GLOOM
        levels = np.median(glance + GLOOM, (0, 1)) / np.median(filmed, (0, 1))
        return floats(np.clip(filmed * levels - GLOOM, 0, 255))


def _truth(
    dice: list[tuple[DrawnDie, DrawnDie]], cover: Floats, cover_before: Floats, die_px: float, jolted: bool
) -> Floats:
    """A die is called loose only if the glances show it: one that a hand has just uncovered may have lain still."""
    truth = np.zeros((2 * len(Plane), CELLS, CELLS), np.float32)
    planes, weights = truth[: len(Plane)], truth[len(Plane) :]
    planes[Plane.HAND] = cv2.resize(cover, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
    weights[:] = 1
    weights[Plane.DIE :] += floats(cv2.dilate(planes[Plane.HAND], np.ones((3, 3))))  # where a mistake costs most
    to_a_hand = floats(cv2.distanceTransform((cover < 0.5).astype(np.uint8), cv2.DIST_L2, 3)) / die_px
    hidden, hidden_before = (floats(cv2.blur(each, (int(die_px),) * 2)) for each in (cover, cover_before))
    for now, before in dice:
        x, y = now.place
        heat = np.exp(-((_COLUMN - x) ** 2 + (_ROW - y) ** 2) / (2 * max(4.4, 0.25 * die_px) ** 2))
        if _at(hidden, now.place) > 0.7 or heat.max() < 0.3:
            continue
        heat, near = heat / heat.max(), heat > 0.03
        planes[Plane.DIE] = np.maximum(planes[Plane.DIE], heat)
        if _at(hidden, now.place) > 0.35:
            weights[Plane.DIE][near] = 0
        step, tumbling = np.hypot(*(now.place - before.place)) / die_px, before.sprite is not now.sprite
        uncovered = min(_at(hidden_before, now.place), _at(hidden_before, before.place)) > 0.5
        shows = not uncovered or np.hypot(*now.smear) > 0.4 * die_px or _at(hidden_before, now.place) < 0.5
        moved, clearance = shows and (tumbling or step > MOVED), _at(to_a_hand, now.place)
        if moved and clearance > CLEAR:
            planes[Plane.LOOSE] = np.maximum(planes[Plane.LOOSE], heat)
        elif (moved and clearance > TOUCHING) or (jolted and clearance > TOUCHING):
            weights[Plane.LOOSE][near] = 0
    return truth
