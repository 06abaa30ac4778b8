"""Clips for bug reports, which replay exactly.

Two things make them exact. A recording table reads each frame after compressing it, so it sees what the clip holds.
And it starts a new watcher with each reel, at a quiet moment, so a replay needs nothing from before but the `Floor`.
A clip is a zip file of JPEG frames, with `clip.json` giving their times and the throws that were due.
"""

import logging
import time
import zipfile
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
from pydantic import BaseModel

from pi_node.vision.floor import Floor
from pi_node.vision.nets import Picture
from pi_node.vision.umpire import Due, Throw
from pi_node.vision.watcher import Watcher
from plumbing import TroubleError
from plumbing.files import private_folder

log = logging.getLogger(__name__)

REEL_S = 6.0  # at least; a clip is the reel in progress and the one before
REEL_BYTES = 16_000_000  # at most; a reel that finds no quiet moment to end stops there
CLIPS_KEPT = 20


class Reel(BaseModel):
    floor: Floor | None
    frames: list[tuple[float, Due]] = []


class Clip(BaseModel):
    reels: list[Reel]


def _unpacked(jpeg: bytes) -> Picture:
    if (frame := cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)) is None:
        raise ValueError("not a picture")
    return np.asarray(frame, np.uint8)


class Lookout:
    """The watcher of a live camera. Given a folder, it also keeps the last seconds, to save there when asked."""

    def __init__(self, folder: Path | None = None) -> None:
        self.watcher: Watcher | None = None
        self._folder = folder and private_folder(folder)
        self._reels: deque[tuple[Reel, list[bytes]]] = deque(maxlen=2)
        self._reel_bytes = 0
        self._save_wanted = False
        self._writer = ThreadPoolExecutor(1)

    def see(self, frame: Picture, now: float, due: Due) -> Throw | None:
        jpeg, throw = b"", None
        if self._folder:
            jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
            frame = _unpacked(jpeg)
        old = self.watcher if self.watcher and self.watcher.floor.size == frame.shape[1::-1] else None
        if old:
            throw = old.see(frame, now, due)
            self._add(jpeg, now, due)
        if self._folder and (self._save_wanted or (throw and throw.doubt)):
            self._save_wanted = False
            self._writer.submit(
                _save, self._folder, [(reel.model_copy(deep=True), list(jpegs)) for reel, jpegs in self._reels]
            )
        if not old or (self._folder and old.is_idle and now - self._reels[-1][0].frames[0][0] >= REEL_S):
            self._reels.append((Reel(floor=old.floor.model_copy() if old else None), []))
            self._reel_bytes = 0
            self._add(jpeg, now, due)
            self.watcher = Watcher(frame, now, old.floor if old else None)
            self.watcher.health = old.health if old else self.watcher.health
        return throw

    def save(self) -> None:
        """Any thread may ask."""
        self._save_wanted = True

    def close(self) -> None:
        self._writer.shutdown()

    def _add(self, jpeg: bytes, now: float, due: Due) -> None:
        self._reel_bytes += len(jpeg)
        if jpeg and self._reel_bytes <= REEL_BYTES:
            self._reels[-1][0].frames.append((now, due))
            self._reels[-1][1].append(jpeg)


def _save(folder: Path, reels: list[tuple[Reel, list[bytes]]]) -> None:
    try:
        clips = sorted(folder.glob("clip-[0-9][0-9][0-9][0-9][0-9]-*.zip"))
        path = folder / f"clip-{int(clips[-1].name[5:10]) + 1 if clips else 1:05}-{time.strftime('%H%M%S')}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("clip.json", Clip(reels=[reel for reel, _ in reels]).model_dump_json())
            for reel, (_, jpegs) in enumerate(reels):
                for number, jpeg in enumerate(jpegs):
                    archive.writestr(f"{reel}-{number:04}.jpg", jpeg)
        for old in clips[: 1 - CLIPS_KEPT]:
            old.unlink()
        log.info("Saved the last seconds as %s.", path)
    except OSError as error:
        log.warning("Cannot save a clip in %s: %s.", folder, error.strerror)


def replay(path: Path) -> Iterator[tuple[Picture, float, Throw | None]]:
    """Each frame of a clip, its time from the clip's start, and what the table made of it."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > 3 * REEL_BYTES:
                raise ValueError("larger than any clip")
            reels = Clip.model_validate_json(archive.read("clip.json")).reels
            for index, reel in enumerate(reels):
                frames = (_unpacked(archive.read(f"{index}-{number:04}.jpg")) for number in range(len(reel.frames)))
                watcher = None
                for frame, (now, due) in zip(frames, reel.frames, strict=True):
                    yield frame, now - reels[0].frames[0][0], watcher.see(frame, now, due) if watcher else None
                    watcher = watcher or Watcher(frame, now, reel.floor)
    except (zipfile.BadZipFile, LookupError, ValueError, cv2.error):
        raise TroubleError(f"Cannot read {path}: it is not a clip that a table recorded, or is damaged.") from None
