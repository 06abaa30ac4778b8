"""Who a club's players are after any merging, and whose turn it is to host."""

from collections.abc import Mapping

from bunco.players import Player
from bunco.rota import month_of
from hub.night.night import Night
from hub.tracking import derived


def survivor(players: Mapping[int, Player], id_: int) -> int:
    """Who a player is now, after any merging."""
    while id_ in players and (other := players[id_].same_as) is not None:
        id_ = other
    return id_


def entries_of(players: Mapping[int, Player], id_: int) -> set[int]:
    """Her own id, and those of all who have been merged into her."""
    return {each for each in players if survivor(players, each) == id_}


@derived
def merged_entries(night: Night) -> Mapping[int, list[Player]]:
    """Of each player who has any: those that have been merged into her, or into one of those."""
    found: dict[int, list[Player]] = {}
    for player in night.players.values():
        if player.same_as is not None:
            found.setdefault(survivor(night.players, player.id), []).append(player)
    return found


@derived
def hosts(night: Night) -> list[int]:
    """The rota from this night's month on, or nothing if the club keeps none."""
    if not (night.rota and night.day) or night.rota.ended:
        return []
    members = [player.id for player in night.players.values() if player.member and not player.retired]
    rota = night.rota.model_copy(update={"hosts": tuple(survivor(night.players, id_) for id_ in night.rota.hosts)})
    return rota.from_month(month_of(night.day), members)


def next_host(night: Night) -> int | None:
    return night.stakes.next_host or next(iter(hosts(night)[1:]), None)
