"""The watcher of a live camera, which can also keep the last seconds as a clip."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import Die
from pi_node.vision.recording import REEL_BYTES, REEL_S, Reel, save_clip, unpacked
from pi_node.vision.throws import LAPSE, Due, Throw
from pi_node.vision.watching.watcher import Watcher
from plumbing.files import private_folder

SAME_PLACE = 0.25  # die widths


def _lie_alike(before: list[Die], after: list[Die]) -> bool:
    """Three dice that lie just as they did have not been thrown. An empty tray proves nothing."""
    stayed = [
        die for die in after if any(was.value == die.value and was.widths_from(die) < SAME_PLACE for was in before)
    ]
    return len(before) == len(after) == len(stayed) >= Due().dice


class Lookout:
    """Given a folder, it keeps the last seconds, to save there when asked."""

    def __init__(self, folder: Path | None = None) -> None:
        self.watcher: Watcher | None = None
        self._folder = folder and private_folder(folder)
        self._reels: deque[tuple[Reel, list[bytes]]] = deque(maxlen=2)
        self._reel_bytes = 0
        self._save_wanted = False
        self._writer = ThreadPoolExecutor(1)
        self._frames_were_lost = False

    def lose_sight(self) -> None:
        """Frames have been lost since the last, for long enough to hide a throw."""
        self._frames_were_lost = True

    def see(self, frame: Picture, now: float, due: Due) -> Throw | None:
        jpeg, throw = b"", None
        if self._folder:
            jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
            frame = unpacked(jpeg)
        old = self.watcher if self.watcher and self.watcher.floor.size == frame.shape[1::-1] else None
        if self._frames_were_lost:
            return self._look_afresh(frame, jpeg, now, due, old)
        if old:
            throw = old.see(frame, now, due)
            self._add(jpeg, now, due)
        if self._folder and (self._save_wanted or (throw and throw.doubt)):
            self._save_wanted = False
            self._writer.submit(
                save_clip, self._folder, [(reel.model_copy(deep=True), list(jpegs)) for reel, jpegs in self._reels]
            )
        if not old or (self._folder and old.is_idle and now - self._reels[-1][0].frames[0][0] >= REEL_S):
            self._start_a_watcher(frame, jpeg, now, due, old)
        return throw

    def save(self) -> None:
        """Any thread may ask."""
        self._save_wanted = True

    def close(self) -> None:
        self._writer.shutdown()

    def _look_afresh(self, frame: Picture, jpeg: bytes, now: float, due: Due, old: Watcher | None) -> Throw | None:
        self._frames_were_lost = False
        new = self._start_a_watcher(frame, jpeg, now, due, old)
        untouched = old is not None and old.is_idle and _lie_alike(old.resting_dice, new.resting_dice)
        return None if untouched else LAPSE

    def _start_a_watcher(self, frame: Picture, jpeg: bytes, now: float, due: Due, old: Watcher | None) -> Watcher:
        self._reels.append((Reel(floor=old.floor.model_copy() if old else None), []))
        self._reel_bytes = 0
        self._add(jpeg, now, due)
        self.watcher = Watcher(frame, now, old.floor if old else None)
        self.watcher.health = old.health if old else self.watcher.health
        return self.watcher

    def _add(self, jpeg: bytes, now: float, due: Due) -> None:
        self._reel_bytes += len(jpeg)
        if jpeg and self._reel_bytes <= REEL_BYTES:
            self._reels[-1][0].frames.append((now, due))
            self._reels[-1][1].append(jpeg)
