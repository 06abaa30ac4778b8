"""A hand that throws and gathers dice, one camera frame at a time."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pi_node.vision.nets import Picture
from simulator import tray
from simulator.tray import DIE_PX, FLOOR, HEIGHT, WIDTH, Hand, Point, Sprite

Frames = Iterator[Picture]

REACHES = {1: (0, 1), 2: (-1, 0), 3: (0, -1), 4: (1, 0)}  # the side of the picture that each seat is on
TUMBLE_S = 0.65


@dataclass(frozen=True)
class Lying:
    value: int
    place: Point
    sprite: Sprite


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _beyond(seat: int, by_px: float) -> Point:
    across, down = REACHES[seat]
    return WIDTH / 2 + across * (WIDTH / 2 + by_px), HEIGHT / 2 + down * (HEIGHT / 2 + by_px)


class Thrower:
    def __init__(self, chance: random.Random, fps: int) -> None:
        self.lying: list[Lying] = []
        self._chance, self._fps, self._frames = chance, fps, 0

    def wait(self, seconds: float) -> Frames:
        for _ in self._shares(seconds):
            yield self._frame()

    def reach_in(self, seat: int, hand: Hand) -> Frames:
        for share in self._shares(0.2):
            yield self._frame(hand=(hand, _between(_beyond(seat, 180), _beyond(seat, -20), share)))

    def throw(self, seat: int, hand: Hand, values: Sequence[int], cocked_rad: float = 0) -> Frames:
        """Let the dice go and draw the hand back. With `cocked_rad`, the first die lands tilted."""
        start, landed = _beyond(seat, -20), list[Lying]()
        aim = self._chance.uniform(170, WIDTH - 170), self._chance.uniform(140, HEIGHT - 140)
        for value in values:
            place = self._free_place(aim, self.lying + landed)
            sprite = tray.resting_die(value, place, self._chance.uniform(0, math.tau), 0 if landed else cocked_rad)
            landed.append(Lying(value, place, sprite))
        paces = [(self._chance.uniform(1, 1.35), self._chance.randrange(tray.TUMBLE_FRAMES)) for _ in landed]
        for share in self._shares(TUMBLE_S):
            flying = []
            for die, (pace, phase) in zip(landed, paces, strict=True):
                left = max(0, 1 - share * pace)
                tumble = tray.tumbling_die(int(phase + 45 * left) % tray.TUMBLE_FRAMES)
                flying.append(
                    (tumble if left > 0.25 else die.sprite.spun(200 * left), _between(die.place, start, left**2))
                )
            yield self._frame(flying, (hand, _between(start, _beyond(seat, 180), 2.5 * share)))
        self.lying += landed

    def gather(self, seat: int, hand: Hand, leave: Sequence[Lying] = ()) -> Frames:
        taken = [die for die in self.lying if die not in leave]
        if not taken:
            return
        over = sum(die.place[0] for die in taken) / len(taken), sum(die.place[1] for die in taken) / len(taken)
        for share in self._shares(0.25):
            yield self._frame(hand=(hand, _between(_beyond(seat, 180), over, share)))
        self.lying = list(leave)
        for share in self._shares(0.25):
            yield self._frame(hand=(hand, _between(over, _beyond(seat, 180), share)))

    def _free_place(self, aim: Point, others: list[Lying]) -> Point:
        left, top, right, bottom = FLOOR
        while True:
            x, y = self._chance.gauss(aim[0], 60), self._chance.gauss(aim[1], 50)
            inside = left + 0.6 * DIE_PX < x < right - 0.6 * DIE_PX and top + 0.6 * DIE_PX < y < bottom - 0.6 * DIE_PX
            if inside and all(math.dist((x, y), other.place) > 1.3 * DIE_PX for other in others):
                return x, y

    def _shares(self, seconds: float) -> list[float]:
        frames = max(1, round(seconds * self._fps))
        return [(frame + 1) / frames for frame in range(frames)]

    def _frame(self, flying: Sequence[tuple[Sprite, Point]] = (), hand: tuple[Hand, Point] | None = None) -> Picture:
        self._frames += 1
        return tray.photograph(self._frames, [*((die.sprite, die.place) for die in self.lying), *flying], hand)
