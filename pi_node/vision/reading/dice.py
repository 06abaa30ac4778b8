"""Reads the dice in one picture: which of the finder's spots to read, and which readings are distinct dice."""

import math
import statistics
from collections.abc import Callable
from typing import NamedTuple

from pi_node.vision.nets import Picture
from pi_node.vision.reading.faces import View, ask
from pi_node.vision.reading.readings import Reading, look_closely, misfit, weigh
from pi_node.vision.reading.spots import Spot, apart, find, scale_at, shrink

__all__ = ["Die", "Spot", "distinct", "find", "read", "read_still", "shrink"]

# The finder's heat.
UNMISTAKABLE = 0.7  # from which a 1 is a die, and not one pip of a nearer die
AT_EASE = 0.6  # if no die reaches this, the finder has trouble with their make and may have missed one
HOT = 0.5  # from which a spot is likely a die
WARM = 0.18  # from which it may be one; any fainter counts only beside a die, which hides its outline
RIVALS = 0.15  # by which one face of a die must be hotter than another to be its top

SAME_FACE = 0.45  # in die widths; two readings that lie closer are of one face

# For a still.
FIRST_ZOOM = 0.6  # most dice are found at a third of the cost of a full search
FAR_ZOOMS = (0.17, 0.33)  # for dice that nearly fill the picture
SECOND_ZOOM = 1
CLOSEST_ZOOM = 1.5
EASY_PX = (11.5, 40)  # the widths at which the finder does best
BEST_PX = (14, 22)  # the widths to which smaller and larger dice are brought
STEEPEST_DOWN, STEEPEST_ACROSS = 0.38, 0.62  # the most that a top face seems to lean
ONE_SET = 0.86  # the least ratio of widths at which dice seem to be of one set
LENS_LEAN = 0.6  # a lens sees flat dice lean outwards, by about this much from one edge of a picture to the other


