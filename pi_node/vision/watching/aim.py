"""Judges by the dice in view whether the camera is too far from them, too near or too slanted."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from statistics import median

from bunco.film import FRAME_PIXELS
from bunco.troubles import Trouble
from pi_node.vision.nets import Picture
from pi_node.vision.reading import dice as reading
from pi_node.vision.reading.dice import Die
from pi_node.vision.reading.spots import Spot, apart
from pi_node.vision.watching.floor import Floor
from pi_node.vision.watching.tops import may_be_a_side

TOO_FAR, TOO_NEAR, TOO_SLANTED = Trouble.of("too_far"), Trouble.of("too_near"), Trouble.of("too_slanted")

USUAL_SIDE_PX = math.sqrt(FRAME_PIXELS)
SMALLEST_PX, LARGEST_PX = 18.5, 64  # of a die, in a picture of that area
NEAR_ZOOM, FAR_ZOOM = 0.4, 1.8
ONE_SET = 1.35  # the ratio of widths within which dice are of one set


def _find_far_dice(frame: Picture) -> list[Spot]:
    """In four overlapping corners. The whole picture at that zoom would cost the table 12 MB for good."""
    height, width = (round(side / FAR_ZOOM) for side in frame.shape[:2])
    spots = [
        spot._replace(x=left + spot.x, y=top + spot.y)
        for top, left in product((0, frame.shape[0] - height), (0, frame.shape[1] - width))
        for spot in reading.find(frame[top : top + height, left : left + width])
    ]
    return apart(spots)


def dice_of_any_size(frame: Picture, is_print: Callable[[Die], bool]) -> list[Die]:
    """Two or more that are alike, or none. One alone may be a sweet, and a 1 may be a flower or a larger die's pip."""
    for search in (reading.find, _find_far_dice, partial(reading.find, zoom=NEAR_ZOOM)):
        spots = [spot for spot in search(frame) if spot.heat >= reading.HOT]
        dice = [die for die in reading.read(frame, spots) if not (die.faint or is_print(die))]
        if widths := [die.width for die in dice if die.sure and die.value > 1]:
            alike = [die for die in dice if 1 / ONE_SET < die.width / median(widths) < ONE_SET]
            if len(alike) >= 2:
                return alike
    return []


def fault_of_aim(dice: Sequence[Die], floor: Floor) -> Trouble | None:
    """Once the floor knows its dice it speaks for the whole view, wherever these few happen to lie."""
    width = (floor.die_px or median(die.width for die in dice)) * USUAL_SIDE_PX / math.sqrt(math.prod(floor.size))
    if width < SMALLEST_PX:
        return TOO_FAR
    if width > LARGEST_PX:
        return TOO_NEAR
    shown = floor if floor.knows_its_dice else floor.as_shown_by(dice)
    too_slanted = shown.is_too_slanted if shown else all(map(may_be_a_side, dice))
    return TOO_SLANTED if too_slanted else None
