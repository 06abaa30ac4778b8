"""How often players do what. The demo and the benchmark both play by these habits."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar, get_args

from simulator.clutter import Kind
from simulator.landing import Mishap, Style
from simulator.pieces import Die
from simulator.scene import Frames
from simulator.throwing import Thrower


class Shares(NamedTuple):
    """Those that training wants more of than a usual table gives."""

    # Of throws.
    styles: Mapping[Style, float] = {"vigorous": 0.6, "gentle": 0.22, "unseen": 0.18}
    stragglers: Mapping[Mishap | None, float] = {"late": 0.04, "spins": 0.04, None: 0.92}
    fumbles: float = 0.05

    # Of the times that the chance arises.
    as_the_turn_passes: Mapping[str, float] = {
        "pass": 0.2,
        "set down": 0.07,
        "set down singly": 0.04,
        "herd": 0.06,
        "": 0.63,
    }
    within_a_turn: Mapping[str, float] = {"herd": 0.1, "set down": 0.02, "": 0.88}
    throws_straight_away: float = 0.5  # the hand that has picked the dice up does not leave the picture first


USUAL = Shares()

# Shares of throws.
SHAKES, LINGERS, COMES_EARLY, SNATCHES = 0.15, 0.15, 0.12, 0.1
AIMED_AT_KEPT = 0.08  # of those with a kept die lying; others hit one by chance
FIDGETS = {"point": 0.04, "hover": 0.02, "nudge": 0.02, "bump": 0.02, "light": 0.03, "": 0.87}
PUTS_CLUTTER_IN, TAKES_CLUTTER_OUT = 0.012, 0.05

# Shares of the times that the chance arises.
TIDIES, LIFTS_OUT_FIRST, PUTS_BACK = 0.3, 0.4, 0.2
HANDS_OVER = 0.3  # the roller picks the dice up herself, and gives them to the next outside the picture

CLUTTERED = 0.25  # the share of trays that have something in them from the start
MOST_CLUTTER = 3

Player = tuple[int, int]  # a seat, and the person in it
Choice = TypeVar("Choice")


class Move(NamedTuple):
    """Its frames must all be taken before the next move is asked for."""

    name: str
    frames: Frames


class Habits:
    def __init__(self, thrower: Thrower, chance: random.Random, lifts_kept_dice: bool, shares: Shares = USUAL) -> None:
        self._shares = shares
        self._thrower, self._chance, self._lifts = thrower, chance, lifts_kept_dice
        if self._happens(CLUTTERED):
            for _ in range(chance.randint(1, 2)):
                thrower.strew(chance.choice(get_args(Kind)))

    def wind_up(self, player: Player, over: tuple[float, float] | None = None) -> Move:
        thrower = self._thrower
        thrower.seat, thrower.person = player
        thrower.style = self._pick(self._shares.styles)
        shake_s = self._chance.uniform(0.2, 0.55) if self._happens(SHAKES) and thrower.style != "unseen" else 0
        return Move("shake" if shake_s else "reach in", thrower.reach_in(shake_s, over))

    def throw(
        self, values: Sequence[int], foul: Mishap | None, next_up: Player, onto: tuple[float, float] | None = None
    ) -> Move:
        thrower = self._thrower
        mishap = foul or self._pick(self._shares.stragglers)
        linger_s = self._chance.uniform(0.3, 1) if self._happens(LINGERS) else 0
        early = next_up[0] != thrower.seat and self._happens(COMES_EARLY)
        knock = bool(thrower.lying) and self._happens(AIMED_AT_KEPT)
        traits = {"lingers": linger_s > 0, "next hand early": early, "same spot": onto is not None}
        names = [f"{thrower.style} throw", *([mishap] if mishap else []), *(name for name in traits if traits[name])]
        frames = thrower.throw(
            values, mishap, linger_s=linger_s, next_up=next_up if early else None, onto=onto, knock=knock
        )
        return Move(", ".join(names), frames)

    def will_snatch(self) -> bool:
        return self._happens(SNATCHES)

    def snatch(self, kept: int, target: int) -> Move:
        keeping = self._keeping(kept, target)
        return Move("snatch", self._thrower.snatch(self._left_lying(keeping, kept)))

    def pick_up_again(self, kept: int, target: int) -> Move:
        """After a throw that does not count."""
        return Move("gather", self._thrower.gather(self._keeping(kept, target)))

    def clear_up(self, rest_s: float, kept: int, target: int, next_up: Player) -> Iterator[Move]:
        """All that happens until the next roller has the dice, which lie untouched for `rest_s`.

        `kept` is how many dice are kept now, whether they lie in the tray or beside it.
        """
        thrower, untouched = self._thrower, True
        for move in self._handling(kept, target, next_up):
            if untouched:
                yield Move("rest", thrower.wait(rest_s - 0.15))  # the reach takes up the remainder
            untouched = False
            yield move

        keeping = self._keeping(kept, target)
        if not (untouched and self._happens(HANDS_OVER)):
            thrower.seat, thrower.person = next_up
        leave = self._left_lying(keeping, kept)
        stay = thrower.seat == next_up[0] and self._happens(self._shares.throws_straight_away)
        yield Move("rest", thrower.approach(rest_s if untouched else self._chance.uniform(0.2, 0.6), leave))
        if self._happens(self._shares.fumbles):
            yield Move("fumble", thrower.fumble(leave, stay=stay))
        else:
            yield Move("gather", thrower.gather(leave, stay))

    def _handling(self, kept: int, target: int, next_up: Player) -> Iterator[Move]:
        thrower = self._thrower
        yield from self._fidget()
        yield from self._see_to_clutter()
        if thrower.lifted and self._happens(PUTS_BACK):
            yield Move("put back", thrower.put_back())
        elif keeping := self._keeping(kept, target):
            if self._lifts and self._happens(LIFTS_OUT_FIRST):
                yield Move("lift out", thrower.lift_out(keeping))
            elif not self._lifts and self._happens(TIDIES):
                yield Move("tidy", thrower.tidy(keeping))

        keeping, seat = self._keeping(kept, target), next_up[0]
        habit = self._pick(self._shares.within_a_turn if seat == thrower.seat else self._shares.as_the_turn_passes)
        if habit == "pass":
            yield Move(habit, thrower.pass_to(seat, keeping))
        elif habit == "herd":
            thrower.seat, thrower.person = next_up
            yield Move(habit, thrower.herd(keeping))
        elif habit == "bring back":
            yield Move(habit, thrower.bring_back(seat, keeping))
        elif habit == "lay out":
            yield Move(habit, thrower.set_down(seat, keeping, singly=True, spread_mm=self._chance.uniform(25, 60)))
        elif habit:
            yield Move(habit, thrower.set_down(seat, keeping, singly=habit == "set down singly"))

    def _fidget(self) -> Iterator[Move]:
        thrower, fidget = self._thrower, self._pick(FIDGETS)
        if fidget == "point":
            yield Move(fidget, thrower.point())
        elif fidget in ("hover", "nudge"):
            yield Move(fidget, thrower.hover(self._chance.uniform(0, 0.6), push=fidget == "nudge"))
        elif fidget == "bump":
            yield Move("rest", thrower.wait(0.15))
            yield Move(fidget, thrower.bump())
        elif fidget == "light":
            yield Move("rest", thrower.wait(0.15))
            thrower.daylight = self._chance.uniform(0.7, 1.15)
            yield Move(fidget, thrower.wait(0.3))

    def _see_to_clutter(self) -> Iterator[Move]:
        thrower, clutter = self._thrower, self._thrower.scene.clutter
        if clutter and self._happens(TAKES_CLUTTER_OUT):
            yield Move("take out clutter", thrower.take_out(self._chance.choice(clutter)))
        elif len(clutter) < MOST_CLUTTER and self._happens(PUTS_CLUTTER_IN):
            yield Move("put in clutter", thrower.put_in(self._chance.choice(get_args(Kind))))

    def _keeping(self, kept: int, target: int) -> list[Die]:
        """The kept dice that are in the tray. They have lain there longest, so they come first."""
        showing = [die for die in self._thrower.lying if die.value == target]
        return showing[: max(0, kept - len(self._thrower.lifted))]

    def _left_lying(self, keeping: list[Die], kept: int) -> list[Die]:
        """What the hand that gathers will leave. Kept dice that it takes are put beside the tray."""
        thrower = self._thrower
        if not kept:
            thrower.lifted = []
        if self._lifts and not self._happens(PUTS_BACK):
            thrower.lifted += keeping
            return []
        return keeping

    def _happens(self, share: float) -> bool:
        return self._chance.random() < share

    def _pick(self, shares: Mapping[Choice, float]) -> Choice:
        return self._chance.choices(list(shares), list(shares.values()))[0]
