"""Seating before the first round, while guests are told their tables as they arrive.

Until `closed_up` is called a table may have one guest, or none, since more are to come.
"""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from bunco.model import SEATS
from bunco.rotation import Partnerships, Seating, Sitter

FEWEST_AT_A_TABLE = 2


class TableChange(NamedTuple):
    player: int
    old: int
    new: int


def tables_for(people: int) -> int:
    return -(-people // len(SEATS))


def table_numbers(seating: Seating) -> dict[int, int]:
    return {sitter: number for number, seats in enumerate(seating, 1) for sitter in seats if sitter is not None}


def table_changes(before: Seating, after: Seating) -> tuple[TableChange, ...]:
    """Of those who are seated in both."""
    now = table_numbers(after)
    changes = (TableChange(player, old, now.get(player, old)) for player, old in table_numbers(before).items())
    return tuple(change for change in changes if change.old != change.new)


class _Hall:
    """A seating that is being changed. Tables count from 1."""

    def __init__(self, seating: Seating, staying: Set[int]) -> None:
        self._before = seating
        self._tables = [[sitter if sitter in staying else None for sitter in seats] for seats in seating]
        self.table_of = {player: number for player, number in table_numbers(seating).items() if player in staying}

    def at(self, table: int) -> list[int]:
        seats = self._tables[table - 1] if table <= len(self._tables) else []
        return [sitter for sitter in seats if sitter is not None]

    def has_room(self, table: int) -> bool:
        return len(self.at(table)) < len(SEATS)

    def unseat(self, player: int) -> None:
        if table := self.table_of.pop(player, None):
            seats = self._tables[table - 1]
            seats[seats.index(player)] = None

    def seat(self, player: int, table: int) -> None:
        self.unseat(player)
        while len(self._tables) < table:
            self._tables.append(list[Sitter]([None] * len(SEATS)))
        seats = self._tables[table - 1]
        seats[seats.index(None)] = player
        self.table_of[player] = table

    def seat_wherever_there_is_room(self, players: Sequence[int]) -> None:
        table = 1
        for player in players:
            while not self.has_room(table):
                table += 1
            self.seat(player, table)

    @property
    def last_table(self) -> int:
        return max(self.table_of.values(), default=0)

    def seating(self) -> Seating:
        """Where anything has changed, two ghosts are not left as partners."""
        tables, no_past = map(tuple, self._tables[: self.last_table]), Partnerships()
        return tuple(
            seats if (seats,) == self._before[at : at + 1] else no_past.best(seats) for at, seats in enumerate(tables)
        )


def admitted(seating: Seating, present: Sequence[int], former_tables: Mapping[int, int]) -> Seating:
    """Seat exactly those present, and move none of them. Whoever had a table before gets it back, if it has room."""
    hall = _Hall(seating, set(present))
    for player in present:
        if player not in hall.table_of and player in former_tables and hall.has_room(former_tables[player]):
            hall.seat(player, former_tables[player])
    hall.seat_wherever_there_is_room([player for player in present if player not in hall.table_of])
    return hall.seating()


def gathered(seating: Seating, friends: Set[int], with_friends: Set[int], most_tables: int) -> Seating:
    """Bring up to four people, seated or not, to the table at which that moves the fewest.

    Those `with_friends` of their own are the last to make room.
    """
    hall = _Hall(seating, table_numbers(seating).keys())

    def making_room(table: int) -> list[int]:
        others = sorted(
            (player for player in hall.at(table) if player not in friends), key=lambda p: p not in with_friends
        )
        return others[len(SEATS) - len(friends) :]

    def upset(table: int) -> tuple[int, int, int, int]:
        displaced = making_room(table)
        coming_over = [friend for friend in friends if hall.table_of.get(friend, table) != table]
        parted = sum(player in with_friends for player in displaced)
        return len(displaced) + len(coming_over), parted, len(displaced), -len(hall.at(table))

    needed = tables_for(len(hall.table_of.keys() | friends))
    tables = max(needed, hall.last_table, min(hall.last_table + 1, most_tables))
    chosen = min(range(1, tables + 1), key=upset)
    displaced = making_room(chosen)
    for player in displaced:
        hall.unseat(player)
    for friend in sorted(set(friends).difference(hall.at(chosen))):
        hall.seat(friend, chosen)
    hall.seat_wherever_there_is_room(displaced)
    return hall.seating()


def closed_up(seating: Seating, with_friends: Set[int]) -> Seating:
    """Nobody else is coming. With the fewest moves, leave three ghosts at most, and nobody alone at a table."""
    hall = _Hall(seating, table_numbers(seating).keys())
    tables = range(1, tables_for(len(hall.table_of)) + 1)
    _close_the_other_tables(hall, tables)
    if len(tables) > 1:
        for table in tables:
            if len(hall.at(table)) < FEWEST_AT_A_TABLE:
                hall.seat(_company_for(hall, table, with_friends), table)
    return hall.seating()


def _close_the_other_tables(hall: _Hall, staying: range) -> None:
    """Those from one table stay together where there is room, unless they are needed as company."""
    movers = [(player, table) for player, table in hall.table_of.items() if table not in staying]
    followed: dict[int, int] = {}
    for done, (player, old) in enumerate(movers):
        company_needed = sum(max(0, FEWEST_AT_A_TABLE - len(hall.at(table))) for table in staying)
        may_follow = old in followed and hall.has_room(followed[old]) and len(movers) - done > company_needed
        if not may_follow:
            followed[old] = min(staying, key=lambda table: len(hall.at(table)))
        hall.seat(player, followed[old])


def _company_for(hall: _Hall, lonely: int, with_friends: Set[int]) -> int:
    """The last to sit down at the nearest table, sparing those who asked to sit together."""
    others = [player for player in reversed(hall.table_of) if hall.table_of[player] != lonely]
    return min(others, key=lambda player: (player in with_friends, abs(hall.table_of[player] - lonely)))
