"""What tables and hub say over MQTT. Each message states what is true now, so loss and repeats do no harm."""

from typing import Annotated, Literal, TypeVar

from pydantic import ConfigDict, Field, ValidationError

from bunco.model import Frozen, Phase, Pips, TableNumber, Token, first_fault
from bunco.questions import Question
from bunco.score import Terms
from bunco.sheet import Dice, Result, Sheet
from bunco.troubles import Trouble

MAX_BYTES = 1_000_000
MAX_PICTURE_BYTES = 60_000
MAX_LATE = 2  # old sheets in one report; any more follow in the next
HEARTBEAT_S = 2.0
SILENCE_S = 3 * HEARTBEAT_S  # after this long, the other end is taken to be away

AgeS = Annotated[float, Field(ge=0, le=10**10)]

UNKNOWN_NAMES = ("Seat 1", "Seat 2", "Seat 3", "Seat 4")  # while the hub does not know who sits where

HUB = "hub"  # its MQTT user name; a table's is its device name
ALIVE_TOPIC = "bunco/alive"


def topic_to(device: str) -> str:
    return f"bunco/to/{device}"


def topic_from(device: str, subject: str) -> str:
    return f"bunco/from/{device}/{subject}"


class Alive(Frozen):
    """Hub to all, on `ALIVE_TOPIC`."""

    version: str
    watched: tuple[str, ...] = ()  # devices whose live view the host has open
    copies: tuple[tuple[str, Token], ...] = ()  # each a device, and the fingerprint of a Pi that is refused as it
    switch_off: bool = False


class Summons(Frozen):
    """Asks the head table for one die of a roll-off."""

    id: Token
    name: str


class Move(Frozen):
    """Where one player of the round just ended goes."""

    name: str
    table: TableNumber
    seat: int
    won: bool = False  # the round just ended
    first: bool = False  # she throws first where she goes


class Briefing(Frozen):
    """The sheet that a device scores, and all that it needs to do so alone."""

    lease: Token
    table: TableNumber
    round: int
    phase: Phase
    terms: Terms
    names: tuple[str | None, str | None, str | None, str | None]  # None is a ghost
    sheet: Sheet
    result: Result | None = None
    moves: tuple[Move, ...] = ()
    bell: Token = "bell-0"  # the id for the `Bell` entry, so that the hub can void one that is still on its way
    summons: Summons | None = None


class Assignment(Frozen):
    """Hub to one table, on `topic_to`."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    night: Token
    revision: int  # within a night, the higher is the newer
    briefing: Briefing | None = Field(alias="post")  # as it is sent and stored. None makes the device a spare.
    filed: tuple[Token, ...] = ()  # leases of late sheets that need not be sent again


class Written(Frozen):
    """The entries that a table made under one lease, less those that it has seen on the official sheet."""

    lease: Token
    entries: Sheet = ()


class Report(Frozen):
    """Table to hub, on `topic_from(device, "report")`."""

    version: Annotated[str, Field(max_length=40)]
    pi: Token | None = None  # its fingerprint, which a copy of its data does not share
    night: Token | None = None
    revision: int = 0
    current: Written | None = None
    late: Annotated[tuple[Written, ...], Field(max_length=MAX_LATE)] = ()
    ages_s: dict[Token, AgeS] = Field(default_factory=dict)  # of those entries that have had to wait
    points: tuple[int, int] = (0, 0)  # its own count, as a cross-check
    first: bool = False  # since it connected, so the hub answers whatever it has sent before
    ready: bool = False
    practice: Dice | None = None  # the latest throw during seating; no dice if it could not be read
    roll_off: tuple[Token, Pips] | None = None  # a summons, and the die thrown for it
    question: Question | None = None  # what it is asking its players about the current sheet
    troubles: Annotated[tuple[Trouble, ...], Field(max_length=8)] = ()


class Ring(Frozen):
    """Table to hub, on `topic_from(device, "ring")`. The lease names the round, so a repeat does nothing."""

    lease: Token
    does: Literal["start", "end"]
    pi: Token | None = None


class Snapshot(Frozen):
    """Table to hub, on `topic_from(device, "picture")`. Best effort: nothing waits for it."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    of: tuple[Token, Token] | None  # the lease and the entry of a throw; None is the live view
    jpeg: Annotated[bytes, Field(max_length=MAX_PICTURE_BYTES)]


class MalformedError(ValueError):
    pass


Message = TypeVar("Message", bound=Frozen)


def decode(kind: type[Message], payload: bytes) -> Message:
    if len(payload) > MAX_BYTES:
        raise MalformedError(f"it is larger than {MAX_BYTES:,} bytes")
    try:
        return kind.model_validate_json(payload)
    except ValidationError as error:
        raise MalformedError(first_fault(error)) from None
