"""A paper card's totals, typed at the end of the night. They take the place of whatever her rounds add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bunco.cards import UNDATED, Bunco, Card
from bunco.model import Frozen

MAX_TOTAL = 999
MAX_TOTAL_POINTS = 99_999

_Total = Annotated[int, Field(ge=0, le=MAX_TOTAL)]


class Totals(Frozen):
    """A figure that is None was not typed, and is left to the rounds."""

    wins: _Total
    losses: _Total
    buncos: _Total = 0
    triples: _Total | None = None
    wipeouts: _Total | None = None
    points: Annotated[int, Field(ge=0, le=MAX_TOTAL_POINTS)] | None = None


def totalled(player: int, totals: Totals, entered: Card, since: Card) -> Card:
    """`entered` is her card by all the rounds that the hub has, and `since` by those begun after the typing.

    Her rounds and her Buncos keep their places in the night for as long as the totals bear them out.
    """
    wins, losses = totals.wins + since.wins, totals.losses + since.losses
    dated = entered if entered.wins <= wins and entered.losses <= losses else since
    earlier_buncos = [bunco for bunco in entered.buncos if bunco not in since.buncos][: totals.buncos]
    undated_buncos = [Bunco(UNDATED, 0, player, typed=True)] * (totals.buncos - len(earlier_buncos))
    return replace(
        entered,
        rounds=dated.rounds,
        undated_wins=wins - dated.wins,
        undated_losses=losses - dated.losses,
        buncos=[*earlier_buncos, *since.buncos, *undated_buncos],
        sat=max(entered.sat, wins + losses, 1),
        triples=entered.triples if totals.triples is None else totals.triples + since.triples,
        wipeouts=entered.wipeouts if totals.wipeouts is None else totals.wipeouts + since.wipeouts,
        points=entered.points if totals.points is None else totals.points + since.points,
    )


def without_a_rounds_rolls(totals: Totals, entered: Card, so_far: Card) -> Totals:
    """`so_far` is an unfinished round of `entered`. Totals hold its rolls as far as they exceed the other rounds'."""

    def less(typed: int | None, in_all: int, in_that_round: int) -> int | None:
        return typed and max(typed - in_that_round, min(typed, in_all - in_that_round))

    figures = {
        "buncos": less(totals.buncos, len(entered.buncos), len(so_far.buncos)),
        "triples": less(totals.triples, entered.triples, so_far.triples),
        "wipeouts": less(totals.wipeouts, entered.wipeouts, so_far.wipeouts),
    }
    return totals.model_copy(update=figures)


def shared_length(cards: Iterable[Card]) -> int | None:
    """The most rounds that two cards agree on. Nobody plays alone, so a card with more than that is a slip."""
    lengths = Counter(card.finished for card in cards if card.finished)
    return max((length for length, how_many in lengths.items() if how_many > 1), default=None)


def rounds_on(cards: Iterable[Card]) -> int:
    """How many rounds the night had, as far as its cards tell."""
    every = list(cards)
    return shared_length(every) or max((card.finished for card in every), default=0)


def counted_by_their_totals(cards: Mapping[int, Card]) -> dict[int, Card]:
    """The hub does not know who sat in which round, so the booby prize goes by each card's wins and losses."""
    rounds = rounds_on(cards.values())
    return {player: replace(card, counted=min(card.finished, rounds)) for player, card in cards.items()}


def most_rounds_of_ghosts(cards: Iterable[Card], rounds: int) -> int:
    """Every table has two winners and two losers, so the room's wins and losses differ by this much at most."""
    played = [min(card.finished, rounds) for card in cards if card.finished]
    empty_chairs = -len(played) % 4
    return empty_chairs * rounds + sum(rounds - hers for hers in played)
