"""What a camera table asks its players. A question carries the entry for each answer, so one press settles it.

The table works the question out and puts it in its report. Its panel and its page write the same entries, which share
one id, so two people who answer at once have answered once.
"""

from collections.abc import Sequence
from typing import Literal

from bunco.model import Frozen, Seat, opposite
from bunco.sheet import Dice, Fix, Insert, Ruling, Void


class Question(Frozen):
    kind: Literal["put_down", "extra_throw", "other_thrower", "lapse"]
    dice: Dice  # of the throw that it is about
    due: Seat  # whose throw the sheet takes it for
    thrower: Seat | None = None  # whose it seemed to be
    when: Literal["before", "after"] | None = None  # of a lapse, once the bell has rung
    yes: Fix | Ruling | Insert | Void  # after a lapse it is one throw with no points, and the question stays open
    no: Void | Ruling

    @property
    def id(self) -> str:
        return self.yes.id

    def answered(self, yes: bool) -> Fix | Void | Ruling | Insert:
        return self.yes if yes else self.no

    def lines(self, names: Sequence[str | None]) -> tuple[str, str]:
        """In two halves, each as long as a row of a table's display. A ghost has no name."""
        due = who_throws_for(self.due, names)
        if self.kind == "put_down":
            return "Thrown or put down?", f"It is {due}'s turn."
        if self.kind == "lapse":
            about_the_bell = self.when and ("Was a throw missed", f"{self.when} the bell?")
            return about_the_bell or ("The camera was blind.", "Did it miss a throw?")
        if self.thrower is None:
            return ("Was this an extra", "throw?") if self.dice else ("Was Pass pressed", "by mistake?")
        thrower = who_throws_for(self.thrower, names)
        if self.kind == "extra_throw":
            return "Was this an extra", f"throw by {thrower}?"
        return "Was this thrown by", f"{thrower}, not {due}?"


def who_throws_for(seat: int, names: Sequence[str | None]) -> str:
    return names[seat - 1] or names[opposite(seat) - 1] or "Anyone"


def turn_of(seat: int, names: Sequence[str | None]) -> str:
    return names[seat - 1] or f"{who_throws_for(seat, names)} (for Ghost)"
