"""All that has been said and thrown about a night's prizes, and what each fact of that kind does to it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, assert_never

from bunco.bunco_order import End, Word
from bunco.prizes import Dice, Tie
from bunco.stakes import Prize, PrizeKind
from hub.night import facts


class RollOffDie(NamedTuple):
    kind: PrizeKind
    tie: str | int | None  # its id; in a counted ceremony, its figure
    player: int
    pips: int


class Announcement(NamedTuple):
    said: facts.Announced
    dice_before: int  # how many roll-off dice had been thrown


@dataclass(frozen=True)
class Ceremony:
    begun: bool = False
    draw: tuple[int, ...] = ()  # the order of the door-prize draw
    throws: tuple[RollOffDie, ...] = ()
    earlier_throws: tuple[tuple[RollOffDie, ...], ...] = ()  # those of each ceremony that another round followed
    called: frozenset[str] = frozenset()  # ties to be rolled off although their prizes have been announced
    announcements: tuple[Announcement, ...] = ()  # a later one for the same prize is a change of winner
    sharings: tuple[int, ...] = ()  # how many fees the pot had, each time that it was shared out again
    all_shown: bool = False  # the board has all the winners together
    agreements: Mapping[tuple[str, PrizeKind], bool | None] = field(default_factory=dict)
    words: Mapping[End, tuple[Word, ...]] = field(default_factory=dict)  # the latest last
    counted: int | None = None  # see `counted_ceremony.py`
    step: int = 0  # the revision of its latest fact
    step_s: float = -math.inf

    @property
    def announced(self) -> dict[str, facts.Announced]:
        """What stands for each prize, by its id."""
        return {said.prize: said for said, _ in self.announcements}

    def history_of(self, prize: str) -> list[facts.Announced]:
        return [said for said, _ in self.announcements if said.prize == prize]

    def given(self, prizes: Sequence[Prize]) -> int:
        """How many of these the room has seen."""
        if self.counted is not None:
            return self.counted
        announced = self.announced
        return sum(prize.id in announced for prize in prizes)

    @property
    def fees_paid_out(self) -> int:
        """How many fees the purse had at the latest announcement, or when it was shared out again since."""
        since = [said.fees for said, _ in self.announcements if said.funding.sharings == len(self.sharings)]
        return [0, *self.sharings, *since][-1]

    @property
    def has_new_dice(self) -> bool:
        """Whether any were thrown after the latest announcement."""
        return len(self.throws) > (self.announcements[-1].dice_before if self.announcements else 0)

    def dice_in(self, tie: Tie) -> Dice:
        thrown_in = tie.id if self.counted is None else tie.figure
        dice: dict[int, list[int]] = {}
        for die in self.throws:
            if (die.kind, die.tie) == (tie.kind, thrown_in):
                dice.setdefault(die.player, []).append(die.pips)
        return dice

    def word_on(self, end: End) -> Word | None:
        words = self.words.get(end)
        return words[-1] if words else None

    def after_another_round(self) -> "Ceremony":
        """It begins again, with new dice and a new draw. What was announced stands."""
        announcements = tuple([Announcement(said, dice_before=0) for said, _ in self.announcements])
        return Ceremony(
            announcements=announcements,
            earlier_throws=(*self.earlier_throws, self.throws) if self.throws else self.earlier_throws,
            sharings=self.sharings,
            agreements=self.agreements,
            words=self.words,
        )

    def after(self, fact: facts.AboutThePrizes, revision: int, at_s: float) -> "Ceremony":
        return replace(self._changed_by(fact), step=revision, step_s=at_s)

    def _changed_by(self, fact: facts.AboutThePrizes) -> "Ceremony":
        match fact:
            case facts.CeremonyBegun():
                changed = replace(self, begun=True, draw=fact.draw, throws=(), counted=None)
            case facts.RolledOff():
                changed = replace(self, throws=self._throws_after(fact))
            case facts.RollOffCalled():
                changed = replace(self, called=self.called | {fact.tie} if fact.on else self.called - {fact.tie})
            case facts.Announced():
                announcements = (*self.announcements, Announcement(fact, len(self.throws)))
                is_a_change = fact.prize in self.announced
                changed = replace(self, announcements=announcements, all_shown=self.all_shown and is_a_change)
            case facts.WinnerTakenBack():
                changed = replace(self, announcements=self._without_the_latest_for(fact.prize))
            case facts.SharedAgain():
                sharings = self.sharings[:-1] if fact.fees is None else (*self.sharings, fact.fees)
                changed = replace(self, sharings=sharings)
            case facts.AllShown():
                changed = replace(self, all_shown=True)
            case facts.FiguresAgreed():
                changed = replace(self, agreements={**self.agreements, (fact.prize, fact.figure): fact.agreed})
            case facts.HolderNamed():
                before = self.words.get(fact.end, ())
                words = (*before, fact.word) if fact.word else before[:-1]
                changed = replace(self, words={**self.words, fact.end: words})
            case facts.Drawn():
                changed = replace(self, draw=fact.players)
            case facts.Revealed():
                changed = replace(self, begun=True, counted=fact.count)
            case _:
                assert_never(fact)
        return changed

    def _throws_after(self, fact: facts.RolledOff) -> tuple[RollOffDie, ...]:
        if fact.throw is None:
            return self.throws[:-1]
        kind, player, pips = fact.throw
        return (*self.throws, RollOffDie(kind, fact.tie or fact.figure, player, pips))

    def _without_the_latest_for(self, prize: str) -> tuple[Announcement, ...]:
        latest = max((at for at, (said, _) in enumerate(self.announcements) if said.prize == prize), default=None)
        return tuple([each for at, each in enumerate(self.announcements) if at != latest])
