"""Finds and reads the dice in one picture."""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_node.vision import nets
from pi_node.vision.nets import CLASSES, NO_DIE, STRIDE, TYPICAL_PX, UNREADABLE, Floats, Picture

FINDER_AREA_PX = 320 * 240
FIRST_ZOOM, CLOSEST_ZOOM = 0.7, 1.1  # for a still; most dice are found at half the cost of a full search
EASY_PX = (11.5, 56)  # the widths at which the finder does best
HOPELESS = -0.3  # log-odds of a die, from finder and reader together, below which no close look is taken
MOST_SPOTS = 40  # that the reader is asked about at once
WARM, HOT = 0.18, 0.5  # finder's heat from which a spot may be a die, and from which it likely is
BESIDE = 0.12  # and from which it may be one if it touches a die, which hides its outline
SHOULDER = 0.2  # and from which it need not be a peak
PLAIN = 0.85  # reader's confidence that needs no second look
SURE = 0.88  # its confidence in one value, given that there is a die
SOLID = 1.5  # belief that there is a die, as log-odds
LONE_PIP = 0.6  # log-odds against a lukewarm 1, because any speck looks like one
PARTIAL = 0.8  # of the usual width; what is smaller may be one corner of a die whose outline does not show
SIZES_DIFFER = 0.25  # log of the ratio of widths that dice on one table may have

_NEARBY = ((0.22, 0), (-0.11, 0.19), (-0.11, -0.19))  # in die widths
_LOOKS = ((45, 0.93), (200, 1.07))  # a close look: degrees turned, and nearer or further


class Spot(NamedTuple):
    x: float
    y: float
    width: float
    heat: float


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


View = tuple[float, float, float, float]  # x, y, width and degrees
WorthMore = Callable[[Die, bool], bool]


def _odds(chance: float) -> float:
    return math.log((chance + 0.005) / (1.005 - chance))


def shrink(picture: Picture, width: int, height: int) -> Picture:
    """Halving is OpenCV's fast path and does not alias. The last step skips some pixels, but too few to matter."""
    while picture.shape[1] > 3.2 * width and picture.shape[0] > 3.2 * height:
        picture = np.asarray(cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2)))
    return np.asarray(cv2.resize(picture, (width, height)))


def find(picture: Picture, zoom: float = 1) -> list[Spot]:
    rows, columns = picture.shape[:2]
    scale = zoom * math.sqrt(FINDER_AREA_PX / (rows * columns))
    width, height = (max(1, round(side * scale / (2 * STRIDE))) * 2 * STRIDE for side in (columns, rows))
    planes = nets.run("finder", [shrink(picture, width, height)])[0]
    # Of two small dice that touch, one may be only a shoulder on the other's peak.
    return spots_in(planes, peaks(planes[0], BESIDE) | (planes[0] > _odds(SHOULDER)), columns / width, rows / height)


def peaks(odds: Floats, heat: float) -> NDArray[np.bool_]:
    return np.asarray((odds >= cv2.dilate(odds, np.ones((3, 3), np.uint8))) & (odds > math.log(heat / (1 - heat))))


def spots_in(planes: Floats, cells: NDArray[np.bool_], across: float = 1, down: float = 1) -> list[Spot]:
    """What the finder says of some cells, scaled back to the picture."""
    rows, columns = np.nonzero(cells)
    return [
        Spot(
            (column + 0.5 + dx) * STRIDE * across,
            (row + 0.5 + dy) * STRIDE * down,
            TYPICAL_PX * math.exp(min(size, 2)) * math.sqrt(across * down),
            1 / (1 + math.exp(-odds)),
        )
        for row, column, odds, dx, dy, size in zip(
            rows.tolist(), columns.tolist(), *planes[:, rows, columns].tolist(), strict=True
        )
    ]


def _apart(spots: list[Spot]) -> list[Spot]:
    """Two dice cannot overlap: of two such spots the hotter stays."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.heat):
        if all(math.hypot(spot.x - other.x, spot.y - other.y) > 0.6 * max(spot.width, other.width) for other in kept):
            kept.append(spot)
            if len(kept) == MOST_SPOTS:
                break
    return kept


def _ask(picture: Picture, views: Sequence[View]) -> Floats:
    """The reader's answers for views, with the classes as probabilities."""
    answers = nets.run("reader", [nets.crop(picture, *view) for view in views])
    odds = np.exp(answers[:, :CLASSES] - answers[:, :CLASSES].max(1, keepdims=True))
    answers[:, :CLASSES] = odds / odds.sum(1, keepdims=True)
    return answers


def _misfit(width: float, usual: float | None) -> float:
    """Log-odds against something of this width being one of the dice."""
    return 0 if usual is None else 9 * max(0, abs(math.log(width / usual)) - SIZES_DIFFER)


def _centred(view: View, answer: list[float]) -> View:
    x, y, width, _ = view
    dx, dy, stretch = answer[CLASSES + 2 :]
    return (x + dx * width, y + dy * width, width * math.exp(stretch), 0) if answer[NO_DIE] < 0.7 else view


