"""Takes out the dark bands that a flickering lamp rolls through a picture, since the sensor is read row by row."""

import math

import cv2
import numpy as np

from pi_node.vision.nets import Floats, Picture

AGREED = 1.1  # the ratio within which most of a row must have changed alike; otherwise a hand is in it
BANDED = 0.04  # the spread of the rows' gains from which there are bands
LIGHTS_OUT = 4  # the gain from which the whole picture has gone dark, which must not be hidden
SEEK_S, GONE_S = 0.5, 1.0  # how often bands are looked for, and for how long they must be absent to be over
LEARNING = 0.05  # the share that each glance has in the usual brightness, out of which the bands average


def _samples(glance: Picture) -> Floats:
    return glance[:, 3::8, 1].astype(np.float32) + 2


def _row_gains(usual: Floats, samples: Floats) -> Floats | None:
    ratios = np.sort(usual / samples, axis=1)
    low, middle, high = (ratios[:, round(share * (ratios.shape[1] - 1))] for share in (0.3, 0.5, 0.7))
    agreed = np.flatnonzero(high < AGREED * low)
    if len(agreed) < len(ratios) / 3:
        return None
    return np.interp(np.arange(len(ratios)), agreed, middle[agreed]).astype(np.float32)


class Bands:
    def __init__(self) -> None:
        self._usual: Floats | None = None  # the brightness of each sample, while there are bands
        self._seen_at = self._sought_at = -math.inf

    def are_due(self, now: float) -> bool:
        """To be removed, or else to be looked for."""
        return self._usual is not None or now - self._sought_at >= SEEK_S

    def removed(self, glance: Picture, before: Picture, now: float) -> Picture:
        """`before` is an earlier glance, to begin from."""
        samples, self._sought_at = _samples(glance), now
        usual = _samples(before) if self._usual is None else self._usual
        gains = _row_gains(usual, samples)
        if gains is not None and gains.min() > LIGHTS_OUT:
            self._usual = None
            return glance
        if gains is not None and gains.std() > BANDED * gains.mean():
            self._seen_at = now
        elif self._usual is None or now - self._seen_at > GONE_S:
            self._usual = None
            return glance
        self._usual = usual + LEARNING * (samples - usual)
        if gains is None:
            return glance
        rows = glance.reshape(len(glance), -1)
        return np.asarray(cv2.convertScaleAbs(rows * gains[:, None]), np.uint8).reshape(glance.shape)
