"""Training pictures: dice strewn on a backdrop, with the truth about each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from pi_node.vision.nets import UNREADABLE, Picture
from simulator.cube import SPAN, Cube, Floats, rotation
from simulator.paint import Finish, Light, floats, hand_sprite, lay, overlap, scaled, shadow_of, turned
from training.backdrops import SIDE, SIZE, log_uniform, photograph, surface
from training.clutter import add_clutter
from training.makes import any_face, any_finish, any_pose, any_shape, worn_sprite
from training.prints import add_scrap, any_print, from_photograph

BANK = 1500
PIPS = 128  # added to a die's number where a pixel shows one of its pips
SKIP = -1  # too near the line between readable and not to teach either
CLOSE_UP_CAST_PX = 200

Owners = NDArray[np.uint8]  # for each pixel, the number of the die whose top face it shows


@dataclass(frozen=True)
class Truth:
    x: float  # the middle of the top face, from the picture's corner
    y: float
    width_px: float
    label: int  # 1 to 6, UNREADABLE or SKIP
    lean: tuple[float, float]  # x and y of the top face's normal
    pips: Floats  # x and y of each pip of the top face
    face_px: float  # the top face's area
    hidden: float = 0  # the share of it that is covered or out of the picture


@dataclass(frozen=True)
class Scene:
    picture: Picture
    dice: list[Truth]
    decoys: list[tuple[float, float, float]]  # x, y and width of things that might be taken for dice
    die_px: float
    stretched: bool  # if so, a face's outline does not tell how it leans


class Place(NamedTuple):
    cube: Cube
    x: float
    y: float
    degrees: float
    size: float = 1  # beside the scene's other dice


class Drawn(NamedTuple):
    sprite: Floats
    marks: Floats
    x: float
    y: float
    truth: Truth


def _legible(body: Picture, pips: Picture) -> bool:
    """Teaching the value of a face that has drowned in darkness or glare would teach the networks to guess."""
    if not len(pips) or not len(body):
        return False
    unevenness, contrast = body.std(0).mean(), pips - body.mean(0)
    painted = np.abs(contrast.mean(0)).mean() > 7 + 1.1 * unevenness
    shaded = np.abs(contrast).mean() > 7 + 1.6 * unevenness
    return bool(painted or shaded)


def _as_seen(truth: Truth, body: Picture, pips: Picture) -> Truth:
    """The truth about a die, given the pixels of its top face that ended up in the picture."""
    hidden = 1 - (len(body) + len(pips)) / truth.face_px
    if truth.label != UNREADABLE and not _legible(body, pips):
        return replace(truth, label=SKIP, hidden=max(hidden, 0.7))  # as good as hidden, so neither a die nor a decoy
    if hidden > 0.3:
        return replace(truth, label=UNREADABLE, hidden=hidden)
    return replace(truth, label=SKIP if hidden > 0.13 else truth.label, hidden=hidden)


def _widened(truth: Truth, factor: float) -> Truth:
    return replace(
        truth,
        x=truth.x * factor,
        width_px=truth.width_px * factor**0.5,
        pips=truth.pips * floats((factor, 1)),
        face_px=truth.face_px * factor,
    )


def _smeared(rng: Generator, sprite: Floats, die_px: float) -> Floats:
    smear = np.zeros((int(die_px * rng.uniform(0.35, 0.7)) | 1,) * 2, np.float32)
    smear[len(smear) // 2] = 1 / len(smear)
    return floats(cv2.filter2D(sprite, -1, turned(smear, rng.uniform(0, 180))))


def _draw(rng: Generator, place: Place, die_px: float, finish: Finish, light: Light) -> Drawn:
    cube = place.cube
    spin = rotation((0, 0, 1), np.radians(-place.degrees))
    own_light = replace(light, towards=tuple((spin.T @ light.towards).tolist()))
    scale = die_px * rng.uniform(0.95, 1.03) * place.size * SPAN / len(cube.marks)
    sprite = scaled(turned(worn_sprite(rng, cube, finish, own_light), place.degrees), scale)
    marks = scaled(turned(cube.marks, place.degrees), scale)
    label = cube.value
    if cube.rival > 0.83:
        label = UNREADABLE if cube.rival > 0.93 else SKIP
    if rng.random() < 0.035:  # tumbling
        sprite, label = _smeared(rng, sprite, die_px), UNREADABLE

    side = len(sprite)
    x, y = round(place.x - side / 2) + side / 2, round(place.y - side / 2) + side / 2  # on whole pixels
    width_px = side / SPAN
    lean_x, lean_y, _ = (spin @ cube.normal).tolist()
    dx, dy, _ = (spin @ cube.middle * width_px).tolist()
    pips = floats(cube.pips @ spin[:2, :2].T * width_px + (x, y))
    face_px = int((marks[..., 3] > 0.5).sum())
    return Drawn(sprite, marks, x, y, Truth(x + dx, y + dy, width_px, label, (lean_x, lean_y), pips, face_px))


def _add_shadows(rng: Generator, picture: Floats, dice: list[Drawn], light: Light, die_px: float) -> None:
    """Soft or hard, and long under a low lamp. Each is the die's outline, swept away from the light."""
    away = -np.array(light.towards[:2]) / light.towards[2] * die_px
    blur_px, depth = die_px * 0.2 * rng.random() ** 2, rng.uniform(0.05, 0.85)
    reaches = np.linspace(0.1, rng.uniform(0.3, 0.9), 4)
    shade = np.zeros(SIZE, np.float32)
    for die in dice:
        outline = shadow_of(die.sprite, blur_px, depth)[..., 3]
        for reach in reaches:
            under, over = overlap(shade, outline, *((die.x, die.y) + away * reach))
            np.maximum(shade[under], outline[over], out=shade[under])
    picture *= 1 - shade[..., None] * floats(rng.uniform(0.85, 1.1, 3))


