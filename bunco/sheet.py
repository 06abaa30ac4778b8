"""A sheet is one table's entries for one round. It only grows: a correction is a further entry.

Loops over a whole sheet tell entries apart by `kind`, which is several times quicker than `isinstance` on a model.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeGuard

from pydantic import Field

from bunco.model import Frozen, Seat, Side, Team, Token, new_token
from bunco.rules import Rules

MAX_ENTRIES = 2000  # a long round has about 200
MAX_RULED = 50  # the throws that one ruling can concern
MAX_POINTS = 9999  # in a typed result
MAX_BUNCOS = 99  # of one seat, in a typed result
MAX_LEAVERS = 50  # from one table in one round, in a typed result

UNSEEN = 0  # a die that missed the target, and whose pips nobody recorded

Dice = Annotated[tuple[Annotated[int, Field(ge=UNSEEN, le=6)], ...], Field(max_length=3)]


class _Entry(Frozen):
    id: Token = Field(default_factory=new_token)


class _Turn(_Entry):
    seat: Seat
    breaks_tie: bool = False  # such entries count only while there is a tie to break


class _Throw(_Turn):
    side: Side | None = None  # from which a camera saw the thrower's arm come


class Roll(_Throw):
    """A throw. With no dice it is a pass: the turn ended on a blank that nobody recorded.

    One that was `counted` was tapped on a team's counter. It tells nothing of the turn, and its seat stands only for
    its team, unless it is three alike. Those too stand only for the team while they are `unnamed`.
    """

    kind: Literal["roll"] = "roll"
    dice: Dice
    counted: bool = False
    unnamed: bool = False


class Unsure(_Throw):
    """A foul, or a throw that could not be read. It holds the turn until it is fixed or thrown again.

    With `lying`, the dice were read but may only have been put down. Unless it is fixed, it counts for nothing at all.
    Nor does a `lapse`, which marks a while for which the camera was blind. Missed throws are inserted before it.
    """

    kind: Literal["unsure"] = "unsure"
    lying: Dice = ()
    lapse: bool = False
    miscount: Annotated[int, Field(ge=1, le=3)] | None = None  # how many dice were seen, if others were due


class Roller(_Turn):
    """Names who throws next."""

    kind: Literal["roller"] = "roller"


class Bell(_Entry):
    kind: Literal["bell"] = "bell"


class Counting(_Entry):
    """From here on no blank is recorded, so nobody knows whose turn it is until a roller is named."""

    kind: Literal["counting"] = "counting"
    breaks_tie: bool = False


class AllThrown(_Entry):
    """The players say that the last turn after the bell is over, or that a tie-break has gone round."""

    kind: Literal["all_thrown"] = "all_thrown"
    breaks_tie: bool = False


class Fix(_Entry):
    """Gives the true dice of a roll, an unsure throw or an inserted roll."""

    kind: Literal["fix"] = "fix"
    entry: Token
    dice: Dice
    seat: Seat | None = None  # the true one, of a roll that was counted


class Insert(_Turn):
    """Adds a missed roll. With `shift`, the later rolls went to the wrong people and move on by a seat."""

    kind: Literal["insert"] = "insert"
    before: Token | None  # None puts it last
    dice: Dice
    shift: bool = False
    counted: bool = False
    unnamed: bool = False


class Named(_Entry):
    """Says which of a team threw an unnamed roll."""

    kind: Literal["named"] = "named"
    entry: Token
    seat: Seat


class Void(_Entry):
    """Strikes out any earlier entry, a void too."""

    kind: Literal["void"] = "void"
    entry: Token


class Ruling(_Entry):
    """The players' word on whose the latest throws were. An empty one says that the sheet is right."""

    kind: Literal["ruling"] = "ruling"
    seats: Annotated[tuple[tuple[Token, Seat], ...], Field(max_length=MAX_RULED)] = ()  # throws, and their true seats
    struck: Annotated[tuple[Token, ...], Field(max_length=MAX_RULED)] = ()
    roller: Seat | None = None  # who throws next, where that does not follow from the latest roll
    breaks_tie: bool = False  # and whether she does so in a tie-break
    follows_players: bool = False  # to their true chairs, so that each keeps what was counted in her name

    @property
    def changes_anything(self) -> bool:
        return bool(self.seats or self.struck or self.roller) and not self.follows_players


Play = Roll | Unsure | Roller | Bell | Counting | AllThrown
Entry = Annotated[Play | Fix | Insert | Named | Void | Ruling, Field(discriminator="kind")]
Sheet = Annotated[tuple[Entry, ...], Field(max_length=MAX_ENTRIES)]

_Count = Annotated[int, Field(ge=0, le=MAX_BUNCOS)]
_Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
_SeatCounts = tuple[_Count, _Count, _Count, _Count]
_LeaverCounts = Annotated[tuple[tuple[int, _Count], ...], Field(max_length=MAX_LEAVERS)]