class Die(NamedTuple):
    x: float  # the middle of the top face, in the picture's pixels
    y: float
    width: float
    value: int  # the likeliest, even when not sure
    sure: bool
    lean: tuple[float, float]  # x and y of the top face's normal, as the lens sees it
    heat: float
    faint: bool  # it may be no die at all
    cocked: bool = False  # only a table, which knows its floor, can tell

    def widths_from(self, other: "Die | Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.width


WorthMore = Callable[[Die, bool], bool]


def _die(reading: Reading) -> Die:
    opinion = reading.opinion
    x, y, width, _ = opinion.place
    lean = opinion.lean.real, opinion.lean.imag
    return Die(x, y, width, opinion.value, reading.sure, lean, reading.heat, reading.faint)


def _read_each(picture: Picture, spots: list[Spot], usual: float | None, worth_more: WorthMore) -> list[Die]:
    if not spots:
        return []
    glances = ask("reader", picture, [View(spot.x, spot.y, spot.width) for spot in spots])
    readings = [weigh(spot.heat, glance, usual) for spot, glance in zip(spots, glances, strict=True)]
    dice = []
    for reading in readings:
        if usual is None and not reading.plain:
            reading = weigh(reading.heat, reading.opinion, _plain_width(readings))
        if not reading.hopeless and worth_more(_die(reading), reading.plain):
            reading = look_closely(picture, reading)
        if reading.worth_reporting:
            dice.append(_die(reading))
    return dice


def _plain_width(readings: list[Reading]) -> float | None:
    """The dice that were plain at a glance show what size to look for."""
    dice = [_die(reading) for reading in readings if reading.plain]
    return _usual_width([die for die in dice if _beyond_doubt(die)])


def _likely(spots: list[Spot], usual: float | None) -> list[Spot]:
    """The hotter a spot is, the further its size may be from the usual."""
    return apart([spot for spot in spots if misfit(spot.width, usual) < 6 * spot.heat + 0.5])


def _body(die: Die) -> tuple[float, float]:
    """The middle of the cube, which lies half a width behind the face."""
    return die.x - die.lean[0] * die.width / 2, die.y - die.lean[1] * die.width / 2


def _one_cube(die: Die, other: Die) -> bool:
    """Whether these are the same face, or two faces of the same die."""
    width = max(die.width, other.width)
    return math.dist(die[:2], other[:2]) < 0.65 * width or math.dist(_body(die), _body(other)) < 0.6 * width


def _better(hotter: Die, other: Die) -> Die:
    """Choose between two readings of one cube. If they are of different faces, the finder knows best which is up."""
    if hotter.widths_from(other) > SAME_FACE:
        rivals = other.sure and hotter.heat - other.heat < RIVALS
        return hotter._replace(sure=False) if rivals else hotter
    if hotter.sure and other.sure and hotter.value != other.value:
        return hotter._replace(sure=False)
    return other if other.sure and not hotter.sure else hotter


def distinct(dice: list[Die]) -> list[Die]:
    kept: list[Die] = []
    for die in sorted(dice, key=lambda die: (die.faint, -die.heat)):
        for index, hotter in enumerate(kept):
            if _one_cube(hotter, die):
                kept[index] = _better(hotter, die)
                break
        else:
            kept.append(die)
    return kept


def _beyond_doubt(die: Die) -> bool:
    return die.sure and die.value > 1  # a 1 may be a pip of a larger die, or any other spot


def _usual_width(dice: list[Die]) -> float | None:
    widths = [die.width for die in dice if _beyond_doubt(die)] or [die.width for die in dice if die.sure]
    return statistics.median(widths) if widths else None


def _of_one_size(dice: list[Die]) -> list[Die]:
    usual = _usual_width(dice)
    return [die for die in dice if _beyond_doubt(die) or misfit(die.width, usual) < 3]


def _clear_of(dice: list[Die], spot: Spot) -> bool:
    return all(die.widths_from(spot) > 0.7 for die in dice)


def _beside(dice: list[Die], spot: Spot) -> bool:
    return any(die.widths_from(spot) < 1.45 for die in dice)


def _left_over(spots: list[Spot], dice: list[Die], usual: float | None) -> list[Spot]:
    """The spots where another die could still lie."""
    left = [spot for spot in spots if _clear_of(dice, spot) and (spot.heat >= WARM or _beside(dice, spot))]
    if usual is None:
        return left
    # The finder misjudges the size of what it doubts, so a spot that is near the usual size is read at that.
    return [spot._replace(width=usual) if misfit(spot.width, usual) < 1.5 else spot for spot in left]


def _repeats(spot: Spot, earlier: Spot) -> bool:
    return math.dist(spot[:2], earlier[:2]) < 0.25 * spot.width and 0.85 < spot.width / earlier.width < 1.18


def read(
    picture: Picture, spots: list[Spot], usual: float | None = None, worth_more: WorthMore = lambda _, plain: not plain
) -> list[Die]:
    """Read the hot spots, and then any others where a die of the same size could still lie.

    `usual` is the width of these dice, if known. `worth_more` hears of each first reading and whether it was plain, and
    says whether to look closely.
    """
    hot = _likely([spot for spot in spots if spot.heat >= HOT], usual)
    dice = _of_one_size(distinct(_read_each(picture, hot, usual, worth_more)))
    usual = _usual_width(dice) or usual
    others = _likely(_left_over(spots, dice, usual), usual)
    others = [spot for spot in others if not any(_repeats(spot, earlier) for earlier in hot)]
    if not others:
        return dice
    return _of_one_size(distinct(dice + _read_each(picture, others, usual, worth_more)))


def _better_zoom(picture: Picture, dice: list[Die], zoom: float) -> float | None:
    """The zoom for another search, if the one at `zoom` found little or saw the dice at an awkward size."""
    usual = _usual_width(dice)
    if usual is None or max(die.heat for die in dice) < AT_EASE:
        return SECOND_ZOOM if zoom < SECOND_ZOOM else None
    seen_px = usual * scale_at(picture, zoom)
    if seen_px < EASY_PX[0] and zoom < CLOSEST_ZOOM:
        return min(CLOSEST_ZOOM, zoom * BEST_PX[0] / seen_px)
    if seen_px > EASY_PX[1]:
        return zoom * BEST_PX[1] / seen_px
    return None


def _with_search(picture: Picture, dice: list[Die], zoom: float) -> list[Die]:
    """Add what another search finds where no sure die lies."""
    sure = [die for die in dice if die.sure]
    spots = [spot for spot in find(picture, zoom) if _clear_of(sure, spot)]
    usual = _usual_width([die for die in sure if _beyond_doubt(die)])
    return _of_one_size(distinct(dice + read(picture, spots, usual)))


def _with_near_dice(picture: Picture, dice: list[Die]) -> list[Die]:
    """Search from far away, in case what was found, if anything, is only the pips of very near dice."""
    narrowest = 1.5 * max((die.width for die in dice if die.sure), default=0)
    spots = [spot for zoom in FAR_ZOOMS for spot in find(picture, zoom) if spot.width > narrowest]
    near = read(picture, spots)
    if any(die.sure for die in dice):
        near = [die for die in near if _beyond_doubt(die)]
    if not any(die.sure for die in near):
        return distinct(dice + near)
    if any(die.sure and die.heat > UNMISTAKABLE for die in dice):  # 1s on a sheet of paper look like one vast die
        return [die._replace(sure=False) for die in dice]
    return near


def _may_be_the_top(die: Die, picture: Picture) -> bool:
    """In a slanted photo the top faces lean towards its upper edge. A face that leans far any other way is a side."""
    rows, columns = picture.shape[:2]
    across = die.lean[0] - LENS_LEAN * (die.x / columns - 0.5)
    down = die.lean[1] - LENS_LEAN * max(0, die.y / rows - 0.5)
    return down < STEEPEST_DOWN and abs(across) < STEEPEST_ACROSS


def _is_odd_one_out(die: Die, dice: list[Die]) -> bool:
    """A plug or a tag with a hole or two passes for a 1 or a 2. It gives itself away by being smaller than the set."""
    widths = [other.width for other in dice if other is not die]
    if die.value > 2 or len(widths) < 2:
        return False
    others_match = min(widths) > ONE_SET * max(widths)
    return others_match and die.width < ONE_SET * min(widths)


def _vouched_for(die: Die, dice: list[Die], picture: Picture) -> Die:
    credible = _may_be_the_top(die, picture) and not _is_odd_one_out(die, dice)
    return die if credible else die._replace(sure=False)


def read_still(picture: Picture) -> list[Die]:
    """Read a picture about which nothing is known, searching again from nearer or further if the dice call for it."""
    zoom = FIRST_ZOOM
    dice = read(picture, find(picture, zoom))
    for _ in range(2):
        if (better := _better_zoom(picture, dice, zoom)) is None:
            break
        zoom, dice = better, _with_search(picture, dice, better)
    if not any(_beyond_doubt(die) for die in dice):
        dice = _with_near_dice(picture, dice)
    return [_vouched_for(die, dice, picture) for die in dice]
