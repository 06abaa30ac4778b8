"""Who hosts the club in which month."""

from collections.abc import Sequence
from datetime import date

from bunco.model import Frozen


def month_of(day: date) -> int:
    return 12 * day.year + day.month - 1


class Rota(Frozen):
    first_month: int
    hosts: tuple[int, ...]
    ended: bool = False  # it is kept, so that it can be taken up again

    def from_month(self, month: int, members: Sequence[int]) -> list[int]:
        """Each member once, this month's host first. A leaver drops out, and a newcomer goes last."""
        turn = (month - self.first_month) % len(self.hosts) if self.hosts else 0
        return [id_ for id_ in dict.fromkeys([*self.hosts[turn:], *self.hosts[:turn], *members]) if id_ in members]
