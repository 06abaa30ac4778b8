"""Clips for bug reports, which replay exactly.

Two things make them exact. A recording table reads each frame after compressing it, so it sees what the clip holds.
And it starts a new watcher with each reel, at a quiet moment, so a replay needs nothing from before but the `Floor`.
A clip is a zip file of JPEG frames, with `clip.json` giving their times and the throws that were due.
"""

import logging
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from pydantic import BaseModel

from pi_node.vision.nets import Picture
from pi_node.vision.throws import Due, Throw
from pi_node.vision.watching.floor import Floor
from pi_node.vision.watching.watcher import Watcher
from plumbing import TroubleError

log = logging.getLogger(__name__)

REEL_S = 6.0  # at least; a clip is the reel in progress and the one before
REEL_BYTES = 16_000_000  # at most; a reel that finds no quiet moment to end stops there
CLIPS_KEPT = 20


class Reel(BaseModel):
    floor: Floor | None
    frames: list[tuple[float, Due]] = []


class Clip(BaseModel):
    reels: list[Reel]


def unpacked(jpeg: bytes) -> Picture:
    if (frame := cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)) is None:
        raise ValueError("not a picture")
    return np.asarray(frame, np.uint8)


def save_clip(folder: Path, reels: list[tuple[Reel, list[bytes]]]) -> None:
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
                frames = (unpacked(archive.read(f"{index}-{number:04}.jpg")) for number in range(len(reel.frames)))
                watcher = None
                for frame, (now, due) in zip(frames, reel.frames, strict=True):
                    yield frame, now - reels[0].frames[0][0], watcher.see(frame, now, due) if watcher else None
                    watcher = watcher or Watcher(frame, now, reel.floor)
    except (zipfile.BadZipFile, LookupError, ValueError, cv2.error):
        raise TroubleError(f"Cannot read {path}: it is not a clip that a table recorded, or is damaged.") from None
