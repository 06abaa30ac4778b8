"""The end of the night: the roll-offs, and then the prizes one by one."""

import random
from typing import Annotated

from pydantic import Field

from bunco.model import Pips, Token
from bunco.prizes import Takers, places_with
from bunco.stakes import MAX_PRIZES, Prize
from hub.commands.referee import has_only_just_finished
from hub.night import facts, winnings
from hub.night.counted_ceremony import ceremony_of
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from plumbing import TroubleError

APPLAUSE_S = 2.0  # so that a bell pressed twice reveals one prize


def reveal(night: Night, /, count: Annotated[int, Field(ge=0, le=MAX_PRIZES + 1)]) -> list[Fact]:
    """0 begins the ceremony, and one more than there are prizes shows them all together. It never goes back."""
    if not night.may(Act.REVEAL):
        return []
    taken = winnings.steps_taken(night)
    if taken is None:
        present = night.present
        return [facts.CeremonyBegun(draw=tuple(random.SystemRandom().sample(present, len(present))))]
    prizes = len(night.stakes.prizes)
    if min(count, prizes + 1) <= taken:
        return []
    if roll_off := winnings.open_roll_off(night):
        raise TroubleError(f"{night.name(roll_off.due[0])} must roll off first.")
    revealed = [_revealing(night, prize) for prize in _next_to_reveal(night, count - taken)]
    return [*revealed, facts.AllShown()] if count > prizes else revealed


def _next_to_reveal(night: Night, how_many: int) -> list[Prize]:
    """The places of a tie that is split are revealed together."""
    hidden, winners = winnings.hidden(night), winnings.awards(night).winners
    due = [place for prize in hidden[:how_many] for place in places_with(prize, night.stakes, winners)]
    return sorted((prize for prize in hidden if prize in due), key=due.index)


def _revealing(night: Night, prize: Prize) -> Fact:
    if asked_about := winnings.waits_for_an_answer(night, prize):
        raise TroubleError(f'Answer the question about "{asked_about.name}" first.')
    return announcing(night, prize, winnings.awards(night).winners[prize.id])


def announcing(night: Night, prize: Prize, takers: Takers, changed_with: tuple[str, ...] = ()) -> Fact:
    return facts.Announced(
        prize=prize.id,
        winner=takers[0] if takers else None,
        split_with=takers[1:],
        worth=winnings.worths(night)[night.stakes.prizes.index(prize)],
        funding=night.stakes.funding(prize, len(ceremony_of(night).sharings)),
        fees=winnings.fees_in_the_purse(night),
        changed_with=changed_with,
    )


def press_bell(night: Night) -> list[Fact]:
    """The host's bell takes the ceremony one step on, so that she need not hold her phone."""
    if night.clock() - night.ceremony.step_s < APPLAUSE_S or has_only_just_finished(night):
        return []
    taken = winnings.steps_taken(night)
    if taken is None and _totals_are_to_come(night):
        return []
    return reveal(night, 0 if taken is None else taken + 1)


def _totals_are_to_come(night: Night) -> bool:
    """A host who has been ringing all night may well ring once more before she has typed them."""
    goes_by_totals = night.on_paper or bool(night.totals)
    return goes_by_totals and not night.cards.keys() <= night.totals.keys()


def roll_off(night: Night, /, summons_id: Token, pips: Pips) -> list[Fact]:
    asked, rolling = winnings.summons(night), winnings.open_roll_off(night)
    if not (asked and rolling and asked.id == summons_id):
        return []
    return [facts.RolledOff(throw=(rolling.tie.kind, rolling.due[0], pips), tie=rolling.tie.id)]


def undo_roll_off(night: Night, /, thrown: int) -> list[Fact]:
    return [facts.RolledOff(throw=None)] if 0 < thrown == len(ceremony_of(night).throws) else []
