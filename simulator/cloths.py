"""Pictures of a table with no tray: its cloth or its wood, and what stands about on it."""

import math
import random
from collections.abc import Callable
from typing import Literal

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from simulator.paint import grain
from simulator.sprites import octets

Cloth = Literal["plain", "wood", "gingham", "stripes", "dots", "floral", "lace"]
Dye = tuple[int, int, int]

PX_PER_MM = 2
BOLT_PX = 1024  # the side of the piece that is drawn, which is mirrored to cover the table
LINEN: Dye = (222, 228, 230)
DYES: list[Dye] = [(45, 40, 190), (150, 80, 35), (70, 130, 50), (60, 185, 220), (165, 130, 225), (45, 40, 40)]
WOODS: list[Dye] = [(95, 145, 195), (45, 75, 125), (30, 45, 80)]


def cloth_picture(cloth: Cloth, size: tuple[int, int], px_per_mm: float, chance: random.Random) -> Picture:
    """Laid a little askew, with soft folds and a lamp to one side."""
    placing = cv2.getRotationMatrix2D((0, 0), chance.choice([0, 45, 90]) + chance.gauss(0, 6), px_per_mm / PX_PER_MM)
    bolt = cv2.GaussianBlur(_WEAVERS[cloth](chance), (0, 0), 0.45 * PX_PER_MM / px_per_mm)
    laid = cv2.warpAffine(bolt, placing, size, borderMode=cv2.BORDER_REFLECT)
    rng = np.random.default_rng(chance.getrandbits(32))
    shade = 0.92 + 0.02 * grain(rng, size, 2, 2) + 0.02 * grain(rng, size, 120, 40) + 0.05 * grain(rng, size, 600, 600)
    return octets(np.clip(laid * shade[..., None], 0, 255))


def set_the_table(picture: Picture, clear: tuple[int, int, int, int], px_per_mm: float, chance: random.Random) -> None:
    """Put score pads, glasses and snacks around the part that is kept clear: its left, top, right and bottom."""
    left, top, right, bottom = clear
    for _ in range(chance.randint(0, 6)):
        draw, radius_mm = chance.choice([(_pad, 65), (_glass, 40), (_snacks, 55)])
        aside_px = (radius_mm + chance.uniform(0, 40)) * px_per_mm
        x, y = chance.uniform(left, right), chance.uniform(top, bottom)
        places = (left - aside_px, y), (right + aside_px, y), (x, top - aside_px), (x, bottom + aside_px)
        draw(picture, complex(*chance.choice(places)), px_per_mm, chance)


def _dyed(dye: Dye) -> Picture:
    return np.full((BOLT_PX, BOLT_PX, 3), dye, np.uint8)


def _point(at: complex) -> tuple[int, int]:
    return round(at.real), round(at.imag)


def _disc(picture: Picture, at: complex, radius_px: float, dye: Dye, line_px: int = cv2.FILLED) -> None:
    cv2.circle(picture, _point(at), round(radius_px), dye, line_px, cv2.LINE_AA)


def _ring_of(count: int, at: complex, radius_px: float) -> list[complex]:
    return [at + radius_px * 1j ** (4 * number / count) for number in range(count)]


def _half_dropped(step_px: float) -> list[complex]:
    """Places in rows, of which every second is set off by half a step."""
    steps = range(math.ceil(BOLT_PX / step_px) + 1)
    return [complex(column + row % 2 / 2, row) * step_px for row in steps for column in steps]


