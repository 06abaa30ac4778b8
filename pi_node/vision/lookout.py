"""Keeps a watcher on a live camera through stalls and knocks, and can keep the last seconds as a clip."""

import math
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import cv2

from bunco.troubles import Trouble
from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import Die
from pi_node.vision.recording import REEL_BYTES, REEL_S, Reel, save_clip, unpacked
from pi_node.vision.throws import LAPSE, Due, Throw
from pi_node.vision.watching.floor import Floor
from pi_node.vision.watching.health import Health
from pi_node.vision.watching.vigil import Sight, Vigil
from pi_node.vision.watching.watcher import Watcher
from plumbing.files import private_folder

SAME_GAP = 0.12  # the share by which the gap between two dice may seem to change in another view


def _gaps(dice: list[Die]) -> list[tuple[list[int], float]]:
    """The values of each pair, and the die widths between them."""
    width = fmean(die.width for die in dice)
    pairs = combinations(dice, 2)
    return sorted((sorted([one.value, other.value]), math.dist(one[:2], other[:2]) / width) for one, other in pairs)


def _lie_alike(before: list[Die], after: list[Die]) -> bool:
    """Three dice that lie just as they did, from wherever they are seen, have not been thrown. Fewer prove nothing."""
    if not len(before) == len(after) >= Due().dice:
        return False
    return all(
        values == values_now and math.isclose(gap, gap_now, rel_tol=SAME_GAP)
        for (values, gap), (values_now, gap_now) in zip(_gaps(before), _gaps(after), strict=True)
    )


class _Shot(NamedTuple):
    frame: Picture
    jpeg: bytes  # only while recording
    now: float
    due: Due


class Lookout:
    """Given a folder, it keeps the last seconds, to save there when asked."""

    def __init__(self, folder: Path | None = None) -> None:
        self.watcher: Watcher | None = None
        self._vigil: Vigil | None = None
        self._held: deque[Throw] = deque()
        self._folder = folder and private_folder(folder)
        self._reels: deque[tuple[Reel, list[bytes]]] = deque(maxlen=2)
        self._reel_bytes = 0
        self._save_wanted = False
        self._writer = ThreadPoolExecutor(1)
        self._frames_were_lost = False

    @property
    def trouble(self) -> Trouble | None:
        return self.watcher.health.trouble if self.watcher else None

    @property
    def has_told_all(self) -> bool:
        """It has a view of the table, and is holding no throw back."""
        return self._vigil is not None and self._vigil.trusts_throws and not self._held

    def lose_sight(self) -> None:
        """Frames have been lost since the last, for long enough to hide a throw."""
        self._frames_were_lost = True

    def see(self, frame: Picture, now: float, due: Due) -> Throw | None:
        jpeg = b""
        if self._folder:
            jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
            frame = unpacked(jpeg)
        shot = _Shot(frame, jpeg, now, due)
        frames_were_lost, self._frames_were_lost = self._frames_were_lost, False
        if not (self.watcher and self._vigil):
            self._vigil = Vigil(self._start_a_watcher(shot), now)
            return LAPSE if frames_were_lost else None
        watcher, vigil = self.watcher, self._vigil
        if watcher.floor.size != frame.shape[1::-1] and vigil.sight is not Sight.LOST:
            vigil.start_afresh()
        if vigil.sight is Sight.LOST:
            return self._seek_the_table(shot, watcher, vigil)
        if frames_were_lost:
            lay_before = watcher.resting_dice if watcher.is_idle and not self._held else []
            new = self._start_a_watcher(shot, watcher.floor, watcher.health)
            return self._word_on_the_gap(vigil, lay_before, new)
        return self._watch(shot, watcher, vigil)

    def save(self) -> None:
        """Any thread may ask."""
        self._save_wanted = True

    def close(self) -> None:
        self._writer.shutdown()

    def _watch(self, shot: _Shot, watcher: Watcher, vigil: Vigil) -> Throw | None:
        """Dice seem to move when the camera does, so a throw is held until the view is known to be the same."""
        if found := watcher.see(shot.frame, shot.now, shot.due):
            self._held.append(found)
        self._add(shot)
        vigil.follow(watcher, shot.now)
        if self._held or vigil.is_due(shot.now):
            vigil.check(watcher, shot.now, throw_waits=bool(self._held))
        throw = self._held.popleft() if self._held and vigil.trusts_throws else None
        if self._folder and (self._save_wanted or (throw and throw.doubt)):
            self._save_wanted = False
            self._writer.submit(
                save_clip, self._folder, [(reel.model_copy(deep=True), list(jpegs)) for reel, jpegs in self._reels]
            )
        if self._folder and watcher.is_idle and shot.now - self._reels[-1][0].frames[0][0] >= REEL_S:
            self._start_a_watcher(shot, watcher.floor, watcher.health)
        return throw

    def _seek_the_table(self, shot: _Shot, old: Watcher, vigil: Vigil) -> Throw | None:
        sight = vigil.search(shot.frame, shot.now)
        old.health.blindness = vigil.trouble if sight is Sight.LOST else None
        if sight is Sight.LOST:
            return None
        if sight is Sight.RESTORED:
            new = self._start_a_watcher(shot, old.floor, old.health)
        else:
            new = self._start_a_watcher(shot, health=old.health.after_a_move(shot.now))
            self._vigil = Vigil(new, shot.now)
        return self._word_on_the_gap(vigil, vigil.dice_at_rest, new)

    def _word_on_the_gap(self, vigil: Vigil, lay_before: list[Die], new: Watcher) -> Throw | None:
        self._held.clear()
        vigil.dice_at_rest = []
        return None if _lie_alike(lay_before, new.resting_dice) else LAPSE

    def _start_a_watcher(self, shot: _Shot, floor: Floor | None = None, health: Health | None = None) -> Watcher:
        self._reels.append((Reel(floor=floor and floor.model_copy()), []))
        self._reel_bytes = 0
        self._add(shot)
        self.watcher = Watcher(shot.frame, shot.now, floor, health)
        return self.watcher

    def _add(self, shot: _Shot) -> None:
        self._reel_bytes += len(shot.jpeg)
        if shot.jpeg and self._reel_bytes <= REEL_BYTES:
            self._reels[-1][0].frames.append((shot.now, shot.due))
            self._reels[-1][1].append(shot.jpeg)
