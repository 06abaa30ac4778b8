"""Runs the networks, and says what goes in and comes out of the three that read. Training shares these definitions.

The finder maps a picture to four planes at `STRIDE`: the log-odds that a top face's middle is in the cell, its x and y
from the cell's middle in cells, and the log of its width over `TYPICAL_PX`.

The reader maps a crop to `CLASSES` log-odds, then the top face's lean (x and y of its normal), its middle's offset in
die widths, the log of the die's width over the assumed one, and last the number of pips that it marked on that face.

The judge answers as the reader does. It is seven times the work, and is asked only in doubt.

The spotter, which sees hands, is described in `glances.py`.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

Picture = NDArray[np.uint8]  # rows, columns, and blue, green, red
Floats = NDArray[np.float32]

MODELS = Path(__file__).with_name("models")
STRIDE = 8
TYPICAL_PX = 24
CROP_PX = 40
JUDGE_CROP_PX = 48
CROP_DICE = 1.6  # a crop's width in die widths
NO_DIE, UNREADABLE, CLASSES = 0, 7, 8


def standardise(picture: Picture, out: Floats) -> None:
    """Write a picture into three planes, with its colour cast and exposure taken out."""
    mean, spread = (figures.ravel().tolist() for figures in cv2.meanStdDev(picture))
    gain = 3 / (sum(spread) + sum(mean) / 5 + 12)
    for plane, level, target in zip(cv2.split(picture), mean, out, strict=True):
        cv2.addWeighted(plane, gain, plane, 0, -level * gain, target, cv2.CV_32F)


def crop(picture: Picture, x: float, y: float, width_px: float, degrees: float = 0, crop_px: int = CROP_PX) -> Picture:
    """The reader's view of a die. Large dice are sampled finely and then averaged, so that cloth does not alias."""
    side = crop_px * (2 if width_px * CROP_DICE > 1.4 * crop_px else 1)
    matrix = cv2.getRotationMatrix2D((x - 0.5, y - 0.5), degrees, side / (width_px * CROP_DICE))
    matrix[0, 2] += side / 2 - x
    matrix[1, 2] += side / 2 - y
    view = cv2.warpAffine(picture, matrix, (side, side), borderValue=(90, 90, 90))
    return np.asarray(view if side == crop_px else cv2.resize(view, (crop_px, crop_px)), np.uint8)


@cache
def _share_one_arena() -> None:
    """The networks run in turn, so they can work in the same memory. With no arena at all, the heap fragments."""
    processor = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    only_as_needed = onnxruntime.OrtArenaCfg({"arena_extend_strategy": 1})
    onnxruntime.create_and_register_allocator(processor, only_as_needed)


@cache
def session(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # more only spin, on networks this small
    _share_one_arena()
    options.add_session_config_entry("session.use_env_allocators", "1")
    return onnxruntime.InferenceSession(MODELS / f"{name}.onnx", options, providers=["CPUExecutionProvider"])


def run(name: str, pictures: list[Picture]) -> Floats:
    """Run the `finder`, the `reader` or the `judge` on pictures of one size."""
    batch = np.empty((len(pictures), 3, *pictures[0].shape[:2]), np.float32)
    for picture, planes in zip(pictures, batch, strict=True):
        standardise(picture, planes)
    return answer(name, batch)


def answer(name: str, batch: Floats) -> Floats:
    return np.asarray(session(name).run(None, {"pictures": batch})[0], np.float32)
