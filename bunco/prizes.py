"""Who takes each prize, and which ties must be rolled off first."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from itertools import count
from typing import NamedTuple

from bunco.cards import Card
from bunco.stakes import Prize, PrizeKind, Stakes

Merits = Mapping[int, int]  # everyone who can take a prize, with a figure of which more is better
Dice = Mapping[int, Sequence[int]]  # each player's, in one tie
Winners = Mapping[str, int | None]  # by the prizes' ids


class Tie(NamedTuple):
    """Players who are level on one figure. Their dice also rank them for the next prizes down."""

    kind: PrizeKind
    figure: int
    players: tuple[int, ...]

    @property
    def id(self) -> str:
        """It stays the same for just as long as the same players are tied. Dice are stored under it."""
        return blake2s(" ".join([self.kind, *map(str, self.players)]).encode(), digest_size=8).hexdigest()


@dataclass
class RollOff:
    tie: Tie
    dice: Dice
    prize: str  # the name of the one that it is deciding, or of the best that it has decided
    level: Sequence[int] = ()  # those whom the dice have yet to part
    due: Sequence[int] = ()  # those of them who must still throw, in order


@dataclass
class Awards:
    """The winner of a prize that hangs on a roll-off is only a stand-in, so that the later prizes can be worked out."""

    winners: dict[str, int | None] = field(default_factory=dict)
    hanging: dict[str, RollOff] = field(default_factory=dict)
    roll_offs: list[RollOff] = field(default_factory=list)
    open: RollOff | None = None  # the first that a prize hangs on
    decided: dict[str, int | None] = field(default_factory=dict)  # the winners of the prizes before that one

    def give(self, prize: Prize, winner: int | None, hangs_on: RollOff | None = None) -> None:
        self.winners[prize.id] = winner
        if hangs_on:
            self.hanging[prize.id] = hangs_on
            self.open = self.open or hangs_on
        if not self.open:
            self.decided[prize.id] = winner


def merits(kind: PrizeKind, cards: Mapping[int, Card]) -> Merits:
    """For the kinds of prize that go by a figure on the cards."""
    match kind:
        case "wins":
            return {player: card.wins for player, card in cards.items() if card.rounds}
        case "booby":
            every = max((card.counted for card in cards.values()), default=0)
            return {player: -card.wins for player, card in cards.items() if card.rounds and card.counted == every}
        case "buncos":
            return {player: len(card.buncos) for player, card in cards.items() if card.buncos}
        case _:
            return {player: figure for player, card in cards.items() if (figure := getattr(card, kind))}


def in_this_order(players: Sequence[int]) -> Merits:
    return {player: -place for place, player in enumerate(players)}


def barred_from(prize: Prize, stakes: Stakes, winners: Winners) -> set[int | None]:
    """Those of these winners whose own prize keeps them from this one."""
    barring = [other for other in stakes.prizes if stakes.one_each or other.kind == prize.kind]
    return {winners[other.id] for other in barring if other.id != prize.id and other.id in winners}


class Judge:
    """Goes down the list of prizes once. `merits_for` gives each prize's contenders, and `dice_in` each tie's dice."""

    def __init__(self, stakes: Stakes, merits_for: Callable[[Prize], Merits], dice_in: Callable[[Tie], Dice]) -> None:
        self._stakes = stakes
        self._merits_for = merits_for
        self._dice_in = dice_in
        self._awards = Awards()
        self._ties: dict[tuple[PrizeKind, int], Tie] = {}
        self._roll_offs: dict[Tie, RollOff] = {}

    def around(self, announced: Winners) -> Awards:
        """The announced winners keep their prizes, and the other prizes go to the best of those who are left."""
        for prize in self._stakes.prizes:
            rivals = self._rivals_for(prize)
            if prize.id in announced:
                self._note_the_tie(prize.kind, rivals, max(rivals.values(), default=0))
                self._awards.give(prize, announced[prize.id])
            else:
                self._decide(prize, rivals, barred_from(prize, self._stakes, announced))
        return self._awards

    def afresh(self, stand_ins: Winners) -> Awards:
        """As if nothing had been announced."""
        for prize in self._stakes.prizes:
            self._decide(prize, self._rivals_for(prize), set(), stand_ins.get(prize.id))
        return self._awards

    def _rivals_for(self, prize: Prize) -> Merits:
        taken = barred_from(prize, self._stakes, self._awards.winners)
        return {player: merit for player, merit in self._merits_for(prize).items() if player not in taken}

    def _note_the_tie(self, kind: PrizeKind, rivals: Merits, figure: int) -> Tie:
        """A tie is of all who were level for its best prize, so it stays the same one as its prizes are given."""
        level = sorted(player for player, merit in rivals.items() if merit == figure)
        return self._ties.setdefault((kind, figure), Tie(kind, figure, tuple(level)))

    def _decide(self, prize: Prize, rivals: Merits, barred: set[int | None], stand_in: int | None = None) -> None:
        best = max((merit for player, merit in rivals.items() if player not in barred), default=None)
        if best is None:
            self._awards.give(prize, None)
            return
        tie = self._note_the_tie(prize.kind, rivals, best)
        level = sorted(player for player, merit in rivals.items() if merit == best and player not in barred)
        if len(level) > 1:
            level = self._roll_off(prize, tie, level)
        winner = stand_in if stand_in is not None and stand_in in level else level[0]
        roll_off = self._roll_offs.get(tie)
        hangs = roll_off is not None and (len(level) > 1 or winner in roll_off.level)
        self._awards.give(prize, winner, hangs_on=roll_off if hangs else None)

    def _roll_off(self, prize: Prize, tie: Tie, level: list[int]) -> list[int]:
        """Who is still level once the dice so far have been counted."""
        if tie not in self._roll_offs:
            self._roll_offs[tie] = RollOff(tie, self._dice_in(tie), prize.name)
            self._awards.roll_offs.append(self._roll_offs[tie])
        roll_off = self._roll_offs[tie]
        for throw in count():
            if len(level) == 1:
                break
            if due := [player for player in level if len(roll_off.dice.get(player, ())) <= throw]:
                if not roll_off.due:
                    roll_off.prize, roll_off.level, roll_off.due = prize.name, level, due
                break
            highest = max(roll_off.dice[player][throw] for player in level)
            level = [player for player in level if roll_off.dice[player][throw] == highest]
        return level
