"""How soon a table notices a slip in the turns, and how often it asks when nothing is wrong.

Simulated people play evenings through the real `Table`. They keep their own true sheet, pay no heed to the lamps,
throw again when the table calls a foul, and answer every question truthfully.
In every other round one slip is made, and the rounds between are clean. Half of the
trays stand as the build guide says, and the rest are turned or mirrored. The last line is the result, as JSON.
"""

import argparse
import json
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import cycle
from pathlib import Path
from typing import Literal, get_args

from benchmarks.cameras import Camera, DrawnCamera, FilmedCamera
from bunco.messages import Assignment, Briefing
from bunco.model import SEATS, Side, new_token, opposite
from bunco.rules import PRESETS, target_of
from bunco.score import Score, Terms, score
from bunco.sheet import Entry, Roller
from pi_node.bearings import KIT_LAYOUT, Layout
from pi_node.journal import Journal
from pi_node.table import Table

Slip = Literal["idle_throw", "wrong_chairs", "missed_blank", "skipped_player", "wrong_first_roller"]
Rounds = Iterator[tuple[Slip | None, Counter[str]]]

SLIPS: tuple[Slip, ...] = get_args(Slip)
TOTALS = "clean_throws false_alarms sides_right sides_wrong sides_unseen put_down_questions spoiled_rounds".split()
SORTS = "out_of_turn", "that_moved_the_turn", "that_left_a_trace", "after_the_first_round"  # also reported apart
SOON = 4  # throws, of which the first that is wrong is one
GIVE_UP = 20  # throws after a slip
TURNED = 0.25  # the share of evenings on which the tray stands another way than last time
GHOSTS = 0.2  # the share of rounds that have one
LATEST_SLIP = 20  # throws into the round


def any_layout(chance: random.Random) -> Layout:
    if chance.random() < 0.5:
        return KIT_LAYOUT
    turn = chance.randrange(4)
    return (KIT_LAYOUT[turn:] + KIT_LAYOUT[:turn])[:: chance.choice([1, -1])]


