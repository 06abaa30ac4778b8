"""Decides where the dice of one throw go, from the moment that the hand opens."""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from simulator.arms import OUTWARDS, Arm, unit
from simulator.pieces import Die, Disc, Stance
from simulator.rolling import STEP_S, TOPPLING_SPEED, Body, Track, knocked, roll, straight_track, tumbling
from simulator.scene import Scene

Foul = Literal["cocked", "stacked", "outside", "lost"]
Mishap = Foul | Literal["spins", "late"]
Style = Literal["vigorous", "gentle", "dropped", "unseen"]  # an unseen throw is let go outside the picture
LOW_STYLES = "gentle", "dropped"  # from a low hand over the tray; dropped dice scatter under it

TRIES = 300
SLIDING_MM_PER_S2 = 3500  # how a die slows that is knocked, and does not roll


@dataclass(frozen=True)
class Release:
    arm: Arm
    at_s: float
    style: Style
    mishap: Mishap | None  # it befalls the last die
    delay_s: float  # by which a straggler is let go late, or spins on
    onto: complex | None  # where the last die must land
    knock: bool  # whether a die must hit one that lies in the tray


class Landing:
    """Tries throws by chance until one comes out as it was asked for."""

    def __init__(self, scene: Scene, chance: random.Random, release: Release, dice: Sequence[Die]) -> None:
        self._scene, self._floor, self._chance, self._release, self._dice = scene, scene.floor, chance, release, dice
        self._lying = list(scene.dice)
        self._clutter = scene.obstacles(moved=self._lying)
        self._steered = release.onto is not None or release.mishap in get_args(Foul)  # the last die's end is chosen
        self._free = dice[:-1] if self._steered else dice

    def send_dice(self) -> list[Die]:
        """Set every die on its course. Returns those that lay in the tray and are knocked."""
        for attempt in range(TRIES):
            if (bodies := self._rolled(wildness=attempt / 20, lenient=attempt > TRIES / 2)) is None:
                continue
            hit = [die for die in self._lying if bodies[die].at != die.rest.at]
            if self._release.knock and not hit and attempt < TRIES / 4:
                continue
            rests = self._rests(bodies)
            if self._steered and not self._steer(list(rests.values()), bodies):
                continue
            for die in self._free:
                self._send(die, Track(bodies[die].track, self._release.at_s), rests[die])
            for die in hit:
                track = Track(bodies[die].track, self._release.at_s)
                die.send(knocked(track, die.rest, rests[die].spin_rad), track.end_s)
            return hit
        raise ValueError(f"There is no room in the tray for this throw ({self._release.mishap or 'fair'}).")

    def _rolled(self, wildness: float, lenient: bool) -> dict[Die, Body] | None:
        """The dice that lay in the tray and those that roll freely, unless one of them has not come fairly to rest."""
        floor, onto = self._floor, self._release.onto
        bodies = {die: Body(die.rest.at, 0, SLIDING_MM_PER_S2 * floor.px_per_mm, in_tray=True) for die in self._lying}
        bodies |= {die: self._thrown(number, wildness) for number, die in enumerate(self._free)}
        reserved = [] if onto is None else [Disc(onto, floor.die_radius_px)]
        return bodies if roll(list(bodies.values()), floor, [*self._clutter, *reserved], lenient) else None

    def _rests(self, bodies: dict[Die, Body]) -> dict[Die, Stance]:
        rests = {die: die.rest for die, body in bodies.items() if body.at == die.rest.at}
        for die, body in bodies.items():
            if die not in rests:
                turned = Stance(body.at, die.rest.spin_rad + self._chance.uniform(-0.5, 0.5))
                rests[die] = self._floor.squared_up(turned, list(rests.values()))
        return rests

    def _leaves_hand(self, number: int) -> tuple[complex, float]:
        """Where a die is let go, and how long after the first."""
        release, arm = self._release, self._release.arm
        late_s = release.delay_s if release.mishap == "late" and number == len(self._dice) - 1 else 0
        palm = arm.pose(release.at_s + late_s).at
        huddle = cmath.rect(0.73 * self._floor.die_px, math.tau * number / len(self._dice)) * (len(self._dice) > 1)
        ahead_mm = 30 if release.style in LOW_STYLES else 10
        return palm + arm.heading(palm) * (ahead_mm * arm.px_per_mm + huddle), late_s

    def _thrown(self, number: int, wildness: float) -> Body:
        """`wildness` widens the aim and the reach, for when a wall or a kept die has been in the way."""
        chance, floor, release = self._chance, self._floor, self._release
        start, late_s = self._leaves_hand(number)
        if release.style == "gentle":
            way = release.arm.heading(start) * cmath.rect(1, chance.gauss(0, 0.6 + wildness))
            distance_px = chance.uniform(2, 3.2 + wildness) * floor.die_px
            slowing = chance.uniform(450, 800) * floor.px_per_mm
        elif release.style == "dropped":
            way = cmath.rect(1, chance.uniform(0, math.tau))
            distance_px = chance.uniform(0.8, 3 + wildness) * floor.die_px
            slowing = chance.uniform(450, 1100) * floor.px_per_mm
        else:
            aim = floor.anywhere(chance, 0.95 if self._scene.look.cloth else 0.6)
            way = unit(aim - start)
            distance_px = chance.uniform(90, 420 if floor.walled else 220) * floor.px_per_mm
            if self._scene.look.cloth:  # with no wall to stop them, dice are thrown only as hard as need be
                distance_px = max(abs(aim - floor.within_walls(start)), 2 * floor.die_px)
            slowing = chance.uniform(900, 1500) * floor.px_per_mm
        if release.knock and self._lying and number == 0:
            way = unit(chance.choice(self._lying).rest.at - start) * cmath.rect(1, chance.gauss(0, 0.05))
        speed = math.sqrt(2 * slowing * distance_px + (TOPPLING_SPEED * floor.die_px) ** 2)
        return Body(start, way * speed, slowing, late_s)

    def _steered_rest(self, others: Sequence[Stance]) -> Stance | None:
        """How the last die ends, given how the others do, or None if there is no room for that."""
        release, chance, floor = self._release, self._chance, self._floor
        spin_rad = self._dice[-1].rest.spin_rad
        if release.onto is not None:
            return floor.squared_up(Stance(release.onto, spin_rad), others)
        if release.mishap == "cocked":
            return self._cocked(others)
        if release.mishap == "stacked":
            if not others:
                return None
            below = chance.choice(others).at
            seen_outwards = (
                (below - complex(*self._scene.look.below_lens)) * floor.die_px / self._scene.look.rig.focal_px
            )
            askew = cmath.rect(chance.uniform(0, 0.25) * floor.die_px, chance.uniform(0, math.tau))
            return Stance(below + seen_outwards + askew, spin_rad, height_px=floor.die_px)
        side = chance.choice([seat for seat in (2, 4) if seat != release.arm.seat])
        beyond_px = floor.size[0] / 2 + (-20 if release.mishap == "outside" else 80)
        return Stance(
            complex(floor.size[0] / 2, floor.anywhere(chance, 0.8).imag) + OUTWARDS[side] * beyond_px, spin_rad
        )

    def _cocked(self, others: Sequence[Stance]) -> Stance | None:
        """One edge is on the floor and another against a wall or a die, so its top is turned away from that."""
        chance, floor = self._chance, self._floor
        tilt_rad = math.radians(chance.uniform(25, 45))
        half = (math.cos(tilt_rad) + math.sin(tilt_rad)) / 2  # of its width and of its height, in die widths
        support = None
        if others and (not floor.walled or chance.random() < 0.3):
            support = chance.choice(others)
            away = cmath.rect(1, support.spin_rad + chance.randrange(4) * math.pi / 2)
            at = support.at + away * (0.5 + half) * floor.die_px
        elif floor.walled:
            seat = chance.choice([seat for seat in OUTWARDS if seat != self._release.arm.seat])
            away = -OUTWARDS[seat]
            at = floor.wall(seat, chance.uniform(-0.8, 0.8)) + away * half * floor.die_px
        else:
            return None
        in_the_way = [Disc(other.at, floor.die_radius_px) for other in others if other is not support]
        if not floor.is_free(at, [*self._clutter, *in_the_way]):
            return None
        spin_rad = cmath.phase(away) + chance.randrange(4) * math.pi / 2
        return Stance(at, spin_rad, away * tilt_rad, (half - 0.5) * floor.die_px)

    def _steer(self, others: Sequence[Stance], bodies: dict[Die, Body]) -> bool:
        """Send the last die straight to its chosen end. Returns whether there is room for that."""
        if not (rest := self._steered_rest(others)):
            return False
        start, late_s = self._leaves_hand(len(self._dice) - 1)
        seconds = 0.2 + 0.025 * math.sqrt(abs(rest.at - start) / self._floor.px_per_mm)
        if self._release.mishap in ("cocked", "stacked"):  # what it leans on has to be there first
            seconds = max([seconds, *(len(body.track) * STEP_S + 0.05 for body in bodies.values())])
        elif self._release.mishap in ("outside", "lost"):
            seconds *= 0.7
        self._send(self._dice[-1], Track(straight_track(start, rest.at, seconds), self._release.at_s + late_s), rest)
        return True

    def _send(self, die: Die, track: Track, rest: Stance) -> None:
        release = self._release
        spins_s = release.delay_s if release.mishap == "spins" and die is self._dice[-1] else 0
        drop_px = (release.arm.pose(track.start_s).height_mm - 25) * self._floor.px_per_mm
        course = tumbling(track, rest, self._floor.die_px, drop_px, self._chance.uniform(-0.5, 0.5), spins_s)
        die.send(course, track.end_s + spins_s)
        die.rest, die.shows_from_s = rest, track.start_s
