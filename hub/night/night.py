"""A night as its facts add up. Applying a fact decides nothing and makes no sound, so a replay is safe."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, assert_never

from bunco.cards import Card
from bunco.model import Phase
from bunco.players import Player, first_roller, labels, shortened
from bunco.rota import Rota
from bunco.rotation import Partnerships, Seating
from bunco.rules import ROUNDS_IN_A_SET, Preset, preset_of, target_of
from bunco.score import Terms
from bunco.stakes import PRESET_STAKES, PrizeKind
from hub.night import facts
from hub.night.card_keeper import Tally
from hub.night.facts import Fact
from hub.night.look import Look
from hub.night.table_round import Shelf, TableRound
from plumbing import TroubleError

TICKS_REMEMBERED = 12
_ABSENT = Player(id=0, name="Nobody", present=False)


@dataclass
class Ceremony:
    revealed: int | None = None  # None until the host begins it
    draw: tuple[int, ...] = ()
    throws: list[tuple[PrizeKind, int | None, int, int]] = field(default_factory=list)  # figure, player and pips
    step: int = 0  # the revision of its latest fact
    step_s: float = -math.inf


class Tick(NamedTuple):
    """Some people were ticked as come or gone."""

    players: set[int]
    seating: Seating  # as it was before
    revision: int


class Night:
    def __init__(self, opened: facts.Opened, clock: Callable[[], float], shelf: Shelf) -> None:
        self.id, self.rules, self.stakes, self.look = opened.night, opened.rules, PRESET_STAKES["club"], Look()
        self.chosen: facts.PresetChosen | None = None
        self.day: date | None = None
        self.rota: Rota | None = None
        self.ids_used_before = opened.ids_used
        self.clock, self._shelf = clock, shelf
        self.phase: Phase = "seating"
        self.players: dict[int, Player] = {}
        self.numbers: dict[str, int | None] = {}
        self.phones: dict[int, str] = {}
        self.rounds: list[list[TableRound]] = [[]]
        self.places: dict[int, tuple[int, int]] = {}  # each player's table and seat in the present round
        self.ticks: deque[Tick] = deque(maxlen=TICKS_REMEMBERED)  # since anything else moved people
        self.started = 0  # how many rounds have
        self.started_s = -math.inf  # when the latest did
        self.rung = False  # the latest of them
        self.bell = "bell-0"  # the id of the next ring's entries
        self.leases: dict[str, TableRound] = {}
        self.break_called = False
        self.finished_s: float | None = None  # when the latest round did
        self.ceremony = Ceremony()
        self.tally = Tally()
        self.revision = 0
        self.shape = 0  # the revision of the latest fact that may concern every table
        self.amended = 0  # and that of the latest on a finished sheet
        self._last_round: int | None = None
        self._played_s, self._running_since_s = 0.0, math.inf
        self._called: tuple[dict[int, str], dict[int, str]] | None = None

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
    def ids_used(self) -> int:
        return max([self.ids_used_before, *self.players])

    @property
    def preset(self) -> Preset:
        return self.chosen.preset if self.chosen else preset_of(self.rules) or "club"

    @property
    def last_round(self) -> int | None:
        length = self.rules.length
        return self._last_round or (length.count * ROUNDS_IN_A_SET if length.unit == "sets" else None)

    @property
    def cut_short(self) -> bool:
        """Whether the host has called a last round that the rules' length would go beyond."""
        sets = self.rules.length.count if self.rules.length.unit == "sets" else 0
        return self._last_round is not None and (bool(self.seconds_left) or self._last_round < sets * ROUNDS_IN_A_SET)

    @property
    def on_break(self) -> bool:
        return self.break_called and self.phase == "seating"

    @property
    def cards(self) -> dict[int, Card]:
        """Of everyone who is present or has a record."""
        cards = self.tally.cards
        return {id_: card for id_, p in self.players.items() if (card := cards[id_]).sat or card.buncos or p.present}

    @property
    def seconds_left(self) -> float | None:
        if self.rules.length.unit != "minutes":
            return None
        return max(0, 60 * self.rules.length.count - self._played_s - max(0, self.clock() - self._running_since_s))

    def partnerships(self) -> Partnerships:
        return Partnerships(tuple(table.seats for table in tables) for tables in self.rounds[: self.started])

    def name(self, sitter: int | None, short: bool = False) -> str | None:
        if self._called is None:
            self._called = (called := labels(self.players.values())), shortened(called)
        return None if sitter is None else self._called[short][sitter]

    def sheet(self, round_number: int, table: int) -> TableRound:
        if round_number > self.round or table > len(self.rounds[round_number - 1]):
            raise TroubleError(f"There is no table {table} in round {round_number}.")
        return self.rounds[round_number - 1][table - 1]

    def table_of(self, device: str) -> TableRound | None:
        number = self.numbers.get(device)
        table = self.tables[number - 1] if number and number <= len(self.tables) else None
        return table if table and table.device == device else None

    def revision_for(self, device: str) -> int:
        """That of the latest fact which may concern a device."""
        table = self.table_of(device)
        return max(self.shape, table.revision if table else 0)

    def touch(self, table: TableRound, revision: int) -> None:
        table.touch(revision)
        self.tally.review(table, table.round <= self.started)
        self.revision = max(self.revision, revision)

    def apply(self, fact: Fact, at_s: float, revision: int) -> None:
        self.revision = revision
        if isinstance(fact, facts.OnASheet):
            table = self.sheet(fact.round, fact.table)
            table.add(revision, fact) if fact.kind == "entered" else table.type(revision, fact)
            self.touch(table, revision)
            self.amended = revision if table.finished else self.amended
            return
        self.shape = revision
        match fact:
            case facts.Opened():
                pass
            case facts.RulesChosen(rules=rules):
                self._last_round = self._last_round if rules.length == self.rules.length else None
                self.rules = rules
                self._set_terms(self.tables)
            case facts.StakesChosen():
                self.stakes = fact.stakes
            case facts.PresetChosen():
                self.chosen = fact
            case facts.Dressed():
                self.look = fact.look
            case facts.RotaSet():
                self.rota = fact.rota
            case facts.Dated():
                self.day = fact.day
            case facts.PlayersSet():
                if ticked := {p.id for p in fact.players if p.present != self.players.get(p.id, _ABSENT).present}:
                    self.ticks.append(Tick(ticked, self.seating, revision))
                self.players |= {player.id: player for player in fact.players}
                self._called = None
                self._set_terms([self.tables[self.places[p.id][0] - 1] for p in fact.players if p.id in self.places])
            case facts.Numbered():
                self.numbers |= fact.devices
            case facts.Revoked():
                self.numbers.pop(fact.device, None)
            case facts.PhoneScores(table=number, phone=phone):
                self.phones.update({number: phone}) if phone else self.phones.pop(number, None)
            case facts.Seated():
                if fact.round > self.round or (self.ticks and self.ticks[-1].revision != revision - 1):
                    self.ticks.clear()
                if fact.round > self.round:
                    self.rounds.append([])
                    self.phase = "seating"
                self._seat(fact.seating)
            case facts.Leased():
                table = self.tables[fact.table - 1]
                self.leases.pop(table.lease, None)
                table.device, table.lease, self.leases[fact.lease] = fact.device, fact.lease, table
            case facts.Phased():
                self._enter_phase(fact.phase, at_s)
            case facts.Finished():
                self.finished_s, self.ceremony = at_s, Ceremony()  # until now, playing on may have been a slip
                self._mark_tables(finished=True)
                for table in self.rounds[-2] if self.round > 1 else ():
                    table.shelve()
            case facts.Tallied():
                for table, outcome in zip(self.tables, fact.outcomes, strict=True):
                    table.touch(revision, outcome)
                    table.moved_as_winner = outcome.winner
            case facts.TakenBack():
                self._take_back(fact)
            case facts.BreakCalled():
                self.break_called = fact.on
            case facts.LastRound():
                self._last_round = fact.round
            case facts.Drawn() | facts.RolledOff() | facts.Revealed():
                self._hold_ceremony(fact, at_s)
            case _:
                assert_never(fact)
        self._played_s = self._played_s + max(0, at_s - self._running_since_s) if self.started else 0
        self._running_since_s = at_s if self.started and not self.on_break and self.phase != "prizes" else math.inf

    def _enter_phase(self, phase: Phase, at_s: float) -> None:
        self.phase = phase
        self.ticks.clear()
        if phase == "playing":
            for table in self.tables if self.started < self.round else ():
                del table.sittings[:-1]  # whoever sat here earlier has not played here
            self.started, self.started_s, self.rung, self.break_called = self.round, at_s, False, False
        self.rung |= phase == "finishing"
        if self.tables and not self.tables[0].finished and (phase != "finishing" or self.tables[0].abandoned):
            self._mark_tables(finished=False)

    def _mark_tables(self, finished: bool) -> None:
        for table in self.tables:
            table.finished, table.abandoned = finished, self.phase == "prizes" and not finished
            self.touch(table, self.revision)

    def _take_back(self, fact: facts.TakenBack) -> None:
        if self.started < self.round:
            self._seat(())
            self.rounds.pop()
        self.started -= fact.what == "start"
        self.phase = "seating" if fact.what == "start" else "playing"
        self.rung, self.bell, self.finished_s = False, f"bell-{self.revision}", None
        self.ticks.clear()
        self._seat(self.seating)
        self._set_terms(self.tables)
        self._mark_tables(finished=False)

    def _hold_ceremony(self, fact: facts.Drawn | facts.RolledOff | facts.Revealed, at_s: float) -> None:
        ceremony = self.ceremony
        ceremony.step, ceremony.step_s = self.revision, at_s
        if fact.kind == "drawn":
            ceremony.draw = fact.players
        elif fact.kind == "revealed":
            ceremony.revealed = fact.count
        elif fact.throw:
            ceremony.throws.append((fact.throw[0], fact.figure, *fact.throw[1:]))
        else:
            del ceremony.throws[-1:]

    def _seat(self, seating: Seating) -> None:
        for closed in self.tables[len(seating) :]:
            self.leases.pop(closed.lease, None)
            self.tally.review(closed, counts=False)
        del self.tables[len(seating) :]
        self.places, changed = {}, []
        for number, seats in enumerate(seating, 1):
            self.places |= {sitter: (number, seat) for seat, sitter in enumerate(seats, 1) if sitter is not None}
            if number > len(self.tables):
                terms = Terms(rules=self.rules, target=target_of(self.round), head=number == 1)
                self.tables.append(TableRound(self.round, number, terms, self._shelf, []))
            table = self.tables[number - 1]
            if not table.sittings or table.seats != seats:
                table.sittings.append((self.revision, seats))
                self.touch(table, self.revision)
                changed.append(table)
        self._set_terms(changed)

    def _set_terms(self, tables: list[TableRound]) -> None:
        """Until a round starts, its terms follow the rules and who sits where."""
        for table in tables if self.started < self.round else ():
            first = first_roller(self.rules, [None if id_ is None else self.players[id_] for id_ in table.seats])
            if table.terms.rules is not self.rules or table.terms.first != first:
                table.terms = table.terms.model_copy(update={"rules": self.rules, "first": first})
                self.touch(table, self.revision)
