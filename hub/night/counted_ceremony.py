"""Release 0.1.0 stored only how many prizes had been revealed, and worked the winners out afresh each time.

This says such a ceremony again in today's facts, with the winners and the money that it had. That needs the cards, so
no migration can do it. The room stores those facts before anything else changes that night.
"""

from collections.abc import Sequence
from dataclasses import replace

from bunco import bunco_order
from bunco.bunco_order import End, Word
from bunco.prizes import Awards, Judge, Merits, in_this_order, merits
from bunco.stakes import Prize
from bunco.worths import amounts
from hub.night import facts
from hub.night.ceremony import Ceremony
from hub.night.facts import Fact
from hub.night.night import Night
from hub.tracking import derived

ENDS: tuple[End, ...] = ("clothespin", "first_bunco")


@derived
def ceremony_of(night: Night) -> Ceremony:
    """The night's ceremony in today's terms, whichever release stored it."""
    stored = ceremony = night.ceremony
    for fact in _restated(night):
        ceremony = ceremony.after(fact, stored.step, stored.step_s)
    return ceremony


def restated_before(night: Night, new: Sequence[Fact]) -> list[Fact]:
    """These new facts, behind any that must be stored first."""
    return [*new] if isinstance(new[0], facts.Opened) else [*_restated(night), *new]


def counted_awards(night: Night) -> Awards | None:
    """As that release gave them, revealed or not. None for any other night."""
    if night.ceremony.counted is None or not night.ended:
        return None
    return Judge(night.stakes, lambda prize: _merits(night, prize), night.ceremony.dice_in).around({})


def _restated(night: Night) -> list[facts.AboutThePrizes]:
    ceremony, awards = night.ceremony, counted_awards(night)
    if awards is None:
        return []
    return [
        facts.CeremonyBegun(draw=ceremony.draw),
        *_words(night),
        *(facts.FiguresAgreed(prize=prize.id, figure=prize.kind, agreed=True) for prize in night.stakes.prizes),
        *_dice(ceremony, awards),
        *([] if awards.open else _announcements(night, awards, ceremony.given(night.stakes.prizes))),
    ]


def _merits(night: Night, prize: Prize) -> Merits:
    rollers = [bunco.player for bunco in night.buncos]
    match prize.kind:
        case "door":
            return in_this_order(night.ceremony.draw)
        case "clothespin":
            return in_this_order(rollers[-1:])
        case "first_bunco":
            return in_this_order(list(dict.fromkeys(rollers)))
        case "booby":  # a round that was cut short had to be sat as well
            return merits("booby", {player: replace(card, counted=card.sat) for player, card in night.cards.items()})
        case _:
            return merits(prize.kind, night.cards)


def _words(night: Night) -> list[facts.HolderNamed]:
    """Nobody was asked about the order of typed Buncos."""
    in_doubt = [end for end in ENDS if bunco_order.holder(end, night.buncos).in_doubt]
    rounds = {end: bunco_order.round_at(end, night.buncos) for end in in_doubt}
    return [facts.HolderNamed(end=end, word=Word(among[-1].player, among)) for end, among in rounds.items()]


def _dice(ceremony: Ceremony, awards: Awards) -> list[facts.RolledOff]:
    ties = {(each.tie.kind, each.tie.figure): each.tie for each in awards.roll_offs}
    return [
        facts.RolledOff(throw=(die.kind, die.player, die.pips), tie=tie.id)
        for die in ceremony.throws
        if isinstance(die.tie, int) and (tie := ties.get((die.kind, die.tie)))
    ]


def _announcements(night: Night, awards: Awards, count: int) -> list[facts.Announced | facts.AllShown]:
    stakes = night.stakes
    last_first = list(zip(stakes.prizes, amounts(stakes, len(night.cards)), strict=True))[::-1]
    winners = {prize: next(iter(takers), None) for prize, takers in awards.winners.items()}
    announced = [
        facts.Announced(prize=prize.id, winner=winners[prize.id], worth=worth, funding=stakes.funding(prize))
        for prize, worth in last_first[:count]
    ]
    return [*announced, facts.AllShown()] if count > len(stakes.prizes) else [*announced]
