"""A sheet is one table's entries for one round. It only grows: a correction is a further entry."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from bunco.model import Frozen, Seat, Team, Token, new_token
from bunco.rules import Rules

MAX_ENTRIES = 2000  # a long round has about 200

UNSEEN = 0  # a die that missed the target, and whose pips nobody recorded

Dice = Annotated[tuple[Annotated[int, Field(ge=UNSEEN, le=6)], ...], Field(max_length=3)]


class _Entry(Frozen):
    id: Token = Field(default_factory=new_token)


class _Turn(_Entry):
    seat: Seat
    breaks_tie: bool = False  # such entries count only while there is a tie to break


class Roll(_Turn):
    """A throw. With no dice it is a pass: the turn ended on a blank that nobody recorded."""

    kind: Literal["roll"] = "roll"
    dice: Dice


class Unsure(_Turn):
    """A foul, or a throw that could not be read. It holds the turn until it is fixed or thrown again."""

    kind: Literal["unsure"] = "unsure"


class Roller(_Turn):
    """Names who throws next."""

    kind: Literal["roller"] = "roller"


class Bell(_Entry):
    kind: Literal["bell"] = "bell"


class Fix(_Entry):
    """Gives the true dice of a roll, an unsure throw or an inserted roll."""

    kind: Literal["fix"] = "fix"
    entry: Token
    dice: Dice


class Insert(_Turn):
    """Adds a missed roll. With `shift`, the later rolls went to the wrong people and move on by a seat."""

    kind: Literal["insert"] = "insert"
    before: Token | None  # None puts it last
    dice: Dice
    shift: bool = False


class Void(_Entry):
    """Strikes out any earlier entry, a void too."""

    kind: Literal["void"] = "void"
    entry: Token


Entry = Annotated[Roll | Unsure | Roller | Bell | Fix | Insert | Void, Field(discriminator="kind")]
Sheet = Annotated[tuple[Entry, ...], Field(max_length=MAX_ENTRIES)]
Play = Roll | Unsure | Roller | Bell

_Count = Annotated[int, Field(ge=0, le=99)]
_Points = Annotated[int, Field(ge=0, le=9999)]


class Result(Frozen):
    """A table's round as the host typed it. It outranks the sheet."""

    winner: Team
    points: tuple[_Points, _Points] | None = None
    buncos: tuple[_Count, _Count, _Count, _Count] | None = None  # None leaves the sheet's Buncos standing


def corrected(rules: Rules, sheet: Sequence[Entry]) -> list[Play]:
    """What really happened, in order, once every correction is applied."""
    struck: set[str] = set()
    for entry in reversed(sheet):
        if isinstance(entry, Void) and entry.id not in struck:
            struck.add(entry.entry)
    fixes = {entry.entry: entry.dice for entry in sheet if isinstance(entry, Fix) and entry.id not in struck}

    plays: list[Play] = []  # struck ones stay until the end, so that they can still place an insert
    for entry in sheet:
        if isinstance(entry, Insert):
            at = next((index for index, play in enumerate(plays) if play.id == entry.before), len(plays))
            if entry.shift and entry.id not in struck:
                plays[at:] = [_moved_on(rules, play, entry.breaks_tie) for play in plays[at:]]
            plays.insert(at, _as_roll(entry, fixes.get(entry.id, entry.dice)))
        elif isinstance(entry, Roll | Unsure) and entry.id in fixes:
            plays.append(_as_roll(entry, fixes[entry.id]))
        elif not isinstance(entry, Fix | Void):
            plays.append(entry)
    return [play for play in plays if play.id not in struck]


def _as_roll(entry: _Turn, dice: tuple[int, ...]) -> Roll:
    return Roll(id=entry.id, seat=entry.seat, breaks_tie=entry.breaks_tie, dice=dice)


def _moved_on(rules: Rules, play: Play, breaks_tie: bool) -> Play:
    if isinstance(play, Roll | Unsure) and play.breaks_tie == breaks_tie:
        return play.model_copy(update={"seat": rules.seat_after(play.seat)})
    return play
