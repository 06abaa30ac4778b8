"""The end of the night: the roll-offs, then the prizes one by one, then the kitty."""

import random
from collections import defaultdict
from typing import Annotated

from pydantic import Field

from bunco.messages import Summons
from bunco.model import Pips, Token
from bunco.prizes import Awards, Throws, award, merits
from bunco.stakes import MAX_PRIZES, Kitty, PrizeKind, amounts, kitty
from hub.commands.referee import BREATHER_S
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from plumbing import TroubleError

APPLAUSE_S = 2.0  # so that a bell pressed twice reveals one prize


def throws(night: Night) -> Throws:
    """A die counts only for the tie that it was thrown in, so a correction that makes another has it rolled off."""
    made, thrown = night.ceremony.throws, defaultdict[tuple[PrizeKind, int], list[int]](list)
    figures = {kind: merits(kind, night.cards, night.ceremony.draw) for kind in {kind for kind, *_ in made}}
    for kind, figure, player, pips in made:
        if figure in (None, figures[kind].get(player)):
            thrown[kind, player].append(pips)
    return thrown


def awards(night: Night) -> Awards:
    return award(night.stakes, night.cards, throws(night), night.ceremony.draw)


def worths(night: Night) -> list[int]:
    return amounts(night.stakes, len(night.cards))


def accounts(night: Night) -> Kitty:
    """A prize that nobody won stays in the kitty. One that still awaits its roll-off or draw has been bought."""
    winners, drawn = awards(night).winners, night.ceremony.revealed is not None
    unwon = {at for at, won in enumerate(winners) if won is None and (drawn or night.stakes.prizes[at].kind != "door")}
    cost = sum(worth for at, worth in enumerate(worths(night)) if at not in unwon) if night.started else 0
    return kitty(night.stakes, sum(player.paid for player in night.players.values()), cost)


def summons(night: Night) -> Summons | None:
    """Who is to throw one die now."""
    if night.phase != "prizes" or night.ceremony.revealed is None or not (tie := awards(night).open):
        return None
    return Summons(id=f"{night.ceremony.step}-{tie.due[0]}", name=night.name(tie.due[0], short=True) or "")


def reveal(night: Night, /, count: Annotated[int, Field(ge=0, le=MAX_PRIZES + 1)]) -> list[Fact]:
    """0 begins the ceremony, and one more than there are prizes shows them all together."""
    if night.phase != "prizes" or count == night.ceremony.revealed:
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
    ceremony, now_s = night.ceremony, night.clock()
    if now_s - ceremony.step_s < APPLAUSE_S or (night.finished_s is not None and now_s - night.finished_s < BREATHER_S):
        return []
    return reveal(night, 0 if ceremony.revealed is None else min(ceremony.revealed, len(night.stakes.prizes)) + 1)


def roll_off(night: Night, /, summons_id: Token, pips: Pips) -> list[Fact]:
    if not ((asked := summons(night)) and asked.id == summons_id and (tie := awards(night).open)):
        return []
    return [facts.RolledOff(throw=(tie.kind, tie.due[0], pips), figure=tie.figure)]


def undo_roll_off(night: Night, /, thrown: int) -> list[Fact]:
    return [facts.RolledOff(throw=None)] if 0 < thrown == len(night.ceremony.throws) else []


def draw_again(night: Night, /, player: int) -> list[Fact]:
    """Pass over a door prize's winner who has gone home."""
    draw = night.ceremony.draw
    return [facts.Drawn(players=tuple(other for other in draw if other != player))] if player in draw else []
