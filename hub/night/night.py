"""A night as its facts have left it, and what follows from that. `applying.py` is the only code that changes one."""

import math
from collections.abc import Callable, Mapping
from datetime import date
from typing import Final, NamedTuple

from bunco.cards import Bunco, Card, Outcome, buncos_in_order
from bunco.model import Phase
from bunco.players import Player, labels, shortened
from bunco.questions import turn_of
from bunco.rota import Rota
from bunco.rotation import Partnerships, Seating
from bunco.rules import ROUNDS_IN_A_SET, Preset, Rules
from bunco.stakes import Stakes
from bunco.totals import counted_by_their_totals, rounds_on, totalled
from hub.night import facts, stages
from hub.night.card_keeper import CardKeeper
from hub.night.ceremony import Ceremony
from hub.night.door import Door
from hub.night.followers import Followers
from hub.night.held_taps import HeldTaps
from hub.night.latest_import import LatestImport
from hub.night.look import Look
from hub.night.merges import Merge
from hub.night.stages import Act, Stage
from hub.night.table_round import ReadEntries, TableRound, seating_of
from hub.tracking import Tracked, TrackedDict, derived
from plumbing import TroubleError

_BLANK_CARD = Card()


class Tick(NamedTuple):
    """Some people were ticked as come or gone."""

    players: frozenset[int]
    seating: Seating  # as it was before
    revision: int


class Reseating(NamedTuple):
    at_s: float
    revision: int


class Place(NamedTuple):
    table: int
    seat: int


