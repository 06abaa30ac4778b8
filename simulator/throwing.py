"""A hand that throws, gathers and fidgets with dice, one camera frame at a time."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pi_node.vision.nets import Picture
from simulator.cube import rotation
from simulator.looks import Look
from simulator.tray import TUMBLE_FRAMES, Hand, Point, Sprite, hand_of, tray_with

Frames = Iterator[Picture]
Foul = Literal["cocked", "stacked", "outside", "lost"]
Mishap = Foul | Literal["spins", "late"]

REACHES = {1: (0, 1), 2: (-1, 0), 3: (0, -1), 4: (1, 0)}  # the side of the picture that each seat is on
TUMBLE_S = 0.65


@dataclass(frozen=True, eq=False)
class Lying:
    value: int
    place: Point
    sprite: Sprite


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Thrower:
    def __init__(self, chance: random.Random, fps: int, look: Look | None = None) -> None:
        self.lying: list[Lying] = []
        self.seat, self.person = 1, 0  # whose hand it is
        self.daylight = 1.0
        self._chance, self._fps, self._tray = chance, fps, tray_with(look or Look())
        self._width, self._height = self._tray.look.rig.size
        self._frames = self._bump_px = 0

    def wait(self, seconds: float) -> Frames:
        for _ in self._shares(seconds):
            yield self._frame()

    def reach_in(self) -> Frames:
        yield from self._sweep(self._beyond(180), self._beyond(-20), 0.2)

    def throw(self, values: Sequence[int], mishap: Mishap | None = None) -> Frames:
        """Let the dice go and draw the hand back. A mishap befalls the last die."""
        chance, start, landed = self._chance, self._beyond(-20), list[Lying]()
        aim = chance.uniform(150, self._width - 150), chance.uniform(120, self._height - 120)
        for die, value in enumerate(values):
            landed.append(self._land(die, value, aim, landed, mishap if die == len(values) - 1 else None))
        paces = [(chance.uniform(1, 1.35), chance.randrange(TUMBLE_FRAMES)) for _ in landed]
        extra_s = chance.uniform(0.2, 0.5) if mishap in ("spins", "late") else 0
        for share in self._shares(TUMBLE_S + extra_s):
            flying, age_s = [], share * (TUMBLE_S + extra_s)
            for die, (lying, (pace, phase)) in enumerate(zip(landed, paces, strict=True)):
                own_s = extra_s if lying is landed[-1] else 0
                left = max(0, 1 - (age_s - own_s * (mishap == "late")) / TUMBLE_S * pace)
                turns = left + (own_s > 0 and mishap == "spins") * 2 * (1 - share)
                tumble = self._tray.tumbling_die(die, int(phase + 45 * turns)) if turns > 0.25 else None
                if left <= 1:
                    flying.append((tumble or lying.sprite.spun(200 * turns), _between(lying.place, start, left**2)))
            yield self._frame(flying, _between(start, self._beyond(180), 2.5 * age_s / TUMBLE_S))
        self.lying += landed

    def gather(self, leave: Sequence[Lying] = ()) -> Frames:
        taken = [die for die in self.lying if die not in leave]
        if taken:
            over = sum(die.place[0] for die in taken) / len(taken), sum(die.place[1] for die in taken) / len(taken)
            yield from self._sweep(self._beyond(180), over, 0.25)
            self.lying = list(leave)
            yield from self._sweep(over, self._beyond(180), 0.25)

    def hover(self, seconds: float, push: bool = False) -> Frames:
        """Hold a hand over a die. With `push`, the die is a little further on when the hand leaves."""
        die = self._chance.choice(self.lying)
        yield from self._sweep(self._beyond(180), die.place, 0.3)
        yield from self._sweep(die.place, die.place, seconds)
        if push:
            place = self._free_place(die.place, [other for other in self.lying if other is not die], 12)
            self.lying[self.lying.index(die)] = replace(die, place=place, sprite=die.sprite.spun(12))
        yield from self._sweep(die.place, self._beyond(180), 0.3)

    def bump(self) -> Frames:
        """Knock the tray sideways, with all that is in it."""
        start, end = self._bump_px, self._chance.randint(-14, 14)
        for share in self._shares(0.15):
            self._bump_px = round(start + (end - start) * share)
            yield self._frame()

    def _land(self, die: int, value: int, aim: Point, landed: list[Lying], mishap: Mishap | None) -> Lying:
        chance, place, cocked = self._chance, self._free_place(aim, self.lying + landed, 60), None
        if mishap == "cocked":
            bearing = chance.uniform(0, math.tau)
            cocked = rotation((math.cos(bearing), math.sin(bearing), 0), math.radians(chance.uniform(25, 45)))
        elif mishap == "stacked":
            place = chance.gauss(landed[0].place[0], 4), chance.gauss(landed[0].place[1], 4)
        elif mishap in ("outside", "lost"):
            place = (
                chance.choice([1, -1]) * (self._width / 2 + (-20 if mishap == "outside" else 80)) + self._width / 2,
                place[1],
            )
        return Lying(value, place, self._tray.resting_die(die, value, place, chance.uniform(0, math.tau), cocked))

    def _free_place(self, aim: Point, others: list[Lying], spread_px: float) -> Point:
        (left, top, right, bottom), die_px = self._tray.look.rig.floor, self._tray.look.die_px
        while True:
            x, y = self._chance.gauss(aim[0], spread_px), self._chance.gauss(aim[1], spread_px)
            inside = left + 0.4 * die_px < x < right - 0.4 * die_px and top + 0.4 * die_px < y < bottom - 0.4 * die_px
            if inside and all(math.dist((x, y), other.place) > 1.2 * die_px for other in others):
                return x, y

    def _beyond(self, by_px: float) -> Point:
        across, down = REACHES[self.seat]
        return self._width / 2 + across * (self._width / 2 + by_px), self._height / 2 + down * (
            self._height / 2 + by_px
        )

    def _sweep(self, start: Point, end: Point, seconds: float) -> Frames:
        for share in self._shares(seconds):
            yield self._frame(hand_at=_between(start, end, share))

    def _shares(self, seconds: float) -> list[float]:
        frames = max(1, round(seconds * self._fps))
        return [(frame + 1) / frames for frame in range(frames)]

    def _frame(self, flying: Sequence[tuple[Sprite, Point]] = (), hand_at: Point | None = None) -> Picture:
        self._frames += 1
        hand: tuple[Hand, Point] | None = (hand_of(self.seat, self.person), hand_at) if hand_at else None
        dice = [*((die.sprite, die.place) for die in self.lying), *flying]
        return self._tray.photograph(self._frames, dice, hand, self.daylight, self._bump_px)
