"""The roll-offs and the prizes, as far as the ceremony has got."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from bunco.messages import Summons
from bunco.prizes import RollOff
from bunco.stakes import Prize, PrizeKind
from hub.night import club, contenders, winnings
from hub.night.counted_ceremony import ceremony_of
from hub.night.night import Night
from hub.tracking import derived


class Money(TypedDict):
    """The pages write it out."""

    amount: int
    currency: str


class PrizeView(TypedDict):
    key: str  # the prize's id
    kind: PrizeKind
    name: str
    gift: str | None
    worth: Money
    shown: bool
    settled: bool  # whether the winner, or that there is none, is given here
    incomplete: bool  # some table did not record its figures
    id: int | None  # the winner's
    winner: str | None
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
    return {"amount": handed_on, "currency": night.stakes.currency, "to": night.name(club.next_host(night))}


def _prize(night: Night, prize: Prize, worth: int, secret: bool) -> PrizeView:
    announced = winnings.announced(night)
    known = winnings.winners(night) if secret and not winnings.awards(night).open else announced
    winner = known.get(prize.id)
    card = night.card_of(winner) if winner else None
    return {
        "key": prize.id,
        "kind": prize.kind,
        "name": prize.name,
        "gift": prize.gift,
        "worth": {"amount": worth, "currency": night.stakes.currency},
        "shown": prize.id in announced,
        "settled": prize.id in known,
        "incomplete": bool(contenders.gaps(night, prize.kind)),
        "id": winner,
        "winner": night.name(winner),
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
