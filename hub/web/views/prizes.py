"""The roll-offs and the prizes, as far as the ceremony has got."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from bunco.messages import Summons
from bunco.prizes import RollOff, Throws
from bunco.stakes import Prize, PrizeKind
from hub.night import club, winnings
from hub.night.night import Night
from hub.tracking import derived


class Money(TypedDict):
    """The pages write it out."""

    amount: int
    currency: str


class PrizeView(TypedDict):
    kind: PrizeKind
    name: str
    gift: str | None
    worth: Money
    shown: bool
    id: int | None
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
    roll_offs: list[RollOffView]
    tied: bool
    thrown: int
    summons: Summons | None
    kitty: KittyHandedOn | None


def _roll_off(night: Night, tie: RollOff, thrown: Throws) -> RollOffView:
    players = [
        RollOffPlayer(name=night.short_names[id_], dice=thrown.get((tie.kind, id_), ()), due=tie.due[:1] == [id_])
        for id_ in tie.players
    ]
    return {"prize": tie.prize, "players": players}


def _kitty(night: Night) -> KittyHandedOn | None:
    handed_on = winnings.accounts(night).handed_on
    if night.stakes.fees_go != "kitty" or not handed_on:
        return None
    return {"amount": handed_on, "currency": night.stakes.currency, "to": night.name(club.next_host(night))}


def _prize(night: Night, prize: Prize, worth: int, winner: int | None, shown: bool) -> PrizeView:
    card = night.cards.get(winner) if winner else None
    return {
        "kind": prize.kind,
        "name": prize.name,
        "gift": prize.gift,
        "worth": {"amount": worth, "currency": night.stakes.currency},
        "shown": shown,
        "id": winner,
        "winner": night.name(winner),
        "wins": card.wins if card else None,
        "buncos": len(card.buncos) if card else None,
    }


def _prizes(night: Night, secret: bool) -> list[PrizeView]:
    """They are given from the last to the first."""
    awards, revealed, prizes = winnings.awards(night), night.ceremony.revealed, night.stakes.prizes
    decided = revealed is not None and not awards.open
    views = []
    for at, (prize, worth) in enumerate(zip(prizes, winnings.worths(night), strict=True)):
        shown = decided and len(prizes) - at <= (revealed or 0)
        winner = awards.winners[at] if shown or (secret and decided) else None
        views.append(_prize(night, prize, worth, winner, shown))
    return views


@derived
def ceremony(night: Night, secret: bool) -> CeremonyView | None:
    """With `secret`, also the winners that the room has not seen yet."""
    if not night.ended:
        return None
    awards, thrown, revealed = winnings.awards(night), winnings.roll_off_throws(night), night.ceremony.revealed
    return {
        "revealed": revealed,
        "prizes": _prizes(night, secret),
        "roll_offs": [] if revealed is None else [_roll_off(night, tie, thrown) for tie in awards.roll_offs],
        "tied": awards.open is not None,
        "thrown": len(night.ceremony.throws),
        "summons": winnings.summons(night),
        "kitty": _kitty(night),
    }
