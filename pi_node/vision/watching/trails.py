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
LAST_STEP = 2.0  # die widths that it may go in a frame in which the spotter thinks it has stopped
BLIND_S = 0.12  # for which the spotter may lose a die that is in plain view
LONGEST_PAUSE_S = 0.35
ROLLED_IN_S = 0.06  # of movement clear of all hands, which shows that a die rolled to its place
SAME_PART = 0.93  # correlation between two views of half a face that has not moved
TREMBLE_PX = 1  # by which half a face may seem to move
SHAKE = 0.35  # and the die widths by which a whole one may, when the table is banged
RINGING_S = 1.5  # for which the camera's stand may shake after that


class Trail(NamedTuple):
    moved_s: float  # with no hand on it
    clear_s: float  # with no hand beside it
    glimpsed_s: float  # as `moved_s`, with the moments in which a lingering hand may only have uncovered it
    rolled: float  # die widths that it went with no hand on it
    pushed: float  # and that it went otherwise
    lead: float  # the most die widths between it and a hand while it moved
    turned: float  # from 0 to 1: how unlike itself at rest it looked on the way
    began: float  # infinity if it was never seen to move
    start: Blob | None
    shown_at: float  # when it came into view
    brought_after: float  # if a hand has been at its place, when that was last seen bare
    dwelt_s: float  # for how long that hand stayed

    @property
    def rolled_in(self) -> bool:
        return self.clear_s >= ROLLED_IN_S


class _Step(NamedTuple):
    blob: Blob
    sighting: Sighting
    took_s: float


def trail_of(die: Die, past: Past, grey: Picture) -> Trail:
    """`grey` shows the die as it lies now."""
    way, dwelt_s = _way_back(die, past), _dwelt_s(die, past)
    shaken = any(sighting.shaken for sighting in past.between(past.latest.now - RINGING_S, math.inf))
    likenesses = [(step, _likeness(die, grey, step, shaken)) for step in way if step.blob.loose]
    steps = glimpses = _latest_run([step for step, likeness in likenesses if likeness < SAME_PART])
    if dwelt_s >= LINGERING_S:
        steps = [step for step in glimpses if not _just_uncovered(die, past, step)]
    began = steps[-1].sighting.now if steps else math.inf
    return Trail(
        moved_s=sum(step.took_s for step in steps),
        clear_s=sum(step.took_s for step in steps if step.blob.clear),
        glimpsed_s=sum(step.took_s for step in glimpses),
        rolled=_length_px([Blob(die.x, die.y), *(step.blob for step in glimpses)]) / die.width,
        pushed=_pushed_px(way, die.width) / die.width,
        lead=max((step.sighting.px_to_a_hand(*step.blob[:2]) for step in steps), default=0) / die.width,
        turned=1 - min((likeness for _, likeness in likenesses), default=1),
        began=began,
        start=steps[-1].blob if steps else None,
        shown_at=min(began, _in_view_since(way, past)),
        brought_after=_brought_after(die, past),
        dwelt_s=dwelt_s,
    )


def _way_back(die: Die, past: Past) -> list[_Step]:
    """Each time that the die was seen, the latest first. While a hand hides its place, it is taken to lie there."""
    way: list[_Step] = []
    place, later = Blob(die.x, die.y), past.latest
    reach, lost_s = SAME_DIE, 0.0
    for sighting, took_s in past.backwards():
        by_a_hand = sighting.hand_near(place.x, place.y, SAME_DIE * die.width)
        loose_reach = reach if by_a_hand else max(reach, LAST_STEP)
        near = [blob for blob in sighting.blobs if math.dist(blob[:2], place[:2]) <= loose_reach * die.width]
        blobs = [blob for blob in near if not _stayed_behind(blob, later, place, die.width)]
        later = sighting
        if blob := _earlier_self(place, blobs, die.width, reach, loose_reach):
            place, lost_s = blob, 0
            reach = 1 + FASTEST * took_s if blob.loose else SAME_DIE
            way.append(_Step(blob, sighting, took_s))
        elif by_a_hand:
            if math.dist(die[:2], place[:2]) > SAME_DIE * die.width:
                break  # it came out of that hand
            reach = SAME_DIE
        elif (lost_s := lost_s + took_s) > BLIND_S:
            break
    return way


def _stayed_behind(blob: Blob, later: Sighting, place: Blob, width: float) -> bool:
    """Whether a blob is some other thing, such as a sweet or a kept die, that lay on where it was."""
    stayer = later.blob_near(blob.x, blob.y, IN_PLACE * width)
    if stayer is None or stayer.loose or blob.loose:
        return False
    return math.dist(stayer[:2], place[:2]) > SAME_DIE * width


def _earlier_self(place: Blob, blobs: list[Blob], width: float, reach: float, loose_reach: float) -> Blob | None:
    """The nearest within reach, but a die that is rolling more likely rolled a moment ago than lay still."""

    def widths_off(blob: Blob) -> float:
        return math.dist(blob[:2], place[:2]) / width

    within = [blob for blob in blobs if widths_off(blob) < (loose_reach if blob.loose else reach)]
    return min(within, key=lambda blob: widths_off(blob) + (place.loose and not blob.loose), default=None)


def _length_px(places: list[Blob]) -> float:
    return sum(math.dist(one[:2], other[:2]) for one, other in pairwise(places))


def _pushed_px(way: list[_Step], width: float) -> float:
    """Shorter steps are only the spotter's unsteadiness."""
    steps_px = [_length_px([later.blob, earlier.blob]) for later, earlier in pairwise(way) if not later.blob.loose]
    return sum(step_px for step_px in steps_px if step_px > IN_PLACE * width)


def _in_view_since(way: list[_Step], past: Past) -> float:
    since = past.latest.now
    for step in way:
        if since - step.sighting.now > BLIND_S + step.took_s:
            break
        since = step.sighting.now
    return since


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


def _likeness(die: Die, grey: Picture, step: _Step, shaken: bool) -> float:
    """From 0 to 1: how much the die's place looked at that step as it does now.

    This is a second witness, because the spotter may call a die loose that is only being uncovered, shaded or shaken.
    Fingers may still hide a part of it, so one half of its face is enough.
    """
    then = step.sighting
    if then.grey is None or math.dist(die[:2], step.blob[:2]) > die.width:
        return 0
    across, down = (2 * CELL_PX / side for side in then.cell_px)
    side = max(6, round(0.9 * die.width * across))
    face = _patch(grey, die.x * across, die.y * down, side)
    place = _patch(then.grey, die.x * across, die.y * down, side + 2 * TREMBLE_PX)
    around = _patch(then.grey, die.x * across, die.y * down, side + 2 * round(SHAKE * side)) if shaken else place
    half = 3 * side // 5
    parts = [(face, around), *zip(_halves(face, half), _halves(place, half + 2 * TREMBLE_PX), strict=True)]
    return max(0, *(float(cv2.matchTemplate(within, part, cv2.TM_CCOEFF_NORMED).max()) for part, within in parts))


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
    """A hand that seems not to stir at all is a stalled picture of one, and that time does not count."""
    dwelt_s = 0.0
    for sighting, took_s in past.backwards():
        if sighting.hand_near(die.x, die.y, die.width):
            dwelt_s += took_s * sighting.stirred
        elif dwelt_s:
            break
    return dwelt_s
