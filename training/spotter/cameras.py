"""Turns moments into batches. Each is shown in many ways, as different cameras and lamps would give it."""

import cv2
import numpy as np

from pi_node.vision.nets import Floats, Picture
from pi_node.vision.watching.glances import log_planes, spotter_input
from training.spotter.moments import GLANCE_SIDE, Moment

NOISES = 500


class Cameras:
    def __init__(self, seed: int) -> None:
        rng = self._rng = np.random.default_rng(seed)
        shape = NOISES, GLANCE_SIDE, GLANCE_SIDE
        grain = rng.standard_normal((*shape, 1)) + rng.normal(0, 0.4, (*shape, 3))
        self._noises = np.clip(128 + 30 * grain, 0, 255).astype(np.uint8)

    def batch(self, moments: list[Moment], size: int) -> tuple[Floats, Floats]:
        views = [self._view(moments[index]) for index in self._rng.integers(len(moments), size=size)]
        now, before, scenery = np.array([planes for planes, _ in views]).swapaxes(0, 1)
        return spotter_input(now, before, scenery), np.array([truth for _, truth in views])

    def _view(self, moment: Moment) -> tuple[Floats, Floats]:
        rng, (glances, truth) = self._rng, moment
        if rng.random() < 0.5:
            glances, truth = np.array([cv2.transpose(glance) for glance in glances]), truth.swapaxes(1, 2)
        grain = 0.1 * rng.random() ** 2
        planes = self._lit(np.array([log_planes(self._noisy(glance, grain)) for glance in glances]))
        if rng.random() < 0.2:
            planes = planes[:, rng.permutation(3)]
        for axis in (-1, -2):
            if rng.random() < 0.5:
                planes, truth = np.flip(planes, axis), np.flip(truth, axis)
        return planes, truth

    def _noisy(self, glance: Picture, grain: float) -> Picture:
        noise = self._noises[self._rng.integers(NOISES)]
        return np.asarray(cv2.addWeighted(glance, 1, noise, grain, -128 * grain), np.uint8)

    def _lit(self, planes: Floats) -> Floats:
        """A table evens out its light only roughly, and not at all the bands of a flickering lamp."""
        rng = self._rng
        light = planes[0, :, ::8, ::8].mean((1, 2)) + rng.normal(rng.normal(0, 0.6), 0.3, 3)
        tints = rng.normal(0, rng.choice([0.03, 0.15]), (3, 3)) * [[0], [0.4], [1]]  # the scenery is the oldest
        planes -= (light + tints).astype(np.float32)[..., None, None]
        if rng.random() < 0.15:
            waves = np.arange(GLANCE_SIDE) * rng.uniform(0.04, 0.25) + rng.uniform(0, 7, (3, 1))
            planes += (rng.uniform(0.1, 0.5) * np.sin(waves)).astype(np.float32)[:, None, :, None]
        return planes
