"""One table's official sheet for one round, with who sat there and who scores it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from bunco.cards import Bunco, Outcome, credited
from bunco.model import SEATS, Team
from bunco.rotation import Table
from bunco.rules import RollKind
from bunco.score import Score, Terms, score
from bunco.sheet import MAX_ENTRIES, Entry, Result
from hub.night.facts import Author, Entered, Typed

PHONE = "phone-"  # begins the name of a scorer that is no Pi

Shelf = Callable[[int, int], Iterable[tuple[int, Entered]]]  # a round and table's stored entries, with their revisions


class Line(NamedTuple):
    entry: Entry
    by: Author
    revision: int
    arrival: int  # orders it among all of the night's entries


class TypedResult(NamedTuple):
    result: Result | None
    by: Author
    revision: int


@dataclass(eq=False)
class TableRound:
    """The entries stay on the shelf until they are wanted, so an old round costs a restart neither time nor memory."""

    round: int
    number: int
    terms: Terms
    shelf: Shelf
    sittings: list[tuple[int, Table]]  # who sat here from each revision on
    typed: list[TypedResult] = field(default_factory=list)
    device: str | None = None
    lease: str = ""
    finished: bool = False
    abandoned: bool = False  # the night was ended in this round, so nobody wins it
    moved_as_winner: Team | None = None  # when the round finished
    revision: int = 0
    _lines: dict[str, Line] | None = None
    _score: Score | None = None
    _outcome: Outcome | None = None

    @property
    def seats(self) -> Table:
        return self.sittings[-1][1]

    @property
    def by_phone(self) -> bool:
        return bool(self.device and self.device.startswith(PHONE))

    @property
    def result(self) -> Result | None:
        return self.typed[-1].result if self.typed else None

    @property
    def lines(self) -> dict[str, Line]:
        if self._lines is None:
            self._lines = {}
            for revision, fact in self.shelf(self.round, self.number):
                self.add(revision, fact)
        return self._lines

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple([line.entry for line in self.lines.values()])

    @property
    def score(self) -> Score:
        self._score = self._score or score(self.terms, self.entries)
        return self._score

    @property
    def winner(self) -> Team | None:
        """Once people have moved nobody can throw again, so a late change is settled by the points."""
        if self.result:
            return self.result.winner
        return self.score.leader if self.finished else self.score.winner

    @property
    def points(self) -> tuple[int, int]:
        return (self.result and self.result.points) or (self.score.us, self.score.them)

    @property
    def has_points(self) -> bool:
        """A table that scores on paper may never give any, and a typed winner may contradict the sheet's."""
        if self.result:
            return bool(self.result.points) or self.score.leader == self.result.winner
        return bool(self.device or self.lines)

    @property
    def calls_for_bell(self) -> bool:
        return self.score.ended or bool(self.result and self.terms.tells_of_an_ending_roll(self.result))

    @property
    def outcome(self) -> Outcome:
        self._outcome = self._outcome or self._work_out()
        return self._outcome

    @property
    def overturned(self) -> bool:
        """Whether throws that came in after the move have changed the winner, with no word from the host since."""
        changed = self.moved_as_winner not in (None, self.outcome.winner) and not self.result
        return changed and bool(self.lines) and next(reversed(self.lines.values())).by != "host"

    def add(self, revision: int, fact: Entered) -> None:
        for place, entry in enumerate(fact.entries):
            self.lines.setdefault(entry.id, Line(entry, fact.by, revision, revision * MAX_ENTRIES + place))

    def type(self, revision: int, fact: Typed) -> None:
        self.typed.append(TypedResult(fact.result, fact.by, revision))

    def touch(self, revision: int, outcome: Outcome | None = None) -> None:
        """Call this after any change."""
        self.revision, self._score, self._outcome = revision, None, outcome

    def shelve(self) -> None:
        self._lines = self._score = None

    def roller_of(self, entry: str, seat: int) -> int | None:
        """Who is credited with a roll: she who sat there then, or a ghost's partner."""
        revision = self.lines[entry].revision
        return credited(
            next((seats for since, seats in reversed(self.sittings) if since <= revision), self.seats), seat
        )

    def _work_out(self) -> Outcome:
        def rollers(kind: RollKind) -> list[tuple[int, int, int | None]]:
            rolls = (roll for roll in self.score.rolls if roll.kind == kind)
            return [(roll.seat, self.lines[roll.id].arrival, self.roller_of(roll.id, roll.seat)) for roll in rolls]

        rolled = rollers("bunco")
        if self.result and self.result.buncos is not None:
            # Typed Buncos take the place in time of those on the sheet. Others arrived with the first typed result.
            arrival = self.typed[0].revision * MAX_ENTRIES
            rolled = [
                bunco
                for seat, count in zip(SEATS, self.result.buncos, strict=True)
                for typed in [[(seat, arrival, credited(self.seats, seat))] * count]
                for bunco in ([bunco for bunco in rolled if bunco[0] == seat] + typed)[:count]
            ]
        winner = None if self.abandoned else self.winner
        return Outcome(
            self.round,
            self.seats,
            winner,
            tuple(Bunco(self.round, arrival, player) for _, arrival, player in rolled if player is not None),
            self.points if winner else (0, 0),
            tuple(player for *_, player in rollers("triple") if player is not None),
            tuple(player for *_, player in rollers("wipeout") if player is not None),
            self._longest_turn() if winner else None,
        )

    def _longest_turn(self) -> tuple[int, int] | None:
        turn = max((list(rolls) for _, rolls in groupby(self.score.rolls, lambda roll: roll.seat)), key=len, default=[])
        player = self.roller_of(turn[0].id, turn[0].seat) if turn else None
        return None if player is None else (player, len(turn))
