"""What the hub writes down. Everything else is derived from these, so they are the stored format of a night."""

from typing import Annotated, Literal

from pydantic import Field

from bunco.model import Frozen, Phase
from bunco.players import Player
from bunco.rotation import Seating
from bunco.rules import Rules
from bunco.sheet import Result, Sheet


class Opened(Frozen):
    """Begins a night. No earlier fact is needed to resume it."""

    kind: Literal["opened"] = "opened"
    night: str
    rules: Rules


class RulesChosen(Frozen):
    """They apply from the next round to start."""

    kind: Literal["rules"] = "rules"
    rules: Rules


class PlayersSet(Frozen):
    """Adds players, or replaces those with the same ids."""

    kind: Literal["players"] = "players"
    players: tuple[Player, ...]


class Numbered(Frozen):
    """Which table each of these devices scores; None makes it a spare."""

    kind: Literal["numbered"] = "numbered"
    devices: dict[str, int | None]


class Seated(Frozen):
    """Seats the next round, or changes the seats of the present one."""

    kind: Literal["seated"] = "seated"
    round: int
    seating: Seating


class Leased(Frozen):
    """Gives a sheet of the present round a new scorer, or none."""

    kind: Literal["leased"] = "leased"
    table: int
    device: str | None
    lease: str


class Phased(Frozen):
    kind: Literal["phased"] = "phased"
    phase: Phase


class Finished(Frozen):
    """Every table of the present round has a winner."""

    kind: Literal["finished"] = "finished"


class Entered(Frozen):
    kind: Literal["entered"] = "entered"
    round: int
    table: int
    entries: Sheet


class Typed(Frozen):
    """None takes a typed result back."""

    kind: Literal["typed"] = "typed"
    round: int
    table: int
    result: Result | None


class LastRound(Frozen):
    kind: Literal["last_round"] = "last_round"
    round: int


Fact = Annotated[
    Opened | RulesChosen | PlayersSet | Numbered | Seated | Leased | Phased | Finished | Entered | Typed | LastRound,
    Field(discriminator="kind"),
]
