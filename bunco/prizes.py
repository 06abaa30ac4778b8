"""Who takes each prize, which ties must be rolled off first, and which are split."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from itertools import count
from typing import NamedTuple

from bunco.cards import Card
from bunco.stakes import Prize, PrizeKind, Stakes

Merits = Mapping[int, int]  # everyone who can take a prize, with a figure of which more is better
Dice = Mapping[int, Sequence[int]]  # each player's, in one tie
Takers = tuple[int, ...]  # of one prize: nobody, its winner, or the players who split it, in the order of their ids
Winners = Mapping[str, Takers]  # by the prizes' ids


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

    winners: dict[str, Takers] = field(default_factory=dict)
    hanging: dict[str, RollOff] = field(default_factory=dict)
    roll_offs: list[RollOff] = field(default_factory=list)
    open: RollOff | None = None  # the first that a prize hangs on
    decided: dict[str, Takers] = field(default_factory=dict)  # the winners of the prizes before that one

    def give(self, prize: Prize, takers: Takers, hangs_on: RollOff | None = None) -> None:
        self.winners[prize.id] = takers
        if hangs_on:
            self.hanging[prize.id] = hangs_on
            self.open = self.open or hangs_on
        if not self.open:
            self.decided[prize.id] = takers


def merits(kind: PrizeKind, cards: Mapping[int, Card]) -> Merits:
    """For the kinds of prize that go by a figure on the cards."""
    match kind:
        case "wins":
            return {player: card.wins for player, card in cards.items() if card.finished}
        case "booby":
            every = max((card.counted for card in cards.values()), default=0)
            return {player: -card.wins for player, card in cards.items() if card.finished and card.counted == every}
        case "buncos":
            return {player: len(card.buncos) for player, card in cards.items() if card.buncos}
        case _:
            return {player: figure for player, card in cards.items() if (figure := getattr(card, kind))}


def in_this_order(players: Sequence[int]) -> Merits:
    return {player: -place for place, player in enumerate(players)}


def barred_from(prize: Prize, stakes: Stakes, winners: Winners) -> set[int]:
    """Those of these winners whose own prize keeps them from this one."""
    barring = [other for other in stakes.prizes if stakes.one_each or other.kind == prize.kind]
    return {player for other in barring if other.id != prize.id for player in winners.get(other.id, ())}


def places_with(prize: Prize, stakes: Stakes, winners: Winners) -> list[Prize]:
    """The prizes that the same tied players split, this one among them. Any other prize stands alone."""
    takers = winners.get(prize.id, ())
    if len(takers) < 2:
        return [prize]
    return [other for other in stakes.prizes if other.kind == prize.kind and winners.get(other.id) == takers]


class Judge:
    """Goes down the list of prizes once. `merits_for` gives each prize's contenders, and `dice_in` each tie's dice."""

    def __init__(self, stakes: Stakes, merits_for: Callable[[Prize], Merits], dice_in: Callable[[Tie], Dice]) -> None:
        self._stakes = stakes
        self._merits_for = merits_for
        self._dice_in = dice_in
        self._awards = Awards()
        self._ties: dict[tuple[PrizeKind, int], Tie] = {}
        self._to_be_split: set[Tie] = set()
        self._roll_offs: dict[Tie, RollOff] = {}

    def around(self, announced: Winners) -> Awards:
        """The announced winners keep their prizes, and the other prizes go to the best of those who are left."""
        for prize in self._stakes.prizes:
            if prize.id in announced:
                rivals = self._rivals_for(prize)
                self._note_the_tie(prize, rivals, max(rivals.values(), default=0))
                self._awards.give(prize, announced[prize.id])
            else:
                self._decide(prize, announced)
        return self._awards

    def afresh(self, stand_ins: Winners) -> Awards:
        """As if nothing had been announced."""
        for prize in self._stakes.prizes:
            self._decide(prize, {}, stand_ins.get(prize.id, ()))
        return self._awards

    def _rivals_for(self, prize: Prize) -> Merits:
        taken = barred_from(prize, self._stakes, self._awards.winners)
        return {player: merit for player, merit in self._merits_for(prize).items() if player not in taken}

    def _note_the_tie(self, prize: Prize, rivals: Merits, figure: int) -> Tie:
        """A tie is of all who were level for its best prize, so it stays the same one as its prizes are given."""
        if (prize.kind, figure) not in self._ties:
            level = sorted(player for player, merit in rivals.items() if merit == figure)
            tie = self._ties[prize.kind, figure] = Tie(prize.kind, figure, tuple(level))
            if self._can_be_split(prize, len(level)):
                self._to_be_split.add(tie)
        return self._ties[prize.kind, figure]

    def _can_be_split(self, best: Prize, tied: int) -> bool:
        """Only money can, so one gift among the tied places has the whole tie rolled off."""
        prizes = self._stakes.prizes
        if self._stakes.ties != "split":
            return False
        places = [prize for prize in prizes[prizes.index(best) :] if prize.kind == best.kind][:tied]
        return all(map(self._stakes.pays_money, places))

    def _decide(self, prize: Prize, announced: Winners, stand_ins: Takers = ()) -> None:
        rivals, barred = self._rivals_for(prize), barred_from(prize, self._stakes, announced)
        best = max((merit for player, merit in rivals.items() if player not in barred), default=None)
        if owed := self._owed_a_place(prize, {**announced, **self._awards.winners}, best):
            self._awards.give(prize, owed)
            return
        if best is None:
            self._awards.give(prize, ())
            return
        tie = self._note_the_tie(prize, rivals, best)
        level = sorted(player for player, merit in rivals.items() if merit == best and player not in barred)
        if tie in self._to_be_split and self._stakes.pays_money(prize):
            self._awards.give(prize, tuple(level))
            return
        if len(level) > 1:
            level = self._roll_off(prize, tie, level)
        winner = next((player for player in stand_ins if player in level), level[0])
        roll_off = self._roll_offs.get(tie)
        hangs = roll_off is not None and (len(level) > 1 or winner in roll_off.level)
        self._awards.give(prize, (winner,), hangs_on=roll_off if hangs else None)

    def _owed_a_place(self, prize: Prize, given: Winners, best_of_the_rest: int | None) -> Takers:
        """Players who split a tie take as many places as there are of them, unless somebody else has done better."""
        if not self._stakes.pays_money(prize):
            return ()
        of_the_kind = [given.get(other.id, ()) for other in self._stakes.prizes if other.kind == prize.kind]
        for takers in of_the_kind:
            if of_the_kind.count(takers) < len(takers):
                merits = self._merits_for(prize)
                theirs = [merits[player] for player in takers if player in merits]
                if theirs and (best_of_the_rest is None or max(theirs) >= best_of_the_rest):
                    return takers
        return ()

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
