"""What the cards and the stakes come to: who takes each prize, what it is worth, and what is left in the kitty.

An announcement is a stored fact, and nothing here overrules one. Where the cards disagree, the host is only told.
"""

from functools import partial

from bunco.messages import Summons
from bunco.prizes import Awards, Judge, Merits, RollOff, Winners
from bunco.stakes import Kitty, Prize, amounts, kitty
from hub.night.contenders import merits_for, question_about
from hub.night.counted_ceremony import ceremony_of, counted_awards
from hub.night.night import Night
from hub.night.stages import Act
from hub.tracking import derived


@derived
def announced(night: Night) -> Winners:
    said = ceremony_of(night).announced
    return {prize.id: said[prize.id].winner for prize in night.stakes.prizes if prize.id in said}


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
    decided = {prize: winner for prize, winner in awards(night).decided.items() if prize in unasked}
    return {**decided, **announced(night)}


@derived
def by_the_cards(night: Night) -> Awards:
    """Where the prizes would go if none had been announced."""
    judge = Judge(night.stakes, partial(_merits_in_hindsight, night), ceremony_of(night).dice_in)
    return judge.afresh(stand_ins=announced(night))


def _merits_in_hindsight(night: Night, prize: Prize) -> Merits:
    """The cards have nothing to say against a draw, or while the host has a question to answer."""
    winner, merits = announced(night).get(prize.id), merits_for(night, prize)
    if winner is not None and (prize.kind == "door" or question_about(night, prize)):
        return {**merits, winner: 1}
    return merits


@derived
def disputed(night: Night) -> Winners:
    """The announced prizes that the cards now give to someone else, with who that is."""
    if open_roll_off(night):
        return {}
    now = by_the_cards(night)
    certain = {prize: winner for prize, winner in now.winners.items() if prize not in now.hanging}
    return {prize: certain[prize] for prize, winner in announced(night).items() if certain.get(prize, winner) != winner}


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
def worths(night: Night) -> list[int]:
    """A share that has been handed over keeps its amount, unless the host corrects the fee or the kitty itself."""
    stakes, players = night.stakes, len(night.cards)
    said = ceremony_of(night).announced
    paid_out = {prize: each.worth for prize, each in said.items() if each.funding == stakes.funding}
    as_shared = amounts(stakes, players)
    if all(paid_out.get(prize.id, worth) == worth for prize, worth in zip(stakes.prizes, as_shared, strict=True)):
        return as_shared
    fixed = [
        prize.model_copy(update={"amount": paid_out.get(prize.id)}) if prize.amount is None else prize
        for prize in stakes.prizes
    ]
    return amounts(stakes.model_copy(update={"prizes": tuple(fixed)}), players)


@derived
def number_paid(night: Night) -> int:
    return sum(player.paid for player in night.players.values())


def accounts(night: Night) -> Kitty:
    return kitty(night.stakes, number_paid(night), _cost_of_the_prizes(night))


def _cost_of_the_prizes(night: Night) -> int:
    if not night.started:
        return 0
    listed = zip(night.stakes.prizes, worths(night), strict=True)
    return sum(worth for prize, worth in listed if not _goes_to_nobody(night, prize))


def _goes_to_nobody(night: Night, prize: Prize) -> bool:
    """Then it stays in the kitty. One that still awaits its draw, its roll-off or an answer has been bought."""
    if prize.id in announced(night):
        return announced(night)[prize.id] is None
    if question_about(night, prize) or (prize.kind == "door" and not ceremony_of(night).begun):
        return False
    decided = awards(night).decided
    return prize.id in decided and decided[prize.id] is None
