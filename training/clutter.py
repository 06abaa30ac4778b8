"""Things on a table that might be taken for a die or its pips.

Nothing here is a neat shape with a round hole, such as a washer or a button. Real dice are neater than rendered ones,
so networks that are taught to dismiss those go on to dismiss real 1s.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from simulator.cube import Floats
from simulator.paint import floats
from training.backdrops import SIDE, SIZE, any_colour

Ink = NDArray[np.uint8]  # 255 where the thing is
Point = tuple[int, int]


def any_word(rng: Generator, letters: str, longest: int) -> str:
    return "".join(rng.choice(list(letters), rng.integers(1, longest + 1)))


def _coin_or_ring(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    cv2.circle(ink, at, size, 255, int(rng.choice([-1, -1, 1, 2, 1 + size // 4])), cv2.LINE_AA)


def _print(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    word = any_word(rng, "aAbBcDeEgGkmnoOpQRsSuw0234689#%&:.=", 7)
    tall, font = max(3, int(size * rng.uniform(0.3, 1.4))), int(rng.integers(8))
    for line in range(rng.integers(1, 4)):
        start = at[0] - size, at[1] + (3 * line + 1) * tall // 2
        cv2.putText(ink, word[line:] + word, start, font, tall / 18, 255, 1 + tall // 9)


def _box(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    corners = cv2.boxPoints((at, (2 * size, size * rng.uniform(0.4, 4)), rng.uniform(0, 180)))
    cv2.fillConvexPoly(ink, corners.astype(np.int32), 255, cv2.LINE_AA)


def _cable(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    bends = np.cumsum(rng.normal(rng.normal(0, 22, 2), 7, (6, 2)), axis=0)
    path = (bends - bends[3] + at).astype(np.int32)
    cv2.polylines(ink, [path], False, 255, 1 + int(size * rng.random() ** 2), cv2.LINE_AA)


def _pencil(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    angle = rng.uniform(0, 2 * np.pi)
    along = np.array([np.cos(angle), np.sin(angle)]) * size
    across = along[::-1] * (1, -1) * rng.uniform(0.3, 0.7)
    outline = [-1.5 * along, across, 14 * along + across, 14 * along - across, -across]
    cv2.fillConvexPoly(ink, (np.array(outline) + at).astype(np.int32), 255, cv2.LINE_AA)


def _scribble(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    cv2.polylines(ink, [rng.normal(at, size * 0.7, (12, 2)).astype(np.int32)], False, 255, 1, cv2.LINE_AA)


def _crumbs(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    for spot in rng.normal(at, size * rng.uniform(0.8, 2.5), (rng.integers(1, 9), 2)).astype(int).tolist():
        cv2.circle(ink, spot, max(1, int(size * rng.uniform(0.05, 0.3))), 255, -1, cv2.LINE_AA)


def _badge(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    """A key, a label or a lettered sweet."""
    if rng.random() < 0.5:
        corners = cv2.boxPoints((at, (2 * size, 2 * size), rng.uniform(0, 90)))
        cv2.fillConvexPoly(ink, corners.astype(np.int32), 255)
    else:
        cv2.circle(ink, at, size, 255, -1)
    word = any_word(rng, "AEFHKMNRSTWXYfkmnstw2457", 3)
    start = at[0] - size * 2 // 3, at[1] + size // 3
    cv2.putText(ink, word, start, 0, size / 18 / len(word) ** 0.6, 0, 1 + size // 9)


def _label(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    """A tag or a packet, about as wide as a die, with bold print."""
    x, y = at
    cv2.rectangle(ink, (x - 3 * size, y - size), (x + int(size * rng.uniform(1, 3)), y + size), 255, -1)
    for line in (0, 1):
        start, scale = (x - 2 * size, y + line * size * 3 // 4), size / rng.uniform(22, 45)
        cv2.putText(ink, any_word(rng, "ABCEGOS01234689.:", 8), start, 0, scale, 0, 1 + size // 7, cv2.LINE_AA)
    ink[:] = cv2.warpAffine(ink, cv2.getRotationMatrix2D(at, rng.uniform(0, 360), 1), SIZE)


def _sweet(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    degrees = rng.uniform(0, 180)
    cv2.ellipse(ink, at, (size, int(size * rng.uniform(0.45, 1))), degrees, 0, 360, 255, -1, cv2.LINE_AA)
    if rng.random() < 0.3:  # the twisted ends of a wrapper
        for end in (0, 180):
            cv2.ellipse(ink, at, (2 * size, 2 * size), degrees + end, -18, 18, 255, -1, cv2.LINE_AA)


def _pawn(rng: Generator, ink: Ink, at: Point, size: int) -> None:
    head = rng.normal(at, 0.6 * size).astype(int).tolist()
    cv2.circle(ink, at, size, 255, -1, cv2.LINE_AA)
    cv2.line(ink, at, head, 255, size, cv2.LINE_AA)
    cv2.circle(ink, head, int(0.6 * size), 255, -1, cv2.LINE_AA)
    cv2.circle(ink, head, int(0.6 * size), int(rng.integers(80, 220)), 1, cv2.LINE_AA)


Drawing = Callable[[Generator, Ink, Point, int], None]
FLAT: list[Drawing] = [_print, _scribble, _crumbs]
SOLID: list[Drawing] = [_coin_or_ring, _box, _cable, _pencil, _badge, _label, _pawn, _sweet, _sweet]


def _stand_up(rng: Generator, picture: Floats, ink: Ink, colour: Floats, size: int) -> Floats:
    """Cast a thing's shadow on the picture, and return its colours, rounded and with a glint."""
    height = cv2.GaussianBlur(floats(ink) / 255, (0, 0), 0.5 + size * rng.uniform(0.1, 0.35))
    away = (rng.uniform(-0.35, 0.35, 2) * size).round().astype(int).tolist()
    shadow = np.roll(height, away, (0, 1))
    picture *= 1 - rng.uniform(0.1, 0.7) * shadow[..., None]
    lit = 1 - rng.uniform(0.2, 0.8) * (1 - height + shadow - height)
    towards_light = np.roll(height, [-step for step in away], (0, 1))
    glint = rng.random() * (towards_light / (height.max() + 1e-6)) ** 16
    return floats(colour * lit[..., None] + glint[..., None])


def add_clutter(rng: Generator, picture: Floats, die_px: float) -> tuple[float, float]:
    """Draw one thing, and say where."""
    x, y = rng.integers(0, SIDE, 2).tolist()
    size = max(2, int(die_px * rng.uniform(0.25, 0.8)))
    draw = (FLAT + SOLID)[rng.integers(len(FLAT + SOLID))]
    ink = np.zeros(SIZE, np.uint8)
    draw(rng, ink, (x, y), size)
    colour = floats(any_colour(rng) * rng.choice([0.2, 1, 1]))
    if draw is _label:  # its print has a colour of its own, and is no hole
        printed = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((size | 1, size | 1), np.uint8)) > 127
        picture[printed] = any_colour(rng) * 0.2
        colour = floats(colour**0.3)
    if draw in SOLID and rng.random() < 0.6:
        colour = _stand_up(rng, picture, ink, colour, size)
    picture += (colour - picture) * (ink[..., None] / np.float32(255))
    return x, y
