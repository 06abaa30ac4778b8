"""Training pictures: dice of every make, strewn on a backdrop, with the truth about each."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from pi_node.vision.nets import UNREADABLE
from simulator.cube import SPAN, Cube, Floats, Shape, cast, rotation
from simulator.paint import (
    Colour,
    Finish,
    Light,
    die_sprite,
    floats,
    hand_sprite,
    lay,
    overlap,
    scaled,
    shadow_of,
    turned,
)
from training.backdrops import SIDE, SIZE, add_clutter, any_colour, log_uniform, photograph, surface

BANK = 2500
PIPS = 128  # added to a die's number where a pixel shows one of its pips
SKIP = -1  # too near the line between readable and not to teach either


@dataclass(frozen=True)
class Truth:
    x: float  # the middle of the top face, from the picture's corner
    y: float
    width_px: float
    label: int  # 1 to 6, UNREADABLE or SKIP
    lean: tuple[float, float]  # x and y of the top face's normal
    hidden: float = 0  # the share of the top face that is covered or out of the picture


@dataclass(frozen=True)
class Scene:
    picture: NDArray[np.uint8]
    dice: list[Truth]
    decoys: list[tuple[float, float, float]]  # x, y and width of things that might be taken for dice
    die_px: float


def _any_cube(rng: Generator) -> Cube:
    spacing = rng.uniform(0.2, 0.31)
    pip = min(rng.uniform(0.065, 0.135), spacing * 0.49, 0.43 - spacing)
    shape = Shape(
        edge_radius=log_uniform(rng, 0.025, 0.19),
        ball_radius=rng.uniform(0.67, 0.88),
        pip_radius=pip,
        one_radius=pip if rng.random() < 0.6 else rng.uniform(pip, 0.22),
        pip_spacing=spacing,
        six_spacing=(spacing * min(1.05, rng.uniform(0.68, 1.2)), min(spacing * rng.uniform(1, 1.25), 0.43 - pip)),
    )
    tilt = np.radians(rng.uniform(*[(0, 15), (12, 40), (38, 55)][rng.choice(3, p=[0.36, 0.58, 0.06])]))
    turn = rotation((1, 0, 0), tilt) @ rotation((0, 0, 1), rng.uniform(0, 2 * np.pi))
    stretch = min(1.25, 1 / np.cos(tilt * rng.choice([0, 0.7, 1])))  # the camera is tilted, or the die is off its axis
    return cast(shape, int(rng.integers(1, 7)), turn, 84, stretch)


def _legible(body: NDArray[np.uint8], pips: NDArray[np.uint8]) -> bool:
    """Teaching the value of a face that has drowned in darkness or glare would teach the networks to guess."""
    return len(pips) > 0 and bool(np.abs(body.mean(0) - pips.mean(0)).mean() > 5 + 0.6 * body.std(0).mean())


def _colour(values: Floats) -> Colour:
    blue, green, red = values.tolist()
    return blue, green, red


def _any_finish(rng: Generator) -> Finish:
    kind = rng.random()
    if kind < 0.45:  # white to ivory
        body = floats((0.7, 0.92, 1)) ** (1.6 * rng.random() ** 2) * rng.uniform(0.65, 1)
    else:
        body = floats(np.full(3, rng.uniform(0.03, 0.2))) if kind < 0.55 else any_colour(rng)
    brightness = float(body @ floats((0.15, 0.55, 0.3)))
    if brightness > rng.uniform(0.25, 0.62):
        pip = body * rng.uniform(0.02, 0.3) if rng.random() < 0.85 else any_colour(rng) * brightness * 0.6
    else:
        pip = floats(rng.uniform(min(brightness + 0.35, 0.95), 1) * np.array([rng.uniform(0.2, 2.5), 1, 1]).clip(0, 1))
    red = (0.08, 0.08, rng.uniform(0.55, 0.85)) if kind < 0.45 and rng.random() < 0.22 else None
    clarity = rng.uniform(0.2, 0.8) if kind > 0.55 and brightness < 0.45 and rng.random() < 0.45 else 0
    return Finish(
        _colour(floats(body)), _colour(floats(pip)), red, 0.9 * rng.random() ** 2, log_uniform(rng, 15, 200), clarity
    )


class Studio:
    """Makes scenes. Casting is slow, so every die is one of a bank of cubes, turned and painted afresh."""

    def __init__(self, seed: int, bank: int = BANK) -> None:
        self._rng = np.random.default_rng(seed)
        self._cubes = [_any_cube(self._rng) for _ in range(bank)]
        self._hands = [hand_sprite(self._rng, 16, self._rng.random()) for _ in range(bank // 12)]

    def scene(self, smallest_px: float, largest_px: float) -> Scene:
        rng = self._rng
        die_px = log_uniform(rng, smallest_px, largest_px)
        picture = surface(rng)
        finish = _any_finish(rng)
        if rng.random() < 0.08:  # dice the colour of the table
            finish = replace(finish, clarity=0)
            picture = picture * (floats(finish.body) * rng.uniform(0.7, 1.1) / (picture.mean((0, 1)) + 0.01))
        decoys = [(*add_clutter(rng, picture, die_px), die_px) for _ in range(rng.choice([0, 0, 1, 2, 5]))]
        dice, owner = self._add_dice(picture, die_px, finish)
        if rng.random() < 0.28:
            self._add_hand(picture, owner, min(die_px * rng.uniform(0.7, 1.4), 45))
        photo = photograph(rng, picture, die_px)
        truths = []
        for number, (truth, face_px) in enumerate(dice, 1):
            body, pips = photo[owner == number], photo[owner == number + PIPS]
            hidden = 1 - (len(body) + len(pips)) / face_px
            label = UNREADABLE if hidden > 0.3 else SKIP if hidden > 0.13 else truth.label
            if hidden < 0.3 and truth.label != UNREADABLE and not _legible(body, pips):
                label, hidden = SKIP, 0.7  # as good as hidden, so neither a die nor a decoy
            if hidden < 0.95:
                truths.append(replace(truth, label=label, hidden=hidden))
        return Scene(photo, truths, decoys, die_px)

    def _add_hand(self, picture: Floats, owner: NDArray[np.uint8], finger_px: float) -> None:
        """Some part of a hand, most often its fingertips, lands in the picture."""
        rng, hand = self._rng, self._hands[self._rng.integers(len(self._hands))]
        part = (len(hand) * 0.5, len(hand) * (rng.uniform(0.22, 0.3) if rng.random() < 0.7 else rng.uniform(0.3, 0.6)))
        matrix = np.asarray(cv2.getRotationMatrix2D(part, rng.uniform(0, 360), finger_px / 16), float)
        matrix[:, 2] += rng.uniform(0.1, 0.9, 2) * SIDE - part
        sprite = floats(cv2.warpAffine(hand, matrix, SIZE))
        lay(picture, sprite, SIDE / 2, SIDE / 2)
        owner[sprite[..., 3] > 0.5] = 0

    def _places(self, die_px: float) -> list[tuple[float, float, float]]:
        """Where dice lie and how they are turned; many touch, some in neat rows."""
        rng = self._rng
        places: list[tuple[float, float, float]] = []
        for _ in range(0 if rng.random() < 0.1 else rng.integers(1, 4 + int(110 / die_px))):
            (x, y), angle = rng.uniform(0.04, 0.96, 2) * SIDE, rng.uniform(0, 360)
            if places and rng.random() < 0.45:
                x, y, beside = places[rng.integers(len(places))]
                square = rng.random() < 0.5
                way = np.radians(90 * rng.integers(4) - beside) if square else rng.uniform(0, 2 * np.pi)
                reach = die_px * (rng.uniform(1.0, 1.1) if square else rng.uniform(1.1, 1.45))
                x, y, angle = x + reach * np.cos(way), y + reach * np.sin(way), beside if square else angle
            if all(np.hypot(x - a, y - b) > die_px * (0.99 if angle == c else 1.09) for a, b, c in places):
                places.append((x, y, angle))
        return places

    def _add_dice(
        self, picture: Floats, die_px: float, finish: Finish
    ) -> tuple[list[tuple[Truth, int]], NDArray[np.uint8]]:
        """Returns each die with its top face's area, and which die's top face each pixel shows."""
        rng = self._rng
        height, bearing = rng.uniform(0.4, 1), rng.uniform(0, 2 * np.pi)
        sideways = np.sqrt(1 - height**2) * np.array([np.cos(bearing), np.sin(bearing)])
        light = Light((sideways[0], sideways[1], height), rng.uniform(0.2, 0.95))
        blur_px, depth, mixed = die_px * 0.2 * rng.random() ** 2, rng.uniform(0.05, 0.85), rng.random() < 0.3
        sprites = []
        for x, y, angle in self._places(die_px):
            cube = self._cubes[rng.integers(len(self._cubes))]
            spin = rotation((0, 0, 1), np.radians(-angle))
            own_light = replace(light, towards=tuple((spin.T @ light.towards).tolist()))
            sprite = die_sprite(cube, _any_finish(rng) if mixed else finish, own_light)
            scale = die_px * rng.uniform(0.94, 1.04) * SPAN / len(sprite)
            sprite, marks = (
                turned(scaled(part, scale), angle) if scale < 1 else scaled(turned(part, angle), scale)
                for part in (sprite, cube.marks)
            )
            label = UNREADABLE if cube.rival > 0.93 else SKIP if cube.rival > 0.83 else cube.value
            if rng.random() < 0.03:  # tumbling
                smear = np.zeros((int(die_px * rng.uniform(0.35, 0.7)) | 1,) * 2, np.float32)
                smear[len(smear) // 2] = 1 / len(smear)
                sprite, label = floats(cv2.filter2D(sprite, -1, turned(smear, rng.uniform(0, 180)))), UNREADABLE
            shadow = shadow_of(sprite, blur_px, 1 - (1 - depth) ** 0.5)
            for reach in (0.2, 0.45):
                lay(picture, shadow, *((x, y) - sideways / height * die_px * reach))
            side = len(sprite)
            x, y = round(x - side / 2) + side / 2, round(y - side / 2) + side / 2
            lean_x, lean_y, _ = (spin @ cube.normal).tolist()
            width_px = side / SPAN
            dx, dy, _ = (spin @ cube.middle * width_px).tolist()
            truth = Truth(x + dx, y + dy, width_px, label, (lean_x, lean_y))
            sprites.append((sprite, marks, x, y, truth))
        owner = np.zeros(SIZE, np.uint8)
        for number, (sprite, marks, x, y, _truth) in enumerate(sprites, 1):
            lay(picture, sprite, x, y)
            under, over = overlap(owner, sprite, x, y)
            owner[under][sprite[over][..., 3] > 0.5] = 0
            top = marks[over][..., 3] > 0.5
            owner[under][top] = number + PIPS * (marks[over][..., 0][top] > 0.35)
        return [(truth, int((marks[..., 3] > 0.5).sum())) for _, marks, _, _, truth in sprites], owner
