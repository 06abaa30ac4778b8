"""What the table asks of the watcher, and what the watcher answers."""

from dataclasses import dataclass

from bunco.model import Side
from pi_node.vision.reading.dice import Die

# Why a throw must not be scored, in the players' words.
MISSING = "A die is missing"
TOO_MANY = "Too many dice"
UNREADABLE = "Cannot read a die"
COCKED = "A die is cocked"
THROWN_OR_PUT_DOWN = "Thrown or put down?"  # the dice are all there and read; only the hand's doing is in doubt
UNSEEN = "The camera was blind"


@dataclass(frozen=True)
class Due:
    """The throw that the rules call for next."""

    dice: int = 3
    kept: int = 0  # dice that show the target and may have been left lying
    target: int = 0

    def keeps(self, die: Die) -> bool:
        return self.kept > 0 and die.sure and die.value == self.target


@dataclass(frozen=True)
class Throw:
    dice: tuple[Die, ...]
    doubt: str | None = None
    settles: bool = False  # it is a clearer look at the throw before, which was doubted
    side: Side | None = None  # from which the thrower's arm came, if that was plain

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(sorted(die.value for die in self.dice))


LAPSE = Throw((), UNSEEN)  # a while in which anything may have been thrown, or nothing
