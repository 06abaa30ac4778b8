"""Weighs what the networks say of one spot, and looks closer until it is settled.

A spot gets as little work as will do:

1. The reader glances at it. Most dice are plain at once, and most other things are plainly none.
2. The reader looks again, from the middle of the face and at one or two other angles.
3. The judge, which is larger and slower, has the last word.

A value is sure only if the count of the pips bears it out.
"""

import math
from dataclasses import dataclass, replace

from pi_node.vision.nets import NO_DIE, Picture
from pi_node.vision.reading.faces import PIP_SLACK, Opinion, ask, clearest_near, pooled
from pi_node.vision.reading.spots import log_odds

# The chance of one value.
EVIDENT = 0.95  # from which both networks together outweigh a surplus of pips
PLAIN = 0.9  # given that there is a die, from which no further look is needed
SURE = 0.85  # given that there is a die, which is enough in the end
DISSENT = 0.3  # from which the reader's value stands against another from the judge

# The chance that there is no die.
ASTRAY = 0.45  # from which the look may have been off centre
DISMISSED = 0.8  # from which a close look has settled it

SEEN = 0.8  # the chance of a die from which the reader has plainly seen one

# Belief that there is a die, as log-odds from finder and reader together.
CERTAIN = 2.2  # from which the reader's word is enough
SOLID = 1.5
WORTH_DOUBT = 0.4  # from which a thing is reported, if only as unsure
WORTH_DOUBT_AMONG_DICE = -0.7  # what is as large as the dice beside it is not dropped lightly
HOPELESS = -0.9  # below which no second look is taken
LONE_PIP = 0.6  # against a lukewarm 1 with no dice to compare, because any speck looks like one

# The finder's heat.
LIKELY_ONE = 0.6  # from which a 1 needs no more proof than other values
STUBBORN = 0.42  # from which a spot gets a second look, whatever the first showed
WORTH_A_HUNT = 0.47  # from which places nearby are tried

PARTIAL = 0.8  # of the usual width; what is smaller may be one corner of a die whose outline does not show
SIZES_DIFFER = 0.25  # log of the ratio of widths that dice on one table may have


def misfit(width: float, usual: float | None) -> float:
    """Log-odds against something of this width being one of the dice."""
    if usual is None:
        return 0
    return 9 * max(0, abs(math.log(width / usual)) - SIZES_DIFFER)


@dataclass(frozen=True)
class Reading:
    """All that is known of one spot so far."""

    heat: float
    opinion: Opinion
    usual: float | None  # the width of the other dice
    belief: float
    sure: bool

    @property
    def partial(self) -> bool:
        return self.usual is not None and self.opinion.place.width < PARTIAL * self.usual

    @property
    def plain(self) -> bool:
        return self.sure and self.opinion.clarity > PLAIN and self.belief > CERTAIN and not self.partial

    @property
    def faint(self) -> bool:
        return self.belief < SOLID

    @property
    def hopeless(self) -> bool:
        return self.heat < STUBBORN and log_odds(self.heat) + log_odds(1 - self.opinion.chances[NO_DIE]) < HOPELESS

    @property
    def dismissed(self) -> bool:
        return self.opinion.chances[NO_DIE] > DISMISSED

    @property
    def worth_reporting(self) -> bool:
        if self.usual is None:
            return self.belief > WORTH_DOUBT
        # An odd die among the others must raise a doubt, so its size counts for less here than in being sure.
        excused = misfit(self.opinion.place.width, self.usual) / 2 if self.heat >= STUBBORN else 0
        return self.belief + excused > WORTH_DOUBT_AMONG_DICE


def _borne_out(opinion: Opinion, readers: Opinion | None) -> bool:
    if readers is None:
        return opinion.pips_agree
    if readers.value != opinion.value:
        return opinion.pips_agree and readers.chance < DISSENT
    # The pips of a side face are sometimes marked too. So too many can be overruled, but never too few.
    evident = min(opinion.chance, readers.chance) > EVIDENT
    return opinion.pips_agree or (evident and opinion.pips > opinion.value)


def weigh(heat: float, opinion: Opinion, usual: float | None, readers: Opinion | None = None) -> Reading:
    """Weigh an opinion. If it is the judge's, `readers` is what the reader said before."""
    belief = log_odds(heat) + log_odds(opinion.presence) - misfit(opinion.place.width, usual)
    if opinion.value == 1 and heat < LIKELY_ONE and usual is None:
        belief -= LONE_PIP
    sure = opinion.clarity > SURE and belief > SOLID and _borne_out(opinion, readers)
    return Reading(heat, opinion, usual, belief, sure)


def _judged(picture: Picture, reading: Reading) -> Reading:
    readers = reading.opinion
    (verdict,) = ask("judge", picture, [readers.place])
    judged = weigh(reading.heat, verdict, reading.usual, readers)
    confirmed = judged.sure and verdict.value == readers.value
    if not (confirmed or judged.dismissed or judged.hopeless):
        verdict = pooled([verdict, *ask("judge", picture, [verdict.place.turned(135)])])
        judged = weigh(reading.heat, verdict, reading.usual, readers)
    if readers.presence > SEEN and not judged.worth_reporting:  # a judge in two minds cannot make a die vanish
        return replace(reading, sure=False)
    return judged


def look_closely(picture: Picture, reading: Reading) -> Reading:
    view = reading.opinion.place
    if reading.usual and reading.partial:
        view = view._replace(width=reading.usual)
    # Looking again finds a die's middle, but also a 3 in three fingernails. So only the judge can lift this doubt.
    doubted = reading.opinion.chances[NO_DIE] > ASTRAY
    if doubted and reading.heat > WORTH_A_HUNT:
        nearby = weigh(reading.heat, clearest_near(picture, view), reading.usual)
        if nearby.dismissed and reading.dismissed:
            return nearby
        view = nearby.opinion.place
    (look,) = ask("reader", picture, [view.turned(45, 0.93)])
    second = weigh(reading.heat, look, reading.usual)
    for_the_lean = reading.plain  # which takes two views
    disputed = reading.opinion.pips > look.value + PIP_SLACK  # the glance saw a faint pip that this look did not
    if second.plain and not (doubted or for_the_lean or disputed):
        return second
    (opposite,) = ask("reader", picture, [view.turned(200, 1.07)])
    both = weigh(reading.heat, pooled([look, opposite]), reading.usual)
    if (both.plain and not doubted) or both.hopeless or both.dismissed:
        return both
    return _judged(picture, both)
