"""How the board is dressed for an event."""

from typing import Annotated, Literal

from pydantic import Field

from bunco.model import Frozen, Token
from bunco.players import Name

MAX_SLIDES = 12


class Look(Frozen):
    title: Name | None = None
    colours: Literal["plum", "pink", "teal", "navy", "forest", "ruby"] = "plum"
    logo: Token | None = None  # artwork is named as the log keeps it
    slides: Annotated[tuple[Token, ...], Field(max_length=MAX_SLIDES)] = ()
    sound: bool | None = None  # whether the board sounds the bell; None means only if the hub has no buzzer
