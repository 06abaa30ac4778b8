"""A player who throws dice, as well as handling them, one camera frame at a time."""

import math
import random
from collections.abc import Sequence

from simulator.arms import Arm, Pose, along, unit
from simulator.handling import Handler
from simulator.landing import LOW_STYLES, Landing, Mishap, Release, Style
from simulator.looks import Look
from simulator.pieces import Die
from simulator.reaching import CARRY_MM
from simulator.scene import Frames

SHAKE_S = 0.09  # each way
OPENING_S = 0.12


class Thrower(Handler):
    def __init__(self, chance: random.Random, fps: int, look: Look | None = None) -> None:
        super().__init__(chance, fps, look)
        self.style: Style = "vigorous"
        self.knocked: list[Die] = []  # the dice that lay in the tray, and that the latest throw has moved
        self.shown_s = -math.inf  # when a die of the latest throw could first be seen
        self.rested_s = -math.inf  # when its dice had all stopped, with no hand over them

    def reach_in(self, shake_s: float = 0, over: tuple[float, float] | None = None) -> Frames:
        """Bring the fist to where a throw of this `style` starts. `over` is where a gentle one is to land."""
        arm, scene = self._arm, self.scene
        ready = self._ready(arm, complex(*over) if over else None)
        yield from self._reach(ready)
        swing = arm.heading(ready.at) * complex(self._chance.uniform(8, 18), self._chance.uniform(-12, 12))
        for shake in range(round(shake_s / SHAKE_S)):
            arm.move(scene.now_s, 1.3 * SHAKE_S, ready._replace(at=ready.at + (-1) ** shake * swing * arm.px_per_mm))
            yield from scene.run(SHAKE_S)
        arm.withdraw(scene.now_s + 0.4)  # unless she throws

    def throw(
        self,
        values: Sequence[int],
        mishap: Mishap | None = None,
        *,
        linger_s: float = 0,
        next_up: tuple[int, int] | None = None,
        onto: tuple[float, float] | None = None,
        knock: bool = False,
    ) -> Frames:
        """Let the dice go. It ends when they have all stopped and no hand is over them.

        A mishap befalls the last die, and `onto` is a place on which that one must land. The hand stays near for
        `linger_s`. `next_up` is the seat and person of a neighbour whose hand is coming in already. With `knock`
        the throw is aimed at a die that lies in the tray.
        """
        scene, arm, chance = self.scene, self._arm, self._chance
        style = "vigorous" if self.style in LOW_STYLES and mishap in ("outside", "lost") else self.style
        delay_s = chance.uniform(0.2, 0.5) if mishap == "late" else chance.uniform(0.3, 0.9)
        release_s = self._swing(arm, style)
        empty_s = release_s + (delay_s if mishap == "late" else 0)
        dice = self._dice_from_hand(values)
        release = Release(arm, release_s, style, mishap, delay_s, complex(*onto) if onto else None, knock)
        self.knocked = Landing(scene, chance, release, dice).send_dice()
        self.lying = [*self.lying, *dice]

        stopped_s = max([release_s, *(die.moves_until_s for die in self.lying)])
        self._draw_back(arm, empty_s + (-0.04 if style in LOW_STYLES else chance.uniform(0.04, 0.14)), linger_s)
        if next_up and next_up[0] != self.seat:
            self._come_early(scene.arm(*next_up), stopped_s - chance.uniform(0.1, 0.45))
        self.shown_s = self._first_sight(dice, release_s, stopped_s)
        self.rested_s = stopped_s
        seen = dice[:-1] if mishap == "lost" else dice
        while any(scene.is_hidden(die, self.rested_s) for die in seen):
            self.rested_s += 0.02
        yield from scene.run_until(self.rested_s)
        if mishap == "lost":
            self.lying = self._all_but(dice[-1:])

    def _ready(self, arm: Arm, over: complex | None) -> Pose:
        chance, floor = self._chance, self._floor
        if self.style == "unseen":
            return arm.away._replace(curl=1)
        if self.style in LOW_STYLES:
            near_side = floor.anywhere(chance, 0.5) + arm.outwards * 25 * arm.px_per_mm
            return Pose(arm.palm_for(over, 90) if over else near_side, chance.uniform(35, 45), 1, 0)
        inwards = unit(floor.anywhere(chance, 0.4) - arm.away.at)
        reach_px = chance.uniform(85, 160) * arm.px_per_mm + arm.further_px
        return Pose(arm.away.at + inwards * reach_px, chance.uniform(50, 75), 1, 0)

    def _swing(self, arm: Arm, style: Style) -> float:
        """Plan the stroke in which the hand opens. Returns when the dice leave it."""
        now_s, chance = self.scene.now_s, self._chance
        pose = arm.pose(now_s + 0.1)
        ahead = arm.heading(pose.at) * arm.px_per_mm
        if style == "unseen":
            arm.move(now_s, OPENING_S, arm.away)
        elif style == "gentle":
            arm.move(now_s, OPENING_S, Pose(pose.at + chance.uniform(0, 12) * ahead, pose.height_mm, 0.75, 0))
        elif style == "dropped":
            arm.move(now_s, OPENING_S, pose._replace(curl=chance.uniform(0, 0.6)))
        else:
            short_mm = max(0, along(pose.at - arm.edge, arm.outwards) / arm.px_per_mm - 60)
            thrust = (short_mm + chance.uniform(35, 75)) * ahead
            arm.move(now_s, 1.5 * OPENING_S, Pose(pose.at + thrust, CARRY_MM, chance.uniform(0, 0.45), 0))
        return now_s + 0.6 * OPENING_S

    def _draw_back(self, arm: Arm, start_s: float, linger_s: float) -> None:
        if not linger_s:
            arm.withdraw(start_s)
            return
        waiting = self._short_of_the_dice(arm)
        seconds = arm.time_to(waiting.at, start_s)
        arm.move(start_s, seconds, waiting)
        arm.move(start_s + seconds, linger_s, waiting._replace(at=waiting.at + arm.outwards * 8, curl=0.65))
        arm.withdraw(start_s + seconds + linger_s)

    def _come_early(self, arm: Arm, start_s: float) -> None:
        start_s = max(start_s, self.scene.now_s)
        arm.move(start_s, 0.5, self._short_of_the_dice(arm))
        arm.withdraw(start_s + self._chance.uniform(1, 1.6))

    def _short_of_the_dice(self, arm: Arm) -> Pose:
        """Over the player's own side of the tray, as far in as it can be without hiding where the dice will lie."""
        inwards = unit(self._floor.middle - arm.away.at)
        room_mm = min((along(die.rest.at - arm.away.at, inwards) / arm.px_per_mm for die in self.lying), default=400)
        reach_mm = max(0, min(self._chance.uniform(110, 200), room_mm - 165))
        return Pose(arm.away.at + inwards * reach_mm * arm.px_per_mm, CARRY_MM, 0.45, 0)

    def _first_sight(self, dice: Sequence[Die], start_s: float, stopped_s: float) -> float:
        def shows(die: Die, now_s: float) -> bool:
            return self._floor.is_in_picture(die.stance(now_s).at) and not self.scene.is_hidden(die, now_s)

        now_s = start_s
        while now_s < stopped_s and not any(shows(die, now_s) for die in dice):
            now_s += 0.04
        return now_s