class Round:
    """One round at the head table, with one slip or none."""

    def __init__(self, table: Table, camera: Camera, layout: Layout, chance: random.Random, slip: Slip | None) -> None:
        assert table.briefing
        self.counts = Counter[str]()
        self._table, self._camera, self._chance, self._slip = table, camera, chance, slip
        self._briefing, self._sides = table.briefing, dict(zip(SEATS, layout, strict=True))
        self._truth: list[Entry] = []
        self._true = score(self._briefing.terms, self._truth)
        self._slip_at = chance.randrange(1, LATEST_SLIP)
        self._wrong_throws: int | None = None  # since the slip, once it has been made
        self._swapped: Sequence[int] = ()

    def play(self) -> None:
        """Until it is over, or its slip has been asked about."""
        self._sit_down()
        while not self._is_over():
            if self._slip and self._wrong_throws is None and len(self._truth) >= self._slip_at:
                self._slip_now()
            else:
                self._throw_in_turn()
            self._answer()
        self.counts["slips"] += self._wrong_throws is not None

    def _is_over(self) -> bool:
        if self.counts["noticed"] or self.counts["spoiled_rounds"] or (self._wrong_throws or 0) >= GIVE_UP:
            return True
        return bool(self._true.winner or self._table.winner)

    def _write_down(self, entry: Entry) -> None:
        self._truth.append(entry)
        self._true = score(self._briefing.terms, self._truth)

    def _sit_down(self) -> None:
        if self._slip == "wrong_first_roller":
            self._write_down(Roller(seat=self._chance.choice(SEATS[1:])))
            self._wrong_throws = 0
        elif self._slip == "wrong_chairs":  # they still throw in the order of the names on the display
            one, other = self._swapped = self._chance.sample(
                [seat for seat in SEATS if self._briefing.names[seat - 1]], 2
            )
            self._sides[one], self._sides[other] = self._sides[other], self._sides[one]
            self.counts["after_the_first_round"] += self._briefing.round > 1

    def _slip_now(self) -> None:
        """Or as soon as it can be made."""
        now, dice = self._true, self._dice()
        assert now.roller
        between_turns = not (now.rolls and now.rolls[-1].points)
        if self._slip == "idle_throw":
            self._wrong_throws = 0
            self._throw_idly(dice, self._thrower_for(now.roller))
        elif self._slip == "missed_blank" and score(self._briefing.terms, [self._entry(dice)]).rolls[0].points == 0:
            self._wrong_throws = 0
            self._write_down(self._entry(dice))
        elif self._slip == "skipped_player" and between_turns:
            self._wrong_throws = 0
            self._write_down(Roller(seat=self._briefing.terms.rules.seat_after(now.roller)))
        else:
            self._throw_in_turn(dice)

    def _throw_idly(self, dice: Sequence[int], due: int) -> None:
        """Any of the four may. It leaves no trace if the table is told only what a fair throw would have told it."""
        idler, before = self._thrower_for(self._chance.choice(SEATS)), self._table.score
        sides = self._show(idler, dice)
        after = self._table.score
        assert before and after
        moved_the_turn = after.roller not in (before.roller, None)
        upset_the_count = after.dice not in (before.dice, None)
        from_an_odd_side = any(side not in (self._sides[due], None) for side in sides)
        self.counts["out_of_turn"] += idler != due
        self.counts["that_moved_the_turn"] += moved_the_turn
        self.counts["that_left_a_trace"] += moved_the_turn or upset_the_count or from_an_odd_side

    def _dice(self) -> list[int]:
        return sorted(self._chance.randint(1, 6) for _ in range(self._true.dice or 3))

    def _entry(self, dice: Sequence[int]) -> Entry:
        entry = self._true.roll(dice)
        assert entry
        return entry

    def _thrower_for(self, seat: int) -> int:
        return seat if self._briefing.names[seat - 1] else opposite(seat)

    def _throw_in_turn(self, dice: Sequence[int] = ()) -> None:
        seat, dice = self._true.roller, dice or self._dice()
        assert seat
        if self._thrower_for(seat) in self._swapped and self._wrong_throws is None:
            self._wrong_throws = 0
        self._show(self._thrower_for(seat), dice)
        assert self._table.score
        if not self._table.score.unsure:
            self._write_down(self._entry(dice))

    def _show(self, thrower: int, dice: Sequence[int]) -> list[Side | None]:
        """Returns the sides that the table was told of."""
        sides = []
        if self._wrong_throws is None:
            self.counts["clean_throws"] += 1
        else:
            self._wrong_throws += 1
        for throw, thrown in self._camera.watch(self._sides[thrower], dice, lambda: self._table.due):
            self._table.see(throw)
            if thrown:
                sides.append(throw.side)
                self.counts[_side_verdict(throw.side, self._sides[thrower])] += 1
            if self._table.question and self._table.question.kind == "put_down":
                self.counts["put_down_questions"] += 1
                self._table.press("pass" if thrown else "undo", hub_is_there=True)
        return sides

    def _answer(self) -> None:
        assert self._table.score
        if self._wrong_throws is None and _standing(self._table.score) != _standing(self._true):
            self.counts["spoiled_rounds"] += 1  # by the camera: a slip, but not the one that is being measured
            return
        if not self._table.question:
            return
        if self._wrong_throws is None:
            self.counts["false_alarms"] += 1
            self._table.press("undo", hub_is_there=True)
            return
        sheet_is_right = self._slip == "wrong_chairs"
        self._table.press("undo" if sheet_is_right else "pass", hub_is_there=True)
        self.counts["noticed"] += 1
        self.counts["noticed_soon"] += self._wrong_throws <= SOON
        self.counts["put_right"] += _standing(self._table.score) == _standing(self._true)


def _side_verdict(seen: Side | None, true: Side) -> str:
    if seen is None:
        return "sides_unseen"
    return "sides_right" if seen == true else "sides_wrong"


def _standing(now: Score) -> object:
    return now.us, now.them, now.buncos, now.roller


