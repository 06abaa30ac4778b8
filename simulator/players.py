"""Four virtual players at one table. They follow its lamps as people do; only pixels and presses go the other way."""

import random
from collections import defaultdict

from gpiozero.pins.mock import MockFactory

from pi_node.table import Table
from plumbing.pins import PINS
from simulator.parts import press
from simulator.throwing import Frames, Thrower

OFF_THE_TRAY = 0.015  # the share of three-dice throws that lose a die

Thrown = list[tuple[int, tuple[int, ...]]]  # seat and dice


class Players:
    def __init__(self, table: Table, pins: MockFactory, seed: str, fps: int, patience_s: float) -> None:
        self.thrown: dict[tuple[int, int], Thrown] = defaultdict(list)  # the truth, by round and table
        self.rethrows = 0
        self._table, self._pins, self._patience_s = table, pins, patience_s
        self._dice, self._chance = random.Random(f"dice {seed}"), random.Random(f"hands {seed}")
        self._thrower = Thrower(self._chance, fps)
        self._leave_kept_dice = self._chance.random() < 0.5

    def frames(self) -> Frames:
        yield from self._thrower.wait(0.3)
        while True:
            post = self._table.post
            if self._table.must_ring:
                yield from self._press_bell_after(self._patience_s)
            if post and post.phase == "seating" and not self._table.ready:
                head_s = self._patience_s + (1 if post.round == 1 else 5)
                yield from self._press_bell_after(head_s if post.terms.head else self._chance.uniform(2, 5))
            elif post and post.summons:
                yield from self._roll_off()
            elif seat := self._roller():
                yield from self._throw(seat)
            else:
                if post and post.phase == "seating" and post.terms.head:
                    yield from self._press_bell_after(5)  # the last press came too soon, or the host has added a round
                yield from self._thrower.wait(0.1)

    def _roller(self) -> int | None:
        """Who may throw. Nobody starts a throw between hearing the bell and seeing what the table makes of it."""
        post, now = self._table.post, self._table.score
        if not (post and now and self._table.in_play) or (post.phase == "finishing" and not now.rung):
            return None
        return now.roller

    def _press_bell_after(self, seconds: float) -> Frames:
        """Unless someone else rings first."""
        before = self._table.post
        for frame in self._thrower.wait(seconds):
            if not (before and self._table.post and self._table.post.phase == before.phase):
                return
            yield frame
        press(self._pins, PINS.table_bell)
        yield from self._thrower.wait(0.2)

    def _roll_off(self) -> Frames:
        thrower = self._thrower
        for move in (thrower.wait(1), thrower.reach_in(), thrower.throw([self._dice.randint(1, 6)]), thrower.wait(1)):
            yield from move
        yield from thrower.gather()

    def _throw(self, seat: int) -> Frames:
        post, due, thrower = self._table.post, self._table.due, self._thrower
        assert post
        thrower.seat, thrower.person = seat, (seat + post.table + post.round) % 8
        yield from thrower.reach_in()
        if (self._roller(), self._table.due) != (seat, due):
            return
        values = sorted(self._dice.randint(1, 6) for _ in range(due.dice))
        foul = due.dice == 3 and self._dice.random() < OFF_THE_TRAY
        kept_before = list(thrower.lying)
        yield from thrower.throw(values, "lost" if foul else None)
        yield from thrower.wait(1.3 if foul else self._chance.uniform(0.5, 0.8))

        now, kept = self._table.score, self._table.due.kept
        showing = kept_before if now and now.unsure else [die for die in thrower.lying if die.value == due.target]
        yield from thrower.gather(showing[:kept] if self._leave_kept_dice else [])
        if foul or (self._table.score and self._table.score.unsure):
            self.rethrows += 1
        else:
            self.thrown[post.round, post.table].append((seat, tuple(values)))
