"""Busy things that dice are thrown on: patterned cloths, pictures, game boards and keyboards, and scraps of them."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from pi_node.vision.nets import Picture
from simulator.cube import Floats
from simulator.paint import floats, grain, lay, scaled, shadow_of, turned
from training.backdrops import SIDE, SIZE, any_colour, log_uniform
from training.clutter import any_word

SHEET_PX = 184  # a square that still covers a scene when it is turned
SCRAP_PX = 64
_ACROSS = np.abs(np.linspace(-1.5, 1.5, SCRAP_PX, dtype=np.float32))
Ink = list[float]  # blue, green and red from 0 to 255


def _palette(rng: Generator) -> list[Ink]:
    """A few inks. Most prints have a pale and a dark one, as most dice do."""
    pale, dark = np.full(3, rng.uniform(0.7, 1)), any_colour(rng) * 0.25
    colours = [any_colour(rng) for _ in range(rng.integers(2, 7))]
    if rng.random() < 0.7:
        colours += [floats(pale), floats(dark)]
    return [(255 * colours[index]).tolist() for index in rng.permutation(len(colours))]


def _any_ink(rng: Generator, palette: list[Ink]) -> Ink:
    return palette[rng.integers(len(palette))]


def _collage(rng: Generator, sheet: Picture, palette: list[Ink], die_px: float) -> None:
    """Leaves, blots, shards and strokes of every size, the small on top of the large."""
    sizes = die_px * np.exp(rng.uniform(np.log(0.06), np.log(1.6), rng.integers(30, 160)))
    for size in np.sort(sizes)[::-1].tolist():
        kind, ink, at = rng.random(), _any_ink(rng, palette), rng.integers(0, SHEET_PX, 2).tolist()
        if kind < 0.55:
            axes = int(size) + 1, int(size * min(1, rng.uniform(0.15, 1.3))) + 1
            cv2.ellipse(sheet, at, axes, rng.uniform(0, 180), 0, 360, ink, -1, cv2.LINE_AA)
        elif kind < 0.8:
            corners = rng.normal(at, size, (rng.integers(3, 6), 2)).astype(np.int32)
            cv2.fillPoly(sheet, [corners], ink, cv2.LINE_AA)
        else:
            axes = int(2 * size) + 1, int(size) + 1
            cv2.ellipse(sheet, at, axes, rng.uniform(0, 360), 0, 130, ink, 1 + int(size / 6), cv2.LINE_AA)


def _swirls(rng: Generator, sheet: Picture, palette: list[Ink], die_px: float) -> None:
    """Flowing patches, as on camouflage, marbling or an animal's skin."""
    across_px, down_px = (max(3, die_px * log_uniform(rng, 0.2, 1.2)) for _ in range(2))
    heights = grain(rng, (SHEET_PX, SHEET_PX), across_px, down_px)
    bands = np.floor(heights * rng.uniform(0.4, 1.3) + rng.random()).astype(int)
    sheet[:] = np.array(palette, np.uint8)[bands % len(palette)]


def _field(sheet: Picture, x: int, y: int, radius: int, ink: Ink, line_px: int, square: bool) -> None:
    if square:
        cv2.rectangle(sheet, (x - radius, y - radius), (x + radius, y + radius), ink, line_px)
    else:
        cv2.circle(sheet, (x, y), radius, ink, line_px, cv2.LINE_AA)


