"""What a camera phone's page does to its pictures on their way to the table, roughly."""

import cv2

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import shrink
from pi_node.vision.recording import unpacked
from simulator.scene import Frames

QUALITY = 65
BLOCK_PX = 4
CHANGED = 11  # levels
LOOKS_AFTER = 3  # frames that are sent once nothing changes
REPEATED_EVERY = 4  # frames, from then on


class Uplink:
    """Frames are compressed, and a still scene is the same frame again, four times a second."""

    FPS = 15

    def __init__(self) -> None:
        self._sent: tuple[Picture, Picture] | None = None  # as it arrived, and its blocks
        self._unchanged = 0

    def delivered(self, frames: Frames) -> Frames:
        for frame in frames:
            blocks = shrink(frame, frame.shape[1] // BLOCK_PX, frame.shape[0] // BLOCK_PX)
            self._unchanged = 0 if self._has_changed(blocks) else self._unchanged + 1
            if self._sent is None or self._unchanged < LOOKS_AFTER:
                jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1]
                self._sent = unpacked(jpeg.tobytes()), blocks
                yield self._sent[0]
            elif self._unchanged % REPEATED_EVERY == 0:
                yield self._sent[0]

    def _has_changed(self, blocks: Picture) -> bool:
        if self._sent is None or self._sent[1].shape != blocks.shape:
            return True
        return bool(cv2.cvtColor(cv2.absdiff(blocks, self._sent[1]), cv2.COLOR_BGR2GRAY).max() > CHANGED)
