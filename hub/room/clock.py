"""The hub's own time, which only ever goes forward."""

from collections.abc import Callable
from typing import Final

from hub.tracking import Tracked


class RoomClock(Tracked):
    """Whatever is derived from it is worked out again after each tick."""

    _monotonic: Final[Callable[[], float]]
    _ticked_s: float

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._ticked_s = monotonic()

    def __call__(self) -> float:
        return max(self._ticked_s, self._monotonic())

    def tick(self) -> None:
        self._ticked_s = self._monotonic()

    def going_on_from(self, time_s: float) -> Callable[[], float]:
        """A night's clock, which stands still while the hub is off, and so goes on from the night's latest fact."""
        offset_s = time_s - self()
        return lambda: self() + offset_s
