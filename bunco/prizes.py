"""Who takes each prize, and which ties must be rolled off first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from bunco.cards import Card, buncos_in_order, clothespin_holder
from bunco.stakes import PrizeKind, Stakes

Throws = Mapping[tuple[PrizeKind, int], Sequence[int]]  # each player's roll-off dice, for each kind of prize


@dataclass
class RollOff:
    """Players tied on one figure. Their throws also rank them for the next prizes down."""

    kind: PrizeKind
    figure: int
    prize: str  # the one that it is deciding, or the best that it has decided
    players: list[int]
    due: list[int] = field(default_factory=list)  # who must still throw, in order


@dataclass
class Awards:
    winners: list[int | None] = field(default_factory=list)  # in the prizes' order, up to the first open roll-off
    roll_offs: list[RollOff] = field(default_factory=list)

    @property
    def open(self) -> RollOff | None:
        return next((roll_off for roll_off in self.roll_offs if roll_off.due), None)


def merits(kind: PrizeKind, cards: Mapping[int, Card], draw: Sequence[int]) -> dict[int, int]:
    """Everyone who can take a kind of prize, with a figure of which more is better."""
    match kind:
        case "wins":
            return {player: card.wins for player, card in cards.items() if card.rounds}
        case "booby":
            every = max((card.counted for card in cards.values()), default=0)
            return {player: -card.wins for player, card in cards.items() if card.rounds and card.counted == every}
        case "clothespin":
            holder = clothespin_holder(buncos_in_order(cards))
            return {} if holder is None else {holder: 0}
        case "first_bunco":
            firsts = sorted(min(card.buncos) for card in cards.values() if card.buncos)
            return {bunco.player: -place for place, bunco in enumerate(firsts)}
        case "door":
            return {player: -place for place, player in enumerate(draw)}
        case "buncos":
            return {player: len(card.buncos) for player, card in cards.items() if card.buncos}
        case _:
            return {player: figure for player, card in cards.items() if (figure := getattr(card, kind))}


def award(stakes: Stakes, cards: Mapping[int, Card], throws: Throws, draw: Sequence[int] = ()) -> Awards:
    awards, ties = Awards(), dict[tuple[PrizeKind, int], RollOff]()
    for prize in stakes.prizes:
        earlier = zip(stakes.prizes, awards.winners, strict=False)
        taken = {winner for other, winner in earlier if stakes.one_each or other.kind == prize.kind}
        rivals = {player: merit for player, merit in merits(prize.kind, cards, draw).items() if player not in taken}
        best = max(rivals.values(), default=0)
        level = sorted(player for player, merit in rivals.items() if merit == best)
        for depth in count():
            if len(level) < 2:
                break
            tie = ties.setdefault((prize.kind, best), RollOff(prize.kind, best, prize.name, level))
            awards.roll_offs = list(ties.values())
            dice = {player: throws.get((prize.kind, player), ())[depth : depth + 1] for player in level}
            if due := [player for player in level if not dice[player]]:
                tie.prize, tie.due = prize.name, due
                return awards
            highest = max(die[0] for die in dice.values())
            level = [player for player in level if dice[player][0] == highest]
        awards.winners.append(level[0] if level else None)
    return awards
