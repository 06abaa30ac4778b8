"""Labelled clips, as films for Chromium's camera.

Each frame carries its number in a corner, so that the page can say which was the newest when a score appeared. The
stamp averages out to plain grey, so neither the page nor the reader sees it change.
"""

import json
from collections.abc import Iterator
from itertools import chain, cycle, islice, repeat
from pathlib import Path

import cv2
import numpy as np
from pydantic import BaseModel, Field

from bunco.film import CELL_PX, FRAME_PIXELS
from pi_node.vision.camera import video
from pi_node.vision.nets import Picture
from tests.helpers.camera_phone import write_film

LEAD_IN_S = 5.0  # of the clip's still opening, back and forth, while the phone is started
OPENING_S = 0.5
TAIL_S = 3.0
STAMP_BITS, BIT_PX = 16, 4

# Gives a page `filmS()`: the film's time now, from the stamp on the latest picture that the page has looked at.
FILM_CLOCK = f"""(fps) => {{
  let latest = {{ number: 0, ms: Infinity }};
  const canvas = CanvasRenderingContext2D.prototype;
  const {{ drawImage, getImageData }} = canvas;
  let drawnMs = 0;
  canvas.drawImage = function (...given) {{
    drawnMs = performance.now();
    drawImage.apply(this, given);
  }};
  canvas.getImageData = function (...given) {{
    const picture = getImageData.apply(this, given);
    const green = (x) => picture.data[4 * (picture.width + x) + 1];
    let number = 0;
    for (let bit = 0; bit < {STAMP_BITS}; bit++) number |= (green({BIT_PX} * bit) > green({BIT_PX} * bit + 3)) << bit;
    latest = {{ number, ms: drawnMs }};
    return picture;
  }};
  window.filmS = () => latest.number / fps + Math.max(performance.now() - latest.ms, 0) / 1000;
}}"""


class Labelled(BaseModel):
    t: float
    until: float
    dice: list[int]
    foul: bool = False
    side: str | None = Field(None, alias="from")


class Clip(BaseModel):
    path: Path
    fps: float
    frames: int
    target: int | None = None  # if dice that show it are kept
    rolls: list[Labelled]

    @classmethod
    def at(cls, path: Path) -> "Clip":
        capture = cv2.VideoCapture(str(path))
        found = {"fps": capture.get(cv2.CAP_PROP_FPS), "frames": int(capture.get(cv2.CAP_PROP_FRAME_COUNT))}
        return cls.model_validate(json.loads(path.with_suffix(".json").read_text()) | found | {"path": path})

    @property
    def lead_in_frames(self) -> int:
        return round(LEAD_IN_S * self.fps)

    def time_at(self, film_s: float) -> float:
        return film_s - self.lead_in_frames / self.fps

    def write_as_a_film(self, path: Path) -> Path:
        stamped = (_stamped(frame, number) for number, frame in enumerate(self._padded()))
        return Path(write_film(path, stamped, self.fps))

    def _padded(self) -> Iterator[Picture]:
        frames = (_as_a_phone_gives_it(frame) for frame, _ in video(self.path))
        opening = list(islice(frames, max(2, round(OPENING_S * self.fps))))
        back_and_forth = cycle(opening[1:] + opening[-2::-1])
        yield from reversed(list(islice(back_and_forth, self.lead_in_frames)))
        for last in chain(opening, frames):
            yield last
        yield from repeat(last, round(TAIL_S * self.fps))


def _as_a_phone_gives_it(frame: Picture) -> Picture:
    height, width = frame.shape[:2]
    scale = (FRAME_PIXELS / width / height) ** 0.5
    size = [CELL_PX * round(side * scale / CELL_PX) for side in (width, height)]
    return np.asarray(cv2.resize(frame, size, interpolation=cv2.INTER_AREA))


def _stamped(frame: Picture, number: int) -> Picture:
    halves = [(160, 96) if number >> bit & 1 else (96, 160) for bit in range(STAMP_BITS)]
    stamped = frame.copy()
    stamped[:BIT_PX, : STAMP_BITS * BIT_PX] = np.repeat(halves, BIT_PX // 2)[:, None]
    return stamped
