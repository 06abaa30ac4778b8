"""Real photographs to lay rendered dice on. They come with scikit-image, are free of copyright, and show no dice."""

from importlib.resources import files

import cv2
import numpy as np

from pi_node.vision.nets import Picture

NAMES = (
    "astronaut.png",
    "brick.png",
    "camera.png",
    "chelsea.png",
    "coffee.png",
    "coins.png",
    "grass.png",
    "gravel.png",
    "hubble_deep_field.jpg",
    "ihc.png",
    "rocket.jpg",
    "text.png",
)
SHRUNK_BY = (1, 0.5, 0.3)


def photographs() -> list[Picture]:
    """Each at several sizes, so that a part can be cut at any scale without aliasing."""
    originals = [np.asarray(cv2.imread(str(files("skimage") / "data" / name))) for name in NAMES]
    return [
        np.asarray(cv2.resize(original, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), np.uint8)
        for original in originals
        for factor in SHRUNK_BY
    ]
