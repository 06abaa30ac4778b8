"""Whose each throw on a sheet was, and when it was made.

A sheet knows only seats. A throw belongs to whoever sat in its seat when it was made, or to a ghost's partner. It was
made when it reached the hub, unless its scorer says that it had to wait. An inserted one has the time of its place.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bunco.cards import credited
from bunco.model import SEATS, team_of
from bunco.rotation import Seats
from bunco.rules import RollKind
from bunco.score import Scored
from bunco.sheet import MAX_ENTRIES, Entry, Insert, RollCounts
from hub.night.facts import Author, Entered, Sitting


class Moment(NamedTuple):
    revision: int
    arrival: float  # orders it among all of the night's entries, each of which has a whole number


class Line(NamedTuple):
    entry: Entry
    by: Author
    revision: int  # at which it was written
    made: Moment


class TypedRolls(NamedTuple):
    counts: RollCounts
    revision: int
    made: Moment
    final: bool  # or rolls that reach the sheet later are added to them


class SeatsRoll(NamedTuple):
    seat: int
    player: int | None  # None for two ghosts
    made: Moment
    typed: bool = False


def moment_of(revision: int, place_in_the_fact: int = 0) -> Moment:
    return Moment(revision, revision * MAX_ENTRIES + place_in_the_fact)


def write_lines(lines: dict[str, Line], revision: int, fact: Entered) -> None:
    for place, entry in enumerate(fact.entries):
        if entry.id not in lines:
            in_its_place = _moment_of_its_place(lines, entry) if entry.kind == "insert" else None
            made = in_its_place or moment_of(revision, place)
            made = Moment(fact.made_at.get(entry.id, made.revision), made.arrival)
            lines[entry.id] = Line(entry, fact.by, revision, made)


def _moment_of_its_place(lines: Mapping[str, Line], missed: Insert) -> Moment | None:
    """Just before the entry that it goes before. One that goes last was made just after the latest throw."""
    if missed.before and missed.before in lines:
        following = lines[missed.before]
        if following.entry.kind == "insert":
            return following.made
        return Moment(following.made.revision, following.made.arrival - 0.5)
    throws = [line.made for line in lines.values() if line.entry.kind in ("roll", "unsure")]
    return Moment(throws[-1].revision, throws[-1].arrival + 0.5) if throws else None


def _is_added_to(typed: TypedRolls, roll: SeatsRoll) -> bool:
    return not typed.final and roll.made.revision > typed.revision


@dataclass(frozen=True)
class Credits:
    lines: Mapping[str, Line]
    sittings: Sequence[Sitting]
    rolls: Sequence[Scored]

    def seats_at(self, revision: int) -> Seats:
        sat_then = (sitting.seats for sitting in reversed(self.sittings) if sitting.since <= revision)
        return next(sat_then, self.sittings[0].seats)

    def seats_for(self, entry: str) -> Seats:
        return self.seats_at(self.lines[entry].made.revision)

    def roller_of(self, entry: str, seat: int) -> int | None:
        return credited(self.seats_for(entry), seat)

    def longest_turn(self) -> tuple[int, int] | None:
        """Who had it, and its throws. Counters do not tell one turn from the next."""
        turns = [list(turn) for seat, turn in groupby(self.rolls, lambda roll: not roll.counted and roll.seat) if seat]
        if not turns:
            return None
        longest = max(turns, key=len)
        player = self.roller_of(longest[0].id, longest[0].seat)
        return None if player is None else (player, len(longest))

    def rolls_of(self, kind: RollKind, typed: TypedRolls | None) -> list[SeatsRoll]:
        """Without those that wait for a name."""
        rolled = self._named(kind)
        if typed is None:
            return list(rolled.values())
        left_out = {roll.id for roll in self._left_out_of(typed, kind)}
        since = [roll for id_, roll in rolled.items() if id_ in left_out or _is_added_to(typed, roll)]
        return self._as_typed([roll for roll in rolled.values() if roll not in since], typed) + since

    def unnamed(self, kind: RollKind, typed: TypedRolls | None) -> list[Scored]:
        rolls = self._left_out_of(typed, kind) if typed else self.rolls
        return [roll for roll in rolls if roll.unnamed and roll.kind == kind]

    def _named(self, kind: RollKind) -> dict[str, SeatsRoll]:
        rolls = enumerate(self.rolls)
        return {roll.id: self._credited(roll, at) for at, roll in rolls if roll.kind == kind and not roll.unnamed}

    def _left_out_of(self, typed: TypedRolls, kind: RollKind) -> list[Scored]:
        """Rolls that had no name at the typing, unless it gave their team as many more than the sheet did."""
        nameless = [roll for roll in self.rolls if roll.kind == kind and self._had_no_name(roll, typed.revision)]
        if not nameless:
            return []
        ids = {roll.id for roll in nameless}
        others = [roll for id_, roll in self._named(kind).items() if id_ not in ids and not _is_added_to(typed, roll)]
        spare = Counter(team_of(roll.seat) for roll in self._as_typed(others, typed) if roll.typed)
        left_out = []
        for roll in nameless:
            spare[team_of(roll.seat)] -= 1
            if spare[team_of(roll.seat)] < 0:
                left_out.append(roll)
        return left_out

    def _had_no_name(self, roll: Scored, revision: int) -> bool:
        later = (line.entry for line in self.lines.values() if line.revision > revision)
        return roll.unnamed or any(entry.kind == "named" and entry.entry == roll.id for entry in later)

    def _credited(self, roll: Scored, position: int) -> SeatsRoll:
        """Throws that were inserted in the same place are in the sheet's order."""
        made = self.lines[roll.id].made
        ahead_of_it = sum(self.lines[earlier.id].made == made for earlier in self.rolls[:position])
        made = Moment(made.revision, made.arrival + ahead_of_it / (4 * MAX_ENTRIES))
        return SeatsRoll(roll.seat, self.roller_of(roll.id, roll.seat), made)

    def _as_typed(self, rolled: list[SeatsRoll], typed: TypedRolls) -> list[SeatsRoll]:
        """Typed rolls take the place in time of those on the sheet. Any more came with the typing."""
        found: list[SeatsRoll] = []
        leavers = dict(typed.counts.leavers)
        for player, count in leavers.items():
            hers = [roll for roll in rolled if roll.player == player]
            only_typed = SeatsRoll(self._last_seat_of(player), player, typed.made, typed=True)
            found += (hers + [only_typed] * count)[:count]
        seats = self.seats_at(typed.revision)
        for seat, count in zip(SEATS, typed.counts.seats, strict=True):
            hers = [roll for roll in rolled if roll.seat == seat and roll.player not in leavers]
            only_typed = SeatsRoll(seat, credited(seats, seat), typed.made, typed=True)
            found += (hers + [only_typed] * count)[:count]
        return found

    def _last_seat_of(self, player: int) -> int:
        seats = (sitting.seats.index(player) + 1 for sitting in reversed(self.sittings) if player in sitting.seats)
        return next(seats, 1)
