"""One tray through time: the dice, clutter and arms that are there, and a frame whenever the camera takes one."""

import random
from collections.abc import Iterator, Sequence

from pi_node.vision.nets import Picture
from simulator.arms import Arm, Pose
from simulator.dice_sprites import DiceSprites
from simulator.floor_plan import FloorPlan
from simulator.looks import Look
from simulator.pieces import Clutter, Die, Disc, Piece, Stance
from simulator.sprites import Figure, soft_shadow
from simulator.tray import Action, Tray

Frames = Iterator[Picture]

UNDER_PALM_MM = 20


class Scene:
    def __init__(self, chance: random.Random, fps: int, look: Look) -> None:
        self.look, self.fps, self.floor = look, fps, FloorPlan(look)
        self.dice: list[Die] = []
        self.clutter: list[Clutter] = []
        self.daylight, self.bump_px = 1.0, 0
        self.now_s, self.shutter_s = 0.0, 1 / 70
        self.frames_taken = 0  # frame n is taken at n / fps seconds
        self._chance, self._tray, self._sprites = chance, Tray(look), DiceSprites(look)
        self._arms: dict[tuple[int, int], Arm] = {}

    def arm(self, seat: int, person: int) -> Arm:
        """An arm that has been away comes back at another angle."""
        if (seat, person) not in self._arms:
            self._arms[seat, person] = Arm(seat, person, self.look.rig, self._chance)
        return self._arms[seat, person]

    def run(self, seconds: float) -> Frames:
        yield from self.run_until(self.now_s + seconds)

    def run_until(self, end_s: float) -> Frames:
        while (self.frames_taken + 1) / self.fps <= end_s + 1e-9:
            self.frames_taken += 1
            self.now_s = self.frames_taken / self.fps
            yield self._frame()
        self.now_s = max(self.now_s, end_s)

    def is_hidden(self, die: Die, now_s: float) -> bool:
        """Whether an arm may be over any part of it."""
        return any(arm.covers(die.stance(now_s).at, 0.7 * self.look.die_px, now_s) for arm in self._arms.values())

    def obstacles(self, moved: Sequence[Piece] = ()) -> list[Disc]:
        """The floor that is taken by everything but the pieces that are to be moved."""
        discs = [Disc(die.rest.at, self.floor.die_radius_px) for die in self.dice if die not in moved]
        for thing in self.clutter:
            if thing not in moved:
                discs += thing.discs(self.floor.px_per_mm)
        return discs

    def _frame(self) -> Picture:
        now_s, resting, moving = self.now_s, list[Figure](), list[Figure]()
        arms = self._arms_in_play()
        for thing in self.clutter:
            assert thing.sprites
            figure = Figure(*thing.sprites, thing.stance(now_s).at, 4 * self.floor.px_per_mm)
            (moving if now_s < thing.moves_until_s else resting).append(figure)
        for die in self.dice:
            stance = die.stance(now_s)
            in_sight = self._is_in_sight(stance.at, [pose for _, pose, _ in arms])
            if now_s >= die.moves_until_s and (in_sight or die.sprites):
                resting.append(self._resting(die))
            elif in_sight and now_s >= die.shows_from_s:
                moving.append(self._moving(die, stance))
        action = Action(moving, arms) if moving or arms else None
        return self._tray.photograph(self.frames_taken, resting, action, self.daylight, self.bump_px)

    def _is_in_sight(self, at: complex, hands: Sequence[Pose]) -> bool:
        """A die that is wholly under a palm, or outside the picture, need not be drawn."""
        under_a_palm = any(abs(at - hand.at) < UNDER_PALM_MM * self.floor.px_per_mm for hand in hands)
        return not under_a_palm and self.floor.is_in_picture(at + self.bump_px, self.look.die_px)

    def _arms_in_play(self) -> list[tuple[Arm, Pose, complex]]:
        in_play = []
        for key, arm in list(self._arms.items()):
            arm.forget(self.now_s - self.shutter_s)
            if not arm.is_away(self.now_s):
                pose = arm.pose(self.now_s)
                in_play.append((arm, pose, pose.at - arm.pose(self.now_s - self.shutter_s).at))
            elif not arm.has_plans:
                del self._arms[key]
        return in_play

    def _resting(self, die: Die) -> Figure:
        if not die.sprites:
            body = self._sprites.resting(die.which, die.value, die.rest.at, die.rest.turn, die.rest.height_px)
            die.sprites = body, soft_shadow(body, 1 - self.look.light.ambient)
        return Figure(*die.sprites, die.rest.at, die.rest.height_px + 0.4 * self.look.die_px)

    def _moving(self, die: Die, stance: Stance) -> Figure:
        smear = stance.at - die.stance(self.now_s - self.shutter_s).at
        body = self._sprites.moving(die.which, die.value, stance.at, stance.turn, stance.height_px, smear)
        return Figure(body, self._sprites.moving_shadow, stance.at, stance.height_px + 0.4 * self.look.die_px)
