"""One table's official sheet for one round, with who sat there and who scores it."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Final, NamedTuple

from bunco.cards import Bunco, Outcome, Unrecorded
from bunco.model import Team
from bunco.rotation import Seating, Seats
from bunco.score import Score, Scored, Terms, score
from bunco.sheet import Entry, Result, RollCounts, struck_out
from hub.night.credit import Credits, Line, SeatsRoll, TypedRolls, moment_of, write_lines
from hub.night.facts import Author, BuncosTyped, Entered, Leased, MovedAs, Sitting, Typed
from hub.night.side_counts import ROLL_KINDS, SideCount
from hub.tracking import Tracked, derived

PHONE = "phone-"  # begins the name of a scorer that is no Pi

# Gives the facts that the log holds of one round and table's entries, each with its revision.
ReadEntries = Callable[[int, int], Iterable[tuple[int, Entered]]]


class TypedResult(NamedTuple):
    result: Result | None
    by: Author
    revision: int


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
    ready: bool = False  # as said on its page; a Pi reports its own button
    finished: bool = False
    abandoned: bool = False  # the night was ended in this round, so nobody wins it
    moved_as: MovedAs | None = None  # what the next round's seats were worked out from
    tallied_at: int = 0  # the revision at which its outcome was stored
    _leases_ended_at: Mapping[str, int]  # the revision at which each earlier one did
    _typed_so_far: Mapping[str, TypedRolls]  # its Buncos, triples and wipeouts, while it was abandoned
    _stored_outcome: Outcome | None = None  # for as long as nothing has changed since
    _stored_as_overturned: bool = False  # likewise
    _lines: Mapping[str, Line] | None = None  # None while the log has them all

    def __init__(self, round_number: int, number: int, terms: Terms, sitting: Sitting, read: ReadEntries) -> None:
        self.round = round_number
        self.number = number
        self.terms = terms
        self.sittings = (sitting,)
        self._leases_ended_at = {}
        self._typed_so_far = {}
        self._read_entries = read

    @property
    def seats(self) -> Seats:
        return self.sittings[-1].seats

    @property
    def leavers(self) -> list[int]:
        """Those who have played here in this round, and no longer have a seat here."""
        *earlier, now = self.sittings
        sitters = dict.fromkeys(sitter for sitting in earlier for sitter in sitting.seats)
        return [sitter for sitter in sitters if sitter is not None and sitter not in now.seats]

    @property
    def by_phone(self) -> bool:
        device = self.device
        return device is not None and device.startswith(PHONE)

    @property
    def closed_for_its_scorer_by(self) -> str | None:
        """The bell, if somebody other than the scorer has marked it."""
        bells = [id_ for id_, line in self.lines.items() if line.entry.kind == "bell" and line.by != "scorer"]
        return next((id_ for id_ in bells if id_ not in struck_out(self.entries)), None)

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
    def credits(self) -> Credits:
        return Credits(self.lines, self.sittings, self.score.rolls)

    @property
    def winner(self) -> Team | None:
        """Once people have moved nobody can throw again, so a late change is settled by the points."""
        if result := self.result:
            return result.winner
        return self.score.leader if self.finished else self.score.winner

    @property
    def points(self) -> tuple[int, int] | None:
        """A table that scores on paper may never give any, and a typed winner overrules a sheet that contradicts it."""
        result, now = self.result, self.score
        if result is None:
            return (now.us, now.them) if self.device or self.lines else None
        if result.points:
            return result.points
        bears_it_out = now.leader == result.winner or (now.us == now.them and now.rolls)
        return (now.us, now.them) if bears_it_out else None

    @property
    @derived
    def buncos(self) -> list[SeatsRoll]:
        return self.credits.rolls_of("bunco", self._typed_buncos)

    def rolls_in(self, count: SideCount) -> list[SeatsRoll]:
        return self.credits.rolls_of(ROLL_KINDS[count], self._typed_rolls_in(count))

    @property
    def unnamed(self) -> list[Scored]:
        """Three alike that have counted for a team, and are on nobody's card yet."""
        if not any(roll.unnamed for roll in self.score.rolls):
            return []
        typed = {
            "bunco": self._typed_buncos,
            **{kind: self._typed_rolls_in(count) for count, kind in ROLL_KINDS.items()},
        }
        return [
            roll
            for roll in self.score.rolls
            if roll.unnamed and roll in self.credits.unnamed(roll.kind, typed[roll.kind])
        ]

    def count_in_the_result(self, count: SideCount) -> RollCounts | None:
        counts: RollCounts | None = getattr(self.result, count, None)
        return counts

    @property
    def calls_for_bell(self) -> bool:
        result = self.result
        return self.score.ended or bool(result and self.terms.tells_of_an_ending_roll(result))

    @property
    def outcome(self) -> Outcome:
        return self._stored_outcome or self._outcome_of_the_sheet()

    @property
    def overturned(self) -> bool:
        """Whether late throws contradict the move or the typed winner, with no word from the host since."""
        if self._stored_outcome:
            return self._stored_as_overturned
        if result := self.result:
            contradicted = bool(self.lease) and self.score.leader not in (None, result.winner)
            return contradicted and self._was_last_changed_at_the_table(after=self.typed[-1].revision)
        contradicted = self.moved_as is not None and self.moved_as.winner not in (None, self.outcome.winner)
        return contradicted and self._was_last_changed_at_the_table(after=0)

    def _was_last_changed_at_the_table(self, after: int) -> bool:
        changes = [line for line in self.lines.values() if line.entry.kind not in ("bell", "named")]
        return bool(changes) and changes[-1].by != "host" and changes[-1].revision > after

    def is_scored_by(self, phone: str | None) -> bool:
        return phone is not None and self.device == f"{PHONE}{phone}"

    def lease_ended_at(self, lease: str) -> float:
        """The revision. For the present lease that is never, and one that this sheet never had ended before all."""
        return math.inf if lease == self.lease else self._leases_ended_at.get(lease, 0)

    def give_to(self, revision: int, fact: Leased) -> None:
        if self.lease:
            self._leases_ended_at = {**self._leases_ended_at, self.lease: revision}
        self.device = fact.device
        self.lease = fact.lease

    def add(self, revision: int, fact: Entered) -> None:
        lines = dict(self.lines)
        write_lines(lines, revision, fact)
        self._lines = lines
        self.disregard_stored_outcome()

    def type(self, revision: int, fact: Typed) -> None:
        self.typed += (TypedResult(fact.result, fact.by, revision),)
        self.disregard_stored_outcome()

    def type_buncos(self, revision: int, fact: BuncosTyped) -> None:
        typed = {"buncos": fact.counts, "triples": fact.triples, "wipeouts": fact.wipeouts}
        made = moment_of(revision)
        new = {name: TypedRolls(counts, revision, made, final=False) for name, counts in typed.items() if counts}
        self._typed_so_far = {**self._typed_so_far, **new}
        self.disregard_stored_outcome()

    def take_stored_outcome(self, revision: int, outcome: Outcome, overturned: bool) -> None:
        self._stored_outcome = outcome
        self._stored_as_overturned = overturned
        self.tallied_at = revision
        self.moved_as = MovedAs(outcome.seats, outcome.winner)

    def disregard_stored_outcome(self) -> None:
        self._stored_outcome = None

    def reopen(self) -> None:
        self.finished = self.abandoned = False
        self.moved_as = None
        self.disregard_stored_outcome()

    def start_afresh(self) -> None:
        """Whoever sat here earlier has not played here."""
        self.sittings = self.sittings[-1:]
        self._typed_so_far = {}

    def leave_entries_to_the_log(self) -> None:
        self._lines = None
        self.forget_derived()

    @derived
    def _lines_in_the_log(self) -> Mapping[str, Line]:
        lines: dict[str, Line] = {}
        for revision, fact in self._read_entries(self.round, self.number):
            write_lines(lines, revision, fact)
        return lines

    @property
    def _typed_buncos(self) -> TypedRolls | None:
        """They date from the first result that was typed, so that changing it does not move the clothespin."""
        result = self.result
        if not (result and result.counts):
            return self._typed_so_far.get("buncos")
        return TypedRolls(result.counts, self.typed[-1].revision, moment_of(self.typed[0].revision), final=True)

    def _typed_rolls_in(self, count: SideCount) -> TypedRolls | None:
        """A result that was saved with none of them gives way to throws that reach the sheet later."""
        counts = self.count_in_the_result(count)
        if counts is None:
            return self._typed_so_far.get(count)
        revision = self.typed[-1].revision
        return TypedRolls(counts, revision, moment_of(revision), final=counts.total > 0)

    @derived
    def _outcome_of_the_sheet(self) -> Outcome:
        credits = self.credits
        winner = None if self.abandoned else self.winner
        buncos = [
            Bunco(self.round, bunco.made.arrival, bunco.player, bunco.typed)
            for bunco in self.buncos
            if bunco.player is not None
        ]
        return Outcome(
            round=self.round,
            seats=self.seats,
            winner=winner,
            buncos=tuple(buncos),
            points=(self.points if winner else None) or (0, 0),
            triples=_rollers(self.rolls_in("triples")),
            wipeouts=_rollers(self.rolls_in("wipeouts")),
            longest_turn=credits.longest_turn() if winner else None,
            counts=not self.abandoned,
            unnamed=len(self.unnamed),
            unrecorded=self._unrecorded() if winner else (),
        )

    def _unrecorded(self) -> tuple[Unrecorded, ...]:
        """A sheet has all of a round's figures only if it went on to the end, and ended as the round did."""
        if self.score.winner == self.winner:
            return ()
        result = self.result
        return ("throws",) if result and result.points else ("points", "throws")


def _rollers(rolls: Iterable[SeatsRoll]) -> tuple[int, ...]:
    return tuple([roll.player for roll in rolls if roll.player is not None])


def seating_of(tables: Iterable[TableRound]) -> Seating:
    return tuple([table.seats for table in tables])
