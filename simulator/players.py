"""Four virtual players at one table. They follow its lamps as people do; only pixels and presses go the other way."""

import random
import zlib
from collections import defaultdict
from collections.abc import Generator, Sequence

from gpiozero.pins.mock import MockFactory

from bunco.messages import Briefing
from bunco.rules import worth
from pi_node.table import Table
from pi_node.vision.nets import Picture
from pi_node.vision.throws import THROWN_OR_PUT_DOWN, Due
from plumbing.pins import PINS
from simulator.habits import Habits, Player
from simulator.hand_sprites import PEOPLE
from simulator.parts import press
from simulator.scene import Frames
from simulator.throwing import Thrower

OFF_THE_TRAY = 0.015  # the share of three-dice throws that lose a die
ANSWER_S = 1.5  # the longest that players wait for the table to answer a throw
READING_S = 0.6  # to take in what the display says

Thrown = list[tuple[int, tuple[int, ...]]]  # seat and dice


def rolls_for(seat: int, names: Sequence[str | None]) -> Player:
    """Whose hand throws for a seat. A ghost's partner does, from her own side, and for two ghosts anyone."""
    seats = [(seat + step - 1) % 4 + 1 for step in (0, 2, 1, 3)]
    own = next((each for each in seats if names[each - 1]), seat)
    return own, zlib.crc32((names[own - 1] or "").encode()) % PEOPLE


class Players:
    def __init__(self, table: Table, pins: MockFactory, seed: str, fps: int, patience_s: float) -> None:
        self.thrown: dict[tuple[int, int], Thrown] = defaultdict(list)  # the truth, by round and table
        self.rethrows = 0
        self._table, self._pins, self._patience_s = table, pins, patience_s
        self._dice, self._chance = random.Random(f"dice {seed}"), random.Random(f"hands {seed}")
        self.thrower = Thrower(self._chance, fps)
        self._habits = Habits(self.thrower, self._chance, lifts_kept_dice=self._chance.random() < 0.5)

    def frames(self) -> Frames:
        yield from self.thrower.wait(0.3)
        while True:
            briefing = self._table.briefing
            if self._table.must_ring:
                yield from self._press_bell_after(self._patience_s)
            if briefing and briefing.phase == "seating" and not self._table.ready:
                head_s = self._patience_s + (1 if briefing.round == 1 else 5)
                yield from self._press_bell_after(head_s if briefing.terms.head else self._chance.uniform(2, 5))
            elif self._table.question:  # they always throw in turn, and have owned to every real throw by now
                yield from self._say_no()
            elif briefing and briefing.summons:
                yield from self._roll_off()
            elif seat := self._roller():
                yield from self._take_a_throw(seat)
            else:
                if briefing and briefing.phase == "seating" and briefing.terms.head:
                    yield from self._press_bell_after(5)  # the last press came too soon, or the host has added a round
                yield from self.thrower.wait(0.1)

    def _roller(self) -> int | None:
        """Who may throw. Nobody starts a throw between hearing the bell and seeing what the table makes of it."""
        briefing, now = self._table.briefing, self._table.score
        if not (briefing and now and self._table.in_play) or (briefing.phase == "finishing" and not now.rung):
            return None
        return now.roller

    def _rolls(self) -> int:
        return len(self._table.score.rolls) if self._table.score else 0

    def _doubt(self) -> str | None:
        """What the display asks, while a throw is in doubt."""
        now, throw, question = self._table.score, self._table.last_throw, self._table.question
        if question and question.kind == "put_down":
            return THROWN_OR_PUT_DOWN
        if not (now and now.unsure):
            return None
        return (throw and throw.doubt) or "Throw again"

    def _press(self, pin: int) -> Frames:
        press(self._pins, pin)
        yield from self.thrower.wait(0.2)

    def _press_bell_after(self, seconds: float) -> Frames:
        """Unless someone else rings first."""
        before = self._table.briefing
        for frame in self.thrower.wait(seconds):
            yield frame
            if not (before and self._table.briefing and self._table.briefing.phase == before.phase):
                return
        yield from self._press(PINS.table_bell)

    def _roll_off(self) -> Frames:
        thrower = self.thrower
        yield from thrower.gather()
        thrower.style = "vigorous"
        for move in (thrower.wait(1), thrower.reach_in(), thrower.throw([self._dice.randint(1, 6)]), thrower.wait(1)):
            yield from move
        yield from thrower.gather()

    def _take_a_throw(self, seat: int) -> Frames:
        briefing, due, habits = self._table.briefing, self._table.due, self._habits
        assert briefing
        if len(self.thrower.lying) > due.kept:  # they were kept in a turn that the bell has cut short
            yield from habits.pick_up_again(due.kept, due.target).frames
        yield from habits.wind_up(rolls_for(seat, briefing.names)).frames
        if self._table.question:
            yield from self._say_no()
        elif (self._roller(), self._table.due) == (seat, due):
            counts = yield from self._throw(briefing, seat, due)
            yield from self._clear_up(briefing, seat, counts)

    def _throw(self, briefing: Briefing, seat: int, due: Due) -> Generator[Picture, None, bool]:
        """Throw, and hear the table out. Returns whether the throw counts."""
        table, thrower, rules = self._table, self.thrower, briefing.terms.rules
        values = tuple(sorted(self._dice.randint(1, 6) for _ in range(due.dice)))
        foul = due.dice == 3 and self._dice.random() < OFF_THE_TRAY
        again = worth(rules, due.target, values).again
        next_up = rolls_for(seat if again else rules.seat_after(seat), briefing.names)
        answer_before, rolls_before, after_the_bell = table.last_throw, self._rolls(), False
        for frame in self._habits.throw(values, "lost" if foul else None, next_up).frames:
            after_the_bell |= thrower.scene.now_s <= thrower.shown_s and not self._roller()
            yield frame
        if not (foul or due.kept or again) and self._habits.will_snatch():
            yield from self._habits.snatch(0, due.target).frames
        while table.last_throw is answer_before and thrower.scene.now_s < thrower.rested_s + ANSWER_S:
            yield from thrower.wait(0)
        if after_the_bell and self._rolls() == rolls_before and not self._doubt():
            return False  # it rang before any die could be seen, so the table may rightly ignore this throw

        if self._doubt():
            yield from thrower.wait(READING_S)
        if self._doubt() == THROWN_OR_PUT_DOWN:
            yield from self._press(PINS.table_undo if foul else PINS.table_pass)
        if foul or self._doubt():
            self.rethrows += 1
            return False
        self.thrown[briefing.round, briefing.table].append((seat, values))
        return True

    def _clear_up(self, briefing: Briefing, seat: int, counts: bool) -> Frames:
        due = self._table.due
        if not (counts and self.thrower.lying):
            yield from self._habits.pick_up_again(due.kept, due.target).frames
            return
        next_up = rolls_for(self._roller() or seat, briefing.names)
        for move in self._habits.clear_up(self._chance.uniform(0.3, 0.6), due.kept, due.target, next_up):
            yield from move.frames
            if self._table.question:
                yield from self._say_no()

    def _say_no(self) -> Frames:
        """The dice were only put down, or the sheet has the right thrower."""
        yield from self.thrower.wait(READING_S)
        if self._table.question:
            yield from self._press(PINS.table_undo)
