"""Pictures of what gets left in a tray besides dice."""

import math
import random
from typing import Literal, NamedTuple

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from simulator.sprites import octets

Kind = Literal["sweet", "pencil", "ring"]

PX_PER_MM = 4
WRAPPERS = [(40, 40, 200), (60, 190, 230), (150, 50, 120), (230, 232, 235), (190, 110, 40), (70, 160, 60)]


class Size(NamedTuple):
    length_mm: int
    width_mm: int


SIZES: dict[Kind, Size] = {"sweet": Size(48, 20), "pencil": Size(120, 8), "ring": Size(22, 22)}


def clutter_sprite(kind: Kind, chance: random.Random, px_per_mm: float, spin_rad: float) -> Picture:
    length_px, width_px = (mm * PX_PER_MM for mm in SIZES[kind])
    drawing = np.zeros((width_px, length_px, 4), np.uint8)
    {"sweet": _draw_sweet, "pencil": _draw_pencil, "ring": _draw_ring}[kind](drawing, chance)
    zoom = px_per_mm / PX_PER_MM
    small = cv2.resize(drawing, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    height, width = small.shape[:2]
    cos, sin = abs(math.cos(spin_rad)), abs(math.sin(spin_rad))
    size = round(width * cos + height * sin) + 4, round(width * sin + height * cos) + 4
    placing = cv2.getRotationMatrix2D((width / 2, height / 2), -math.degrees(spin_rad), 1)
    placing[:, 2] += (size[0] - width) / 2, (size[1] - height) / 2
    return octets(cv2.warpAffine(small, placing, size))


def _shaded(colour: tuple[int, int, int], shade: float) -> tuple[float, ...]:
    return (*(min(255, level * shade) for level in colour), 255)


def _draw_sweet(drawing: Picture, chance: random.Random) -> None:
    wrapper, middle = chance.choice(WRAPPERS), (96, 40)
    for end in (2, 190):
        cv2.fillPoly(drawing, [np.array([middle, (end, 8), (end, 72)])], _shaded(wrapper, 0.85))
        for pleat in range(12, 72, 14):
            cv2.line(
                drawing, middle, (end, pleat + chance.randint(-4, 4)), _shaded(wrapper, chance.uniform(0.5, 1.3)), 3
            )
    for share, shade in ((1, 0.65), (0.88, 0.85), (0.65, 1)):
        cv2.ellipse(drawing, middle, (round(50 * share), round(38 * share)), 0, 0, 360, _shaded(wrapper, shade), -1)
    mark = _shaded(chance.choice(WRAPPERS), 1)
    for _ in range(chance.randint(0, 5)):  # a spotted wrapper is the likeliest thing to pass for a die
        cv2.circle(drawing, (chance.randint(66, 126), chance.randint(22, 58)), chance.randint(3, 7), mark, -1)
    cv2.ellipse(drawing, (88, 26), (16, 3), -8, 0, 360, (245, 245, 245, 255), -1)


def _draw_pencil(drawing: Picture, chance: random.Random) -> None:
    paint = chance.choice(WRAPPERS)
    for top, shade in ((0, 0.8), (10, 1), (22, 0.65)):
        cv2.rectangle(drawing, (70, top), (480, top + 11), _shaded(paint, shade), -1)
    cv2.fillPoly(drawing, [np.array([(0, 16), (70, 0), (70, 31)])], (140, 185, 222, 255))
    cv2.fillPoly(drawing, [np.array([(0, 16), (22, 11), (22, 21)])], (45, 45, 45, 255))
    cv2.rectangle(drawing, (420, 0), (452, 31), (175, 180, 182, 255), -1)
    cv2.rectangle(drawing, (452, 0), (480, 31), (150, 140, 225, 255), -1)


def _draw_ring(drawing: Picture, chance: random.Random) -> None:
    metal = chance.choice([(80, 180, 222), (205, 205, 205)])
    cv2.circle(drawing, (44, 44), 34, _shaded(metal, 0.7), 10)
    cv2.circle(drawing, (44, 44), 34, _shaded(metal, 1.05), 4)
    if chance.random() < 0.6:
        cv2.circle(drawing, (77, 44), 10, _shaded(chance.choice(WRAPPERS), 1.1), -1)