class RollCounts(Frozen):
    """How many Buncos, triples or wipeouts each player rolled in one round."""

    seats: _SeatCounts
    leavers: _LeaverCounts = ()  # players who have given their seats up in this round, each with her own count

    @property
    def total(self) -> int:
        return sum(self.seats) + sum(count for _, count in self.leavers)


class Result(Frozen):
    """A table's round as the host typed it. It outranks the sheet."""

    winner: Team
    points: tuple[_Points, _Points] | None = None
    buncos: _SeatCounts | None = None  # None leaves the sheet's Buncos standing
    leavers: _LeaverCounts = ()  # their Buncos, beside those of the seats
    triples: RollCounts | None = None  # None leaves the sheet's standing
    wipeouts: RollCounts | None = None

    @property
    def counts(self) -> RollCounts | None:
        return None if self.buncos is None else RollCounts(seats=self.buncos, leavers=self.leavers)

    @property
    def has_a_bunco(self) -> bool:
        return any(self.buncos or ()) or any(count for _, count in self.leavers)


def counts_for_the_turn(play: Play) -> TypeGuard[Roll | Unsure | Roller]:
    """Throws and rollers do, but not a camera's lapse, nor dice that may only have been put down."""
    if play.kind == "unsure":
        return not (play.lying or play.lapse)
    return play.kind in ("roll", "roller")


def struck_out(sheet: Sequence[Entry]) -> dict[str, str]:
    """Each entry that is struck out, with the earliest void or ruling that does it and still stands."""
    strikers: dict[str, str] = {}
    for entry in reversed(sheet):
        if entry.kind == "void" and entry.id not in strikers:
            strikers[entry.entry] = entry.id
        elif entry.kind == "ruling" and entry.id not in strikers:
            strikers.update(dict.fromkeys(entry.struck, entry.id))
    return strikers


def corrected(rules: Rules, sheet: Sequence[Entry]) -> list[Play]:
    """What really happened, in order, once every correction is applied."""
    struck = struck_out(sheet)
    fixes = {entry.entry: entry for entry in sheet if entry.kind == "fix" and entry.id not in struck}

    plays: list[Play] = []  # struck ones stay until the end, so that they can still place an insert
    for entry in sheet:
        if entry.kind == "roll" or entry.kind == "unsure":
            plays.append(_as_roll(entry, fixes[entry.id]) if entry.id in fixes else entry)
        elif entry.kind == "insert":
            at = next((index for index, play in enumerate(plays) if play.id == entry.before), len(plays))
            if entry.shift and entry.id not in struck:
                plays[at:] = [_moved_on(rules, play, entry.breaks_tie) for play in plays[at:]]
            plays.insert(at, _as_roll(entry, fixes.get(entry.id, entry)))
        elif entry.kind == "ruling":
            plays = plays if entry.id in struck else _as_ruled(plays, entry)
        elif entry.kind == "named":
            plays = plays if entry.id in struck else [_as_named(play, entry) for play in plays]
        elif entry.kind != "fix" and entry.kind != "void":
            plays.append(entry)
    return [play for play in plays if play.id not in struck]


def _as_roll(entry: Roll | Unsure | Insert, truth: Fix | Insert) -> Roll:
    return Roll(
        id=entry.id,
        seat=truth.seat or entry.seat,
        breaks_tie=entry.breaks_tie,
        side=None if entry.kind == "insert" else entry.side,
        dice=truth.dice,
        counted=entry.kind != "unsure" and entry.counted,
        unnamed=truth.kind == "insert" and truth.unnamed,
    )


def _as_named(play: Play, named: Named) -> Play:
    if play.id == named.entry and play.kind == "roll" and play.unnamed:
        return play.model_copy(update={"seat": named.seat, "unnamed": False})
    return play


def is_counted(play: Play) -> TypeGuard[Roll]:
    return play.kind == "roll" and play.counted


def _as_ruled(plays: list[Play], ruling: Ruling) -> list[Play]:
    true_seats = dict(ruling.seats)
    ruled: list[Play] = []
    for play in plays:
        if isinstance(play, Roll | Unsure) and play.id in true_seats:
            play = play.model_copy(update={"seat": true_seats[play.id]})
        ruled.append(play)
    if ruling.roller:
        ruled.append(Roller(id=ruling.id, seat=ruling.roller, breaks_tie=ruling.breaks_tie))
    return ruled


def _moved_on(rules: Rules, play: Play, breaks_tie: bool) -> Play:
    if isinstance(play, Roll | Unsure) and play.breaks_tie == breaks_tie and not is_counted(play):
        return play.model_copy(update={"seat": rules.seat_after(play.seat)})
    return play
