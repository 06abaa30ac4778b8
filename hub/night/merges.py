"""What two entries were before they were merged, so that they can be separated again."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bunco.players import Player


class Merge(NamedTuple):
    gone: Player  # as she was before
    kept: Player  # as she was before
    kept_after: Player
    tonight: bool = True  # so it also tells who had come and paid


def merges_in(before: Mapping[int, Player], changed: Sequence[Player]) -> dict[int, Merge]:
    """Each under the id of the entry that went."""
    after = {player.id: player for player in changed}
    return {
        gone.id: Merge(before[gone.id], before[kept], after.get(kept, before[kept]))
        for gone in changed
        if (kept := gone.same_as) is not None and kept in before and gone.id in before and not before[gone.id].same_as
    }


def of_another_night(merges: Mapping[int, Merge]) -> dict[int, Merge]:
    return {id_: merge._replace(tonight=False) for id_, merge in merges.items()}
