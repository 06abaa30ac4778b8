"""What the cards and the stakes come to: who takes each prize, what it is worth, and the accounts.

An announcement is a stored fact, and nothing here overrules one. Where the cards disagree, the host is only told.
"""

from decimal import Decimal
from functools import partial
from typing import NamedTuple

from bunco.accounts import Accounts, accounts_of
from bunco.messages import Summons
from bunco.money import NOTHING, WHOLE, divided
from bunco.prizes import Awards, Judge, Merits, RollOff, Winners, places_with
from bunco.stakes import Prize
from bunco.worths import amounts
from hub.night import fees
from hub.night.contenders import merits_for, question_about
from hub.night.counted_ceremony import ceremony_of, counted_awards
from hub.night.night import Night
from hub.night.stages import Act
from hub.tracking import derived


@derived
def announced(night: Night) -> Winners:
    said = ceremony_of(night).announced
    return {prize.id: said[prize.id].takers for prize in night.stakes.prizes if prize.id in said}


@derived
def awards(night: Night) -> Awards:
    judge = Judge(night.stakes, partial(merits_for, night), ceremony_of(night).dice_in)
    return counted_awards(night) or judge.around(announced(night))


@derived
def winners(night: Night) -> Winners:
    """Of the prizes that are settled, whether or not the room has seen them."""
    if not ceremony_of(night).begun:
        return announced(night)
    unasked = {prize.id for prize in night.stakes.prizes if not question_about(night, prize)}
    decided = {prize: takers for prize, takers in awards(night).decided.items() if prize in unasked}
    return {**decided, **announced(night)}


@derived
def by_the_cards(night: Night) -> Awards:
    """Where the prizes would go if none had been announced."""
    judge = Judge(night.stakes, partial(_merits_in_hindsight, night), ceremony_of(night).dice_in)
    return judge.afresh(stand_ins=announced(night))


def _merits_in_hindsight(night: Night, prize: Prize) -> Merits:
    """The cards have nothing to say against a draw, or while the host has a question to answer."""
    takers, merits = announced(night).get(prize.id), merits_for(night, prize)
    if takers and (prize.kind == "door" or question_about(night, prize)):
        return {**merits, **dict.fromkeys(takers, 1)}
    return merits


@derived
def disputed(night: Night) -> Winners:
    """The announced prizes that the cards now give to someone else, with who that is."""
    if open_roll_off(night):
        return {}
    now = by_the_cards(night)
    certain = {prize: takers for prize, takers in now.winners.items() if prize not in now.hanging}
    return {prize: certain[prize] for prize, takers in announced(night).items() if certain.get(prize, takers) != takers}


def called_roll_offs(night: Night) -> list[RollOff]:
    """Those that the host has asked for, over prizes that were announced."""
    called = ceremony_of(night).called
    return [each for each in by_the_cards(night).roll_offs if each.tie.id in called] if called else []


def open_roll_off(night: Night) -> RollOff | None:
    return awards(night).open or next((each for each in called_roll_offs(night) if each.due), None)


def summons(night: Night) -> Summons | None:
    """Who is to throw one die now."""
    if not (night.may(Act.ROLL_OFF) and (roll_off := open_roll_off(night))):
        return None
    thrower = roll_off.due[0]
    return Summons(id=f"{night.ceremony.step}-{thrower}-{roll_off.tie.id[:8]}", name=night.short_names[thrower])


def hidden(night: Night) -> list[Prize]:
    """The prizes still to be revealed, the next first. They are given from the last in the list to the first."""
    return [prize for prize in reversed(night.stakes.prizes) if prize.id not in announced(night)]


def steps_taken(night: Night) -> int | None:
    """None before the ceremony, then how many prizes have been given, and one more once all are shown together."""
    ceremony = ceremony_of(night)
    if not ceremony.begun:
        return None
    return len(announced(night)) + (ceremony.all_shown and not hidden(night))


def waits_for_an_answer(night: Night, prize: Prize) -> Prize | None:
    """The prize whose question must be answered before this one is given. With one prize each, that is any."""
    bearing_on_it = hidden(night) if night.stakes.one_each else [prize]
    return next((each for each in bearing_on_it if question_about(night, each)), None)


