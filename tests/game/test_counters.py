"""Counters record no blank, and still give the result that every throw would."""

import itertools
import random

import pytest

from bunco.calls import counted_dice, dice_for, effects
from bunco.model import opposite
from bunco.rules import PRESETS, worth
from bunco.score import score
from bunco.sheet import AllThrown, Bell, Counting, Roller
from tests.helpers.pencil import rules, terms

HOUSE_RULES = {
    "keep_dice": (False, True),
    "pass_to": ("left", "right"),
    "round_ends": ("head_goal", "any_bunco", "host"),
    "after_bell": ("stop", "finish_turn", "everyone_rolls"),
    "tie_break": ("die", "circuit"),
    "triple_ends_turn": (False, True),
    "wipeout": (False, True),
}


class Counter:
    """A scorer who watches a round, taps what scores, and answers what the page asks. She may change her way."""

    def __init__(self, terms):
        self.terms, self.sheet, self.counts = terms, [], True
        self.let_the_turn_go()

    @property
    def now(self):
        return score(self.terms, self.sheet)

    def let_the_turn_go(self):
        now = self.now
        if self.counts and now.turn_is_known and not (now.winner or now.by_die):
            self.sheet.append(Counting(breaks_tie=now.breaking_tie))

    def sees(self, seat, dice):
        now = self.now
        if now.turn_is_known:
            assert now.roller == seat
            self.sheet.append(now.roll(dice))
            return
        kind, points, _ = worth(self.terms.rules, self.terms.target, dice)
        if kind == "targets":
            team = min(seat, opposite(seat))
            self.sheet.append(now.count(team, counted_dice(("one", "two")[points - 1], self.terms.target)))
        elif kind != "blank":
            self.sheet.append(now.count(seat, counted_dice(kind, self.terms.target)))

    def changes_her_way(self, roller):
        self.counts = not self.counts
        if not self.counts:
            self.sheet.append(Roller(seat=roller, breaks_tie=self.now.breaking_tie))

    def says_all_is_thrown(self, in_the_tie_break):
        now = self.now
        if now.awaits_all_thrown and now.breaking_tie == in_the_tie_break:
            self.sheet.append(AllThrown(breaks_tie=in_the_tie_break))


def a_throw(chance, now, target):
    if now.dice == 3 and chance.random() < 0.15:
        return (chance.choice([1, target, 4]),) * 3
    return tuple(chance.randint(1, 6) for _ in range(now.dice))


def play_both_ways(terms, chance, changes):
    sheet, counter, bell_at = [], Counter(terms), chance.choice([0, 1, 2, 3, 5, 8, 14])
    now = score(terms, sheet)
    for step in itertools.count():
        before = now
        if step == bell_at:
            sheet.append(Bell())
            counter.sheet.append(Bell())
        else:
            dice = a_throw(chance, now, terms.target)
            sheet.append(now.roll(dice))
            counter.sees(now.roller, dice)
        now = score(terms, sheet)
        turn_is_over = step != bell_at and now.roller != before.roller
        if not before.breaking_tie and (now.winner or now.breaking_tie):
            counter.says_all_is_thrown(in_the_tie_break=False)
        elif before.breaking_tie and turn_is_over and now.roller in (None, 1):
            counter.says_all_is_thrown(in_the_tie_break=True)
        assert (counter.now.us, counter.now.them, counter.now.winner) == (now.us, now.them, now.winner)
        if now.winner:
            break
        if changes and turn_is_over and not now.by_die and chance.random() < 0.3:
            counter.changes_her_way(now.roller)
        counter.let_the_turn_go()
    return now, counter.now


def by_name(result):
    return [(roll.seat, roll.kind) for roll in result.rolls if roll.kind in ("bunco", "triple", "wipeout")]


@pytest.mark.parametrize("changes", [False, True], ids=["counters alone", "changing ways"])
def test_the_same_dice_give_the_same_result_under_every_house_rule(changes):
    chance, ties = random.Random(changes), 0
    for values in itertools.product(*HOUSE_RULES.values()):
        round_of = {"target": chance.randint(1, 6), "head": chance.random() < 0.5, "first": chance.randint(1, 4)}
        thrown, counted = play_both_ways(
            terms(**round_of, **dict(zip(HOUSE_RULES, values, strict=True))), chance, changes
        )
        assert (by_name(counted), counted.ended) == (by_name(thrown), thrown.ended)
        ties += thrown.breaking_tie
    assert ties > 20


def test_a_table_that_has_left_its_counters_is_asked_whether_everyone_has_had_a_turn():
    played = terms(after_bell="everyone_rolls")
    sheet = [Counting(), Roller(seat=2), Bell()]  # perhaps after a whole circuit of blanks
    sheet.append(score(played, sheet).roll([1, 3, 4]))
    assert not score(played, sheet).awaits_all_thrown, "her turn goes on in any case"
    sheet.append(score(played, sheet).roll([2, 3, 4]))
    assert score(played, sheet).awaits_all_thrown
    assert score(played, [*sheet, AllThrown()]).winner == "them"


@pytest.mark.parametrize("preset", PRESETS)
def test_what_a_page_is_told_of_each_call_is_what_the_sheet_makes_of_it(preset):
    house = rules(preset, wipeout=True)
    for target, due, (call, effect) in itertools.product(range(2, 7), (1, 2, 3), effects(house).items()):
        kind, points, again = worth(house, target, dice_for(call, target, due))
        assert (effect.points, effect.wipes_out, effect.again[due - 1]) == (points, kind == "wipeout", again)
