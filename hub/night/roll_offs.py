"""The record of a night's roll-offs. It is read from the dice, so no later correction takes one out of it."""

from collections.abc import Sequence
from typing import NamedTuple

from hub.night import winnings
from hub.night.ceremony import RollOffDie
from hub.night.counted_ceremony import ceremony_of
from hub.night.night import Night


class Thrown(NamedTuple):
    prize: str  # the name of the best that it was for
    dice: dict[int, list[int]]  # each player's, from the highest thrower down
    outdated: bool  # a correction or another round has since undone the tie


def thrown(night: Night) -> list[Thrown]:
    """In the order in which they were begun."""
    ceremony = ceremony_of(night)
    standing = [*winnings.awards(night).roll_offs, *winnings.by_the_cards(night).roll_offs]
    earlier = [each for dice in ceremony.earlier_throws for each in _by_tie(night, dice, {})]
    return [*earlier, *_by_tie(night, ceremony.throws, {each.tie.id: each.prize for each in standing})]


def _by_tie(night: Night, throws: Sequence[RollOffDie], prize_of: dict[str, str]) -> list[Thrown]:
    ties: dict[str, list[RollOffDie]] = {}
    for die in throws:
        ties.setdefault(str(die.tie), []).append(die)
    return [
        Thrown(prize_of.get(tie) or _likeliest_prize(night, dice), _ranked(dice), outdated=tie not in prize_of)
        for tie, dice in ties.items()
    ]


def _ranked(throws: Sequence[RollOffDie]) -> dict[int, list[int]]:
    dice: dict[int, list[int]] = {}
    for die in throws:
        dice.setdefault(die.player, []).append(die.pips)
    return dict(sorted(dice.items(), key=lambda each: each[1], reverse=True))


def _likeliest_prize(night: Night, throws: Sequence[RollOffDie]) -> str:
    """The best of that kind that one of the throwers was given, or else the best of that kind."""
    throwers = {die.player for die in throws}
    of_the_kind = [prize for prize in night.stakes.prizes if prize.kind == throws[0].kind]
    won = [prize for prize in of_the_kind if throwers.intersection(winnings.announced(night).get(prize.id, ()))]
    return next((prize.name for prize in [*won, *of_the_kind]), "A prize that was removed")
