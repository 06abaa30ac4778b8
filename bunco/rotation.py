"""Who sits where: moving between rounds, splitting partners, and making room for ghosts and newcomers.

Where the aims of seating conflict they rank: no two ghosts as partners, then a new partner, then partnered less.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bunco.model import Team
from bunco.rules import Rules

Sitter = int | None  # a player's id, or None for a ghost
Seats = tuple[Sitter, ...]  # who sits in seats 1 to 4 of one table
Seating = tuple[Seats, ...]  # the head table first

SMALLEST_GROUP = 2  # of tables


class Partnerships:
    """Who has partnered whom tonight. All ghosts count as one partner, so that they are shared out too."""

    def __init__(self, seatings: Iterable[Seating] = ()) -> None:
        self._rounds: dict[frozenset[Sitter], list[int]] = defaultdict(list)
        self._latest = 0
        for self._latest, seating in enumerate(seatings, 1):
            for table in seating:
                for pair in (table[0::2], table[1::2]):
                    self._rounds[frozenset(pair)].append(self._latest)

    def cost(self, *tables: Seats) -> tuple[int, int, int, int]:
        """Lower is better. The last figure makes equally worn pairings come round in turn."""
        pairs = [table[side::2] for table in tables for side in (0, 1)]
        past = [rounds for pair in pairs if (rounds := self._rounds.get(frozenset(pair)))]
        return (
            pairs.count((None, None)),
            sum(rounds[-1] == self._latest for rounds in past),
            sum(map(len, past)),
            sum(rounds[-1] for rounds in past),
        )

    def best(self, table: Seats) -> Seats:
        """The best of a table's three pairings. At most two neighbours swap chairs."""
        a, b, c, d = table
        return min([table, (a, c, b, d), (a, b, d, c)], key=self.cost)


def _group_of(rules: Rules, index: int, tables: int) -> tuple[int, int]:
    """Its first and last table. A table that would be a group by itself joins the one before."""
    size = max(SMALLEST_GROUP, rules.group_size or tables)
    heads = range(0, max(1, tables - SMALLEST_GROUP + 1), size)
    head = min(index - index % size, heads[-1])
    return head, tables - 1 if head == heads[-1] else head + size - 1


def destinations(rules: Rules, index: int, tables: int) -> tuple[int, int]:
    """Where a table's winners and losers go. Tables count from 0 here."""
    head, last = _group_of(rules, index, tables)
    if index == head:
        return head, last if rules.rotation == "climb" else min(head + 1, last)
    if rules.rotation == "circle":
        return head if index == last else index + 1, index
    return index - 1, min(index + 1, last) if rules.rotation == "ladder" else index


def rotate(rules: Rules, seating: Seating, winners: Sequence[Team], past: Partnerships) -> Seating:
    """Move every pair and split it. `past` includes the round just played."""
    staying: list[list[int]] = [[] for _ in seating]
    arriving: list[list[Seats]] = [[] for _ in seating]
    for index, (table, winner) in enumerate(zip(seating, winners, strict=True)):
        sides = (0, 1) if winner == "us" else (1, 0)
        for side, destination in zip(sides, destinations(rules, index, len(seating)), strict=True):
            if destination == index:
                staying[index].append(side)
            else:
                arriving[destination].append(table[side::2])
    return tuple(_meet(*parts, past) for parts in zip(seating, staying, arriving, strict=True))


def _meet(table: Seats, staying: list[int], arriving: list[Seats], past: Partnerships) -> Seats:
    if not arriving:
        return past.best(table)
    (a, b), (c, d) = [table[side::2] for side in staying] + arriving
    # Partners end up side by side, so of a pair that stays one keeps her chair and the other moves over one.
    return min([(b, a, c, d), (b, a, d, c)] if staying == [1] else [(a, b, c, d), (a, b, d, c)], key=past.cost)


def fill(seating: Seating, present: Sequence[int], past: Partnerships) -> Seating:
    """Seat exactly the people present, moving as few as possible. With fewer than two there is no game."""
    if len(present) < 2:
        return ()
    here, count = set(present), (len(present) + 3) // 4
    seats = [sitter if sitter in here else None for table in seating[:count] for sitter in table]
    seats += [None] * (4 * count - len(seats))
    seated = set(seats)
    waiting = (player for player in present if player not in seated)
    seats = [next(waiting, None) if sitter is None else sitter for sitter in seats]
    tables = [tuple(seats[start : start + 4]) for start in range(0, len(seats), 4)]
    for index, table in enumerate(tables):
        if index >= len(seating) or table != seating[index]:
            tables[index] = past.best(table)
    for index, table in enumerate(tables):
        if table.count(None) == 3:
            _swap_a_ghost_out(tables, index, past)
    return tuple(tables)


def _swap_a_ghost_out(tables: list[Seats], index: int, past: Partnerships) -> None:
    """Three ghosts cannot be kept apart at one table. One trades places with someone from the table next door."""
    beside = index - 1 if index else 1
    crowded, full = tables[index], tables[beside]
    ghost = crowded.index(None)
    trades = [
        (past.best((*crowded[:ghost], person, *crowded[ghost + 1 :])), past.best((*full[:at], None, *full[at + 1 :])))
        for at, person in reversed(list(enumerate(full)))
    ]
    tables[index], tables[beside] = min(trades, key=lambda trade: past.cost(*trade))
