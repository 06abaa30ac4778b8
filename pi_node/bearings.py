"""Which side of the picture is which seat, and how far the sides can be trusted. No clock, pin or file.

Neither is known for certain. The tray may stand any way round, the picture may be mirrored, two players may have
changed chairs, and at a table where people sit at the corners the sides mean little. So the table keeps odds on every
pair of a *layout*, which gives each seat a side, and a *stray rate*, the share of throws that seem to come from some
other side. The odds start out favouring the kit's own layout. Each throw multiplies them by the chance of its side
under each pair, and a little always leaks to all the others, so that a tray which is turned is found again.
"""

from functools import cache
from itertools import permutations
from typing import Annotated, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from bunco.model import SEATS, Frozen, Side

Layout = tuple[Side, ...]  # the sides of seats 1 to 4
Odds = NDArray[np.float64]  # a row for each layout, and a column for each stray rate

KIT_LAYOUT: Layout = ("bottom", "left", "top", "right")  # as `docs/building.md` stands the tray
LAYOUTS: list[Layout] = list(permutations(KIT_LAYOUT))
STRAY_RATES = np.array([0.001, 0.005, 0.02, 0.06, 0.25, 0.75])  # the last is pure chance
TRUSTED = STRAY_RATES < 0.05
NOISY = STRAY_RATES > 0.1

# These are judgements, checked with `benchmarks/slips.py`.
RATES_AT_FIRST = np.array([0.35, 0.3, 0.08, 0.07, 0.1, 0.1])
LAYOUT_LEAK = 0.0005  # at each throw
LAYOUT_LEAK_BETWEEN_ROUNDS = 0.005
NEW_LAYOUT_LASTS = 0.3  # the chance that one which has held for only a round will hold in the next
RATE_LEAK = 0.0005  # at each throw
RATE_LEAK_BETWEEN_ROUNDS = 0.02  # other people sit down, with other habits
RATE_LEAK_BETWEEN_NIGHTS = 0.1  # another room, with other chairs
TURNED_BY_THE_NEXT_NIGHT = 0.3
HABIT = 0.05  # the chance that a throw comes from the same side as her last, whichever that was


class Sighting(NamedTuple):
    """The side that a throw came from, beside the chairs that it should have come from."""

    side: Side
    chairs: frozenset[int]
    side_before: Side | None = None  # in the same turn


@cache
def chance_of(sighting: Sighting) -> Odds:
    side, chairs, side_before = sighting
    share = np.array([[seat_at(layout, side) in chairs] for layout in LAYOUTS]) / len(chairs)
    chance: Odds = share * (1 - STRAY_RATES) + (1 - share) * STRAY_RATES / 3
    if side_before is None:
        return chance
    return (1 - HABIT) * chance + HABIT * (side == side_before)


def seat_at(layout: Layout, side: Side) -> int:
    return layout.index(side) + 1


def likeliest_layout(odds: Odds) -> Layout:
    return LAYOUTS[int(odds.sum(axis=1).argmax())]


def trusted(odds: Odds) -> Odds:
    """Only those at which the sides are reliable."""
    return odds * TRUSTED


def chance_of_noise(odds: Odds) -> float:
    """The chance that the sides mean little."""
    return float(odds[:, NOISY].sum() / odds.sum())


def after(odds: Odds, sighting: Sighting | None) -> Odds:
    """The odds after one more throw. Their sum falls by the chance of that throw."""
    if sighting is None:
        return odds
    return _leaked(odds, LAYOUT_LEAK, RATE_LEAK) * chance_of(sighting)


def shaken(odds: Odds) -> Odds:
    """The players have said that the sides misled the table, so any layout may hold from here on."""
    return _leaked(odds, 0.5, 0)


def _leaked(odds: Odds, layout_share: float, rate_share: float) -> Odds:
    among_layouts, among_rates = _leaks(layout_share, rate_share)
    return among_layouts @ odds @ among_rates


@cache
def _leaks(layout_share: float, rate_share: float) -> tuple[Odds, Odds]:
    """What leaks from a layout goes evenly to all. What leaks from a stray rate is shared out as at first."""
    among_layouts = (1 - layout_share) * np.eye(len(LAYOUTS)) + layout_share / len(LAYOUTS)
    among_rates = (1 - rate_share) * np.eye(len(STRAY_RATES)) + rate_share * RATES_AT_FIRST
    return among_layouts, among_rates


def _weight_at_first(layout: Layout) -> float:
    if layout == KIT_LAYOUT:
        return 10
    return 1 if _goes_round(layout) else 0.001


def _goes_round(layout: Layout) -> bool:
    """Whether it is the kit's layout turned or mirrored, so that partners face each other."""
    return abs(KIT_LAYOUT.index(layout[0]) - KIT_LAYOUT.index(layout[2])) == len(SEATS) // 2


def _turned(layout: Layout) -> list[Layout]:
    """The three other ways in which the same tray could stand."""
    return [layout[quarters:] + layout[:quarters] for quarters in (1, 2, 3)]


class Bearings(Frozen):
    """What a table brings to a round from those before it. The journal keeps it, so it outlasts the night."""

    layouts: Annotated[tuple[float, ...], Field(min_length=len(LAYOUTS), max_length=len(LAYOUTS))]
    rates: Annotated[tuple[float, ...], Field(min_length=len(STRAY_RATES), max_length=len(STRAY_RATES))]
    sides_seen: int = 0
    latest: Layout = KIT_LAYOUT  # as the last round ended
    usual: Layout = KIT_LAYOUT  # as two rounds running last ended

    @classmethod
    def at_first(cls) -> Self:
        weights = [_weight_at_first(each) for each in LAYOUTS]
        return cls(layouts=tuple(weight / sum(weights) for weight in weights), rates=tuple(RATES_AT_FIRST))

    @property
    def odds(self) -> Odds:
        return np.outer(self.layouts, self.rates)

    def next_round(self, odds_at_the_end: Odds, sides_seen: int) -> Self:
        """A new layout may be a turned tray, which lasts, or a muddle, which ends with the round. Both are expected."""
        latest = likeliest_layout(odds_at_the_end)
        usual = latest if latest == self.latest else self.usual
        lasts = NEW_LAYOUT_LASTS if _goes_round(latest) else LAYOUT_LEAK
        rates = odds_at_the_end.sum(axis=0) / odds_at_the_end.sum()
        odds = np.zeros_like(odds_at_the_end)
        odds[LAYOUTS.index(latest)] += lasts * rates
        odds[LAYOUTS.index(usual)] += (1 - lasts) * rates
        odds = _leaked(odds, LAYOUT_LEAK_BETWEEN_ROUNDS, RATE_LEAK_BETWEEN_ROUNDS)
        return self._with(odds, sides_seen=sides_seen, latest=latest, usual=usual)

    def next_night(self) -> Self:
        """The tray has been packed away, and may now stand any way round. Its picture is mirrored only if it was."""
        odds = self.odds * (1 - TURNED_BY_THE_NEXT_NIGHT)
        for layout in _turned(self.usual):
            odds[LAYOUTS.index(layout)] += TURNED_BY_THE_NEXT_NIGHT / 3 * np.array(self.rates)
        return self._with(_leaked(odds, 0, RATE_LEAK_BETWEEN_NIGHTS))

    def _with(self, odds: Odds, **changes: object) -> Self:
        layouts, rates = tuple(odds.sum(axis=1).tolist()), tuple(odds.sum(axis=0).tolist())
        return self.model_copy(update={"layouts": layouts, "rates": rates, **changes})
