"""A night as its facts add up. Applying a fact decides nothing and makes no sound, so a replay is safe."""

from dataclasses import dataclass, field
from typing import assert_never

from bunco.cards import Bunco, Card, Outcome, cards, credited
from bunco.model import SEATS, Phase, Team
from bunco.players import Player, first_roller
from bunco.rotation import Partnerships, Seating, Table
from bunco.rules import ROUNDS_IN_A_SET, target_of
from bunco.score import Score, Terms, score
from bunco.sheet import Entry, Result
from hub import facts
from hub.facts import Fact


@dataclass
class TableRound:
    """One table's official sheet for one round, with who sat there and who scores it."""

    round: int
    number: int
    seats: Table
    terms: Terms
    entries: list[Entry] = field(default_factory=list)
    arrivals: dict[str, tuple[int, Table]] = field(default_factory=dict)  # each entry's order, and who sat there then
    result: Result | None = None
    device: str | None = None
    lease: str = ""
    finished: bool = False
    revision: int = 0
    _score: Score | None = None
    _outcome: Outcome | None = None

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

    def touch(self, revision: int) -> None:
        """Call this after any change."""
        self.revision, self._score, self._outcome = revision, None, None

    @property
    def outcome(self) -> Outcome:
        self._outcome = self._outcome or self._work_out()
        return self._outcome

    def _work_out(self) -> Outcome:
        rolled = [(roll.seat, *self.arrivals[roll.id]) for roll in self.score.rolls if roll.kind == "bunco"]
        if self.result and self.result.buncos is not None:
            # Typed Buncos take the place in time of those on the sheet; any others come first in their round.
            rolled = [
                bunco
                for seat, count in zip(SEATS, self.result.buncos, strict=True)
                for bunco in ([bunco for bunco in rolled if bunco[0] == seat] + [(seat, 0, self.seats)] * count)[:count]
            ]
        players = [(arrival, credited(seats, seat)) for seat, arrival, seats in rolled]
        buncos = tuple(Bunco(self.round, arrival, player) for arrival, player in players if player is not None)
        return Outcome(self.round, self.seats, self.winner, buncos)


class Night:
    def __init__(self, opened: facts.Opened) -> None:
        self.id, self.rules = opened.night, opened.rules
        self.phase: Phase = "seating"
        self.players: dict[int, Player] = {}
        self.numbers: dict[str, int | None] = {}
        self.rounds: list[list[TableRound]] = [[]]
        self.places: dict[int, tuple[int, int]] = {}  # each player's table and seat in the present round
        self.started = 0  # how many rounds have
        self.leases: dict[str, TableRound] = {}
        self.began_s: float | None = None
        self.finished_s: float | None = None  # when the latest round did
        self.revision = 0
        self._shape_revision = 0  # of the latest fact that may concern every table
        self._last_round: int | None = None
        self._arrivals = 0
        self._cards: dict[int, Card] | None = None

    @property
    def round(self) -> int:
        return len(self.rounds)

    @property
    def tables(self) -> list[TableRound]:
        return self.rounds[-1]

    @property
    def seating(self) -> Seating:
        return tuple(table.seats for table in self.tables)

    @property
    def present(self) -> list[int]:
        return [player.id for player in self.players.values() if player.present]

    @property
    def last_round(self) -> int | None:
        length = self.rules.length
        return self._last_round or (length.count * ROUNDS_IN_A_SET if length.unit == "sets" else None)

    @property
    def cards(self) -> dict[int, Card]:
        if self._cards is None:
            self._cards = cards((table.outcome for tables in self.rounds for table in tables), self.present)
        return self._cards

    def seconds_left(self, now_s: float) -> float | None:
        if self.rules.length.unit != "minutes":
            return None
        return max(0, 60 * self.rules.length.count - (0 if self.began_s is None else now_s - self.began_s))

    def partnerships(self) -> Partnerships:
        return Partnerships(tuple(table.seats for table in tables) for tables in self.rounds[: self.started])

    def name(self, sitter: int | None) -> str | None:
        return None if sitter is None else self.players[sitter].name

    def table_of(self, device: str) -> TableRound | None:
        number = self.numbers.get(device)
        table = self.tables[number - 1] if number and number <= len(self.tables) else None
        return table if table and table.device == device else None

    def revision_for(self, device: str) -> int:
        """That of the latest fact which may concern a device."""
        table = self.table_of(device)
        return max(self._shape_revision, table.revision if table else 0)

    def apply(self, fact: Fact, at_s: float) -> None:
        self.revision += 1
        if isinstance(fact, facts.Entered):
            self._enter(self.rounds[fact.round - 1][fact.table - 1], fact)
            return
        self._shape_revision, self._cards = self.revision, None
        match fact:
            case facts.Opened():
                pass
            case facts.RulesChosen(rules=rules):
                self._last_round = self._last_round if rules.length == self.rules.length else None
                self.rules = rules
                self._seat(self.seating)
            case facts.PlayersSet():
                self.players |= {player.id: player for player in fact.players}
                self._seat(self.seating)
            case facts.Numbered():
                self.numbers |= fact.devices
            case facts.Seated():
                if fact.round > self.round:
                    self.rounds.append([])
                    self.phase = "seating"
                self._seat(fact.seating)
            case facts.Leased():
                table = self.tables[fact.table - 1]
                self.leases.pop(table.lease, None)
                table.device, table.lease, self.leases[fact.lease] = fact.device, fact.lease, table
            case facts.Phased():
                self.phase = fact.phase
                if fact.phase == "playing":
                    self.started, self.began_s = self.round, at_s if self.began_s is None else self.began_s
            case facts.Finished():
                self.finished_s = at_s
                for table in self.tables:
                    table.finished = True
                    table.touch(self.revision)
            case facts.Typed():
                table = self.rounds[fact.round - 1][fact.table - 1]
                table.result = fact.result
                table.touch(self.revision)
            case facts.LastRound():
                self._last_round = fact.round
            case _:
                assert_never(fact)

    def _enter(self, table: TableRound, fact: facts.Entered) -> None:
        before = None if self._cards is None else table.outcome
        for entry in fact.entries:
            self._arrivals += 1
            table.entries.append(entry)
            table.arrivals[entry.id] = self._arrivals, table.seats
        table.touch(self.revision)
        if before and before != table.outcome:  # most throws change nobody's card
            self._cards = None

    def _seat(self, seating: Seating) -> None:
        """Set the present round's seats. Until it starts, its terms follow the rules and who sits where."""
        for closed in self.tables[len(seating) :]:
            self.leases.pop(closed.lease, None)
        del self.tables[len(seating) :]
        self.places = {}
        for number, seats in enumerate(seating, 1):
            self.places |= {sitter: (number, seat) for seat, sitter in enumerate(seats, 1) if sitter is not None}
            first = first_roller(self.rules, [None if sitter is None else self.players[sitter] for sitter in seats])
            terms = Terms(rules=self.rules, target=target_of(self.round), head=number == 1, first=first)
            if number > len(self.tables):
                self.tables.append(TableRound(self.round, number, seats, terms))
            table = self.tables[number - 1]
            table.seats = seats
            if self.started < self.round:
                table.terms = terms
            table.touch(self.revision)
