"""Pictures of a right hand and forearm from above, with the fingers pointing up the picture and the thumb on the left.

Places are in millimetres from the middle of the palm: the real part towards the fingers, the imaginary part to
the right.
"""

import cmath
import random
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from simulator.paint import grain
from simulator.sprites import octets

MM_PER_PX = 1.25
SIZE_PX = 168, 560
PALM_PX = 88, 130
ARM_MM = (SIZE_PX[1] - PALM_PX[1]) * MM_PER_PX  # behind the palm
CURLS = 6  # steps from an open hand to a fist
PEOPLE = 16

Bytes = tuple[float, ...]

SKINS = [
    (178, 198, 238),
    (150, 178, 226),
    (128, 164, 212),
    (104, 142, 192),
    (78, 112, 160),
    (56, 80, 120),
    (44, 58, 86),
]
SLEEVES = [(232, 232, 228), (36, 32, 32), (110, 52, 28), (52, 40, 170), (70, 112, 36), (190, 150, 226), (140, 140, 144)]
VARNISHES = [(40, 30, 180), (170, 130, 230), (70, 30, 90), (235, 235, 240)]
GOLD = (80, 180, 222)


class Finger(NamedTuple):
    knuckle: complex
    length_mm: float
    width_mm: float
    splay_rad: float


FINGERS = [  # from the little finger to the index
    Finger(31 + 31j, 66, 15, 0.3),
    Finger(39 + 12j, 83, 17, 0.11),
    Finger(43 - 8j, 89, 18, -0.02),
    Finger(40 - 28j, 81, 18, -0.17),
]
PALM = [-52 - 25j, -25 - 37j, 10 - 37j, 40 - 36j, 47 - 8j, 42 + 14j, 31 + 38j, 0 + 41j, -30 + 36j, -52 + 26j]


@dataclass(frozen=True)
class Person:
    skin: Bytes
    nails: Bytes
    sleeve: Bytes
    cuff_mm: float  # behind the palm; beyond `ARM_MM` the arm is bare
    striped: bool
    ring: bool
    watch: bool
    left_handed: bool
    size: float


@cache
def person(number: int) -> Person:
    chance, skin = random.Random(f"person {number % PEOPLE}"), SKINS[number % PEOPLE * 3 % len(SKINS)]
    plain_nails = tuple(0.75 * level + 58 for level in skin)
    return Person(
        skin=skin,
        nails=chance.choice(VARNISHES) if chance.random() < 0.4 else plain_nails,
        sleeve=SLEEVES[number % PEOPLE * 2 % len(SLEEVES)],
        cuff_mm=chance.choice([65, 80, 110, 190, 2 * ARM_MM]),
        striped=chance.random() < 0.3,
        ring=chance.random() < 0.5,
        watch=chance.random() < 0.3,
        left_handed=number % PEOPLE in (3, 6, 13),
        size=chance.uniform(0.88, 1.04),
    )


def fingertip(finger: Finger, curl: float) -> complex:
    """A curling finger is foreshortened, and closes up to its neighbours."""
    return finger.knuckle + cmath.rect(finger.length_mm * (1 - 0.84 * curl), finger.splay_rad * (1 - curl) ** 2)


def _px(place: complex) -> tuple[int, int]:
    return round(PALM_PX[0] + place.imag / MM_PER_PX), round(PALM_PX[1] - place.real / MM_PER_PX)


def _paint(colour: Bytes, shade: float = 1) -> Bytes:
    return (*(level * shade for level in colour), 255)


def _limb(sprite: Picture, start: complex, end: complex, width_mm: float, colour: Bytes) -> None:
    """Narrower and lighter strokes, one on another, make it look round."""
    for share, shade in ((1, 0.72), (0.75, 0.92), (0.4, 1)):
        cv2.line(sprite, _px(start), _px(end), _paint(colour, shade), max(1, round(width_mm * share / MM_PER_PX)))


def _slab(sprite: Picture, outline: list[complex], colour: Bytes) -> None:
    for share, shade in ((1, 0.74), (0.92, 0.84), (0.8, 0.92), (0.62, 0.97), (0.36, 1)):
        corners = np.array([_px(complex(place.real, place.imag * share)) for place in outline])
        cv2.fillPoly(sprite, [corners], _paint(colour, shade))


