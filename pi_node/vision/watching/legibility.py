"""Notices dice that the table reads badly, within about the first minute's 20 throws."""

from collections import deque

from bunco.troubles import Trouble
from pi_node.vision.throws import COCKED, MISSING, UNREADABLE, Throw

POOR_DICE = Trouble.of("poor_dice")

LATEST_THROWS, TOO_MANY_DOUBTS = 12, 6  # fouls bring doubts too, and more of them where no tray holds the dice
DOUBTS_RUNNING = 5
LATEST_DICE = 100
ENOUGH_DICE = 54  # fair dice leave a value out of so many at one table in 3,000


class Legibility:
    """Dice that are misread as sure raise no doubt. They give themselves away by a value that never comes up."""

    def __init__(self) -> None:
        self._doubted: deque[bool] = deque(maxlen=LATEST_THROWS)
        self._values: deque[int] = deque(maxlen=LATEST_DICE)
        self.trouble: Trouble | None = None

    def note(self, throw: Throw) -> None:
        if throw.doubt is None:
            self._values += throw.values
        if not throw.settles:
            self._doubted.append(throw.doubt in (UNREADABLE, MISSING, COCKED))
        self.trouble = self._find_trouble()

    def _find_trouble(self) -> Trouble | None:
        if sum(self._doubted) >= TOO_MANY_DOUBTS or sum(list(self._doubted)[-DOUBTS_RUNNING:]) == DOUBTS_RUNNING:
            return POOR_DICE
        never_read = set(range(1, 7)).difference(self._values)
        if never_read and len(self._values) >= ENOUGH_DICE:
            return Trouble.of("never_read", min(never_read))
        return None
