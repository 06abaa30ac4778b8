"""A phone as a live camera: its batches of patches become whole frames, timed by this computer's clock."""

import math
import time
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import NamedTuple

import cv2
import numpy as np

from bunco import film
from pi_node.vision.nets import Picture

FURTHEST_BEHIND_S = 6.0  # older frames are not looked at, so that a computer which is too slow catches up
DRIFT = 0.001  # by which the two clocks may differ in pace
SLEW = 0.1  # by which the frames' times may be hurried, to make up for a first batch that came late

_BESIDE = np.ones((3, 3), np.uint8)


class _Batch(NamedTuple):
    frames: list[film.Frame]
    arrived_s: float
    begins_a_take: bool


class _Take:
    """Turns the phone's times into ours. The batch that came quickest tells best how the two clocks differ."""

    def __init__(self, first: _Batch, not_before_s: float) -> None:
        self._phones_s = first.frames[0].taken_s
        self._best_offset_s = first.arrived_s - first.frames[-1].taken_s
        self._offset_s = max(self._best_offset_s, not_before_s - self._phones_s)

    def note(self, batch: _Batch) -> None:
        self._best_offset_s = min(self._best_offset_s, batch.arrived_s - batch.frames[-1].taken_s)

    def time_of(self, frame: film.Frame) -> float:
        passed_s = max(frame.taken_s - self._phones_s, 0)
        self._phones_s += passed_s
        self._best_offset_s += DRIFT * passed_s
        self._offset_s = max(self._best_offset_s, self._offset_s - SLEW * passed_s)
        return self._phones_s + self._offset_s


def patched(picture: Picture | None, patch: film.Patch) -> Picture | None:
    """A new picture, or None if the patch is unreadable or does not fit the old one."""
    size = patch.columns * film.CELL_PX, patch.rows * film.CELL_PX
    try:
        decoded = cv2.imdecode(np.frombuffer(patch.jpeg, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    except cv2.error:
        return None
    if decoded is None or decoded.shape[1::-1] != size:
        return None
    bits = np.unpackbits(np.frombuffer(patch.sent, np.uint8), count=patch.columns * patch.rows, bitorder="little")
    if bits.all():
        return np.asarray(decoded)
    if picture is None or picture.shape != decoded.shape:
        return None
    cells = cv2.resize(bits.reshape(patch.rows, -1), size, interpolation=cv2.INTER_NEAREST)
    within = cv2.erode(cells, _BESIDE)  # a decoder blends the outermost pixels' colour with the blank beside them
    return np.asarray(cv2.copyTo(decoded, within, picture.copy()))


class PhoneCamera:
    """Unlike other cameras it drops no frame, because each builds on the last and a late one may hold a throw."""

    def __init__(self) -> None:
        self._batches: SimpleQueue[_Batch | None] = SimpleQueue()

    def take(self, batch: bytes, begins_a_take: bool) -> None:
        """Any thread may call this, or `close`."""
        self._batches.put(_Batch(film.frames_in(batch), time.monotonic(), begins_a_take))

    def close(self) -> None:
        self._batches.put(None)

    def frames(self, lose_sight: Callable[[], object]) -> Iterator[tuple[Picture, float]]:
        """Frames have been lost before each take, even if this computer slept meanwhile and its clock shows no gap."""
        take, picture, frame_s = None, None, -math.inf
        while batch := self._batches.get():
            if take is None or batch.begins_a_take:
                take, picture = _Take(batch, frame_s), None
                lose_sight()
            take.note(batch)
            for frame in batch.frames:
                picture = patched(picture, frame.patch) if frame.patch else picture
                frame_s = take.time_of(frame)
                if picture is not None and time.monotonic() - frame_s <= FURTHEST_BEHIND_S:
                    yield picture, frame_s
