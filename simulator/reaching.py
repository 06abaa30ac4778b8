"""The plainest things that a player does at the tray: wait, reach, take hold of dice and let go of them."""

import math
import random
from collections.abc import Sequence

from bunco.model import Side
from simulator.arms import SIDES, Arm, Pose
from simulator.looks import Look
from simulator.pieces import Die, Stance, gliding, with_hand
from simulator.scene import Frames, Scene

LOW_MM = 28  # the back of a hand whose fingers touch the felt
CARRY_MM = 50
FINGERS_MM = 65  # ahead of the palm, where the fingers close on a die
HANDFUL_MM = 36  # dice that lie this near to one that is picked up come with it
GRASP_S = 0.09


class Reacher:
    """Each move yields the frames that the camera takes meanwhile, and is made by the hand of `seat` and `person`."""

    def __init__(self, chance: random.Random, fps: int, look: Look | None = None) -> None:
        self.seat, self.person = 1, 0
        self.scene = Scene(chance, fps, look or Look())
        self.lifted: list[Die] = []  # kept dice that lie beside the tray
        self._chance, self._floor = chance, self.scene.floor

    @property
    def lying(self) -> list[Die]:
        return self.scene.dice

    @lying.setter
    def lying(self, dice: Sequence[Die]) -> None:
        self.scene.dice = list(dice)

    @property
    def daylight(self) -> float:
        return self.scene.daylight

    @daylight.setter
    def daylight(self, share: float) -> None:
        self.scene.daylight = share

    @property
    def side(self) -> Side:
        return SIDES[self.seat]

    def wait(self, seconds: float) -> Frames:
        """For at least one frame."""
        yield from self.scene.run(max(1, round(seconds * self.scene.fps)) / self.scene.fps)

    def gather(self, leave: Sequence[Die] = (), stay: bool = False) -> Frames:
        """Pick up all dice but those to leave. With `stay`, the hand goes straight on to its next move."""
        if dice := self._all_but(leave):
            yield from self._pick_up(dice)
            yield from self._withdraw(wait=not stay)

    def approach(self, clear_s: float, leave: Sequence[Die] = ()) -> Frames:
        """Start reaching for the dice, and stop where the hand is about to hide the first, after `clear_s`."""
        dice, scene, arm = self._all_but(leave), self.scene, self._arm
        first_touch_s = scene.now_s + clear_s
        if dice:
            goal = self._grasping(self._nearest(dice))
            for start_s in reversed([scene.now_s + step * 0.02 for step in range(round(clear_s / 0.02) + 1)]):
                seconds = arm.time_to(goal.at, start_s)
                arm.move(start_s, seconds, goal)
                if any(arm.covers(die.rest.at, 0.7 * self._floor.die_px, first_touch_s + 0.02) for die in self.lying):
                    break
            arm.withdraw(start_s + seconds + 0.3)
        yield from scene.run_until(first_touch_s)

    def snatch(self, leave: Sequence[Die] = (), stay: bool = False) -> Frames:
        """Pick the dice up when they have hardly stopped."""
        yield from self.approach(self._chance.uniform(0.17, 0.3), leave)
        yield from self.gather(leave, stay)

    @property
    def _arm(self) -> Arm:
        return self.scene.arm(self.seat, self.person)

    def _all_but(self, leave: Sequence[Die]) -> list[Die]:
        return [die for die in self.lying if die not in leave]

    def _nearest(self, dice: Sequence[Die]) -> Die:
        palm = self._arm.pose(self.scene.now_s).at
        return min(dice, key=lambda die: abs(die.rest.at - palm))

    def _grasping(self, die: Die, curl: float = 0.35) -> Pose:
        return Pose(self._arm.palm_for(die.rest.at, FINGERS_MM), LOW_MM, curl, 0)

    def _reach(self, goal: Pose, slowness: float = 1) -> Frames:
        arm, now_s = self._arm, self.scene.now_s
        seconds = slowness * self._chance.uniform(0.9, 1.15) * arm.time_to(goal.at, now_s)
        arm.move(now_s, seconds, goal)
        yield from self.scene.run(0.88 * seconds)  # the last of a stroke runs on into the next

    def _flex(self, seconds: float, curl: float, height_mm: float) -> Frames:
        arm, now_s = self._arm, self.scene.now_s
        arm.move(now_s, 1.3 * seconds, Pose(arm.pose(math.inf).at, height_mm, curl, 0))
        yield from self.scene.run(seconds)

    def _withdraw(self, wait: bool = True) -> Frames:
        seconds = self._arm.withdraw(self.scene.now_s) - self.scene.now_s
        yield from self.scene.run(0.8 * seconds if wait else 0)

    def _pick_up(self, dice: Sequence[Die]) -> Frames:
        """Go from die to die. Each is drawn in under the palm, and only then is it no longer in the scene."""
        waiting, curl = list(dice), 0.35
        while waiting:
            first = self._nearest(waiting)
            yield from self._reach(self._grasping(first, curl))
            handful = [die for die in waiting if abs(die.rest.at - first.rest.at) < HANDFUL_MM * self._floor.px_per_mm]
            for die in handful:
                die.send(with_hand(self._arm, die.rest, self.scene.now_s, GRASP_S, grip=0))
                waiting.remove(die)
            yield from self._flex(GRASP_S, curl=0.9, height_mm=LOW_MM + 8)
            self.lying, curl = self._all_but(handful), 0.55

    def _put(self, dice: Sequence[Die]) -> Frames:
        """Bring dice that are in the hand to their places, which lie close together, and let go of them."""
        middle = sum(die.rest.at for die in dice) / len(dice)
        ahead_mm = self._chance.uniform(25, 45) if len(dice) > 1 else self._chance.uniform(45, 70)
        yield from self._reach(Pose(self._arm.palm_for(middle, ahead_mm), LOW_MM, 0.9, 0), slowness=1.15)
        now_s, seconds = self.scene.now_s, self._chance.uniform(0.1, 0.2)
        for die in dice:
            in_palm = die.rest._replace(at=self._arm.pose(now_s).at, spin_rad=die.rest.spin_rad + 0.3)
            die.send(gliding(in_palm, die.rest, now_s, seconds), now_s + seconds)
        self.lying = [*self.lying, *dice]
        yield from self._flex(seconds, curl=0.55, height_mm=LOW_MM + 4)

    def _dice_from_hand(self, values: Sequence[int]) -> list[Die]:
        """Those of the table's dice that are neither in the tray nor beside it. They have no places yet."""
        if len(values) + len(self.lying) + len(self.lifted) > 3:
            self.lifted = []
        elsewhere = {die.which for die in (*self.lying, *self.lifted)}
        spare = [which for which in range(len(values) + len(elsewhere)) if which not in elsewhere]
        return [
            Die(value=value, which=which, rest=Stance(0, self._chance.uniform(0, math.tau)))
            for value, which in zip(values, spare, strict=False)
        ]
