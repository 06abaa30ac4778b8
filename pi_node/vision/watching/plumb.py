"""Works out which way is up from a few dice, though some may have been read by a side and one may be cocked.

Each tilt that the camera could have is weighed by how well it explains the faces that were seen. A top leans as the
table does in that place. A side leans the other way, and shows only where the table is seen at a steep slant.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_STEPS = np.linspace(-0.9, 0.9, 37)
TILTS = (_STEPS + 1j * _STEPS[:, None]).ravel()  # as the lean of a flat die in the middle of the picture

TOP_NOISE = 0.12
SIDES_SHOW = 0.55, 0.8  # the leans of a top between which the reader goes over to the sides
SIDE_LEAN, SIDE_NOISE, SIDE_SWING = -0.45, 0.13, 0.4  # a side's lean along the top's, its spread, and the spread across
COCKED = 0.01  # the density of leans that nothing explains
USUAL_TILT, RARER_TILTS = 0.58, 0.09  # up to which all tilts are as likely, and the spread of those beyond
ANOTHER_WAY, PLAINLY_LIKELIER = 0.5, 8  # how far off a tilt is a rival, and by how much it must lose

Chances = NDArray[np.float64]


def _bell(offset: Chances, spread: float) -> Chances:
    return np.asarray(np.exp(-0.5 * (offset / spread) ** 2) / (2.507 * spread))


def _chances(lean: complex, lens_lean: complex) -> Chances:
    top = TILTS + lens_lean
    error, relative = lean - top, lean * np.exp(-1j * np.angle(top))
    as_a_top = _bell(error.real, TOP_NOISE) * _bell(error.imag, TOP_NOISE)
    as_a_side = _bell(relative.real - SIDE_LEAN, SIDE_NOISE) * _bell(relative.imag, SIDE_SWING)
    side = np.interp(np.abs(top), SIDES_SHOW, (0, 0.8))
    return np.asarray((1 - side) * as_a_top + side * as_a_side + COCKED)


def likeliest_tilt(faces: Sequence[tuple[complex, complex]]) -> complex | None:
    """Each face comes as its lean, and the part of a top's that is due to its place. None if they leave it in doubt."""
    chances = _bell(np.maximum(np.abs(TILTS) - USUAL_TILT, 0), RARER_TILTS)
    for face in faces:
        chances = chances * _chances(*face)
    best = complex(TILTS[chances.argmax()])
    is_near = np.abs(TILTS - best) < ANOTHER_WAY
    return best if chances[is_near].sum() > PLAINLY_LIKELIER * chances[~is_near].sum() else None
