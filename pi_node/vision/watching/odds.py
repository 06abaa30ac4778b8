"""Turns the clues into the odds of a throw, by a very small network that `training/odds` fits to simulated play."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from pi_node.vision import nets
from pi_node.vision.watching.clues import Clues

FILE = "odds.json"

Array = NDArray[np.float64]


def scaled(figures: Array, limits: Array) -> Array:
    """From -1 to 1. The first tenth of a second says more than the fifth, and beyond its limit a clue says no more."""
    return np.asarray(2 * np.sqrt(np.clip(figures / limits, 0, 1)) - 1, np.float64)


class Odds(BaseModel):
    """One layer of units, each of which votes for a throw."""

    limits: dict[str, float]  # of each clue
    weights: list[list[float]]  # for each unit, of each clue
    biases: list[float]
    votes: list[float]  # of each unit
    prior: float

    def log_odds(self, clues: Clues) -> float:
        figures = scaled(np.array([clues[name] for name in self.limits]), np.array([*self.limits.values()]))
        return float(np.tanh(self.weights @ figures + self.biases) @ self.votes + self.prior)


@cache
def shipped() -> Odds:
    return Odds.model_validate_json((nets.MODELS / FILE).read_bytes())
