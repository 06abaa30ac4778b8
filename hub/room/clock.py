"""The time by which a night's facts are dated."""

from collections.abc import Callable
from typing import Final

from hub.tracking import Tracked


class RoomClock(Tracked):
    """It stops while the hub is off. Whatever is derived from it is worked out again after each tick."""

    _monotonic: Final[Callable[[], float]]
    _offset_s: float = 0.0
    _ticked_s: float = 0.0

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic

    def __call__(self) -> float:
        return max(self._ticked_s, self._monotonic() + self._offset_s)

    def tick(self) -> None:
        self._ticked_s = self()

    def go_on_from(self, time_s: float) -> None:
        self._offset_s = time_s - self._monotonic()
        self._ticked_s = time_s