def _add_seams(rng: Generator, picture: Floats, dice: list[Drawn], die_px: float) -> None:
    """Little light reaches the table just under a die's edge."""
    blur_px, depth = die_px * rng.uniform(0.03, 0.1), rng.uniform(0.3, 0.9)
    for die in dice:
        x, y = (die.x, die.y) - 0.1 * die_px * np.array(die.truth.lean)
        lay(picture, shadow_of(die.sprite, blur_px, depth), x, y)


def _add_reflections(rng: Generator, picture: Floats, dice: list[Drawn]) -> None:
    """A polished table shows a dim second die below each, with the pips of its sides."""
    polish = rng.uniform(0.1, 0.45)
    for die in dice:
        lean_x, lean_y = die.truth.lean
        lay(picture, die.sprite * polish, die.x - lean_x * die.truth.width_px, die.y - lean_y * die.truth.width_px)


def _add_dice(
    rng: Generator, picture: Floats, places: list[Place], die_px: float, finish: Finish
) -> tuple[list[Truth], Owners]:
    height, bearing = rng.uniform(0.4, 1), rng.uniform(0, 2 * np.pi)
    sideways = np.sqrt(1 - height**2) * np.array([np.cos(bearing), np.sin(bearing)])
    light = Light((sideways[0], sideways[1], height), rng.uniform(0.1, 0.95) ** 0.6)
    mixed = rng.random() < 0.4
    dice = [_draw(rng, place, die_px, any_finish(rng) if mixed else finish, light) for place in places]

    _add_shadows(rng, picture, dice, light, die_px)
    if rng.random() < 0.5:
        _add_seams(rng, picture, dice, die_px)
    if rng.random() < 0.1:
        _add_reflections(rng, picture, dice)

    owners = np.zeros(SIZE, np.uint8)
    for number, die in enumerate(dice, 1):
        lay(picture, die.sprite, die.x, die.y)
        under, over = overlap(owners, die.sprite, die.x, die.y)
        owners[under][die.sprite[over][..., 3] > 0.5] = 0
        top = die.marks[over][..., 3] > 0.5
        owners[under][top] = number + PIPS * (die.marks[over][..., 0][top] > 0.35)
    return [die.truth for die in dice], owners


def _rows(rng: Generator, die_px: float) -> list[Place]:
    """One or two rows of like dice, pushed face to face, and listed from the furthest to the nearest."""
    shape, pose, degrees = any_shape(rng), any_pose(rng), rng.uniform(0, 360)
    cubes = [any_face(rng, shape, pose) for _ in range(3)]
    spin = rotation((0, 0, 1), np.radians(-degrees))
    steps = spin @ (pose.turn * floats([[1], [pose.stretch], [1]])) * die_px * rng.uniform(1, 1.06)
    length, rows = rng.integers(2, 6), rng.choice([1, 1, 2])
    middle = np.array([*rng.uniform(0.3, 0.7, 2) * SIDE, 0])
    points = [middle + steps @ (along - length / 2 + 0.5, row, 0) for along in range(length) for row in range(rows)]
    return [Place(cubes[rng.integers(3)], x, y, degrees) for x, y, _ in sorted(points, key=lambda point: point[2])]


