"""What a table learns about its own tray: how a die that lies flat looks in each place."""

import math

import numpy as np

from pi_node.vision.dice import Die

COCKED = 0.3  # the sine of about 17 degrees
LEAN_NOISE = 0.07  # of the reader, on each axis


class Floor:
    """Seen from above, a flat die leans away from the point under the lens, the more the further off it lies.

    So lean = offset + slope * place. The three figures start as those of a usual camera, and are fitted to every
    fair throw by a Kalman filter that forgets slowly, in case the camera is moved.
    """

    def __init__(self, columns: int, rows: int) -> None:
        self._middle, self._span = np.array([columns, rows]) / 2, max(columns, rows)
        self._fit = np.array([0.0, 0.0, 0.9])
        self._doubt = np.diag([0.2, 0.2, 0.4]) ** 2

    def cocked(self, die: Die) -> bool:
        terms = self._terms(die)
        leeway = 2 * math.sqrt(np.trace(terms @ self._doubt @ terms.T) / 2)
        return math.dist(die.lean, terms @ self._fit) > math.hypot(COCKED, leeway)

    def learn(self, die: Die) -> None:
        terms = self._terms(die)
        self._doubt += np.eye(3) * 1e-5
        gain = self._doubt @ terms.T @ np.linalg.inv(terms @ self._doubt @ terms.T + np.eye(2) * LEAN_NOISE**2)
        self._fit += gain @ (die.lean - terms @ self._fit)
        self._doubt -= gain @ terms @ self._doubt

    def _terms(self, die: Die) -> np.ndarray[tuple[int, ...], np.dtype[np.float64]]:
        return np.column_stack([np.eye(2), ((die.x, die.y) - self._middle) / self._span])
