"""What the hub writes down. Everything else is derived from these, so they are the stored format of a night."""

from datetime import date
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bunco.arrivals import TableChange
from bunco.bunco_order import End, Word
from bunco.cards import Outcome
from bunco.model import Frozen, Phase, Pips, Team
from bunco.money import Sum
from bunco.players import Player
from bunco.rota import Rota
from bunco.rotation import Seating, Seats
from bunco.rules import Preset, Rules
from bunco.sheet import Result, RollCounts, Sheet
from bunco.stakes import Funding, PrizeKind, Stakes
from bunco.totals import Totals
from hub.night.door import Door
from hub.night.look import Look
from hub.night.tap import Tap

Author = Literal["scorer", "table", "host"]  # "table" is a table's page while a camera scores it, or for a typed result


class Sitting(NamedTuple):
    since: int  # the revision
    seats: Seats


class MovedAs(NamedTuple):
    """How a table's round stood when its players were sent on."""

    seats: Seats
    winner: Team | None


class Opened(Frozen):
    """Begins a night, with all that it is played under. No earlier fact, and no default in the code, is needed."""

    kind: Literal["opened"] = "opened"
    night: str
    rules: Rules
    stakes: Stakes
    look: Look
    ids_used: int = 0  # by the players of earlier nights
    inherited: int = 0  # how many of the facts that come next only carry on what the night before left


class RulesChosen(Frozen):
    """They apply from the next round to start."""

    kind: Literal["rules"] = "rules"
    rules: Rules


class StakesChosen(Frozen):
    kind: Literal["stakes"] = "stakes"
    stakes: Stakes


class PresetChosen(Frozen):
    """The house keeps its own rules and stakes for each of the other presets that it has played."""

    kind: Literal["preset"] = "preset"
    preset: Preset
    others: dict[Preset, tuple[Rules, Stakes]]


class Dressed(Frozen):
    kind: Literal["dressed"] = "dressed"
    look: Look


class RotaSet(Frozen):
    kind: Literal["rota"] = "rota"
    rota: Rota | None


class Dated(Frozen):
    """The day comes from the host's phone, because a hub without internet does not know it."""

    kind: Literal["dated"] = "dated"
    day: date


class LeftBehind(Frozen):
    """Days have passed since the night was played, so it is closed although its prizes were not all given."""

    kind: Literal["left_behind"] = "left_behind"
    on: date


class Prepared(Frozen):
    """Facts of the next night, beginning with its opening. They change nothing in this one."""

    kind: Literal["prepared"] = "prepared"
    facts: tuple["Fact", ...]
    as_handed_on: Stakes | None = None  # what this night would hand on now, so that a later correction shows
    roster_handed_on: tuple[Player, ...] = ()  # likewise, those players who differ from the last time that it was said


class PlayersSet(Frozen):
    """Adds players, or replaces those with the same ids."""

    kind: Literal["players"] = "players"
    players: tuple[Player, ...]


class Imported(Frozen):
    """A guest list has just changed these players. With no id, there is no longer an import to undo."""

    kind: Literal["imported"] = "imported"
    id: str | None
    changed: tuple[int, ...] = ()
    before: tuple[Player, ...] = ()  # those that it did not add, as they were


class Waiting(Frozen):
    """A night that had not started, as it stood when it was put aside."""

    preset: Preset
    rules: Rules
    stakes: Stakes
    look: Look
    players: tuple[Player, ...]
    seating: Seating
    door: Door = Door()


class PutAside(Frozen):
    """Says which night is waiting now, if any."""

    kind: Literal["put_aside"] = "put_aside"
    night: Waiting | None


class Relisted(Frozen):
    """These take the place of all the players of a night that has not started. Nobody is seated."""

    kind: Literal["relisted"] = "relisted"
    players: tuple[Player, ...]
    door: Door = Door()
    newcomers: frozenset[int] = frozenset()  # guests who were listed for it before other nights were played


class Unlisted(Frozen):
    """These have not played, and go with a fundraiser that has been put aside."""

    kind: Literal["unlisted"] = "unlisted"
    players: frozenset[int]


class Numbered(Frozen):
    """Which table each of these devices scores; None makes it a spare."""

    kind: Literal["numbered"] = "numbered"
    devices: dict[str, int | None]


class Revoked(Frozen):
    kind: Literal["revoked"] = "revoked"
    device: str


