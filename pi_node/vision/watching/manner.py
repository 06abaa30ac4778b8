"""Were the dice thrown or handled? Only long odds decide, either way. Between them it is unclear, and the table asks.

The odds were fitted to simulated players, so a verdict must also make plain sense. The functions at the end name the
plain things that can be seen. Some rule a verdict out, and others let shorter odds do.
"""

import math
from enum import Enum, auto

from pi_node.vision.watching import odds
from pi_node.vision.watching.clues import Clues

# Log-odds from which dice were thrown.
SURELY = 3.6
REASSURANCE = 0.7  # less is needed of several dice, and of dice that had been carried off: those are seldom handled
SURELY_IF_FLUNG = 0.0
SURELY_IF_IN_THE_OPEN = -1.5

# And up to which they were handled.
HARDLY = -6.5  # a throw that is passed over is worse than a needless question
HARDLY_IF_LONE = -4.5  # and shows its old face; one die tells less, so its odds are seldom as long
HARDLY_IF_EXPLAINED = -3.0  # they look pushed or placed, or are too few, as when one has slipped from a hand

HANDFUL = 3.0  # die widths within which dice from one hand are put down
FAR = 4.0  # die widths; further than a die rolls that slips, or coasts from a hand that has pushed it
LIFTING_S = 0.3  # nobody picks dice up and throws them in less
CARRYING_S, PLACING_S = 0.75, 0.45  # a hand that puts dice down has usually held them, and stays at them, for as long
FLINGING_S = 0.29  # one that is gone from them as soon cannot have
THRUST = 0.08  # of the picture, by which a hand that flings dice comes further in


class Manner(Enum):
    THROWN = auto()
    HANDLED = auto()
    UNCLEAR = auto()


def manner_of(clues: Clues) -> Manner:
    log_odds = odds.shipped().log_odds(clues)
    if log_odds >= _thrown_from(clues):
        return Manner.THROWN
    return Manner.HANDLED if log_odds <= _handled_up_to(clues) else Manner.UNCLEAR


def _thrown_from(clues: Clues) -> float:
    if _rolled_in_the_open(clues):
        return SURELY_IF_IN_THE_OPEN
    if _were_flung(clues):
        return SURELY_IF_FLUNG
    if _were_pushed(clues) or not _came_freely(clues):
        return math.inf
    return SURELY - REASSURANCE * (clues["several"] + clues["carried_off"])


def _handled_up_to(clues: Clues) -> float:
    if _are_awaited(clues):
        return -math.inf
    if _were_placed(clues) or _were_pushed(clues) or clues["too_few"]:
        return HARDLY_IF_EXPLAINED
    return HARDLY if clues["several"] or clues["new_faces"] else HARDLY_IF_LONE


def _came_freely(clues: Clues) -> bool:
    """Some movement was seen, or they lie too far apart for one hand to have put them there."""
    seen_to_move = clues["glimpsed_s"] > 0 or clues["struck_s"] > 0
    scattered_by_a_hand = clues["scatter"] > HANDFUL and clues["hand_before"] > 0
    return seen_to_move or scattered_by_a_hand


def _rolled_in_the_open(clues: Clues) -> bool:
    """They had been carried off, and came rolling from afar with no hand near."""
    return bool(clues["carried_off"]) and clues["rolled"] >= FAR and clues["lead"] >= FAR


def _were_flung(clues: Clues) -> bool:
    """The hand that had carried them off swept in, and was gone again too soon to have put them down."""
    return bool(clues["carried_off"]) and clues["thrust"] >= THRUST and 0 < clues["dwelt_s"] < FLINGING_S


def _were_pushed(clues: Clues) -> bool:
    """Dice that never left the floor keep their faces, though one may tip over."""
    return not clues["carried_off"] and clues["in_hand_s"] < LIFTING_S and clues["new_faces"] <= 1


def _were_placed(clues: Clues) -> bool:
    """A lone die that is dropped under a hand looks no different, but several would scatter."""
    together = bool(clues["several"]) and clues["scatter"] < HANDFUL
    unhurried = clues["in_hand_s"] >= CARRYING_S and clues["dwelt_s"] >= PLACING_S
    return together and unhurried and not clues["clear_s"]


def _are_awaited(clues: Clues) -> bool:
    """Several dice that come after the last were carried off are always worth a word."""
    return bool(clues["carried_off"] and clues["several"] and clues["share_sure"] and not clues["all_targets"])
