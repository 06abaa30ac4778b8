"""Who keeps a connection when there are not enough for all.

Nobody is refused at the door, because the hub cannot tell the host from a guest until she has spoken. A newcomer gets
a place, and if that makes one too many, whoever is needed least gives theirs up.
"""

import math
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bunco.model import MAX_TABLES
from hub.access.pairings import MAX_DEVICES


class Rank(Enum):
    """From the first to give way to the last."""

    CALLER = auto()  # has not said who it is, is fetching a public file, or is idle between two requests
    GUEST = auto()
    TABLE_PHONE = auto()
    TABLE_PI = auto()  # at the embedded broker, where the hub's own link counts as one
    VOLUNTEER = auto()
    BOARD = auto()
    HOST = auto()


class Share(NamedTuple):
    most: int
    most_of_one_party: float = math.inf
    kept: float = 0  # the part of all the places that it never gives up to another rank


SHARES = {
    Rank.CALLER: Share(3000, kept=1 / 6),  # or nobody could sign in
    Rank.GUEST: Share(1500, kept=1 / 16),  # so that guests can always take turns
    Rank.TABLE_PHONE: Share(6 * MAX_TABLES, most_of_one_party=32),
    Rank.TABLE_PI: Share(2 * (MAX_DEVICES + 1), most_of_one_party=2),  # a Pi that drops off leaves a connection behind
    Rank.VOLUNTEER: Share(250),
    Rank.BOARD: Share(64),
    Rank.HOST: Share(250),
}


@dataclass
class _Place:
    rank: Rank
    party: Hashable
    send_away: Callable[[], object]


class Places:
    """Within a rank, the party with the most connections gives up its oldest."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.short_s = -math.inf  # when there were last too few places for the game itself
        self._places: dict[Hashable, _Place] = {}
        self._parties: dict[Rank, dict[Hashable, dict[Hashable, None]]] = {rank: {} for rank in Rank}  # oldest first
        self._held = dict.fromkeys(Rank, 0)

    def held(self, rank: Rank) -> int:
        return self._held[rank]

    def held_by(self, rank: Rank, party: Hashable) -> int:
        return len(self._parties[rank].get(party, ()))

    def enter(self, connection: Hashable, send_away: Callable[[], object]) -> None:
        """`send_away` must close the connection within a few turns of the loop."""
        self._seat(connection, _Place(Rank.CALLER, None, send_away))
        if len(self._places) > self.capacity:
            rank = next(rank for rank in Rank if self._held[rank] > SHARES[rank].kept * self.capacity)
            if rank not in (Rank.CALLER, Rank.GUEST):
                self.short_s = time.monotonic()
            self._send_one_away(rank)

    def move(self, connection: Hashable, rank: Rank, party: Hashable = None) -> None:
        """A connection that has lost its place gets no other."""
        if place := self._places.get(connection):
            self.leave(connection)
            self._seat(connection, _Place(rank, party, place.send_away))

    def send_away_by(self, connection: Hashable, send_away: Callable[[], object]) -> None:
        if place := self._places.get(connection):
            place.send_away = send_away

    def leave(self, connection: Hashable) -> None:
        if place := self._places.pop(connection, None):
            parties = self._parties[place.rank]
            del parties[place.party][connection]
            if not parties[place.party]:
                del parties[place.party]
            self._held[place.rank] -= 1

    def _seat(self, connection: Hashable, place: _Place) -> None:
        self._places[connection] = place
        party = self._parties[place.rank].setdefault(place.party, {})
        party[connection] = None
        self._held[place.rank] += 1
        share = SHARES[place.rank]
        if len(party) > share.most_of_one_party or self._held[place.rank] > share.most:
            self._send_one_away(place.rank)

    def _send_one_away(self, rank: Rank) -> None:
        largest_party = max(self._parties[rank].values(), key=len)
        oldest = next(iter(largest_party))
        send_away = self._places[oldest].send_away
        self.leave(oldest)
        send_away()