class Studio:
    """Makes scenes. Casting is slow, so most dice come from a slowly changing bank, turned and painted afresh."""

    def __init__(self, seed: int, bank: int = BANK, photographs: Sequence[Picture] = ()) -> None:
        self._rng = np.random.default_rng(seed)
        self._photographs = photographs
        self._cubes = [self._new_cube() for _ in range(bank)]
        self._hands = [hand_sprite(self._rng, 16, self._rng.random()) for _ in range(bank // 8 + 1)]

    def scene(self, smallest_px: float, largest_px: float) -> Scene:
        rng = self._rng
        die_px = log_uniform(rng, smallest_px, largest_px)
        if rng.random() < 0.2:
            self._cubes[rng.integers(len(self._cubes))] = self._new_cube()
        picture, finish = self._backdrop(die_px), any_finish(rng)
        if rng.random() < 0.15:  # dice the colour of the table
            picture = picture * (floats(finish.body) * rng.uniform(0.7, 1.1) / (picture.mean((0, 1)) + 0.01))
        decoys = [(*add_clutter(rng, picture, die_px), die_px) for _ in range(rng.choice([0, 0, 1, 2, 4]))]
        places = _rows(rng, die_px) if rng.random() < 0.07 else self._strewn(die_px)
        dice, owners = _add_dice(rng, picture, places, die_px, finish)
        if rng.random() < 0.17:
            self._add_hand(picture, owners, min(die_px * rng.uniform(0.7, 1.4), 45))

        stretched = rng.random() < 0.13
        if stretched:  # as when a wide picture is squeezed into a square
            factor = 1.1 + 0.7 * rng.random() ** 1.5
            size = round(SIDE * factor), SIDE
            picture = floats(cv2.resize(picture, size)[:, :SIDE])
            owners = np.asarray(cv2.resize(owners, size, interpolation=cv2.INTER_NEAREST_EXACT)[:, :SIDE])
            dice, decoys = [_widened(die, size[0] / SIDE) for die in dice], []

        photo = photograph(rng, picture, die_px)
        seen = [_as_seen(die, photo[owners == n], photo[owners == n + PIPS]) for n, die in enumerate(dice, 1)]
        return Scene(photo, [die for die in seen if die.hidden < 0.95], decoys, die_px, stretched)

    def close_up(self) -> Scene:
        """Part of a die so near that each pip is as large as other dice are. It teaches that a pip is no die."""
        rng = self._rng
        die_px = log_uniform(rng, 95, 200)
        cube = any_face(rng, any_shape(rng), any_pose(rng), CLOSE_UP_CAST_PX)
        x, y = rng.uniform(0.2, 0.8, 2) * SIDE
        picture = surface(rng, die_px)
        (die,), _ = _add_dice(rng, picture, [Place(cube, x, y, rng.uniform(0, 360))], die_px, any_finish(rng))
        pips = [(x, y, die_px * rng.uniform(0.18, 0.35)) for x, y in die.pips.tolist() if 0 < x < SIDE > y > 0]
        return Scene(photograph(rng, picture, 12), [], pips, die_px / 4, stretched=False)

    def jumble(self) -> Scene:
        """No dice, but many scraps and places to dismiss. It teaches that a die is more than a spotty patch."""
        rng = self._rng
        width_px = log_uniform(rng, 20, 60)
        picture = self._busy_picture(width_px) if rng.random() < 0.6 else surface(rng, width_px)
        decoys = [(x, y, log_uniform(rng, 20, 70)) for x, y in rng.uniform(0.25, 0.75, (2, 2)) * SIDE]
        for source in (self._busy_picture(width_px), self._busy_picture(width_px)):
            decoys += [add_scrap(rng, picture, source, width_px * rng.uniform(0.6, 1.2)) for _ in range(2)]
        return Scene(photograph(rng, picture, 12), [], decoys, width_px, stretched=False)

    def _busy_picture(self, die_px: float) -> Floats:
        if self._photographs and self._rng.random() < 0.55:
            return from_photograph(self._rng, self._photographs)
        return any_print(self._rng, die_px)

    def _backdrop(self, die_px: float) -> Floats:
        return self._busy_picture(die_px) if self._rng.random() < 0.3 else surface(self._rng, die_px)

    def _new_cube(self) -> Cube:
        return any_face(self._rng, any_shape(self._rng), any_pose(self._rng))

    def _add_hand(self, picture: Floats, owners: Owners, finger_px: float) -> None:
        """Some part of a hand, most often its fingertips, lands in the picture."""
        rng, hand = self._rng, self._hands[self._rng.integers(len(self._hands))]
        part = (len(hand) * 0.5, len(hand) * (rng.uniform(0.22, 0.3) if rng.random() < 0.7 else rng.uniform(0.3, 0.6)))
        matrix = np.asarray(cv2.getRotationMatrix2D(part, rng.uniform(0, 360), finger_px / 16), float)
        matrix[:, 2] += rng.uniform(0.1, 0.9, 2) * SIDE - part
        sprite = floats(cv2.warpAffine(hand, matrix, SIZE))
        lay(picture, sprite, SIDE / 2, SIDE / 2)
        owners[sprite[..., 3] > 0.5] = 0

    def _strewn(self, die_px: float) -> list[Place]:
        """Dice as they fall; many touch."""
        rng = self._rng
        places: list[Place] = []
        smallest = 0.7 if rng.random() < 0.15 else 1
        for _ in range(0 if rng.random() < 0.08 else rng.integers(1, 4 + int(110 / die_px))):
            x, y = rng.uniform(0.08, 0.92, 2) * SIDE
            if places and rng.random() < 0.45:
                beside, way = places[rng.integers(len(places))], rng.uniform(0, 2 * np.pi)
                reach = die_px * rng.uniform(1.05, 1.4)
                x, y = beside.x + reach * np.cos(way), beside.y + reach * np.sin(way)
            if all(np.hypot(x - other.x, y - other.y) > 1.04 * die_px for other in places):
                cube = self._cubes[rng.integers(len(self._cubes))]
                places.append(Place(cube, x, y, rng.uniform(0, 360), rng.uniform(smallest, 1)))
        return places
