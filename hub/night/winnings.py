"""What the cards and the stakes come to: who takes each prize, what it is worth, and what is left in the kitty."""

from collections import defaultdict

from bunco.messages import Summons
from bunco.prizes import Awards, Throws, award, merits
from bunco.stakes import Kitty, PrizeKind, amounts, kitty
from hub.night.night import Night
from hub.night.stages import Act
from hub.tracking import derived


def roll_off_throws(night: Night) -> Throws:
    """A die counts only for the tie that it was thrown in, so a correction that makes another has it rolled off."""
    ceremony = night.ceremony
    figures = {kind: merits(kind, night.cards, ceremony.draw) for kind in {die.kind for die in ceremony.throws}}
    thrown = defaultdict[tuple[PrizeKind, int], list[int]](list)
    for die in ceremony.throws:
        if die.figure == figures[die.kind].get(die.player):
            thrown[die.kind, die.player].append(die.pips)
    return thrown


@derived
def awards(night: Night) -> Awards:
    return award(night.stakes, night.cards, roll_off_throws(night), night.ceremony.draw)


@derived
def worths(night: Night) -> list[int]:
    return amounts(night.stakes, len(night.cards))


@derived
def number_paid(night: Night) -> int:
    return sum(player.paid for player in night.players.values())


def accounts(night: Night) -> Kitty:
    return kitty(night.stakes, number_paid(night), _cost_of_the_prizes(night))


def _cost_of_the_prizes(night: Night) -> int:
    """A prize that nobody won stays in the kitty. One that still awaits its roll-off or draw has been bought."""
    if not night.started:
        return 0
    cost, drawn = sum(worths(night)), night.ceremony.revealed is not None
    for prize, worth, winner in zip(night.stakes.prizes, worths(night), awards(night).winners, strict=False):
        awaits_its_draw = prize.kind == "door" and not drawn
        if winner is None and not awaits_its_draw:
            cost -= worth
    return cost


def summons(night: Night) -> Summons | None:
    """Who is to throw one die now."""
    if not (night.may(Act.ROLL_OFF) and (tie := awards(night).open)):
        return None
    thrower = tie.due[0]
    return Summons(id=f"{night.ceremony.step}-{thrower}", name=night.short_names[thrower])
