"""The small types that the rest of the game is made of."""

import secrets
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

MAX_TABLES = 250
SEATS = (1, 2, 3, 4)  # clockwise from the scorekeeper

Seat = Annotated[int, Field(ge=1, le=4)]
Pips = Annotated[int, Field(ge=1, le=6)]
TableNumber = Annotated[int, Field(ge=1, le=MAX_TABLES)]
RoundNumber = Annotated[int, Field(ge=1, le=9999)]
Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,32}$")]
Team = Literal["us", "them"]
Side = Literal["left", "right", "top", "bottom"]  # of a camera's picture
Phase = Literal["seating", "playing", "finishing", "prizes"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def new_token() -> str:
    return secrets.token_urlsafe(9)


def team_of(seat: int) -> Team:
    return "us" if seat % 2 else "them"


def opposite(seat: int) -> int:
    return (seat + 1) % 4 + 1


def first_fault(error: ValidationError) -> str:
    """One short printable line on what was wrong. It leaves the input out, which may be huge or secret."""
    fault = error.errors(include_input=False)[0]
    place = ".".join(str(part) for part in fault["loc"])
    line = fault["msg"].removeprefix("Value error, ") if fault["type"] == "value_error" else f"{place}: {fault['msg']}"
    return "".join(letter if letter.isprintable() else "?" for letter in line.removeprefix(": ")[:200])
