"""The cheap look that every frame gets: where are the hands and the dice, and does a die move with no hand on it?"""

import math
from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from pi_node.vision import nets
from pi_node.vision.nets import Floats, Picture
from pi_node.vision.reading.dice import shrink
from pi_node.vision.watching.bands import Bands
from pi_node.vision.watching.cloth import Cloth
from pi_node.vision.watching.glances import CELL_PX, Plane, glance_size, log_planes, spotter_input
from pi_node.vision.watching.shake import steadied, summit

STIR = 12  # levels by which a pixel of a glance must change; shrinking averages away most noise
FEWEST_PIXELS = 3
SHAKEN_PIXELS = 450  # more than three dice change
REPEATED, REPEATED_MEAN = 4, 0.1  # levels by which compression may change a frame that is sent twice
LONGEST_STALL_S = 0.5

SOME_HAND = -0.5  # log-odds from which a cell is taken for part of a hand
SOME_DIE = -1.0  # and from which a peak is taken for a die
LOOSE = -1.0  # and from which that die is taken to be loose
BLOB_CELLS = 1.6  # of a blob, that are compared with the cloth
CLEAR_CELLS = 2  # about a die's width

FINGERTIP_CELLS = 4
HAND_CELLS = 16  # anything smaller must be at the edge of the picture, where arms come in
RIM = 0.15  # of the picture, on each side
TOO_LITTLE_TO_HIDE_DICE = 0.06  # of the part within the rim

SCENERY_S = 0.3  # how often the scenery is renewed
AT_THE_RIM_S, OVER_THE_TRAY_S = 0.2, 1.5  # after which even a hand that keeps quite still is scenery

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SAMPLED = np.s_[:, 4::8, 4::8]


class Blob(NamedTuple):
    """Something that looks like a die at a glance. Its place is in the frame's pixels."""

    x: float
    y: float
    loose: bool = False  # it moves, and no hand touches it
    clear: bool = False  # it moves, and no hand is even near


@dataclass(frozen=True)
class Sighting:
    now: float
    hand: Picture  # 1 for each cell that a hand or an arm covers
    blobs: tuple[Blob, ...]
    cell_px: tuple[float, float]  # in the frame, across and down
    stirred: bool  # anything at all has changed since the frame before
    grey: Picture | None  # twice as fine as a glance, kept only if something is loose
    shaken: bool = False  # the whole view has moved since the frame before

    @property
    def loose(self) -> list[Blob]:
        return [blob for blob in self.blobs if blob.loose]

    @cached_property
    def cover(self) -> float:
        """The share of the picture that hands cover."""
        return cv2.countNonZero(self.hand) / self.hand.size

    @cached_property
    def inner_cover(self) -> float:
        """And of the part within the rim."""
        down, across = (round(RIM * side) for side in self.hand.shape)
        within = self.hand[down : -down or None, across : -across or None]
        return np.count_nonzero(within) / max(1, within.size)

    @property
    def withdrawn(self) -> bool:
        """Whether every hand has drawn back to the rim."""
        return self.inner_cover <= TOO_LITTLE_TO_HIDE_DICE

    def cell_of(self, x: float, y: float) -> tuple[int, int]:
        rows, columns = self.hand.shape
        row, column = int(y / self.cell_px[1]), int(x / self.cell_px[0])
        if 0 <= row < rows and 0 <= column < columns:
            return row, column
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)

    def hand_near(self, x: float, y: float, reach_px: float) -> bool:
        if not self.cover:
            return False
        top, left = self.cell_of(x - reach_px, y - reach_px)
        bottom, right = self.cell_of(x + reach_px, y + reach_px)
        return cv2.countNonZero(self.hand[top : bottom + 1, left : right + 1]) > 0

    def px_to_a_hand(self, x: float, y: float) -> float:
        if not self.cover:
            return math.inf
        rows, columns = np.nonzero(self.hand)
        across, down = (columns + 0.5) * self.cell_px[0] - x, (rows + 0.5) * self.cell_px[1] - y
        return float(np.hypot(across, down).min(initial=math.inf))

    def blob_near(self, x: float, y: float, reach_px: float) -> Blob | None:
        """The nearest within reach."""
        within = [(apart, blob) for blob in self.blobs if (apart := math.hypot(blob.x - x, blob.y - y)) < reach_px]
        return min(within)[1] if within else None


