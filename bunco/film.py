"""What a camera phone sends: batches of frames, each with only those parts of the picture that have changed.

A frame is its time in ms and the length of the rest, as two little-endian 32-bit numbers. If nothing has changed there
is no rest. Otherwise a byte each gives the columns and rows of cells, one bit for each cell says whether it is sent,
and a JPEG of the whole picture follows, blank where it is not. `hub/web/static/camera/frames.js` writes them.
"""

import struct
from typing import NamedTuple

from bunco.messages import MalformedError

CELL_PX = 16  # a JPEG's own blocks, so a blank cell costs almost nothing
FRAME_PIXELS = 640 * 480
MAX_PIXELS = 400_000
FEWEST_CELLS_A_SIDE = 8
MAX_BATCH_BYTES = 250_000
MAX_BATCH_FRAMES = 64

# Topics on the pipe to a phone's reader. A take is an unbroken run of frames, of which the first is whole.
NEW_TAKE, SAME_TAKE = "bunco/film/new", "bunco/film/same"

_HEAD = struct.Struct("<II")


class Patch(NamedTuple):
    columns: int
    rows: int
    sent: bytes  # a bit for each cell, row by row, the lowest bit first
    jpeg: bytes


class Frame(NamedTuple):
    taken_s: float  # by the phone's clock
    patch: Patch | None


def frames_in(batch: bytes) -> list[Frame]:
    frames: list[Frame] = []
    at = 0
    while at < len(batch):
        if len(frames) == MAX_BATCH_FRAMES:
            raise MalformedError(f"it has more than {MAX_BATCH_FRAMES} frames")
        if at + _HEAD.size > len(batch):
            raise MalformedError("it is cut short")
        taken_ms, length = _HEAD.unpack_from(batch, at)
        start, at = at + _HEAD.size, at + _HEAD.size + length
        if at > len(batch):
            raise MalformedError("it is cut short")
        frames.append(Frame(taken_ms / 1000, _patch(batch[start:at]) if length else None))
    if not frames:
        raise MalformedError("it has no frames")
    return frames


def _patch(packed: bytes) -> Patch:
    columns, rows = packed[:2].ljust(2, b"\0")
    if min(columns, rows) < FEWEST_CELLS_A_SIDE or columns * rows * CELL_PX**2 > MAX_PIXELS:
        raise MalformedError(f"a picture must be about {FRAME_PIXELS:,} pixels")
    jpeg_at = 2 + (columns * rows + 7) // 8
    if not packed.startswith(b"\xff\xd8\xff", jpeg_at):
        raise MalformedError("a picture is not a JPEG")
    return Patch(columns, rows, packed[2:jpeg_at], packed[jpeg_at:])
