"""Follows a die that lies still back through the last seconds, to learn how it came to its place."""

import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import Die
from pi_node.vision.watching.glances import CELL_PX
from pi_node.vision.watching.past import Past
from pi_node.vision.watching.spotter import Blob, Sighting

SAME_DIE = 0.75  # die widths within which a blob is a die that lies still
IN_PLACE = 0.3  # and within which it has not yet been seen anywhere else
LINGERING_S = 0.45  # a hand that stays at a die for as long may well be putting it down
FASTEST = 40  # die widths a second
BLIND_S = 0.12  # for which the spotter may lose a die that is in plain view
LONGEST_PAUSE_S = 0.35
ESCORT = 2.5  # die widths within which a hand may be pushing a die along
SAME_PART = 0.93  # correlation between two views of half a face that has not moved
TREMBLE_PX = 1  # by which half a face may seem to move
SHAKE = 0.35  # and the die widths by which a whole one may, when the table is banged


class Trail(NamedTuple):
    moved_s: float  # with no hand on it
    clear_s: float  # with no hand beside it
    began: float  # infinity if it was never seen to move
    start: Blob | None
    escorted: bool  # a hand was near at every step
    brought_after: float  # if a hand has been at its place, when that was last seen bare
    dwelt_s: float  # for how long that hand stayed


class _Step(NamedTuple):
    blob: Blob
    sighting: Sighting
    took_s: float


def trail_of(die: Die, past: Past, grey: Picture) -> Trail:
    """`grey` shows the die as it lies now."""
    dwelt_s = _dwelt_s(die, past)
    steps = [step for step in _steps_back(die, past) if not _lay_there_already(die, grey, step)]
    if dwelt_s >= LINGERING_S:
        steps = [step for step in steps if not _just_uncovered(die, past, step)]
    steps = _latest_run(steps)
    return Trail(
        moved_s=sum(step.took_s for step in steps),
        clear_s=sum(step.took_s for step in steps if step.blob.clear),
        began=steps[-1].sighting.now if steps else math.inf,
        start=steps[-1].blob if steps else None,
        escorted=all(sighting.hand_near(blob.x, blob.y, ESCORT * die.width) for blob, sighting, _ in steps),
        brought_after=_brought_after(die, past),
        dwelt_s=dwelt_s,
    )


def _steps_back(die: Die, past: Past) -> list[_Step]:
    """Each time that the die was loose, the latest first. While a hand hides its place, it is taken to lie there."""
    steps, place = [], Blob(die.x, die.y)
    reach, lost_s = SAME_DIE, 0.0
    for sighting, took_s in past.backwards():
        if blob := sighting.blob_near(place.x, place.y, reach * die.width):
            place, lost_s = blob, 0
            reach = 1 + FASTEST * took_s if blob.loose else SAME_DIE
            if blob.loose:
                steps.append(_Step(blob, sighting, took_s))
        elif sighting.hand_near(place.x, place.y, SAME_DIE * die.width):
            if math.dist(die[:2], place[:2]) > SAME_DIE * die.width:
                break  # it came out of that hand
            reach = SAME_DIE
        elif (lost_s := lost_s + took_s) > BLIND_S:
            break
    return steps


def _latest_run(steps: list[_Step]) -> list[_Step]:
    """What moved before a long pause was something else: a ring on the hand, or a die being picked up."""
    for count, (later, earlier) in enumerate(pairwise(steps), 1):
        if later.sighting.now - earlier.sighting.now > LONGEST_PAUSE_S:
            return steps[:count]
    return steps


def _just_uncovered(die: Die, past: Past, step: _Step) -> bool:
    """Under the blurred edge of a hand, a die that lies still looks much like one that moves."""
    if math.dist(die[:2], step.blob[:2]) > IN_PLACE * die.width:
        return False
    before = past.before(step.sighting)
    return before.hand_near(die.x, die.y, 0.25 * die.width) and not before.blob_near(die.x, die.y, die.width)


def _lay_there_already(die: Die, grey: Picture, step: _Step) -> bool:
    """A second witness, because the spotter may call a die loose that is only being uncovered, shaded or shaken.

    Fingers may still hide a part of it, so one half of its face is enough.
    """
    then = step.sighting
    if then.grey is None or math.dist(die[:2], step.blob[:2]) > die.width:
        return False
    across, down = (2 * CELL_PX / side for side in then.cell_px)
    side = max(6, round(0.9 * die.width * across))
    face = _patch(grey, die.x * across, die.y * down, side)
    place = _patch(then.grey, die.x * across, die.y * down, side + 2 * TREMBLE_PX)
    around = _patch(then.grey, die.x * across, die.y * down, side + 2 * round(SHAKE * side))
    if cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED).max() > SAME_PART:
        return True
    half = 3 * side // 5
    parts = zip(_halves(face, half), _halves(place, half + 2 * TREMBLE_PX), strict=True)
    return any(cv2.matchTemplate(within, part, cv2.TM_CCOEFF_NORMED).max() > SAME_PART for part, within in parts)


def _patch(grey: Picture, x: float, y: float, side: int) -> Picture:
    return np.asarray(cv2.getRectSubPix(grey, (side, side), (x - 0.5, y - 0.5)), np.uint8)


def _halves(patch: Picture, depth: int) -> list[Picture]:
    return [patch[:depth], patch[-depth:], patch[:, :depth], patch[:, -depth:]]


def _brought_after(die: Die, past: Past) -> float:
    hand_came = False
    for sighting, _ in past.backwards():
        if sighting.hand_near(die.x, die.y, 0.5 * die.width):
            hand_came = True
        elif not sighting.blob_near(die.x, die.y, SAME_DIE * die.width):
            return sighting.now if hand_came else -math.inf
    return -math.inf


def _dwelt_s(die: Die, past: Past) -> float:
    dwelt_s = 0.0
    for sighting, took_s in past.backwards():
        if sighting.hand_near(die.x, die.y, die.width):
            dwelt_s += took_s
        elif dwelt_s:
            break
    return dwelt_s
