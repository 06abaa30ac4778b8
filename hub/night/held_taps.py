"""Taps that the hub could not be sure where to put. They count for nothing until a person has placed them."""

from typing import Final, NamedTuple

from hub.night import facts
from hub.night.tap import Tap
from hub.tracking import Tracked, TrackedDict


class Placing(NamedTuple):
    fact: facts.Placed
    taps: tuple[Tap, ...]


class HeldTaps(Tracked):
    placings: Final[TrackedDict[str, Placing]]  # those that stand, by their ids
    _by_table: Final[TrackedDict[int, tuple[Tap, ...]]]
    _ids_met: Final[TrackedDict[str, None]]

    def __init__(self) -> None:
        self.placings = TrackedDict()
        self._by_table = TrackedDict()
        self._ids_met = TrackedDict()

    @property
    def tables(self) -> list[int]:
        return sorted(self._by_table)

    def at(self, table: int) -> tuple[Tap, ...]:
        """The oldest first."""
        return self._by_table.get(table, ())

    def has_met(self, id_: str) -> bool:
        """Whether a tap or a placing has come before, whatever has become of it."""
        return id_ in self._ids_met

    def take(self, fact: facts.AboutHeldTaps) -> None:
        waiting = self.at(fact.table)
        if isinstance(fact, facts.Held):
            self._ids_met[fact.tap.id] = None
            waiting = tuple(
                {tap.id: tap for tap in (*waiting, fact.tap)}.values()
            )  # one that is held again keeps its place
        elif isinstance(fact, facts.Placed):
            placed = set(fact.taps)
            self._ids_met[fact.id] = None
            self.placings[fact.id] = Placing(fact, tuple([tap for tap in waiting if tap.id in placed]))
            waiting = tuple([tap for tap in waiting if tap.id not in placed])
        else:
            waiting = (*self.placings.pop(fact.id).taps, *waiting)
        if waiting:
            self._by_table[fact.table] = waiting
        else:
            self._by_table.pop(fact.table, None)
