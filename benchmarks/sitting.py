"""Four simulated players throw for a while under one watcher, and each of its reports is held against the truth."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from benchmarks.uplink import Uplink
from bunco.model import Side
from bunco.rules import Rules, worth
from pi_node.vision.lookout import Lookout
from pi_node.vision.nets import Picture
from pi_node.vision.optics import CAMERAS
from pi_node.vision.throws import LAPSE, Due, Throw
from simulator.cloths import Cloth
from simulator.habits import USUAL, Habits, Move, Player
from simulator.hand_sprites import PEOPLE
from simulator.landing import Foul
from simulator.looks import any_look, under
from simulator.phones import any_stand, under_a_phone
from simulator.throwing import Thrower

THROWS_IN_A_SITTING = 25
PHONE = "phone"  # as the name of a camera
FOULS, FIRST_THROWS_FOULS = 0.035, 0.12  # shares of throws, and of the two that a watcher sees before it knows the dice
SAME_VALUES, SAME_SPOT = 0.1, 0.04


class Report(NamedTuple):
    throw: Throw
    at_s: float
    handling: str | None  # the move that had laid dice anew since the throw, if there was one


@dataclass
class Outcome:
    """One throw, with all that the hands did and the watcher said until the next."""

    where: str
    values: tuple[int, ...]
    foul: Foul | None
    side: Side
    rested_s: float = 0
    moves: list[str] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    alarms: set[str] = field(default_factory=set)  # the troubles that the table showed, and any lapse

    @property
    def scored(self) -> list[Report]:
        return [report for report in self.reports if not report.throw.doubt]

    @property
    def verdict(self) -> str:
        doubted = any(report.throw.doubt and not report.handling for report in self.reports)
        if len(self.scored) > 1 or any(report.handling for report in self.scored):
            return "foul_scored" if self.foul else "doubled"
        if self.foul and self.scored:
            return "foul_scored"
        if self.foul:
            return "foul_caught" if doubted else "foul_ignored"
        if not self.scored:
            return "unsure" if doubted else "missed"
        return "right" if self.scored[0].throw.values == self.values else "wrong"

    @property
    def needless_doubts(self) -> list[str]:
        """The move that drew each: any doubt about handling, or after the throw had been scored."""
        scored_s = self.scored[0].at_s if self.scored else float("inf")
        doubts = [report for report in self.reports if report.throw.doubt]
        return [report.handling or "gather" for report in doubts if report.handling or report.at_s > scored_s]

    @property
    def story(self) -> str:
        said = [
            f"{throw.values} {throw.doubt or 'scored'} from {throw.side} at {at_s:.2f} s"
            + (f" after {handling}" if handling else "")
            for throw, at_s, handling in self.reports
        ]
        return (
            f"{self.where}, at rest at {self.rested_s:.2f} s: {self.values} from {self.side} "
            f"[{'; '.join(self.moves)}] as [{'; '.join(said)}]"
        )


class Sitting:
    """Its seed decides the look, the frame rate, the players and all that they do, whatever the watcher says."""

    FRAME_RATES: tuple[int, ...] = 15, 15, 30  # the slower camera is the harder
    SHARES = USUAL
    TIE_BREAKS = 0.06  # the share of turns that are followed by two throws of one die

    def __init__(
        self, seed: str, camera: str | None = None, film: Callable[[Picture, str], None] | None = None
    ) -> None:
        chance = random.Random(seed)
        look, self.fps = any_look(chance), chance.choice(self.FRAME_RATES)
        self.look = under(CAMERAS[camera], look) if camera in CAMERAS else look
        self.stand = any_stand(chance) if camera == PHONE else None
        self._uplink = Uplink() if self.stand else None
        if self.stand:
            cloth, die_mm = chance.choice(get_args(Cloth)), chance.choice([16, 16, 19])
            self.look, self.fps = under_a_phone(self.stand, cloth, look, die_mm), Uplink.FPS
        self.frames, self.watching_s = 0, 0.0
        self._seed, self._chance, self._film = seed, chance, film
        self._keeping = chance.choice(["plain", "plain", "leave", "lift"])
        self._rules = Rules(keep_dice=self._keeping != "plain", pass_to=chance.choice(["left", "right"]))
        self._target, self._people = chance.randint(1, 6), chance.sample(range(PEOPLE), 4)
        self._thrower = Thrower(chance, self.fps, self.look)
        self._habits = Habits(self._thrower, chance, lifts_kept_dice=self._keeping == "lift", shares=self.SHARES)
        self._lookout = Lookout()
        self._table_due, self._table_is_unsure = Due(3, 0, self._target), False
        self._handling: str | None = None
        self._tie_throws = 0  # still to come
        self._last_value = 0  # of the last die of the latest throw
        self._lookout.see(next(self._thrower.wait(0)), self._thrower.scene.now_s, self._table_due)

    def play(self) -> Iterator[Outcome]:
        chance, thrower, habits = self._chance, self._thrower, self._habits
        due, seat, number, fair = self._table_due, chance.randint(1, 4), 0, 0
        last: Outcome | None = None
        spot: tuple[float, float] | None = None
        self._watch(Move("rest", thrower.wait(0.5)), None)
        while fair < THROWS_IN_A_SITTING:
            number += 1
            foul = self._foul(due, FIRST_THROWS_FOULS if number <= 2 else FOULS)
            onto = None if foul else self._same_spot(spot)
            values = self._values(due, last, alike=onto is not None)
            after, next_seat = (due, seat) if foul else self._after(due, seat, values)

            wind_up = habits.wind_up(self._player(seat), onto)
            self._watch(wind_up, last)  # a late word on the last throw's handling still belongs to that
            if last:
                yield last
            where = f"{self._seed} throw {number} ({self.fps} fps, {self._keeping}, {due.kept} kept)"
            last = Outcome(where, tuple(sorted(values)), foul, thrower.side, moves=[wind_up.name])
            self._table_due, self._handling = due, None  # the players have put right whatever the table got wrong
            self._watch(habits.throw(values, foul, self._player(next_seat), onto), last)
            last.rested_s, self._last_value = thrower.rested_s, values[-1]
            last.moves += ["knocks a kept die"] * bool(thrower.knocked) + ["clutter"] * bool(thrower.scene.clutter)
            spot = None if foul else thrower.lying[-1].place

            for move in self._moves_after(foul, after, next_seat):
                self._watch(move, last)
            due, seat, fair = after, next_seat, fair + (not foul)
        assert last
        self._watch(Move("rest", thrower.wait(0.5)), last)
        yield last

    def _moves_after(self, foul: Foul | None, after: Due, next_seat: int) -> Iterator[Move]:
        habits = self._habits
        if foul:
            yield Move("rest", self._thrower.wait(self._chance.uniform(0.7, 1.2)))
            yield habits.pick_up_again(after.kept, self._target)
        elif habits.will_snatch():
            yield habits.snatch(after.kept, self._target)
        else:
            yield from habits.clear_up(
                self._chance.uniform(0.34, 0.8), after.kept, self._target, self._player(next_seat)
            )

    def _watch(self, move: Move, outcome: Outcome | None) -> None:
        scene = self._thrower.scene
        start_s = scene.now_s
        for frame in self._uplink.delivered(move.frames) if self._uplink else move.frames:
            if outcome and outcome.rested_s and any(start_s < die.moves_until_s <= scene.now_s for die in scene.dice):
                self._handling = move.name
            began_s = time.process_time()
            throw = self._see(frame)
            self.frames, self.watching_s = self.frames + 1, self.watching_s + time.process_time() - began_s
            if outcome and (trouble := self._lookout.trouble):
                outcome.alarms.add(trouble.kind)
            if outcome and throw == LAPSE:
                outcome.alarms.add("lapse")
            if throw and (throw := self._as_a_table_takes(throw)) and outcome:
                outcome.reports.append(Report(throw, scene.now_s, self._handling))
            if self._film:
                said = f": {throw.values} {throw.doubt or 'scored'}" if throw else ""
                self._film(frame, f"{scene.now_s:.2f} s, {self._table_due.dice} due, {move.name}{said}")
        if outcome and move.name not in ("rest", "reach in", "shake"):
            outcome.moves.append(move.name)

    def _see(self, frame: Picture) -> Throw | None:
        return self._lookout.see(frame, self._thrower.scene.now_s, self._table_due)

    def _as_a_table_takes(self, throw: Throw) -> Throw | None:
        """What is due changes the moment that a throw is scored, rightly or not."""
        if throw.settles and not self._table_is_unsure:
            return None
        if not throw.doubt and len(throw.values) != self._table_due.dice:
            throw = Throw(throw.dice, "Wrong number of dice")
        self._table_is_unsure = bool(throw.doubt)
        if not throw.doubt:
            self._table_due = self._due_after(self._table_due, throw.values)
        return throw

    def _due_after(self, due: Due, values: tuple[int, ...]) -> Due:
        breaking_tie = due.dice == 1 and not due.kept
        again = 0 if breaking_tie else worth(self._rules, self._target, values).again
        if again:
            return Due(again, 3 - again, self._target)
        return Due(1 if self._tie_throws else 3, 0, self._target)

    def _after(self, due: Due, seat: int, values: tuple[int, ...]) -> tuple[Due, int]:
        """What is due after a fair throw, and from whom."""
        if due.dice == 1 and not due.kept:
            self._tie_throws -= 1
        elif worth(self._rules, self._target, values).again:
            return self._due_after(due, values), seat
        elif self._chance.random() < self.TIE_BREAKS:
            self._tie_throws = 2
        return self._due_after(due, values), self._rules.seat_after(seat)

    def _player(self, seat: int) -> Player:
        return seat, self._people[seat - 1]

    def _values(self, due: Due, last: Outcome | None, alike: bool) -> tuple[int, ...]:
        """With `alike`, the last die shows what the last die of the throw before did."""
        values = [self._chance.randint(1, 6) for _ in range(due.dice)]
        if last and len(last.values) == due.dice and self._chance.random() < SAME_VALUES:
            values = self._chance.sample(last.values, due.dice)
        return (*values[:-1], self._last_value if alike else values[-1])

    def _same_spot(self, spot: tuple[float, float] | None) -> tuple[float, float] | None:
        scene = self._thrower.scene
        if spot and self._chance.random() < SAME_SPOT and scene.floor.is_free(complex(*spot), scene.obstacles()):
            return spot
        return None

    def _foul(self, due: Due, share: float) -> Foul | None:
        if self._chance.random() >= share:
            return None
        walled, company = self.look.wood is not None, due.dice > 1 or bool(self._thrower.lying)
        possible = {"cocked": walled or company, "stacked": company, "outside": walled, "lost": due.dice > 1}
        fouls: list[Foul] = [foul for foul in get_args(Foul) if possible[foul]]
        return self._chance.choice(fouls) if fouls else None
