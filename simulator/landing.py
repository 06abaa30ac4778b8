"""Decides where the dice of one throw go, from the moment that the hand opens."""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from simulator.arms import OUTWARDS, Arm, unit
from simulator.pieces import Die, Disc, Stance
from simulator.rolling import TOPPLING_SPEED, Body, Track, knocked, roll, straight_track, tumbling
from simulator.scene import Scene

Foul = Literal["cocked", "stacked", "outside", "lost"]
Mishap = Foul | Literal["spins", "late"]
Style = Literal["vigorous", "gentle", "unseen"]  # an unseen throw is let go outside the picture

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

    def send_dice(self) -> list[Die]:
        """Set every die on its course. Returns those that lay in the tray and are knocked."""
        release = self._release
        steered = release.onto is not None or release.mishap not in (None, "spins", "late")
        free = self._dice[:-1] if steered else self._dice
        reserved = [] if release.onto is None else [Disc(release.onto, self._floor.die_radius_px)]
        for attempt in range(TRIES):
            thrown = [self._thrown(number, wildness=attempt / 20) for number in range(len(free))]
            lying = [Body(die.rest.at, 0, SLIDING_MM_PER_S2 * self._floor.px_per_mm, 0, True) for die in self._lying]
            if not roll([*thrown, *lying], self._floor, [*self._clutter, *reserved]):
                continue
            hit = [(die, body) for die, body in zip(self._lying, lying, strict=True) if body.at != die.rest.at]
            if release.knock and not hit and attempt < TRIES / 4:
                continue
            ends = [Stance(body.at, die.rest.spin_rad) for die, body in zip(free, thrown, strict=True)]
            ends += [die.rest._replace(at=body.at) for die, body in zip(self._lying, lying, strict=True)]
            last = self._steered_rest(ends) if steered else None
            if last or not steered:
                break
        else:
            raise ValueError(f"There is no room in the tray for this throw ({release.mishap or 'fair'}).")

        for die, body in zip(free, thrown, strict=True):
            self._send(die, Track(body.track, release.at_s), die.rest._replace(at=body.at))
        for die, body in hit:
            track = Track(body.track, release.at_s)
            twist = 0 if release.mishap == "cocked" else self._chance.uniform(-0.9, 0.9)
            die.send(knocked(track, die.rest, self._floor.die_px, twist), track.end_s)
        if last:
            self._steer(last)
        return [die for die, _ in hit]

    def _leaves_hand(self, number: int) -> tuple[complex, float]:
        """Where a die is let go, and how long after the first."""
        release, arm = self._release, self._release.arm
        late_s = release.delay_s if release.mishap == "late" and number == len(self._dice) - 1 else 0
        palm = arm.pose(release.at_s + late_s).at
        huddle = cmath.rect(0.73 * self._floor.die_px, math.tau * number / len(self._dice)) * (len(self._dice) > 1)
        ahead_mm = 30 if release.style == "gentle" else 10
        return palm + arm.heading(palm) * (ahead_mm * arm.px_per_mm + huddle), late_s

    def _thrown(self, number: int, wildness: float) -> Body:
        """`wildness` widens the aim, for when a wall or a kept die has been in the way."""
        chance, floor, release = self._chance, self._floor, self._release
        start, late_s = self._leaves_hand(number)
        if release.style == "gentle":
            way = release.arm.heading(start) * cmath.rect(1, chance.gauss(0, 0.6 + wildness))
            distance_px = chance.uniform(2, 3.2) * floor.die_px
            slowing = chance.uniform(450, 800) * floor.px_per_mm
        else:
            way = unit(floor.anywhere(chance, 0.6) - start)
            distance_px = chance.uniform(90, 420 if floor.walled else 220) * floor.px_per_mm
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
            return Stance(release.onto, spin_rad)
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

    def _steer(self, rest: Stance) -> None:
        start, late_s = self._leaves_hand(len(self._dice) - 1)
        seconds = 0.2 + 0.025 * math.sqrt(abs(rest.at - start) / self._floor.px_per_mm)
        if self._release.mishap in ("cocked", "stacked"):  # what it leans on has to be there first
            others_stop_s = max((die.moves_until_s for die in (*self._dice[:-1], *self._lying)), default=0)
            seconds = max(seconds, others_stop_s - self._release.at_s + 0.05)
        elif self._release.mishap in ("outside", "lost"):
            seconds *= 0.7
        self._send(self._dice[-1], Track(straight_track(start, rest.at, seconds), self._release.at_s + late_s), rest)

    def _send(self, die: Die, track: Track, rest: Stance) -> None:
        release = self._release
        spins_s = release.delay_s if release.mishap == "spins" and die is self._dice[-1] else 0
        drop_px = (release.arm.pose(track.start_s).height_mm - 25) * self._floor.px_per_mm
        course = tumbling(track, rest, self._floor.die_px, drop_px, self._chance.uniform(-0.5, 0.5), spins_s)
        die.send(course, track.end_s + spins_s)
        die.rest, die.shows_from_s = rest, track.start_s
