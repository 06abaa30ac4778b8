"""Keeps the players' cards up to date as sheets change, rewriting only the lines that have."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from bunco.cards import Card, Outcome, erase, write


class _Copies(dict[int, Card]):
    """Copies a card when it is first asked for, so that cards which have been handed out never change."""

    def __init__(self, originals: Mapping[int, Card]) -> None:
        self._originals = originals

    def __missing__(self, player: int) -> Card:
        original = self._originals.get(player)
        self[player] = original.copy() if original else Card()
        return self[player]


class CardKeeper:
    def __init__(self) -> None:
        self._cards: Mapping[int, Card] = {}
        self._written: Sequence[Sequence[Outcome]] = ()

    def cards_after(self, rounds: Sequence[Sequence[Outcome]]) -> Mapping[int, Card]:
        """The cards that these rounds' outcomes add up to."""
        changes = [
            (before, now)
            for round_before, round_now in zip_longest(self._written, rounds, fillvalue=())
            if round_before is not round_now
            for before, now in zip_longest(round_before, round_now)
            if before is not now
        ]
        rewritten = _Copies(self._cards)
        for before, _ in changes:  # all are erased first, because a player may have gone from one table to another
            if before:
                erase(rewritten, before)
        for _, now in changes:
            if now:
                write(rewritten, now)
        self._cards = {**self._cards, **rewritten}
        self._written = rounds
        return self._cards
