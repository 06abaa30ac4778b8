"""What the umpire notes about something that may turn out to be a throw."""

import math
from dataclasses import dataclass

from pi_node.vision.throws import Due, Throw

SLIP_S = 0.45  # dice that come loose sooner after a hand has covered them have hardly been picked up
FLIGHT_S = 0.095  # of movement by each die, for dice that were never found at rest


@dataclass
class Case:
    held: bool  # the dice had been carried off beforehand
    moved_at: float  # when anything was last loose
    clear_at: float = -math.inf  # and when that was with no hand near
    flown_s: float = 0  # for which dice that had been picked up moved clear of all hands, added together
    last_word: Throw | None = None  # to say if the dice vanish
    deadline: float = math.inf  # by which to say it, though a hand hides them
    doubted_at: float = math.inf  # when it was reported as unsure
    lacking: int = 0  # dice, at that time

    @property
    def doubted(self) -> bool:
        return self.doubted_at < math.inf

    def flew(self, due: Due) -> bool:
        return self.flown_s >= FLIGHT_S * due.dice
