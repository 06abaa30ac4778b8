"""Each player's card, the standings and the clothespin, all derived from how the tables' rounds came out."""

from bisect import insort
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bunco.model import SEATS, Team, opposite, team_of
from bunco.rotation import Seats
from bunco.rules import target_of

UNDATED = 0  # the round of a Bunco that is known only from a card's totals

Unrecorded = Literal["points", "throws"]  # without the throws, triples and wipeouts are unknown


class Bunco(NamedTuple):
    """Sorts from first to latest: by round, then by arrival at the hub."""

    round: int
    arrival: float
    player: int
    typed: bool = False  # it is known only from a typed result, so its arrival does not tell when it was rolled

    @property
    def number(self) -> int:
        return target_of(self.round)


@dataclass(frozen=True)
class Outcome:
    """One table's round so far."""

    round: int
    seats: Seats
    winner: Team | None
    buncos: tuple[Bunco, ...]
    points: tuple[int, int] = (0, 0)  # only once there is a winner
    triples: tuple[int, ...] = ()  # who rolled each
    wipeouts: tuple[int, ...] = ()
    longest_turn: tuple[int, int] | None = None  # who had it, and its throws; also only once there is a winner
    counts: bool = True  # a round in which the night was ended does not, except for its Buncos
    unrecorded: tuple[Unrecorded, ...] = ()  # what is missing, although there is a winner
    unnamed: int = 0  # three alike that were counted for a team, and are on nobody's card


@dataclass
class Card:
    rounds: dict[int, bool] = field(default_factory=dict)  # whether she won, for each round that she finished
    buncos: list[Bunco] = field(default_factory=list)  # the latest last, and then any that are undated
    sat: int = 0  # rounds, with or without a result
    counted: int = 0  # those of them that count
    points: int = 0  # her teams'
    triples: int = 0
    wipeouts: int = 0
    turns: list[int] = field(default_factory=list)  # the throws in each turn that was the longest of its round
    undated_wins: int = 0  # beyond those in `rounds`, as typed totals give them
    undated_losses: int = 0

    @property
    def wins(self) -> int:
        return sum(self.rounds.values()) + self.undated_wins

    @property
    def losses(self) -> int:
        return self.finished - self.wins

    @property
    def finished(self) -> int:
        """How many rounds she has won or lost."""
        return len(self.rounds) + self.undated_wins + self.undated_losses

    def copy(self) -> "Card":
        return replace(self, rounds=dict(self.rounds), buncos=list(self.buncos), turns=list(self.turns))


def credited(seats: Seats, seat: int) -> int | None:
    """Whose Bunco a seat's Bunco is: a ghost's goes to its partner, and that of two ghosts to nobody."""
    sitter = seats[seat - 1]
    return seats[opposite(seat) - 1] if sitter is None else sitter


def write(cards: Mapping[int, Card], outcome: Outcome) -> None:
    """Put an outcome on the cards, at a cost that does not grow with the night."""
    _count(cards, outcome, 1)
    if outcome.winner:
        for seat, player in _seated(outcome):
            cards[player].rounds[outcome.round] = team_of(seat) == outcome.winner
    for bunco in outcome.buncos:
        insort(cards[bunco.player].buncos, bunco)
    if outcome.longest_turn:
        player, throws = outcome.longest_turn
        insort(cards[player].turns, throws)


def erase(cards: Mapping[int, Card], outcome: Outcome) -> None:
    """Take an outcome that was written off the cards again."""
    _count(cards, outcome, -1)
    for _, player in _seated(outcome):
        cards[player].rounds.pop(outcome.round, None)
    for bunco in outcome.buncos:
        cards[bunco.player].buncos.remove(bunco)
    if outcome.longest_turn:
        player, throws = outcome.longest_turn
        cards[player].turns.remove(throws)


def _seated(outcome: Outcome) -> list[tuple[int, int]]:
    return [(seat, player) for seat, player in zip(SEATS, outcome.seats, strict=True) if player is not None]


def _count(cards: Mapping[int, Card], outcome: Outcome, step: int) -> None:
    for seat, player in _seated(outcome):
        card = cards[player]
        card.sat += step
        card.counted += step * outcome.counts
        card.points += step * outcome.points[(seat - 1) % 2]
    for player in outcome.triples:
        cards[player].triples += step
    for player in outcome.wipeouts:
        cards[player].wipeouts += step


def standings(by_player: Mapping[int, Card]) -> list[tuple[int, int]]:
    """Place and player, by wins and then Buncos. Equal players share a place."""
    merit = {player: (-card.wins, -len(card.buncos)) for player, card in by_player.items()}
    places: dict[tuple[int, int], int] = {}
    order = sorted(merit, key=merit.__getitem__)
    return [(places.setdefault(merit[player], place), player) for place, player in enumerate(order, 1)]


def buncos_in_order(by_player: Mapping[int, Card]) -> list[Bunco]:
    return sorted([bunco for card in by_player.values() for bunco in card.buncos])
