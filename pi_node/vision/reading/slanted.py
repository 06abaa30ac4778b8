"""Reads a die that is seen at a steep slant, given the way that a flat die leans there.

From about 40 degrees a die's front shows as well as its top, and no network can tell which is which. Whoever knows the
lean can. The picture is then stretched until the top is nearly square, and only that face is read.
"""

import math

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import HOT, Die
from pi_node.vision.reading.faces import Opinion, View, ask
from pi_node.vision.reading.readings import EVIDENT, SURE, look_closely, weigh

STEEP = 0.57  # the sine of 35 degrees; a face that leans less is no side of a flat die
TOO_STEEP = 0.83  # and of 56, beyond which the top is a sliver
SQUARE_ENOUGH = 0.96  # of its width, to which the top's depth is stretched
SIDES_BELOW = -0.2  # the lean that the reader sees in the stretched top of a cube, at most
SAME_SIZE = 1.35
LEAN_TRUSTED = 0.8  # the share of a steep face's own lean that is believed, against that of a flat one
DIE_PX, PICTURE_PX = 32, 80
CENTRINGS = 2

_MIDDLE = View(PICTURE_PX / 2, PICTURE_PX / 2, DIE_PX)


def read_the_top(picture: Picture, die: Die, flat: complex) -> Die:
    """`die` is a reading of any face, and `flat` is the lean of a flat die's top in that place."""
    up, lean = flat / abs(flat), complex(*die.lean)
    is_a_side = (lean / up).real < 0
    at, width = complex(die.x, die.y) + is_a_side * (flat - lean) * die.width / 2, die.width
    depth = math.sqrt(1 - min(abs(flat), TOO_STEEP) ** 2) / SQUARE_ENOUGH
    for _ in range(CENTRINGS):
        across, down = 1j * up * width / DIE_PX, -up * depth * width / DIE_PX
        stretched = _stretched(picture, at, across, down)
        (glance,) = ask("reader", stretched, [_MIDDLE])
        at += across * (glance.place.x - _MIDDLE.x) + down * (glance.place.y - _MIDDLE.y)
        width *= glance.place.width / DIE_PX
    reading = weigh(max(die.heat, HOT), glance, None)
    reading = reading if reading.plain else look_closely(stretched, reading)
    top = reading.opinion
    is_the_top = top.lean.imag < SIDES_BELOW and 1 / SAME_SIZE < width / die.width < SAME_SIZE
    if not (reading.sure and is_the_top):
        return die._replace(sure=False)
    was_the_top = die.sure and abs(at - complex(die.x, die.y)) < width / 4
    sure = abs(flat) < TOO_STEEP and _judge_agrees(stretched, top)  # a side's pips can pass for the top's
    lean = flat + LEAN_TRUSTED * (lean - flat) if was_the_top else flat + 1j * up * top.lean.real
    return Die(at.real, at.imag, width, top.value, sure, (lean.real, lean.imag), die.heat, faint=False)


def _judge_agrees(stretched: Picture, top: Opinion) -> bool:
    (verdict,) = ask("judge", stretched, [top.place.turned(90)])
    is_borne_out = verdict.pips_agree or (top.pips_agree and verdict.clarity > EVIDENT)
    return verdict.value == top.value and verdict.clarity > SURE and is_borne_out


def _stretched(picture: Picture, at: complex, across: complex, down: complex) -> Picture:
    """`across` and `down` are the steps in the picture for each pixel of the result, whose middle is `at`."""
    corner = at - (0.5 + 0.5j) - (across + down) * (PICTURE_PX - 1) / 2
    placing = np.array([(across.real, down.real, corner.real), (across.imag, down.imag, corner.imag)])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    size = PICTURE_PX, PICTURE_PX
    return np.asarray(cv2.warpAffine(picture, placing, size, flags=flags, borderMode=cv2.BORDER_REPLICATE), np.uint8)
