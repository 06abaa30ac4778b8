"""Asks the reader or the judge about the top face of one die, and pools what they say."""

import cmath
import math
from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from pi_node.vision import nets
from pi_node.vision.nets import CLASSES, CROP_PX, JUDGE_CROP_PX, NO_DIE, UNREADABLE, Picture

VALUES = range(1, 7)
PIP_SLACK = 0.5  # a faint mark counts as part of a pip
NEARBY = (0.22, -0.11 + 0.19j, -0.11 - 0.19j)  # in die widths


class View(NamedTuple):
    x: float
    y: float
    width: float
    degrees: float = 0

    def turned(self, degrees: float, zoom: float = 1) -> "View":
        return View(self.x, self.y, self.width * zoom, degrees)

    def moved(self, widths: complex) -> "View":
        return View(self.x + widths.real * self.width, self.y + widths.imag * self.width, self.width)


class Opinion(NamedTuple):
    """The two witnesses to a value are the look of the whole face, and its pips marked one by one."""

    place: View  # where the face really is
    chances: list[float]  # of each class
    value: int  # the likeliest from 1 to 6
    pips: float
    lean: complex  # x and y of the face's normal

    @property
    def chance(self) -> float:
        return self.chances[self.value]

    @property
    def clarity(self) -> float:
        """The chance of the value, given that this is a die at all."""
        return self.chance / max(1 - self.chances[NO_DIE], 1e-9)

    @property
    def presence(self) -> float:
        """The chance that this is a die. A shape that shows no value is weaker evidence of one."""
        return 1 - self.chances[NO_DIE] - 0.6 * self.chances[UNREADABLE]

    @property
    def pips_agree(self) -> bool:
        return abs(self.pips - self.value) < PIP_SLACK


def _likeliest(chances: list[float]) -> int:
    return max(VALUES, key=chances.__getitem__)


def _chances(log_odds: list[float]) -> list[float]:
    highest = max(log_odds)
    odds = [math.exp(each - highest) for each in log_odds]
    total = sum(odds)
    return [each / total for each in odds]


def _opinion(view: View, answer: list[float]) -> Opinion:
    chances = _chances(answer[:CLASSES])
    lean_x, lean_y, dx, dy, too_small, pips = answer[CLASSES:]
    upright = cmath.rect(1, math.radians(view.degrees))  # turns the crop's axes back to the picture's
    place = view.turned(0)
    if chances[NO_DIE] < 0.7:  # or the figures describe nothing
        place = view.moved(complex(dx, dy) * upright).turned(0, math.exp(too_small))
    return Opinion(place, chances, _likeliest(chances), pips, complex(lean_x, lean_y) * upright)


def ask(network: Literal["reader", "judge"], picture: Picture, views: Sequence[View]) -> list[Opinion]:
    nets.session("judge")  # loaded with the reader, or a table would stall in the middle of its first doubtful throw
    crop_px = JUDGE_CROP_PX if network == "judge" else CROP_PX
    answers = nets.run(network, [nets.crop(picture, *view, crop_px) for view in views])
    return [_opinion(view, answer) for view, answer in zip(views, answers.tolist(), strict=True)]


def pooled(opinions: Sequence[Opinion]) -> Opinion:
    """The average of several opinions of one face, at the place of the last."""
    chances = [fmean(column) for column in zip(*(opinion.chances for opinion in opinions), strict=True)]
    pips = fmean(opinion.pips for opinion in opinions)
    lean = sum(opinion.lean for opinion in opinions) / len(opinions)
    return Opinion(opinions[-1].place, chances, _likeliest(chances), pips, lean)


def clearest_near(picture: Picture, view: View) -> Opinion:
    """The finder is drawn towards a well-lit side face, and the reader is taught to refuse what is off centre."""
    return max(ask("reader", picture, [view.moved(step) for step in NEARBY]), key=lambda opinion: opinion.chance)