def _bands(width_mm: float) -> Picture:
    return octets(np.arange(BOLT_PX) // (width_mm * PX_PER_MM) % 2)


def _plain(chance: random.Random) -> Picture:
    return _dyed(chance.choice([LINEN, *DYES]))


def _wood(chance: random.Random) -> Picture:
    rng, size = np.random.default_rng(chance.getrandbits(32)), (BOLT_PX, BOLT_PX)
    rings = 1 + 0.1 * np.sin(9 * grain(rng, size, 500, 70)) + 0.07 * grain(rng, size, 90, 3)
    rings[:: chance.randint(150, 300)] = 0.4  # the joints of the boards
    return octets(np.clip(rings[..., None] * chance.choice(WOODS), 0, 255))


def _gingham(chance: random.Random) -> Picture:
    bands, dye = _bands(chance.uniform(5, 28)), chance.choice(DYES)
    shades = np.linspace(LINEN, dye, 3).astype(np.uint8)
    return octets(shades[bands[:, None] + bands])


def _stripes(chance: random.Random) -> Picture:
    dyes = np.array(chance.sample([LINEN, LINEN, *DYES], 2), np.uint8)
    return octets(dyes[np.tile(_bands(math.exp(chance.uniform(1.5, 4.8))), (BOLT_PX, 1))])


def _dots(chance: random.Random) -> Picture:
    ground, dot = chance.sample([LINEN, chance.choice(DYES)], 2)
    bolt, radius_px = _dyed(ground), chance.uniform(1.5, 9) * PX_PER_MM
    for at in _half_dropped(radius_px * chance.uniform(3.5, 7)):
        _disc(bolt, at, radius_px, dot)
    return bolt


def _floral(chance: random.Random) -> Picture:
    ground, *petals = chance.sample([LINEN, LINEN, *DYES], 4)
    bolt, usual_px = _dyed(ground), chance.uniform(6, 22) * PX_PER_MM
    for place in _half_dropped(3.2 * usual_px):
        at = place + complex(chance.gauss(0, 0.4), chance.gauss(0, 0.4)) * usual_px
        radius_px, dye = usual_px * chance.uniform(0.5, 1.2), chance.choice(petals)
        leaf = round(1.5 * radius_px), round(0.3 * radius_px)
        cv2.ellipse(bolt, _point(at + radius_px / 2), leaf, chance.uniform(0, 180), 0, 360, DYES[2], -1, cv2.LINE_AA)
        for petal in _ring_of(chance.randint(5, 7), at, 0.6 * radius_px):
            _disc(bolt, petal, 0.36 * radius_px, dye)
        _disc(bolt, at, 0.25 * radius_px, chance.choice(DYES))
    return bolt


def _lace(chance: random.Random) -> Picture:
    bolt, beneath, step_px = _dyed(LINEN), chance.choice(WOODS), chance.uniform(30, 60) * PX_PER_MM
    for at in _half_dropped(step_px):
        for count, radius, hole in ((1, 0, 0.05), (6, 0.17, 0.055), (14, 0.33, 0.04), (28, 0.46, 0.025)):
            for eyelet in _ring_of(count, at, radius * step_px):
                _disc(bolt, eyelet, hole * step_px, beneath)
    return bolt


_WEAVERS: dict[Cloth, Callable[[random.Random], Picture]] = {
    "plain": _plain,
    "wood": _wood,
    "gingham": _gingham,
    "stripes": _stripes,
    "dots": _dots,
    "floral": _floral,
    "lace": _lace,
}


def _pad(picture: Picture, at: complex, px_per_mm: float, chance: random.Random) -> None:
    across = px_per_mm * 1j ** chance.uniform(0, 4)
    corners = [_point(at + across * corner) for corner in (-38 - 52j, 38 - 52j, 38 + 52j, -38 + 52j)]
    cv2.fillConvexPoly(picture, np.array(corners), (232, 236, 238), cv2.LINE_AA)
    for down_mm in range(-36, 50, 12):
        start, end = (at + across * complex(side_mm, down_mm) for side_mm in (-34, 34))
        cv2.line(picture, _point(start), _point(end), (150, 120, 110), 1, cv2.LINE_AA)
        for tally in range(chance.randint(0, 9)):
            foot = start + across * (3 + 4 * tally)
            cv2.line(picture, _point(foot), _point(foot - across * 8j), (70, 70, 70), 1, cv2.LINE_AA)


def _glass(picture: Picture, at: complex, px_per_mm: float, chance: random.Random) -> None:
    _disc(picture, at, 30 * px_per_mm, chance.choice([(40, 20, 95), (130, 200, 215), (25, 40, 60)]))
    _disc(picture, at + 3 * px_per_mm, 36 * px_per_mm, (215, 215, 210), 2)
    _disc(picture, at - (12 + 9j) * px_per_mm, 3 * px_per_mm, (250, 250, 250))


def _snacks(picture: Picture, at: complex, px_per_mm: float, chance: random.Random) -> None:
    _disc(picture, at, 55 * px_per_mm, chance.choice([LINEN, *DYES]))
    _disc(picture, at, 48 * px_per_mm, (120, 125, 130))
    dyes = chance.choice([DYES, WOODS])
    for _ in range(60):
        piece = at + 42 * px_per_mm * math.sqrt(chance.random()) * 1j ** chance.uniform(0, 4)
        _disc(picture, piece, 6.5 * px_per_mm, (40, 45, 50))
        _disc(picture, piece, 6 * px_per_mm, chance.choice(dyes))