def _look_closely(picture: Picture, view: View, lost: bool) -> tuple[View, list[float]]:
    """Average the answers from two angles. For a die that is `lost`, first find the clearest place nearby.

    The finder is drawn towards a well-lit side face, and the reader is taught to refuse what is off centre.
    """
    x, y, width, _ = view
    if lost:
        nearby = [(x + dx * width, y + dy * width, width, 0.0) for dx, dy in _NEARBY]
        answers = _ask(picture, nearby)
        best = int((answers[:, 1:UNREADABLE].max(1) - 0.3 * np.hypot(answers[:, -3], answers[:, -2])).argmax())
        x, y, width, _ = view = _centred(nearby[best], answers[best].tolist())
    answers = _ask(picture, [(x, y, width * zoom, turn) for turn, zoom in _LOOKS])
    leans = (answers[:, CLASSES] + 1j * answers[:, CLASSES + 1]) * np.exp(1j * np.radians([turn for turn, _ in _LOOKS]))
    return view, [*answers[:, :CLASSES].mean(0).tolist(), float(leans.mean().real), float(leans.mean().imag)]


def _die(heat: float, view: View, answer: list[float], usual: float | None) -> tuple[Die, float]:
    """A die, and the log-odds that it is there."""
    value = max(range(1, 7), key=answer.__getitem__)
    belief = _odds(heat) + _odds(answer[value] + 0.4 * answer[UNREADABLE]) - _misfit(view[2], usual)
    belief -= LONE_PIP * (value == 1 and heat < 0.6)
    sure = belief > SOLID and answer[value] > SURE * (1 - answer[NO_DIE])
    return Die(*view[:3], value, sure, (answer[CLASSES], answer[CLASSES + 1]), heat, belief < SOLID), belief


def _read_each(picture: Picture, spots: list[Spot], usual: float | None, worth_more: WorthMore) -> list[Die]:
    dice, views = [], [(*spot[:3], 0.0) for spot in spots]
    for spot, view, answer in zip(spots, views, _ask(picture, views).tolist(), strict=True):
        view = _centred(view, answer)
        die, belief = _die(spot.heat, view, answer, usual)
        hopeless = _odds(spot.heat) + _odds(1 - answer[NO_DIE]) < HOPELESS and spot.heat < HOT
        partial = usual is not None and die.width < PARTIAL * usual
        if usual and partial:
            view = die.x, die.y, usual, 0
        if not hopeless and worth_more(die, die.sure and answer[die.value] > PLAIN and not partial):
            lost = spot.heat > 0.35 and (partial or not die.sure)
            die, belief = _die(spot.heat, *_look_closely(picture, view, lost), usual)
        if belief > (0.4 if usual is None else -0.7):  # what is as large as the dice beside it is not dropped lightly
            dice.append(die)
    return dice


def read(
    picture: Picture, spots: list[Spot], usual: float | None = None, worth_more: WorthMore = lambda _, plain: not plain
) -> list[Die]:
    """Read the hot spots, and then any others where a die of the same size could still lie.

    `usual` is the width of these dice, if known. `worth_more` hears of each first reading and whether it was plain, and
    says whether to look closely.
    """
    dice: list[Die] = []

    def ask_about(candidates: list[Spot]) -> list[Spot]:
        nonlocal usual
        asked = _apart([spot for spot in candidates if _misfit(spot.width, usual) < 6 * spot.heat + 0.5])
        for die in sorted(_read_each(picture, asked, usual, worth_more) if asked else [], key=lambda die: not die.sure):
            if all(min(other.widths_from(die), die.widths_from(other)) > 0.65 for other in dice):
                dice.append(die)
        if widths := [die.width for die in dice if die.sure and die.value > 1] or [d.width for d in dice if d.sure]:
            usual = statistics.median(widths)
            dice[:] = [die for die in dice if (die.sure and die.value > 1) or _misfit(die.width, usual) < 3]
        return asked

    asked, rest = ask_about([spot for spot in spots if spot.heat >= HOT]), []
    for spot in spots:
        nearest = min([die.widths_from(spot) for die in dice], default=math.inf)
        if nearest > 0.7 and (spot.heat >= WARM or nearest < 1.45):
            # Where a hot spot was turned down, its size may have been misjudged, so it is tried again at the usual one.
            rest.append(spot._replace(width=usual) if usual and _misfit(spot.width, usual) < 1.5 else spot)
    ask_about([spot for spot in rest if spot not in asked])
    return dice


def read_still(picture: Picture) -> list[Die]:
    """Read a picture about which nothing is known, searching again from further or nearer if the dice call for it."""
    spots = find(picture, FIRST_ZOOM)
    finder_px = math.sqrt(picture.shape[0] * picture.shape[1] / FINDER_AREA_PX)
    hottest = max(spots, key=lambda spot: spot.heat, default=None)
    if hottest is None or hottest.heat < HOT:
        spots += find(picture, 0.3) + find(picture, CLOSEST_ZOOM)
    elif not EASY_PX[0] < FIRST_ZOOM * hottest.width / finder_px < EASY_PX[1]:
        spots += find(picture, min(CLOSEST_ZOOM, 16 * finder_px / hottest.width))
    dice = read(picture, spots)
    if hottest and hottest.heat >= HOT and not any(die.sure for die in dice):  # it set the scale, and was no die
        return read(picture, spots + find(picture, CLOSEST_ZOOM))
    return dice
