"""A throw in one tap. Whoever taps says what the throw was worth, so the other dice stay unrecorded."""

from typing import Literal

from bunco.model import Pips
from bunco.sheet import UNSEEN

Call = Literal["blank", "one", "two", "bunco", "triple", "wipeout"] | Pips  # pips are for one die in a tie-break


def dice_for(call: Call, target: int, due: int) -> tuple[int, ...]:
    """The dice to write when `due` were to be thrown. A call that needs more dice than that gets more."""
    match call:
        case "blank":
            return ()
        case "one" | "two" | "bunco":
            hits = ("one", "two", "bunco").index(call) + 1
            return (target,) * hits + (UNSEEN,) * (due - hits)
        case "triple":
            return (UNSEEN,) * 3
        case "wipeout":
            return (1, 1, 1)
        case _:
            return (call,)
