"""The roll-offs and the prizes, as far as the ceremony has got."""

from collections.abc import Sequence
from decimal import Decimal

from typing_extensions import TypedDict

from bunco.messages import Summons
from bunco.money import as_number
from bunco.prizes import RollOff, Takers
from bunco.stakes import Prize, PrizeKind
from hub.night import club, contenders, winnings
from hub.night.counted_ceremony import ceremony_of
from hub.night.night import Night
from hub.reports.results import in_a_row, name_of
from hub.tracking import derived

MOST_LETTERS = 48  # for the names of several winners; any more would not fit the board


class Money(TypedDict):
    """The pages write it out."""

    amount: float
    currency: str


class Part(TypedDict):
    id: int
    name: str
    worth: Money


class Split(TypedDict):
    """A tie whose players divide the money of the places that they are tied for."""

    name: str  # of all those places
    best: str  # the key of the first of them
    parts: list[Part]


class PrizeView(TypedDict):
    key: str  # the prize's id
    kind: PrizeKind
    name: str
    gift: str | None
    worth: Money
    shown: bool
    settled: bool  # whether the winner, or that there is none, is given here
    incomplete: bool  # some table did not record its figures
    id: int | None  # the winner's, or that of the first of several
    winner: str | None  # her name, or theirs
    split: Split | None
    wins: int | None
    buncos: int | None


class RollOffPlayer(TypedDict):
    name: str
    dice: Sequence[int]
    due: bool


class RollOffView(TypedDict):
    prize: str
    players: list[RollOffPlayer]


class KittyHandedOn(Money):
    to: str | None


class CeremonyView(TypedDict):
    revealed: int | None
    prizes: list[PrizeView]
    latest: str | None  # the key of the prize that was announced last
    next: str | None  # and of the next to be revealed
    waits_for: str | None  # and of the one whose question the host must answer before that
    all_shown: bool
    roll_offs: list[RollOffView]
    tied: bool
    thrown: int
    new_dice: bool  # some were thrown after the latest announcement
    summons: Summons | None
    kitty: KittyHandedOn | None


def named(night: Night, takers: Takers) -> str | None:
    names = in_a_row([night.names[player] for player in takers])
    return f"{len(takers)} players" if len(takers) > 1 and len(names) > MOST_LETTERS else names or None


def _money(night: Night, amount: Decimal) -> Money:
    return {"amount": as_number(amount), "currency": night.stakes.currency}


def _roll_off(night: Night, roll_off: RollOff, is_open: bool) -> RollOffView:
    thrower = roll_off.due[0] if is_open else None
    players = [
        RollOffPlayer(name=night.short_names[id_], dice=tuple(roll_off.dice.get(id_, ())), due=id_ == thrower)
        for id_ in roll_off.tie.players
    ]
    return {"prize": roll_off.prize, "players": players}


def _roll_offs(night: Night) -> list[RollOffView]:
    """Those that are settled, in the order in which they were thrown, and then the one that is open."""
    thrown_at = {die.tie: at for at, die in enumerate(ceremony_of(night).throws)}
    by_tie = {each.tie.id: each for each in [*winnings.awards(night).roll_offs, *winnings.called_roll_offs(night)]}
    going_on = winnings.open_roll_off(night)
    if going_on:
        by_tie.pop(going_on.tie.id)
    settled = sorted((tie for tie in by_tie if tie in thrown_at and not by_tie[tie].due), key=thrown_at.__getitem__)
    views = [_roll_off(night, by_tie[tie], is_open=False) for tie in settled]
    return [*views, _roll_off(night, going_on, is_open=True)] if going_on else views


def _kitty(night: Night) -> KittyHandedOn | None:
    handed_on = winnings.accounts(night).handed_on
    if night.stakes.fees_go != "kitty" or not handed_on:
        return None
    return {**_money(night, handed_on), "to": night.name(club.next_host(night))}


def _split(night: Night, payout: winnings.Payout) -> Split:
    return {
        "name": name_of(payout.places),
        "best": payout.places[0].id,
        "parts": [
            {"id": player, "name": night.names[player], "worth": _money(night, part)}
            for player, part in payout.parts.items()
        ],
    }


def _prize(night: Night, prize: Prize, worth: Decimal, secret: bool) -> PrizeView:
    announced = winnings.announced(night)
    known = winnings.winners(night) if secret and not winnings.awards(night).open else announced
    takers = known.get(prize.id, ())
    card = night.card_of(takers[0]) if takers else None
    return {
        "key": prize.id,
        "kind": prize.kind,
        "name": prize.name,
        "gift": prize.gift,
        "worth": _money(night, worth),
        "shown": prize.id in announced,
        "settled": prize.id in known,
        "incomplete": contenders.is_incomplete(night, prize.kind),
        "id": next(iter(takers), None),
        "winner": named(night, takers),
        "split": _split(night, winnings.payout(night, prize, known)) if len(takers) > 1 else None,
        "wins": card.wins if card else None,
        "buncos": len(card.buncos) if card else None,
    }


@derived
def ceremony(night: Night, secret: bool) -> CeremonyView | None:
    """With `secret`, also the winners that the room has not seen yet."""
    if not night.ended:
        return None
    so_far = ceremony_of(night)
    listed = zip(night.stakes.prizes, winnings.worths(night), strict=True)
    on_the_list = [said.prize for said, _ in so_far.announcements if said.prize in winnings.announced(night)]
    coming = next(iter(winnings.hidden(night)), None)
    asked_about = winnings.waits_for_an_answer(night, coming) if coming else None
    return {
        "revealed": winnings.steps_taken(night),
        "prizes": [_prize(night, prize, worth, secret) for prize, worth in listed],
        "latest": on_the_list[-1] if on_the_list else None,
        "next": coming.id if coming else None,
        "waits_for": asked_about.id if asked_about else None,
        "all_shown": so_far.all_shown,
        "roll_offs": _roll_offs(night) if so_far.begun else [],
        "tied": winnings.open_roll_off(night) is not None,
        "thrown": len(so_far.throws),
        "new_dice": so_far.has_new_dice,
        "summons": winnings.summons(night),
        "kitty": _kitty(night),
    }
