"""Loose dice, as discs that slow on the felt and bounce off the walls, the clutter and each other.

The faces are chosen beforehand. A die's tumbling is worked back from how it ends: a quarter turn for each die width
that it has still to go.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations, pairwise

from simulator.arms import along, unit
from simulator.floor_plan import FloorPlan
from simulator.pieces import Course, Disc, Stance

STEP_S = 1 / 60
LONGEST_S = 2
BOUNCE = 0.5  # the share of its speed into something that a die comes back with
TOPPLING_SPEED = 3.5  # die widths a second; any slower, and a die cannot get over its edge
FALL_S = 0.11  # from the hand to the felt
CORNER_RAD = 0.9  # the tilt of a die that spins on its corner
SPIN_RAD_PER_S = 28


@dataclass(eq=False)
class Body:
    at: complex
    velocity: complex  # pixels a second
    slowing: float  # pixels a second, each second
    start_s: float = 0
    in_tray: bool = False  # until then it is in the air, and clears the wall
    track: list[complex] = field(default_factory=list)  # its place at each step


def roll(bodies: Sequence[Body], floor: FloorPlan, obstacles: Sequence[Disc], lenient: bool = False) -> bool:
    """Fill in the tracks. Returns whether every die came fairly to rest.

    If `lenient`, dice hop over the obstacles, and something always turns them back at the edge of the floor.
    """
    for step in range(round(LONGEST_S / STEP_S)):
        loose = [body for body in bodies if body.start_s <= step * STEP_S]
        for body in bodies:
            body.track.append(body.at)
        if not any(body.velocity for body in bodies):
            break
        for body in loose:
            if body.velocity and not _advance(body, floor, () if lenient else obstacles, floor.walled or lenient):
                return False
        for first, second in combinations(loose, 2):
            if first.in_tray and second.in_tray:
                _collide(first, second, 2 * floor.die_radius_px)
    return all(not body.velocity and _lies_clear(body, bodies, floor, obstacles) for body in bodies)


def _lies_clear(body: Body, bodies: Sequence[Body], floor: FloorPlan, obstacles: Sequence[Disc]) -> bool:
    if len(set(body.track)) == 1:
        return True  # it lay there before
    others = [Disc(other.at, floor.die_radius_px) for other in bodies if other is not body]
    return floor.is_free(body.at, [*obstacles, *others], slack_px=2)


def _advance(body: Body, floor: FloorPlan, obstacles: Sequence[Disc], walled: bool) -> bool:
    """Returns False if the die has run off a cloth that has no walls."""
    body.at += body.velocity * STEP_S
    overshoot = body.at - floor.within_walls(body.at)
    if not body.in_tray:
        body.in_tray = not overshoot
        return True
    if overshoot:
        if not walled:
            return False
        _rebound(body, -unit(overshoot), abs(overshoot))
    for disc in obstacles:
        if (depth_px := disc.radius_px + floor.die_radius_px - abs(body.at - disc.at)) > 0:
            _rebound(body, unit(body.at - disc.at), depth_px)
    speed = abs(body.velocity) - body.slowing * STEP_S
    body.velocity = unit(body.velocity) * speed if speed > TOPPLING_SPEED * floor.die_px else 0
    return True


def _rebound(body: Body, normal: complex, depth_px: float) -> None:
    body.at += normal * depth_px
    body.velocity -= normal * (1 + BOUNCE) * min(0, along(body.velocity, normal))


def _collide(first: Body, second: Body, apart_px: float) -> None:
    gap = second.at - first.at
    if abs(gap) >= apart_px or not (first.velocity or second.velocity):
        return
    normal = unit(gap)
    first.at -= normal * (apart_px - abs(gap)) / 2
    second.at += normal * (apart_px - abs(gap)) / 2
    push = normal * (1 + BOUNCE) / 2 * max(0, along(first.velocity - second.velocity, normal))
    first.velocity -= push
    second.velocity += push


def straight_track(start: complex, end: complex, seconds: float) -> list[complex]:
    """For a die whose resting place is chosen beforehand."""
    steps = max(2, round(seconds / STEP_S))
    shares = (step / steps for step in range(steps + 1))
    return [start + (end - start) * share * (1.8 - 0.8 * share) for share in shares]


class Track:
    """A die's places at each step, from when it first moves until it stops."""

    def __init__(self, places: Sequence[complex], first_step_s: float) -> None:
        moving = [step for step, (before, after) in enumerate(pairwise(places)) if before != after] or [0]
        self._places = places[moving[0] : moving[-1] + 2]
        self._gone_px = list(accumulate((abs(after - before) for before, after in pairwise(self._places)), initial=0))
        self.start_s = first_step_s + moving[0] * STEP_S
        self.end_s = self.start_s + (len(self._places) - 1) * STEP_S
        self.length_px = self._gone_px[-1]
        self.end, self.last_way = self._places[-1], unit(self._places[-1] - self._places[-2])

    def at(self, now_s: float) -> tuple[complex, float]:
        """The place, and how far the die has still to go."""
        steps = min(max(0, (now_s - self.start_s) / STEP_S), len(self._places) - 1)
        step = min(int(steps), len(self._places) - 2)
        share = steps - step
        place = self._places[step] + (self._places[step + 1] - self._places[step]) * share
        gone_px = self._gone_px[step] + (self._gone_px[step + 1] - self._gone_px[step]) * share
        return place, self.length_px - gone_px


def tumbling(track: Track, rest: Stance, die_px: float, drop_px: float, twist: float, spins_s: float = 0) -> Course:
    """`twist` is in radians to a die width. With `spins_s`, the die ends by spinning so long on a corner."""

    def course(now_s: float) -> Stance:
        at, left_px = track.at(now_s)
        tilt = rest.tilt - track.last_way * left_px / die_px * math.pi / 2
        spin_rad = rest.spin_rad - twist * left_px / die_px
        spins_left_s = min(spins_s, max(0, track.end_s + spins_s - now_s))
        if spins_left_s:
            whirl_rad, upright = SPIN_RAD_PER_S * spins_left_s, min(1, spins_left_s / 0.15)
            tilt += cmath.rect(CORNER_RAD * upright, whirl_rad)
            spin_rad += whirl_rad
            at += cmath.rect(0.15 * die_px * upright, whirl_rad / 3)
        hop_px = _hop(max(0, now_s - track.start_s)) * drop_px * min(1, left_px / die_px)
        return Stance(at, spin_rad, tilt, rest.height_px + hop_px)

    return course


def _hop(age_s: float) -> float:
    """Height as a share of the drop: a fall, and then one low bounce."""
    if age_s < FALL_S:
        return 1 - (age_s / FALL_S) ** 2
    return max(0, 0.25 - (age_s / FALL_S - 1.5) ** 2)


def knocked(track: Track, start: Stance, end_spin_rad: float) -> Course:
    """A die that is hit slides and turns, and keeps its face."""

    def course(now_s: float) -> Stance:
        at, left_px = track.at(now_s)
        return start._replace(
            at=at, spin_rad=end_spin_rad + (start.spin_rad - end_spin_rad) * left_px / track.length_px
        )

    return course