class Claimed(Frozen):
    """Of all the Pis that may have a copy of a device's pairing, only this one is listened to."""

    kind: Literal["claimed"] = "claimed"
    device: str
    pi: str  # its fingerprint


class PhoneScores(Frozen):
    """A phone scores a table in its Pi's place. None hands the table back."""

    kind: Literal["phone"] = "phone"
    table: int
    phone: str | None
    counters: bool = False  # it counts each team's points, and taps no blanks


class Ready(Frozen):
    """A table's page says that its players have sat down for the present round."""

    kind: Literal["ready"] = "ready"
    table: int


class Follows(Frozen):
    """A phone goes from table to table with this player. With None it stays where it is."""

    kind: Literal["follows"] = "follows"
    phone: str
    player: int | None
    table: int  # that it has got to
    came_from: int | None = None


class Seated(Frozen):
    """Seats the next round, or changes the seats of the present one."""

    kind: Literal["seated"] = "seated"
    round: int
    seating: Seating
    moved_as: tuple[MovedAs, ...] = ()  # for each table of the round before, if the seats were worked out from them


class DoorUsed(Frozen):
    """Guests are being told their tables as they arrive."""

    kind: Literal["door_used"] = "door_used"
    friends: tuple[int, ...] = ()  # who have just asked for one table


class TablesSetOut(Frozen):
    """How many the hall has, and so how many signs are printed. None leaves it to the list."""

    kind: Literal["tables_set_out"] = "tables_set_out"
    tables: int | None


class SentOver(Frozen):
    """The first bell has moved these people from the tables that they were told."""

    kind: Literal["sent_over"] = "sent_over"
    changes: tuple[TableChange, ...]


class Sat(Frozen):
    """Who really sat where at one table, from the round's start. It takes the place of what was recorded."""

    kind: Literal["sat"] = "sat"
    round: int
    table: int
    sittings: Annotated[tuple[Sitting, ...], Field(min_length=1)]


class Leased(Frozen):
    """Gives a sheet a new scorer, or none."""

    kind: Literal["leased"] = "leased"
    table: int
    device: str | None
    lease: str
    round: int | None = None  # the present one, unless it is named


class Phased(Frozen):
    kind: Literal["phased"] = "phased"
    phase: Phase
    by_0_1_0: bool = False  # that release ended the night, so its sums are worked out as they were then


class Finished(Frozen):
    """The present round is over, and people move."""

    kind: Literal["finished"] = "finished"


class Tallied(Frozen):
    """How the round just finished came out, so that a restart need not read its sheets."""

    kind: Literal["tallied"] = "tallied"
    outcomes: tuple[Outcome, ...]
    contradicted: frozenset[int] = frozenset()  # the tables whose late throws go against their typed winner


class TakenBack(Frozen):
    """The latest round to start is in play again, or is being seated again."""

    kind: Literal["taken_back"] = "taken_back"
    what: Literal["ring", "start"]


class BreakCalled(Frozen):
    """A break begins when play stops, and ends when it is called off or a round starts."""

    kind: Literal["break"] = "break"
    on: bool


class CeremonyBegun(Frozen):
    """The roll-offs may begin."""

    kind: Literal["ceremony_begun"] = "ceremony_begun"
    draw: tuple[int, ...]  # the order of the door-prize draw


class RolledOff(Frozen):
    """None takes the latest roll-off throw back."""

    kind: Literal["rolled_off"] = "rolled_off"
    throw: tuple[PrizeKind, int, Pips] | None
    tie: str | None = None  # the id of the one that it was thrown in
    figure: int | None = None  # on which she was tied, which is all that a counted ceremony stored


class RollOffCalled(Frozen):
    """A tie is to be rolled off although its prize has been announced."""

    kind: Literal["roll_off_called"] = "roll_off_called"
    tie: str
    on: bool


class Announced(Frozen):
    """The room has been told who wins a prize. Another for the same prize is the host changing that."""

    kind: Literal["announced"] = "announced"
    prize: str
    winner: int | None
    split_with: tuple[int, ...] = ()  # the others in her tie
    worth: Sum
    funding: Funding  # under which it was worth that
    fees: int = 0  # how many the purse had
    changed_with: tuple[str, ...] = ()  # the prizes whose winners the host changed in this one act

    @property
    def takers(self) -> tuple[int, ...]:
        return () if self.winner is None else (self.winner, *self.split_with)


class SharedAgain(Frozen):
    """The announced prizes' amounts are worked out afresh, from this many fees. None takes the latest of these back."""

    kind: Literal["shared_again"] = "shared_again"
    fees: int | None