@derived
def fees_in_the_purse(night: Night) -> int:
    """A pot has the fees that were paid by the time its last prize was given.

    If none had been ticked by then, the host has yet to say what it held.
    """
    if night.stakes.fees_go == "pot":
        return (0 if hidden(night) else ceremony_of(night).fees_paid_out) or fees.number_paid(night)
    if night.ended_by_0_1_0:  # which left out whoever had paid and not played
        return len(night.cards)
    return fees.number_expected(night)


@derived
def worths(night: Night) -> list[Decimal]:
    return worths_with(night, fees_in_the_purse(night))


def worths_with(night: Night, so_many_fees: int) -> list[Decimal]:
    """The prizes that have been handed over keep their amounts, and the others divide what those leave.

    Fees that reach a pot during the ceremony give none of them more than its own share.
    """
    stakes, paid_out = night.stakes, _paid_out(night)
    as_shared = amounts(stakes, so_many_fees)
    if all(paid_out.get(prize.id, worth) == worth for prize, worth in zip(stakes.prizes, as_shared, strict=True)):
        return as_shared
    fixed = [prize.model_copy(update={"amount": paid_out.get(prize.id, prize.amount)}) for prize in stakes.prizes]
    of_the_rest = amounts(stakes.model_copy(update={"prizes": tuple(fixed)}), so_many_fees)
    has_grown = any(
        said.fees < so_many_fees for said in ceremony_of(night).announced.values() if said.prize in paid_out
    )
    if not (stakes.fees_go == "pot" and has_grown):
        return of_the_rest
    listed = zip(stakes.prizes, of_the_rest, as_shared, strict=True)
    return [paid_out.get(prize.id, min(worth, own_share)) for prize, worth, own_share in listed]


def _paid_out(night: Night) -> dict[str, Decimal]:
    """The announced amounts that the host has not since corrected. A pot with no fee in it paid nothing out."""
    stakes, ceremony = night.stakes, ceremony_of(night)
    funding = {prize.id: stakes.funding(prize, len(ceremony.sharings)) for prize in stakes.prizes}
    standing = [said for said in ceremony.announced.values() if said.funding == funding.get(said.prize)]
    return {said.prize: said.worth for said in standing if said.fees or stakes.fees_go != "pot"}


def can_share_again(night: Night) -> bool:
    """Whether a pot's announced prizes would be worth something else if it were shared out now."""
    if night.stakes.fees_go != "pot" or not announced(night) or not fees.number_paid(night):
        return False
    return worths(night) != amounts(night.stakes, fees.number_paid(night))


class Payout(NamedTuple):
    """One prize, or all the places of a tie that is split."""

    places: list[Prize]
    parts: dict[int, Decimal]  # what each winner takes


def payout(night: Night, prize: Prize, known: Winners) -> Payout:
    """A tie is split as equally as whole units allow, or smaller ones if the house rounds to those."""
    stakes = night.stakes
    places, takers = places_with(prize, stakes, known), known.get(prize.id, ())
    if not takers:
        return Payout(places, {})
    together = sum((worths(night)[stakes.prizes.index(place)] for place in places), NOTHING)
    parts = divided(together, [1] * len(takers), min(stakes.round_to, WHOLE))
    return Payout(places, dict(zip(takers, parts, strict=True)))


@derived
def accounts(night: Night) -> Accounts:
    return accounts_of(night.stakes, fees.number_paid(night), _cost_of_the_prizes(night))


def _cost_of_the_prizes(night: Night) -> Decimal:
    given_without_play = bool(announced(night)) and not night.ended_by_0_1_0
    if not (night.rounds_played or given_without_play):
        return NOTHING
    listed = zip(night.stakes.prizes, worths(night), strict=True)
    return sum((worth for prize, worth in listed if not _goes_to_nobody(night, prize)), NOTHING)


def _goes_to_nobody(night: Night, prize: Prize) -> bool:
    """Then the club keeps its money. One that still awaits its draw, its roll-off or an answer has been bought."""
    if prize.id in announced(night):
        return not announced(night)[prize.id]
    if question_about(night, prize) or (prize.kind == "door" and not ceremony_of(night).begun):
        return False
    return awards(night).decided.get(prize.id) == ()
