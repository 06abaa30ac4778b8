"""One table's official sheet for one round, with who sat there and who scores it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from bunco.cards import Bunco, Outcome, credited
from bunco.model import SEATS, Team
from bunco.rotation import Seating, Seats
from bunco.rules import RollKind
from bunco.score import Score, Scored, Terms, score
from bunco.sheet import MAX_ENTRIES, Entry, Result
from hub.night.facts import Author, Entered, Typed
from hub.tracking import Tracked, derived

PHONE = "phone-"  # begins the name of a scorer that is no Pi

# Gives the facts that the log holds of one round and table's entries, each with its revision.
ReadEntries = Callable[[int, int], Iterable[tuple[int, Entered]]]


class Line(NamedTuple):
    entry: Entry
    by: Author
    revision: int
    arrival: int  # orders it among all of the night's entries


class TypedResult(NamedTuple):
    result: Result | None
    by: Author
    revision: int


class Sitting(NamedTuple):
    since: int  # the revision
    seats: Seats


class _SeatsBunco(NamedTuple):
    arrival: int
    player: int | None  # None for two ghosts


class TableRound(Tracked):
    """The entries stay in the log until they are wanted, so an old round costs a restart neither time nor memory."""

    round: Final[int]
    number: Final[int]
    _read_entries: Final[ReadEntries]
    terms: Terms
    sittings: tuple[Sitting, ...]
    typed: tuple[TypedResult, ...] = ()
    device: str | None = None
    lease: str = ""
    finished: bool = False
    abandoned: bool = False  # the night was ended in this round, so nobody wins it
    moved_as_winner: Team | None = None  # when the round finished
    tallied_at: int = 0  # the revision at which its outcome was stored
    _stored_outcome: Outcome | None = None  # for as long as nothing has changed since
    _lines: Mapping[str, Line] | None = None  # None while the log has them all

    def __init__(self, round_number: int, number: int, terms: Terms, sitting: Sitting, read: ReadEntries) -> None:
        self.round = round_number
        self.number = number
        self.terms = terms
        self.sittings = (sitting,)
        self._read_entries = read

    @property
    def seats(self) -> Seats:
        return self.sittings[-1].seats

    @property
    def by_phone(self) -> bool:
        device = self.device
        return device is not None and device.startswith(PHONE)

    @property
    def result(self) -> Result | None:
        typed = self.typed
        return typed[-1].result if typed else None

    @property
    def lines(self) -> Mapping[str, Line]:
        lines = self._lines
        return self._lines_in_the_log() if lines is None else lines

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple([line.entry for line in self.lines.values()])

    @property
    @derived
    def score(self) -> Score:
        return score(self.terms, self.entries)

    @property
    def winner(self) -> Team | None:
        """Once people have moved nobody can throw again, so a late change is settled by the points."""
        if result := self.result:
            return result.winner
        return self.score.leader if self.finished else self.score.winner

    @property
    def points(self) -> tuple[int, int]:
        result = self.result
        if result and result.points:
            return result.points
        now = self.score
        return now.us, now.them

    @property
    def has_points(self) -> bool:
        """A table that scores on paper may never give any, and a typed winner may contradict the sheet's."""
        if result := self.result:
            return bool(result.points) or self.score.leader == result.winner
        return bool(self.device or self.lines)

    @property
    def calls_for_bell(self) -> bool:
        result = self.result
        return self.score.ended or bool(result and self.terms.tells_of_an_ending_roll(result))

    @property
    def outcome(self) -> Outcome:
        return self._stored_outcome or self._outcome_of_the_sheet()

    @property
    def overturned(self) -> bool:
        """Whether throws that came in after the move have changed the winner, with no word from the host since."""
        if self.moved_as_winner in (None, self.outcome.winner) or self.result or not self.lines:
            return False
        latest = list(self.lines.values())[-1]
        return latest.by != "host"

    def roller_of(self, entry: str, seat: int) -> int | None:
        """Who is credited with a roll: she who sat there then, or a ghost's partner."""
        revision = self.lines[entry].revision
        sat_then = (sitting.seats for sitting in reversed(self.sittings) if sitting.since <= revision)
        return credited(next(sat_then, self.seats), seat)

    def add(self, revision: int, fact: Entered) -> None:
        lines = dict(self.lines)
        _write_lines(lines, revision, fact)
        self._lines = lines
        self.disregard_stored_outcome()

    def type(self, revision: int, fact: Typed) -> None:
        self.typed += (TypedResult(fact.result, fact.by, revision),)
        self.disregard_stored_outcome()

    def take_stored_outcome(self, revision: int, outcome: Outcome) -> None:
        self._stored_outcome = outcome
        self.tallied_at = revision
        self.moved_as_winner = outcome.winner

    def disregard_stored_outcome(self) -> None:
        self._stored_outcome = None

    def reopen(self) -> None:
        self.finished = self.abandoned = False
        self.disregard_stored_outcome()

    def leave_entries_to_the_log(self) -> None:
        self._lines = None
        self.forget_derived()

    @derived
    def _lines_in_the_log(self) -> Mapping[str, Line]:
        lines: dict[str, Line] = {}
        for revision, fact in self._read_entries(self.round, self.number):
            _write_lines(lines, revision, fact)
        return lines

    @derived
    def _outcome_of_the_sheet(self) -> Outcome:
        rolls = self.score.rolls
        winner = None if self.abandoned else self.winner
        return Outcome(
            round=self.round,
            seats=self.seats,
            winner=winner,
            buncos=self._buncos(rolls),
            points=self.points if winner else (0, 0),
            triples=self._rollers_of("triple", rolls),
            wipeouts=self._rollers_of("wipeout", rolls),
            longest_turn=self._longest_turn(rolls) if winner else None,
        )

    def _rollers_of(self, kind: RollKind, rolls: Sequence[Scored]) -> tuple[int, ...]:
        rollers = [self.roller_of(roll.id, roll.seat) for roll in rolls if roll.kind == kind]
        return tuple([player for player in rollers if player is not None])

    def _buncos(self, rolls: Sequence[Scored]) -> tuple[Bunco, ...]:
        on_the_sheet = [roll for roll in rolls if roll.kind == "bunco"]
        result = self.result
        if result and result.buncos is not None:
            counts = zip(SEATS, result.buncos, strict=True)
            found = [bunco for seat, count in counts for bunco in self._typed_buncos(seat, count, on_the_sheet)]
        else:
            found = [self._bunco_of(roll) for roll in on_the_sheet]
        return tuple([Bunco(self.round, arrival, player) for arrival, player in found if player is not None])

    def _bunco_of(self, roll: Scored) -> _SeatsBunco:
        return _SeatsBunco(self.lines[roll.id].arrival, self.roller_of(roll.id, roll.seat))

    def _typed_buncos(self, seat: int, count: int, on_the_sheet: Sequence[Scored]) -> list[_SeatsBunco]:
        """They take the place in time of the seat's Buncos on the sheet. Any more came with the first typed result."""
        rolled = [self._bunco_of(roll) for roll in on_the_sheet if roll.seat == seat][:count]
        only_typed = _SeatsBunco(self.typed[0].revision * MAX_ENTRIES, credited(self.seats, seat))
        return rolled + [only_typed] * (count - len(rolled))

    def _longest_turn(self, rolls: Sequence[Scored]) -> tuple[int, int] | None:
        turns = [list(turn) for _, turn in groupby(rolls, lambda roll: roll.seat)]
        if not turns:
            return None
        longest = max(turns, key=len)
        player = self.roller_of(longest[0].id, longest[0].seat)
        return None if player is None else (player, len(longest))


def seating_of(tables: Iterable[TableRound]) -> Seating:
    return tuple([table.seats for table in tables])


def _write_lines(lines: dict[str, Line], revision: int, fact: Entered) -> None:
    for place, entry in enumerate(fact.entries):
        lines.setdefault(entry.id, Line(entry, fact.by, revision, arrival=revision * MAX_ENTRIES + place))