def _across(sprite: Picture, middle: complex, half: complex, colour: Bytes, width_px: int) -> None:
    cv2.line(sprite, _px(middle - half), _px(middle + half), colour, width_px)


def _draw_finger(sprite: Picture, who: Person, finger: Finger, curl: float) -> None:
    root, tip = finger.knuckle, fingertip(finger, curl)
    way = (tip - root) / abs(tip - root)
    _limb(sprite, root, tip, finger.width_mm, who.skin)
    _across(sprite, root + (tip - root) * (0.48 + 0.45 * curl), 4j * way, _paint(who.skin, 0.78), 1)
    if curl < 0.6:
        cv2.line(sprite, _px(tip - 3 * way), _px(tip + 2 * way), _paint(who.nails), 7)
    if who.ring and finger is FINGERS[1]:
        _across(sprite, root + (tip - root) * 0.3 + 5 * way, 6j * way, _paint(GOLD), 3)


def _draw_thumb(sprite: Picture, who: Person, curl: float) -> None:
    joint = 0 - 52j + curl * (3 + 9j)
    tip = joint + cmath.rect(46 - 8 * curl, -0.62 + 0.72 * curl)
    _limb(sprite, joint, tip, 20, who.skin)
    _limb(sprite, -36 - 17j, joint, 27, who.skin)
    cv2.line(sprite, _px(tip + (joint - tip) * 0.1), _px(tip), _paint(who.nails), 7)


def _draw_arm(sprite: Picture, who: Person) -> None:
    """It widens towards the elbow, which is also nearer to the lens."""

    def outline(start_mm: float, slack_mm: float) -> list[complex]:
        stations = [start_mm, max(start_mm, 80), max(start_mm, 250), ARM_MM]
        side = [complex(-mm, float(np.interp(mm, (80, 250, ARM_MM), (27, 42, 52))) + slack_mm) for mm in stations]
        return side + [place.conjugate() for place in reversed(side)]

    _slab(sprite, outline(48, 0), who.skin)
    if who.watch:
        _across(sprite, -72, 25j, _paint((40, 44, 60)), 10)
        cv2.circle(sprite, _px(-72), 11, _paint((215, 220, 222)), -1)
    if who.cuff_mm < ARM_MM:
        _slab(sprite, outline(who.cuff_mm, 6), who.sleeve)
        for mm in range(round(who.cuff_mm) + 16, round(ARM_MM), 22 if who.striped else 57):
            fold = _paint((200, 200, 200)) if who.striped else _paint(who.sleeve, 0.75)
            _across(sprite, -mm, complex(0 if who.striped else mm % 13 - 6, min(28 + mm / 18, 50)), fold, 3)


@cache
def _mottling() -> Picture:
    rng = np.random.default_rng(0)
    levels = octets(np.clip(240 + 4 * grain(rng, SIZE_PX, 9, 14) + 3 * grain(rng, SIZE_PX, 2, 2), 0, 255))
    return np.dstack([levels, levels, levels, np.full_like(levels, 255)])


@lru_cache(160)
def hand_sprite(number: int, curl_step: int, index_curl_step: int) -> tuple[Picture, Picture]:
    """The sprite, and the one plane of its shadow."""
    who, curl = person(number), curl_step / CURLS
    sprite = np.zeros((SIZE_PX[1], SIZE_PX[0], 4), np.uint8)
    _draw_thumb(sprite, who, curl)
    for finger in FINGERS:
        _draw_finger(sprite, who, finger, index_curl_step / CURLS if finger is FINGERS[-1] else curl)
    _slab(sprite, PALM, who.skin)
    for finger in FINGERS:
        tendon_from = -38 + finger.knuckle.imag * 0.35j
        cv2.line(sprite, _px(tendon_from), _px(finger.knuckle), _paint(who.skin, 1.02), 2)
        cv2.circle(sprite, _px(finger.knuckle), 5, _paint(who.skin, 0.98 + 0.08 * curl), -1)
    _draw_arm(sprite, who)
    sprite = octets(cv2.multiply(cv2.GaussianBlur(sprite, (3, 3), 0), _mottling(), scale=1 / 255))
    shadow = cv2.blur(cv2.blur(cv2.extractChannel(sprite, 3), (15, 15)), (9, 9))
    return sprite, octets(shadow)
