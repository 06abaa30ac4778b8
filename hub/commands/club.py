"""A club's roster and rota, which each night hands on to the next."""

from bunco.players import Player
from bunco.rota import Rota, month_of
from hub.commands import roster
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from plumbing import TroubleError


def survivor(players: dict[int, Player], id_: int) -> int:
    """Who a player is now, after any merging."""
    while id_ in players and (other := players[id_].same_as) is not None:
        id_ = other
    return id_


def merge(night: Night, /, id: int, into: int) -> list[Fact]:
    """Two entries are one person, who is called as `into` is. Her nights under both count for her."""
    if not (id in night.players and into in night.players):
        raise TroubleError("That player is not on the list.")
    gone, kept = (night.players[survivor(night.players, each)] for each in (id, into))
    if gone.id == kept.id:
        return []
    cards = night.tally.cards
    if cards[gone.id].sat and cards[kept.id].sat:
        raise TroubleError(f"{gone.name} and {kept.name} have both played tonight, so they are two people.")
    one = dict(kept) | {
        "birthday": kept.birthday or gone.birthday,
        **{name: getattr(kept, name) or getattr(gone, name) for name in ("present", "paid", "member")},
    }
    if cards[gone.id].sat or (gone.present and not (kept.present or cards[kept.id].sat)):  # she keeps tonight's seat
        gone, kept = kept, gone
    left = gone.model_copy(update={"same_as": kept.id, "present": False, "paid": False, "retired": True})
    return roster.set_players(night, [Player.model_validate(one | {"id": kept.id}), left])


def hosts(night: Night) -> list[int]:
    """The rota from this night's month on, or nothing if the club keeps none."""
    if not (night.rota and night.day):
        return []
    members = [player.id for player in night.players.values() if player.member and not player.retired]
    rota = night.rota.model_copy(update={"hosts": tuple(survivor(night.players, id_) for id_ in night.rota.hosts)})
    return rota.from_month(month_of(night.day), members)


def next_host(night: Night) -> int | None:
    return night.stakes.next_host or next(iter(hosts(night)[1:]), None)


def set_rota(night: Night, /, order: tuple[int, ...] | None) -> list[Fact]:
    """`order` starts with this month's host. A swap is a new order, and None ends the rota."""
    if night.day is None or not set(order or ()) <= set(night.players):
        raise TroubleError("The rota needs tonight's date, and hosts who are on the list.")
    return [facts.RotaSet(rota=None if order is None else Rota(first_month=month_of(night.day), hosts=order))]
