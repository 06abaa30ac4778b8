"""What the latest import of a guest list changed, so that it can be undone."""

from collections.abc import Mapping
from typing import NamedTuple

from bunco.players import Player
from hub.night.facts import Imported


class LatestImport(NamedTuple):
    id: str
    before: Mapping[int, Player]  # those whom it did not add
    after: tuple[Player, ...]


def latest_import(fact: Imported, players: Mapping[int, Player]) -> LatestImport | None:
    """`players` are as it has just left them."""
    if fact.id is None:
        return None
    before = {player.id: player for player in fact.before}
    return LatestImport(fact.id, before, tuple(players[id_] for id_ in fact.changed))