def _medians(samples: Floats) -> Floats:
    flat = samples.reshape(3, -1)
    middle = flat.shape[1] // 2
    return np.partition(flat, middle, axis=1)[:, middle, None, None]


def _middle_of(one: Floats, two: Floats, three: Floats) -> Floats:
    return np.maximum(np.minimum(one, two), np.minimum(np.maximum(one, two), three))


def changed_pixels(before: Picture, glance: Picture) -> MatLike:
    """The grey is taken of the difference, so that red dice on green felt of equal brightness still show."""
    difference = cv2.cvtColor(cv2.absdiff(glance, before), cv2.COLOR_BGR2GRAY)
    return cv2.threshold(difference, STIR, 1, cv2.THRESH_BINARY)[1]


def _hands_in(odds: Floats) -> Picture:
    """Leaves out small patches that belong to no arm. They are shadows, or what the scenery has wrong."""
    hand = (odds > SOME_HAND).view(np.uint8)
    if not cv2.countNonZero(hand):
        return hand
    rows, columns = hand.shape
    for outline in cv2.findContours(hand, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        at_the_edge = min(left, top, columns - left - width, rows - top - height) <= FINGERTIP_CELLS
        if not at_the_edge and cv2.contourArea(outline) < HAND_CELLS:
            cv2.drawContours(hand, [outline], 0, 0, cv2.FILLED)
    return hand


class Spotter:
    def __init__(self, frame: Picture, now: float) -> None:
        width, height = self._size = glance_size(frame)
        self._cell_px = CELL_PX * frame.shape[1] / width, CELL_PX * frame.shape[0] / height
        self._finer, self.glance = self._shrunk(frame)
        self._last_glance, self._bands = self.glance, Bands()
        self.cloth = Cloth(self.grey(), frame.shape[1])
        planes = log_planes(self.glance)
        self._before = self._scenery = planes - _medians(planes[_SAMPLED])
        self._views = deque([self._scenery] * 3, maxlen=3)  # the latest with no hand in them
        self._renewed_at = now
        self.sighting = self._last_stirred = self._ask(self._before, self._before, now)

    def see(self, frame: Picture, now: float) -> Sighting | None:
        """None for a frame that repeats, yet again, one in which dice were still moving."""
        self._finer, self.glance = self._shrunk(frame)
        changed = changed_pixels(self._last_glance, self.glance)
        if self._bands.are_due(now) and cv2.countNonZero(changed) >= FEWEST_PIXELS:
            self.glance = self._bands.removed(self.glance, self._last_glance, now)
            changed = changed_pixels(self._last_glance, self.glance)
        if cv2.countNonZero(changed) >= FEWEST_PIXELS:
            self._see_afresh(changed, now)
        elif not self.sighting.stirred and now - self._last_stirred.now < LONGEST_STALL_S and self._has_stalled():
            return None
        else:
            last = self.sighting
            lying = tuple(Blob(blob.x, blob.y) for blob in last.blobs) if last.stirred else last.blobs
            self.sighting = Sighting(now, last.hand, lying, last.cell_px, stirred=False, grey=None, shaken=last.shaken)
        self._renew_scenery(now)
        return self.sighting

    def grey(self) -> Picture:
        """The latest frame, twice as fine as a glance."""
        return np.asarray(cv2.cvtColor(self._finer, cv2.COLOR_BGR2GRAY), np.uint8)

    def _shrunk(self, frame: Picture) -> tuple[Picture, Picture]:
        width, height = self._size
        finer = shrink(frame, 2 * width, 2 * height)
        return finer, shrink(finer, width, height)

    def _see_afresh(self, changed: MatLike, now: float) -> None:
        self._last_glance = self.glance
        planes = log_planes(self.glance)
        planes -= _medians(planes[_SAMPLED] - self._scenery[_SAMPLED])  # into the scenery's light
        earlier_hand, self.sighting = self.sighting.hand, self._ask(planes, self._before, now)
        if self.sighting.loose and cv2.countNonZero(changed) > SHAKEN_PIXELS:
            cells = cv2.dilate(self.sighting.hand | earlier_hand, _NEIGHBOURS)
            hand = np.asarray(cv2.resize(cells, self._size, interpolation=cv2.INTER_NEAREST), np.uint8)
            shaken = cv2.countNonZero(cv2.subtract(changed, hand)) > SHAKEN_PIXELS
            if shaken and (before := steadied(self._before, planes, hand)) is not None:
                self.sighting = replace(self._ask(planes, before, now), shaken=True)
        self._before, self._last_stirred = planes, self.sighting

    def _has_stalled(self) -> bool:
        """Dice never stop quite dead. A stream that repeats a frame would show one in mid-air as if it lay still."""
        moving = self._last_stirred
        if moving.grey is None:
            return False
        difference = cv2.absdiff(self.grey(), moving.grey)
        if cv2.mean(difference)[0] > REPEATED_MEAN:  # a sensor's noise, so the frame is a new one
            return False
        reach = 2 * CELL_PX
        for blob in moving.loose:
            y, x = (2 * CELL_PX * cell + CELL_PX for cell in moving.cell_of(blob.x, blob.y))
            if difference[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach].max() > REPEATED:
                return False
        return True

    def _renew_scenery(self, now: float) -> None:
        """The scenery is the median of three views, so that a shadow or a fingertip in one of them does no harm."""
        if now - self._renewed_at < SCENERY_S or self._views[-2] is self._before:
            return
        sighting, still_s = self.sighting, now - self._last_stirred.now
        no_hand = cv2.countNonZero(sighting.hand) < FINGERTIP_CELLS and not sighting.loose
        if no_hand or still_s >= (AT_THE_RIM_S if sighting.withdrawn else OVER_THE_TRAY_S):
            self._renewed_at = now
            self._views.append(self._before)
            self._scenery = _middle_of(*self._views)

    def _ask(self, planes: Floats, before: Floats, now: float) -> Sighting:
        answer = nets.answer("spotter", spotter_input(planes, before, self._scenery)[None])[0]
        hand, odds = _hands_in(answer[Plane.HAND]), answer[Plane.DIE]
        peaks = (odds >= cv2.dilate(odds, _NEIGHBOURS)) & (odds > SOME_DIE)
        rows, columns = np.nonzero(peaks[1:-1, 1:-1])  # at the very edge, fingertips look like dice
        cells = zip(rows.tolist(), columns.tolist(), strict=True)
        blobs = tuple(self._blob(answer, hand, row + 1, column + 1) for row, column in cells)
        if printed := [blob for blob in blobs if self.cloth.has_print_at(blob.x, blob.y)]:
            finer, width = self.grey(), BLOB_CELLS * self._cell_px[0]
            printed = [blob for blob in printed if self.cloth.shows(finer, blob.x, blob.y, width)]
            blobs = tuple(blob for blob in blobs if blob not in printed)
        grey = self.grey() if any(blob.loose for blob in blobs) else None
        return Sighting(now, hand, blobs, self._cell_px, stirred=True, grey=grey)

    def _blob(self, answer: Floats, hand: Picture, row: int, column: int) -> Blob:
        above, (left, peak, right), below = answer[Plane.DIE, row - 1 : row + 2, column - 1 : column + 2].tolist()
        x = (column + 0.5 + summit(left, peak, right)) * self._cell_px[0]
        y = (row + 0.5 + summit(above[1], peak, below[1])) * self._cell_px[1]
        if answer[Plane.LOOSE, row, column] < LOOSE:
            return Blob(x, y)
        top, start = max(row - CLEAR_CELLS, 0), max(column - CLEAR_CELLS, 0)
        around = hand[top : row + CLEAR_CELLS + 1, start : column + CLEAR_CELLS + 1]
        return Blob(x, y, loose=True, clear=not cv2.countNonZero(around))
