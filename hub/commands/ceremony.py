"""The end of the night: the roll-offs, and then the prizes one by one."""

import random
from typing import Annotated

from pydantic import Field

from bunco.model import Pips, Token
from bunco.stakes import MAX_PRIZES
from hub.commands.referee import has_only_just_finished
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.winnings import awards, summons
from plumbing import TroubleError

APPLAUSE_S = 2.0  # so that a bell pressed twice reveals one prize


def reveal(night: Night, /, count: Annotated[int, Field(ge=0, le=MAX_PRIZES + 1)]) -> list[Fact]:
    """0 begins the ceremony, and one more than there are prizes shows them all together."""
    if not night.may(Act.REVEAL) or count == night.ceremony.revealed:
        return []
    if night.ceremony.revealed is None:
        present = night.present
        return [
            facts.Drawn(players=tuple(random.SystemRandom().sample(present, len(present)))),
            facts.Revealed(count=0),
        ]
    if count and (tie := awards(night).open):
        raise TroubleError(f"{night.name(tie.due[0])} must roll off first.")
    return [facts.Revealed(count=min(count, len(night.stakes.prizes) + 1))]


def press_bell(night: Night) -> list[Fact]:
    """The host's bell takes the ceremony one step on, so that she need not hold her phone."""
    ceremony = night.ceremony
    if night.clock() - ceremony.step_s < APPLAUSE_S or has_only_just_finished(night):
        return []
    if ceremony.revealed is None:
        return reveal(night, 0)
    return reveal(night, min(ceremony.revealed, len(night.stakes.prizes)) + 1)


def roll_off(night: Night, /, summons_id: Token, pips: Pips) -> list[Fact]:
    asked, tie = summons(night), awards(night).open
    if not (asked and tie and asked.id == summons_id):
        return []
    return [facts.RolledOff(throw=(tie.kind, tie.due[0], pips), figure=tie.figure)]


def undo_roll_off(night: Night, /, thrown: int) -> list[Fact]:
    return [facts.RolledOff(throw=None)] if 0 < thrown == len(night.ceremony.throws) else []


def draw_again(night: Night, /, player: int) -> list[Fact]:
    """Pass over a door prize's winner who has gone home."""
    draw = night.ceremony.draw
    return [facts.Drawn(players=tuple(other for other in draw if other != player))] if player in draw else []
