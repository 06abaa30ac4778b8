"""Makes sure that each die is read by its top face, wherever the camera sees the table at a slant."""

import math

from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import HOT, Die, Spot, distinct
from pi_node.vision.reading.slanted import STEEP, read_the_top
from pi_node.vision.watching.floor import Floor

NO_SIDE = 0.35  # a face that seems to lean less is a top, whichever way is up
ONE_CUBE = 0.9  # die widths within which a spot is on a die that has been read


def may_be_a_side(die: Die) -> bool:
    return math.hypot(*die.lean) >= NO_SIDE


def by_their_tops(frame: Picture, dice: list[Die], spots: list[Spot], floor: Floor) -> list[Die]:
    """`dice` are what was read at the `spots`. At a steep slant some may be sides, and some have been refused."""
    if dice and not floor.knows_its_dice:
        shown = floor.as_shown_by(dice)
        if shown is None or shown.is_too_slanted:
            return [die._replace(sure=die.sure and not may_be_a_side(die)) for die in dice]
        floor = shown
    tops = [_top_of(frame, die, floor) for die in dice]
    for spot in spots:
        is_unread = spot.heat >= HOT and all(die.widths_from(spot) > ONE_CUBE for die in dice + tops)
        if is_unread and abs(floor.flat_lean(spot)) > STEEP:
            guess = Die(*spot[:3], value=1, sure=False, lean=(0, 0), heat=spot.heat, faint=True)
            tops += [top] if (top := _top_of(frame, guess, floor)).sure else []
    return tops if tops == dice else distinct(tops)


def _top_of(frame: Picture, die: Die, floor: Floor) -> Die:
    flat = floor.flat_lean(die)
    return read_the_top(frame, die, flat) if abs(flat) > STEEP else die