class Night(Tracked):
    id: Final[str]
    ids_used_before: Final[int]
    clock: Final[Callable[[], float]]
    read_entries: Final[ReadEntries]
    revision: int = 0  # how many facts it has

    # What it is played under.
    rules: Rules
    stakes: Stakes
    look: Look
    chosen: facts.PresetChosen | None = None
    day: date | None = None
    rota: Rota | None = None
    last_round_called: int | None = None
    on_paper: bool = False  # the hub is only a bell

    # Who plays, and what scores them.
    players: Mapping[int, Player]
    early_newcomers: frozenset[int] = frozenset()  # their ids are old, because it waited while other nights were played
    left_at: Mapping[int, int]  # the revision at which each was last unticked
    reseatings: tuple[Reseating, ...] = ()  # in mid-round, since the hub started
    ticks: tuple[Tick, ...] = ()  # since anything else moved people
    merges: Mapping[int, Merge]  # those made in this night
    door: Door = Door()
    latest_import: LatestImport | None = None
    numbers: Mapping[str, int | None]  # each Pi's table; None for a spare
    claims: Mapping[str, str]  # the fingerprint of the Pi that is each device
    phones: Mapping[int, str]  # those that score a table
    counters: frozenset[int] = frozenset()  # the tables whose phones count points, and tap no blanks
    leases: Final[TrackedDict[str, TableRound]]
    held: Final[HeldTaps]
    followers: Final[Followers]

    # How far it has got.
    stage: Stage = Stage.GATHERING
    ended_at: Stage | None = None  # the stage that playing on would return to
    ended_by_0_1_0: bool = False
    rounds: tuple[tuple[TableRound, ...], ...] = ((),)
    started: int = 0  # how many rounds have
    started_s: float = -math.inf  # when the latest did
    finished_s: float | None = None  # and when the latest to finish did
    bell: str = "bell-0"  # the id of the next ring's entries
    break_called: bool = False
    played_s: float = 0.0  # up to `running_since_s`
    running_since_s: float = math.inf  # which is never, while the clock stands
    totals: Mapping[int, facts.TotalsTyped]  # by player
    ceremony: Ceremony = Ceremony()
    left_behind: bool = False  # until play is taken up again
    left_behind_on: date | None = None

    waiting: facts.Waiting | None = None  # a fundraiser while the club plays, or the other way round

    # The next night, once it is being prepared.
    next: "Night | None" = None
    prepared: tuple[facts.Fact, ...] = ()
    as_handed_on: Stakes | None = None
    roster_handed_on: Mapping[int, Player]

    _card_keeper: Final[CardKeeper]

    def __init__(self, opened: facts.Opened, clock: Callable[[], float], read_entries: ReadEntries) -> None:
        self.id = opened.night
        self.ids_used_before = opened.ids_used
        self.clock = clock
        self.read_entries = read_entries
        self.rules = opened.rules
        self.stakes = opened.stakes
        self.look = opened.look
        self.players = {}
        self.left_at = {}
        self.merges = {}
        self.totals = {}
        self.roster_handed_on = {}
        self.numbers = {}
        self.claims = {}
        self.phones = {}
        self.leases = TrackedDict()
        self.held = HeldTaps()
        self.followers = Followers()
        self._card_keeper = CardKeeper()

    def is_newcomer(self, id_: int) -> bool:
        """No earlier night knows her."""
        return id_ > self.ids_used_before or id_ in self.early_newcomers

    def may(self, act: Act) -> bool:
        return self.stage in stages.TABLE[act].during

    @property
    def phase(self) -> Phase:
        return stages.PHASES[self.stage]

    @property
    def ended(self) -> bool:
        return self.ended_at is not None

    @property
    def is_closed(self) -> bool:
        return self.left_behind or not self.may(Act.SET_UP)

    @property
    def rung(self) -> bool:
        """Whether the latest round to start has had its bell."""
        return (self.ended_at or self.stage) in stages.AFTER_THE_BELL

    def has_rung(self, table: TableRound) -> bool:
        """Whether this sheet's round has had its bell."""
        return table.finished or (table.round == self.started and self.rung)

    @property
    def on_break(self) -> bool:
        return self.break_called and self.may(Act.START)

    @property
    def preset(self) -> Preset:
        """The game that the host chose, however she has changed its rules. A house begins with Club."""
        return self.chosen.preset if self.chosen else "club"

    @property
    def last_round(self) -> int | None:
        return self.last_round_called or self._rounds_in_the_rules

    @property
    def cut_short(self) -> bool:
        """Whether the host has called a last round that the rules' length would go beyond."""
        if self.last_round_called is None:
            return False
        return bool(self.seconds_left) or self.last_round_called < (self._rounds_in_the_rules or 0)

    @property
    def _rounds_in_the_rules(self) -> int | None:
        length = self.rules.length
        return length.count * ROUNDS_IN_A_SET if length.unit == "sets" else None

    @property
    def seconds_left(self) -> float | None:
        length = self.rules.length
        if length.unit != "minutes":
            return None
        return max(0, 60 * length.count - self.seconds_played_by(self.clock()))

    def seconds_played_by(self, now_s: float) -> float:
        return self.played_s + max(0, now_s - self.running_since_s)

    @property
    def round(self) -> int:
        return len(self.rounds)

    @property
    def tables(self) -> tuple[TableRound, ...]:
        return self.rounds[-1]

    @property
    def tables_before(self) -> tuple[TableRound, ...]:
        """Those of the round before the present one."""
        rounds = self.rounds
        return rounds[-2] if len(rounds) > 1 else ()

    @derived
    def tables_in(self, round_number: int) -> tuple[TableRound, ...]:
        """Whoever reads an old round through this is not disturbed each time that the present one is seated."""
        return self.rounds[round_number - 1]

    def table(self, number: int) -> TableRound | None:
        """In the present round."""
        tables = self.tables
        return tables[number - 1] if number <= len(tables) else None

    def table_of(self, device: str) -> TableRound | None:
        number = self.numbers.get(device)
        table = self.table(number) if number else None
        return table if table and table.device == device else None

    def table_in(self, round_number: int, number: int) -> TableRound | None:
        rounds = self.rounds
        tables = rounds[round_number - 1] if 1 <= round_number <= len(rounds) else ()
        return tables[number - 1] if 1 <= number <= len(tables) else None

    def sheet(self, round_number: int, table: int) -> TableRound:
        found = self.table_in(round_number, table)
        if found is None:
            raise TroubleError(f"There is no table {table} in round {round_number}.")
        return found

    @property
    @derived
    def seating(self) -> Seating:
        return seating_of(self.tables)

    @property
    @derived
    def places(self) -> Mapping[int, Place]:
        """Where each player sits in the present round."""
        return {
            sitter: Place(table, seat)
            for table, seats in enumerate(self.seating, 1)
            for seat, sitter in enumerate(seats, 1)
            if sitter is not None
        }

    def revision_before(self, age_s: float) -> int | None:
        """For something of this age: a revision at which people sat as they did then. None if they still do."""
        then_s = self.clock() - age_s
        return next((each.revision - 1 for each in self.reseatings if each.at_s > then_s), None)

    def partnerships(self) -> Partnerships:
        return Partnerships(seating_of(tables) for tables in self.rounds[: self.started])

    @property
    def present(self) -> list[int]:
        return [player.id for player in self.players.values() if player.present]

    @property
    def ids_used(self) -> int:
        waiting = [player.id for player in self.waiting.players] if self.waiting else []
        return max([self.ids_used_before, *self.players, *waiting, self.next.ids_used if self.next else 0])

    @property
    @derived
    def names(self) -> Mapping[int, str]:
        return labels(self.players.values())

    @property
    @derived
    def short_names(self) -> Mapping[int, str]:
        return shortened(self.names)

    def name(self, sitter: int | None) -> str | None:
        return None if sitter is None else self.names[sitter]

    def short_name(self, sitter: int | None) -> str | None:
        return None if sitter is None else self.short_names[sitter]

    def names_at(self, table: TableRound) -> tuple[str | None, str | None, str | None, str | None]:
        """The short names in a table's four seats. A ghost has none."""
        names = self.short_names
        first, second, third, fourth = [None if sitter is None else names[sitter] for sitter in table.seats]
        return first, second, third, fourth

    def thrower_of(self, table: TableRound, entry: str, seat: int) -> str:
        """The name of whoever had that seat's turn at the time."""
        return turn_of(seat, [self.short_name(sitter) for sitter in table.credits.seats_for(entry)])

    def card_of(self, player: int) -> Card:
        return self._totalled_cards().get(player, _BLANK_CARD)

    def card_by_the_rounds(self, player: int) -> Card:
        """As if no totals had been typed."""
        return self._written_cards().get(player, _BLANK_CARD)

    def has_totals_for(self, player: int, round_number: int) -> bool:
        return player in self.totals and self.totals[player].rounds >= round_number

    @property
    def rounds_played(self) -> int:
        """With those that were played on paper, which the hub may never have started."""
        return max(rounds_on(self.cards.values()), 1) if self.totals else self.started

    @property
    @derived
    def cards(self) -> Mapping[int, Card]:
        """Of everyone who is present or has a record."""
        written = self._totalled_cards()
        cards = {}
        for id_, player in self.players.items():
            card = written.get(id_, _BLANK_CARD)
            has_side_counts = (card.triples or card.wipeouts) and not self.ended_by_0_1_0  # which gave no card for them
            if card.sat or card.buncos or has_side_counts or player.present:
                cards[id_] = card
        return cards

    @property
    @derived
    def buncos(self) -> list[Bunco]:
        """The latest last."""
        return buncos_in_order(self.cards)

    @derived
    def _totalled_cards(self) -> Mapping[int, Card]:
        if not self.totals:
            return self._written_cards()
        cards = dict(self._written_cards())
        for player, typed in self.totals.items():
            assert typed.totals
            since = self.cards_after_round(typed.rounds).get(player, _BLANK_CARD)
            cards[player] = totalled(player, typed.totals, self.card_by_the_rounds(player), since)
        return counted_by_their_totals(cards)

    @derived
    def cards_after_round(self, round_number: int) -> Mapping[int, Card]:
        later = range(round_number + 1, self.started + 1)
        return CardKeeper().cards_after([self._outcomes(number) for number in later])

    @derived
    def _written_cards(self) -> Mapping[int, Card]:
        return self._card_keeper.cards_after([self._outcomes(number) for number in range(1, self.started + 1)])

    @derived
    def _outcomes(self, round_number: int) -> list[Outcome]:
        return [table.outcome for table in self.tables_in(round_number)]