def _assignment(night: str, number: int, chance: random.Random, terms: Terms) -> Assignment:
    ghost = chance.choice(SEATS) if chance.random() < GHOSTS else None
    a, b, c, d = (None if seat == ghost else f"Player {seat}" for seat in SEATS)
    briefing = Briefing(
        lease=new_token(), table=1, round=number, phase="playing", terms=terms, names=(a, b, c, d), sheet=()
    )
    return Assignment(night=night, revision=number, briefing=briefing)


def evenings(chance: random.Random, camera: Camera, count: int, rounds: int, slips: Iterator[Slip]) -> Rounds:
    """At one table, which knows nothing at first. Between two of them it is switched off, and sometimes turned."""
    layout = any_layout(chance)
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(count):
            with closing(Journal(Path(folder, "journal"))) as journal:
                table = Table(journal, sound=lambda _sound: None, ring=lambda _ring: None)
                yield from _evening(chance, table, camera, layout, rounds, slips)
            quarters = chance.randint(1, 3) if chance.random() < TURNED else 0
            layout = layout[quarters:] + layout[:quarters]


def _evening(
    chance: random.Random, table: Table, camera: Camera, layout: Layout, rounds: int, slips: Iterator[Slip]
) -> Rounds:
    night, odd_rounds_slip = new_token(), chance.random() < 0.5
    rules = chance.choice(list(PRESETS.values())).model_copy(update={"round_ends": "head_goal"})
    for number in range(1, rounds + 1):
        table.hear(_assignment(night, number, chance, Terms(rules=rules, target=target_of(number), head=True)))
        slip = next(slips) if number % 2 == odd_rounds_slip else None
        played = Round(table, camera, layout, chance, slip)
        played.play()
        yield slip, played.counts


def _figures(counts: Counter[str]) -> dict[str, float]:
    return {
        "slips": counts["slips"],
        "noticed_within_four": round(counts["noticed_soon"] / max(1, counts["slips"]), 3),
        "noticed": round(counts["noticed"] / max(1, counts["slips"]), 3),
        "one_press_right": round(counts["put_right"] / max(1, counts["noticed"]), 3),
    }


def _camera(options: argparse.Namespace, chance: random.Random) -> Camera:
    if options.rendered:
        return FilmedCamera(random.Random(chance.random()))
    return DrawnCamera(chance, options.wrong, options.unseen, chance.choice(KIT_LAYOUT) if options.corner else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=25)
    parser.add_argument("--evenings", type=int, default=4, help="at each table")
    parser.add_argument("--rounds", type=int, default=18, help="in an evening")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--wrong", type=float, default=0.005, help="the share of sides that are drawn wrong")
    parser.add_argument("--unseen", type=float, default=0.075, help="the share of throws that are given no side")
    parser.add_argument("--corner", action="store_true", help="one chair of each table stands at a corner")
    parser.add_argument("--rendered", action="store_true", help="film the throws for the real watcher instead")
    options = parser.parse_args()

    by_slip: dict[str, Counter[str]] = defaultdict(Counter)
    total, slips = Counter[str](), cycle(SLIPS)
    for number in range(options.tables):
        chance = random.Random(f"{options.seed} {number}")
        camera = _camera(options, chance)
        for slip, counts in evenings(chance, camera, options.evenings, options.rounds, slips):
            total += counts
            if slip:
                by_slip[slip] += counts
            for sort in SORTS:
                if counts[sort]:
                    by_slip[f"{slip}_{sort}"] += counts

    figures = {slip: _figures(counts) for slip, counts in sorted(by_slip.items())}
    for name, each in figures.items():
        print(
            f"{name:36}{each['slips']:5} slips, {each['noticed_within_four']:6.1%} noticed within four throws, "
            f"{each['noticed']:6.1%} at all; one press put {each['one_press_right']:6.1%} of those right"
        )
    print(f"{total['false_alarms']} false alarms in {total['clean_throws']} throws with nothing wrong")
    print(json.dumps({name: total[name] for name in TOTALS} | figures))


if __name__ == "__main__":
    main()
