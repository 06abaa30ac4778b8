"""What tables and hub say over MQTT. Each message states what is true now, so loss and repeats do no harm."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field, ValidationError

from bunco.model import Frozen, Phase, TableNumber, Token, first_fault
from bunco.score import Terms
from bunco.sheet import Result, Sheet

MAX_BYTES = 1_000_000
MAX_LATE = 2  # old sheets in one report; any more follow in the next
HEARTBEAT_S = 2.0
SILENCE_S = 3 * HEARTBEAT_S  # after this long, the other end is taken to be away

HUB = "hub"  # its MQTT user name; a table's is its device name
ALIVE_TOPIC = "bunco/alive"


def topic_to(device: str) -> str:
    return f"bunco/to/{device}"


def topic_from(device: str, subject: str) -> str:
    return f"bunco/from/{device}/{subject}"


class Alive(Frozen):
    """Hub to all, on `ALIVE_TOPIC`."""

    version: str


class Move(Frozen):
    """Where one player of the round just ended goes."""

    name: str
    table: TableNumber
    seat: int


class Post(Frozen):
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


class Assignment(Frozen):
    """Hub to one table, on `topic_to`."""

    night: Token
    revision: int  # within a night, the higher is the newer
    post: Post | None  # None makes the device a spare
    filed: tuple[Token, ...] = ()  # leases of late sheets that need not be sent again


class Written(Frozen):
    """All the entries that a table made under one lease."""

    lease: Token
    entries: Sheet = ()


class Report(Frozen):
    """Table to hub, on `topic_from(device, "report")`."""

    version: Annotated[str, Field(max_length=40)]
    night: Token | None = None
    revision: int = 0
    current: Written | None = None
    late: Annotated[tuple[Written, ...], Field(max_length=MAX_LATE)] = ()
    points: tuple[int, int] = (0, 0)  # its own count, as a cross-check
    ready: bool = False
    troubles: Annotated[tuple[Annotated[str, Field(max_length=300)], ...], Field(max_length=8)] = ()


class Ring(Frozen):
    """Table to hub, on `topic_from(device, "ring")`. The lease names the round, so a repeat does nothing."""

    lease: Token
    does: Literal["start", "end"]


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
