"""The cheap test that every frame gets: has anything come to rest that the networks have not looked at?"""

import cv2
import numpy as np

from pi_node.vision.dice import shrink
from pi_node.vision.nets import Picture

GLANCE_PX = 160  # the long side of the picture in which movement is sought
STIR = 9  # levels by which a pixel must change between frames; a glance averages away most noise and trembling
NEWS = 14  # and by which it must differ from the last look to be worth another
FEWEST_PIXELS = 3
_AROUND = np.ones((9, 9), np.uint8)  # about a die: the even middle of a moving thing does not change, but its edges do


def _differs(one: Picture, other: Picture, by: int) -> Picture:
    """A mask. The grey is taken of the difference, so that red dice on green felt of equal brightness still show."""
    difference = cv2.cvtColor(cv2.absdiff(one, other), cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.threshold(difference, by, 255, cv2.THRESH_BINARY)[1], np.uint8)


class Motion:
    def __init__(self, frame: Picture) -> None:
        self._scale = GLANCE_PX / max(frame.shape)
        self.glance = self._glance_at(frame)
        self.moving = False
        self._known = self.glance.copy()  # each place as it last lay under a look
        self._nowhere: Picture = np.zeros_like(self.glance[..., 0])
        self._busy = self._nowhere

    def see(self, frame: Picture) -> None:
        before, self.glance = self.glance, self._glance_at(frame)
        stirred = _differs(before, self.glance, STIR)
        self.moving = cv2.countNonZero(stirred) >= FEWEST_PIXELS
        self._busy = np.asarray(cv2.dilate(stirred, _AROUND), np.uint8) if self.moving else self._nowhere

    def has_news(self) -> bool:
        """Whether some place has changed since it was looked at, and is now still."""
        return cv2.countNonZero(cv2.subtract(_differs(self._known, self.glance, NEWS), self._busy)) >= FEWEST_PIXELS

    def is_calm_at(self, x: float, y: float) -> bool:
        row = min(max(int(y * self._scale), 0), self._busy.shape[0] - 1)
        return not self._busy[row, min(max(int(x * self._scale), 0), self._busy.shape[1] - 1)]

    def looked(self) -> None:
        cv2.copyTo(self.glance, cv2.bitwise_not(self._busy), self._known)

    def _glance_at(self, frame: Picture) -> Picture:
        rows, columns = (max(8, round(frame.shape[axis] * self._scale)) for axis in (0, 1))
        return np.asarray(cv2.blur(shrink(frame, columns, rows), (3, 3)), np.uint8)