class WinnerTakenBack(Frozen):
    """A prize goes back to whoever had it before the latest change."""

    kind: Literal["winner_taken_back"] = "winner_taken_back"
    prize: str


class AllShown(Frozen):
    """The board shows all the winners together."""

    kind: Literal["all_shown"] = "all_shown"


class FiguresAgreed(Frozen):
    """Whether a prize may go by the tables that recorded its figures. None takes the host's answer back."""

    kind: Literal["figures_agreed"] = "figures_agreed"
    prize: str
    figure: PrizeKind
    agreed: bool | None


class HolderNamed(Frozen):
    """The host says whose Bunco was the latest, or the first. None takes her latest word on that back."""

    kind: Literal["holder_named"] = "holder_named"
    end: End
    word: Word | None


class Drawn(Frozen):
    """The order of a counted ceremony's draw. It is only ever read; see `counted_ceremony.py`."""

    kind: Literal["drawn"] = "drawn"
    players: tuple[int, ...]


class Revealed(Frozen):
    """How many prizes of a counted ceremony the room has seen. It too is only ever read."""

    kind: Literal["revealed"] = "revealed"
    count: int


class Entered(Frozen):
    kind: Literal["entered"] = "entered"
    round: int
    table: int
    entries: Sheet
    by: Author = "scorer"
    made_at: dict[str, int] = Field(default_factory=dict)  # a revision, for any made before the seats last changed


class Typed(Frozen):
    """None takes a typed result back."""

    kind: Literal["typed"] = "typed"
    round: int
    table: int
    result: Result | None
    by: Author = "host"


class BuncosTyped(Frozen):
    """Those of a round in which the night was ended, which has no result. Its triples and wipeouts count too."""

    kind: Literal["buncos_typed"] = "buncos_typed"
    round: int
    table: int
    counts: RollCounts
    triples: RollCounts | None = None
    wipeouts: RollCounts | None = None


class KeptOnPaper(Frozen):
    """The group keeps paper cards, so a round ends at its bell and waits for no result."""

    kind: Literal["kept_on_paper"] = "kept_on_paper"
    on: bool


class TotalsTyped(Frozen):
    """One player's paper card. None takes her totals back."""

    kind: Literal["totals_typed"] = "totals_typed"
    player: int
    totals: Totals | None
    rounds: int  # how many of the hub's rounds the totals stand for


class Held(Frozen):
    """A tap that is on no sheet until a person places it."""

    kind: Literal["held"] = "held"
    table: int
    tap: Tap


class Placed(Frozen):
    """These taps are held no longer. Those that count have just been entered."""

    kind: Literal["placed"] = "placed"
    table: int
    id: str
    taps: tuple[str, ...]
    entries: tuple[tuple[int, str], ...] = ()  # what they became, each with its round


class Unplaced(Frozen):
    """A placing is taken back."""

    kind: Literal["unplaced"] = "unplaced"
    table: int
    id: str


class LastRound(Frozen):
    """None leaves it to the rules' length again."""

    kind: Literal["last_round"] = "last_round"
    round: int | None


OnASheet = Entered | Typed | BuncosTyped
AboutThePrizes = (
    CeremonyBegun
    | RolledOff
    | RollOffCalled
    | Announced
    | SharedAgain
    | WinnerTakenBack
    | AllShown
    | FiguresAgreed
    | HolderNamed
    | Drawn
    | Revealed
)
AboutHeldTaps = Held | Placed | Unplaced
AboutTheDoor = DoorUsed | TablesSetOut | SentOver
AboutTheRoom = (
    Opened
    | AboutTheDoor
    | RulesChosen
    | StakesChosen
    | PresetChosen
    | Dressed
    | RotaSet
    | Dated
    | LeftBehind
    | Prepared
    | PlayersSet
    | Imported
    | PutAside
    | Relisted
    | Unlisted
    | Numbered
    | Revoked
    | Claimed
    | PhoneScores
    | Ready
    | Follows
    | Seated
    | Sat
    | Phased
    | Finished
    | Tallied
    | TakenBack
    | BreakCalled
    | LastRound
    | KeptOnPaper
    | TotalsTyped
)
Fact = Annotated[AboutTheRoom | AboutThePrizes | AboutHeldTaps | Leased | OnASheet, Field(discriminator="kind")]
Prepared.model_rebuild()
