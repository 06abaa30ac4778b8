"""Keeps the cards up to date as sheets change, rewriting only the lines that have."""

from collections import defaultdict

from bunco.cards import Card, Outcome, write
from hub.night.table_round import TableRound


class Tally:
    def __init__(self) -> None:
        self._cards: defaultdict[int, Card] = defaultdict(Card)
        self._written: dict[TableRound, Outcome] = {}
        self._stale: dict[TableRound, bool] = {}  # and whether it counts now
        self._edition = 0

    def review(self, table: TableRound, counts: bool) -> None:
        self._stale[table] = counts

    @property
    def edition(self) -> int:
        """Changes when any card does. Most throws change nobody's."""
        changed = {
            table: now
            for table, counts in self._stale.items()
            if (now := table.outcome if counts else None) != self._written.get(table)
        }
        self._stale.clear()
        for table in changed:  # all are erased first, because a player may have gone from one to another
            if before := self._written.pop(table, None):
                write(self._cards, before, erase=True)
        for table, outcome in changed.items():
            if outcome:
                write(self._cards, outcome)
                self._written[table] = outcome
        self._edition += bool(changed)
        return self._edition

    @property
    def cards(self) -> defaultdict[int, Card]:
        _ = self.edition
        return self._cards
