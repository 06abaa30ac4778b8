"""Finds and reads the dice in one picture."""

import math
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from pi_node.vision import nets
from pi_node.vision.nets import CLASSES, NO_DIE, STRIDE, TYPICAL_PX, UNREADABLE, Floats, Picture

FINDER_AREA_PX = 320 * 240
MAX_DICE = 40  # the strongest candidates in a picture
CANDIDATE = 0.2  # finder's heat from which the reader is asked
CONVINCED = 0.65  # finder's heat from which the reader alone cannot dismiss a die
PLAIN = 0.97  # reader's confidence that needs no second look
SURE = 0.85


class Spot(NamedTuple):
    x: float
    y: float
    width: float
    heat: float


class Die(NamedTuple):
    x: float  # the middle of the top face, in the picture's pixels
    y: float
    width: float
    value: int  # the likeliest, even when not sure
    sure: bool
    lean: tuple[float, float]  # x and y of the top face's normal, as the lens sees it
    faint: bool = False  # it may be no die at all
    cocked: bool = False  # only a table, which knows its floor, can tell

    def widths_from(self, other: "Die | Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.width


def shrink(picture: Picture, width: int, height: int) -> Picture:
    """Halving is OpenCV's fast path and does not alias, so it does as much of the work as it can."""
    while picture.shape[1] > 2.2 * width and picture.shape[0] > 2.2 * height:
        picture = np.asarray(cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2)))
    return np.asarray(cv2.resize(picture, (width, height)))


def find(picture: Picture, zoom: float = 1) -> list[Spot]:
    rows, columns = picture.shape[:2]
    scale = zoom * math.sqrt(FINDER_AREA_PX / (rows * columns))
    width, height = (max(1, round(side * scale / (2 * STRIDE))) * 2 * STRIDE for side in (columns, rows))
    return spots_in(nets.run("finder", [shrink(picture, width, height)])[0], columns / width, rows / height)


def spots_in(planes: Floats, across: float = 1, down: float = 1) -> list[Spot]:
    """The peaks in the finder's answer, scaled back to the picture."""
    odds, dx, dy, size = planes
    peaks = (odds >= cv2.dilate(odds, np.ones((3, 3), np.uint8))) & (odds > math.log(CANDIDATE / (1 - CANDIDATE)))
    return [
        Spot(
            (column + 0.5 + float(dx[row, column])) * STRIDE * across,
            (row + 0.5 + float(dy[row, column])) * STRIDE * down,
            TYPICAL_PX * math.exp(min(size[row, column], 2)) * math.sqrt(across * down),
            1 / (1 + math.exp(-odds[row, column])),
        )
        for row, column in np.argwhere(peaks).tolist()
    ]


def _apart(spots: list[Spot]) -> list[Spot]:
    """Two dice cannot overlap: of two such spots the hotter stays."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.heat)[:MAX_DICE]:
        if all(math.dist(spot[:2], other[:2]) > 0.6 * max(spot.width, other.width) for other in kept):
            kept.append(spot)
    return kept


def _ask(picture: Picture, views: list[tuple[Spot, float]]) -> Floats:
    """The reader's answers for spots seen at some angle, with the classes as probabilities."""
    answers = nets.run("reader", [nets.crop(picture, *spot[:3], degrees) for spot, degrees in views])
    odds = np.exp(answers[:, :CLASSES] - answers[:, :CLASSES].max(1, keepdims=True))
    answers[:, :CLASSES] = odds / odds.sum(1, keepdims=True)
    return answers


def _centred(spot: Spot, answer: list[float]) -> Spot:
    dx, dy, stretch = answer[CLASSES + 2 :]
    return Spot(spot.x + dx * spot.width, spot.y + dy * spot.width, spot.width * math.exp(stretch), spot.heat)


def read(picture: Picture, spots: list[Spot], second_look: Callable[[Spot], bool] = lambda _: True) -> list[Die]:
    """Read each spot. One in doubt gets a second look: centred, and from three angles."""
    spots = _apart(spots)
    dice: list[Die] = []
    for spot, answer in zip(spots, _ask(picture, [(spot, 0) for spot in spots]).tolist() if spots else (), strict=True):
        chances = answer[:CLASSES]
        centred = _centred(spot, answer) if chances[NO_DIE] < 0.5 else spot
        plain = max(chances[1:UNREADABLE]) > PLAIN or (chances[NO_DIE] > PLAIN and spot.heat < CONVINCED)
        if not plain and second_look(spot):
            chances = _ask(picture, [(centred, degrees) for degrees in (0, 120, 240)])[:, :CLASSES].mean(0).tolist()
        if chances[NO_DIE] > (0.5 if spot.heat < 0.4 else 0.8) and spot.heat < CONVINCED:
            continue
        value = max(range(1, 7), key=chances.__getitem__)
        faint = spot.heat < CONVINCED and chances[value] < 0.6
        die = Die(*centred[:3], value, chances[value] > SURE, (answer[CLASSES], answer[CLASSES + 1]), faint)
        if all(other.widths_from(die) > 0.6 for other in dice):
            dice.append(die)
    return dice


def read_still(picture: Picture) -> list[Die]:
    """Read a picture about which nothing is known, looking again from further or nearer if the dice call for it."""
    spots = find(picture)
    finder_px = math.sqrt(picture.shape[0] * picture.shape[1] / FINDER_AREA_PX)
    widths = [spot.width / finder_px for spot in spots if spot.heat > 0.4]
    if not widths or max(widths) > 50:
        spots += find(picture, 0.4)
    if not widths or min(widths) < 10:
        spots += find(picture, 1.8)
    return read(picture, spots)
