"""A throw in one tap. Whoever taps says what the throw was worth, so the other dice stay unrecorded."""

from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from bunco.model import Pips
from bunco.rules import Rules, worth
from bunco.sheet import UNSEEN

Count = Literal["one", "two", "bunco", "triple", "wipeout"]  # the keys of a team's counter
Call = Literal["blank", Count] | Pips  # pips are for one die in a tie-break

_TARGET_WITH_WIPEOUTS = 2  # and every other call is worth the same under any target


class Effect(NamedTuple):
    """What a call does to a sheet, for a page that holds no rules and cannot reach the hub."""

    points: int
    wipes_out: bool
    ends_play: bool
    again: tuple[int, ...]  # the dice that its roller throws next, after a throw of one, two or three; 0 ends her turn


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


def counted_dice(call: Count, target: int) -> tuple[int, ...]:
    """A counter is not told how many dice were thrown."""
    return dice_for(call, target, due=3)


@lru_cache(maxsize=4)
def effects(rules: Rules) -> dict[str, Effect]:
    calls: list[Call] = ["blank", *get_args(Count)]
    return {str(call): _effect(rules, call) for call in calls}


def _effect(rules: Rules, call: Call) -> Effect:
    target = _TARGET_WITH_WIPEOUTS
    worths = [worth(rules, target, dice_for(call, target, due)) for due in (1, 2, 3)]
    kind, points, _ = worths[-1]
    return Effect(points, kind == "wipeout", kind == rules.ending_roll, tuple(each.again for each in worths))