def _board(rng: Generator, sheet: Picture, palette: list[Ink], die_px: float) -> None:
    """Rows of round or square fields, about as large as dice: a game's board, tiles, or keys with their letters."""
    pitch_px = max(6, int(die_px * log_uniform(rng, 0.7, 1.9)))
    radius = int(pitch_px * rng.uniform(0.33, 0.5))
    square, lettered, outlined, alike = rng.random(4) < (0.55, 0.5, 0.6, 0.6)
    filled, stagger = rng.uniform(0.4, 1.4), rng.choice([0, 0, 0.3, 0.5])
    line_ink, line_px = palette[-1], 1 + int(radius * 0.25 * rng.random())
    for row, y in enumerate(range(0, SHEET_PX, pitch_px)):
        for x in range(int(row * stagger % 1 * pitch_px), SHEET_PX, pitch_px):
            if rng.random() > filled:
                continue
            _field(sheet, x, y, radius, palette[1] if alike else _any_ink(rng, palette), -1, square)
            if outlined:
                _field(sheet, x, y, radius, line_ink, line_px, square)
            if lettered:
                sign, scale = any_word(rng, "ABCDEFGHKMNPQRSTUWXZ2345789<>+=#%&?", 2), radius / rng.uniform(18, 40)
                cv2.putText(sheet, sign, (x - radius * 2 // 3, y + radius // 3), 0, scale, line_ink, 1 + radius // 12)


def _any_part(rng: Generator, picture: Picture, zoom: float) -> Floats:
    """A scene's worth of a picture, turned any way."""
    middle = (rng.uniform(0.25, 0.75, 2) * picture.shape[1::-1]).tolist()
    matrix = np.asarray(cv2.getRotationMatrix2D(middle, rng.uniform(0, 360), zoom), float)
    matrix[:, 2] += SIDE / 2 - np.array(middle)
    return floats(cv2.warpAffine(picture, matrix, SIZE, borderMode=cv2.BORDER_REFLECT) / np.float32(255))


def any_print(rng: Generator, die_px: float) -> Floats:
    palette = _palette(rng)
    sheet = np.full((SHEET_PX, SHEET_PX, 3), palette[0], np.uint8)
    draw = (_collage, _collage, _swirls, _board, _board)[rng.integers(5)]
    draw(rng, sheet, palette, die_px)
    weave = 1 + rng.uniform(0, 0.1) * grain(rng, SIZE, *[log_uniform(rng, 1.5, 20)] * 2)
    return floats(_any_part(rng, sheet, rng.uniform(0.9, 1.2)) * weave[..., None])


def from_photograph(rng: Generator, photographs: Sequence[Picture]) -> Floats:
    """Part of a real picture, in other colours. It has the kinds of detail that nobody thinks to draw."""
    part = _any_part(rng, photographs[int(rng.integers(len(photographs)))], log_uniform(rng, 0.6, 1.8))
    if rng.random() < 0.25:
        part = 1 - part
    if rng.random() < 0.4:
        darkest, palest = any_colour(rng) * 0.4, any_colour(rng) ** 0.4
        part = darkest + part * (palest - darkest)
    return floats(np.clip((part - part.mean()) * rng.uniform(0.8, 1.8) + part.mean(), 0.02, 1))


def _any_outline(rng: Generator) -> Floats:
    """The coverage of something round, oblong or ragged."""
    squareness, narrowness = log_uniform(rng, 1.5, 8), max(1, rng.uniform(0.6, 1.8))
    reach = (_ACROSS[:, None] ** squareness + (narrowness * _ACROSS) ** squareness) ** (1 / squareness)
    if rng.random() < 0.5:
        reach += rng.uniform(0.05, 0.25) * grain(rng, (SCRAP_PX, SCRAP_PX), *[rng.uniform(5, 20)] * 2)
    return floats(np.clip((1 - reach) * SCRAP_PX / 3, 0, 1))


def add_scrap(rng: Generator, picture: Floats, source: Floats, width_px: float) -> tuple[float, float, float]:
    """Lay a piece of a busy picture down as a thing with an outline and a shadow. Say where, and how wide it is."""
    cover = _any_outline(rng)[..., None]
    side = int(rng.integers(SCRAP_PX // 2, SIDE))
    top, left = rng.integers(0, SIDE - side, 2)
    colour = scaled(source[top : top + side, left : left + side], SCRAP_PX / side)
    sprite = scaled(turned(np.dstack([colour * cover, cover]), rng.uniform(0, 360)), 1.5 * width_px / SCRAP_PX)
    x, y = rng.uniform(0.1, 0.9, 2) * SIDE
    lay(picture, shadow_of(sprite, width_px / 12, rng.uniform(0, 0.7)), *rng.normal((x, y), width_px / 10))
    lay(picture, sprite, x, y)
    return x, y, width_px
