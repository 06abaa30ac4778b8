"""Two ways to show a table a throw from one side: as a report with drawn errors, or as frames for the real watcher."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bunco.model import Side
from pi_node.bearings import KIT_LAYOUT, seat_at
from pi_node.vision.reading.dice import Die
from pi_node.vision.throws import Due, Throw
from pi_node.vision.watching.watcher import Watcher
from simulator.habits import Habits
from simulator.hand_sprites import PEOPLE
from simulator.looks import any_look
from simulator.scene import Frames
from simulator.throwing import Thrower

DIE = Die(x=0, y=0, width=40, value=1, sure=True, lean=(0, 0), heat=1, faint=False)
FPS = 15
ANSWER_S = 1.5  # the longest that players wait for the table to answer a throw


class Report(NamedTuple):
    throw: Throw
    thrown: bool  # and not only handled


class Camera(Protocol):
    def watch(self, side: Side, values: Sequence[int], due: Callable[[], Due]) -> Iterator[Report]:
        """What the table is told while the dice are cleared up, and these are thrown from this side."""


@dataclass
class DrawnCamera:
    """It reads every die right, and draws the side at stated rates of error."""

    chance: random.Random
    wrong: float
    unseen: float
    corner: Side | None = None  # whoever has this side sits at a corner, and half of her throws come from the next

    def watch(self, side: Side, values: Sequence[int], due: Callable[[], Due]) -> Iterator[Report]:
        dice = tuple(DIE._replace(value=value) for value in values)
        yield Report(Throw(dice, side=self._seen(side)), thrown=True)

    def _seen(self, side: Side) -> Side | None:
        draw = self.chance.random()
        if side == self.corner and self.chance.random() < 0.5:
            return KIT_LAYOUT[KIT_LAYOUT.index(side) - 1]
        if draw < self.wrong:
            return self.chance.choice([other for other in KIT_LAYOUT if other != side])
        return None if draw < self.wrong + self.unseen else side


class FilmedCamera:
    """Simulated hands, with all their habits, in a tray of any look."""

    def __init__(self, chance: random.Random) -> None:
        self._chance, self._people = chance, chance.sample(range(PEOPLE), 4)
        self._thrower = Thrower(chance, FPS, any_look(chance))
        self._habits = Habits(self._thrower, chance, lifts_kept_dice=chance.random() < 0.5)
        self._watcher = Watcher(next(self._thrower.wait(0)), self._thrower.scene.now_s)

    def watch(self, side: Side, values: Sequence[int], due: Callable[[], Due]) -> Iterator[Report]:
        thrower, habits = self._thrower, self._habits
        seat = seat_at(KIT_LAYOUT, side)
        player = seat, self._people[seat - 1]
        if thrower.lying:
            for move in habits.clear_up(self._chance.uniform(0.3, 0.6), due().kept, due().target, player):
                yield from self._film(move.frames, due, thrown=False)
        yield from self._film(habits.wind_up(player).frames, due, thrown=False)

        answered = False
        for report in self._film(habits.throw(values, None, player).frames, due, thrown=True):
            answered = not report.throw.doubt
            yield report
        while not answered and thrower.scene.now_s < thrower.rested_s + ANSWER_S:
            for report in self._film(thrower.wait(0), due, thrown=True):
                answered = not report.throw.doubt
                yield report

    def _film(self, frames: Frames, due: Callable[[], Due], thrown: bool) -> Iterator[Report]:
        for frame in frames:
            if throw := self._watcher.see(frame, self._thrower.scene.now_s, due()):
                yield Report(throw, thrown)
