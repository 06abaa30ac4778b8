"""What hands do with dice besides throwing them, and whose hand it was."""

import random
from itertools import chain
from typing import get_args

import cv2
import pytest

from pi_node.vision.throws import THROWN_OR_PUT_DOWN, Due
from pi_node.vision.watching import odds, umpire
from pi_node.vision.watching.manner import Manner, manner_of
from pi_node.vision.watching.umpire import TRANSITIONS, Event, State
from simulator.clutter import Kind
from simulator.pieces import Die, Stance
from tests.helpers.trays import Tray

HABITS = {
    "passes": lambda thrower: thrower.pass_to(2, coast=False, tip=False),
    "shoves": lambda thrower: thrower.pass_to(4, coast=True, tip=False),
    "tips one over": lambda thrower: thrower.pass_to(2, coast=False, tip=True),
    "herds": lambda thrower: thrower.herd(),
    "sets down": lambda thrower: thrower.set_down(2),
    "sets down singly": lambda thrower: thrower.set_down(3, singly=True),
    "fumbles": lambda thrower: thrower.fumble(),
}


@pytest.mark.parametrize("dice", [[1, 3, 6], [2, 5], [4]])
@pytest.mark.parametrize("habit", HABITS)
def test_handling_is_never_scored_and_the_next_throw_counts(habit, dice):
    tray, due = Tray(15), Due(len(dice))
    assert tray.throw(dice, due) == [dice]
    said = tray.watch(chain(HABITS[habit](tray.thrower), tray.thrower.wait(0.5)), due)
    assert said in ([], [THROWN_OR_PUT_DOWN])
    assert tray.throw(dice, due) == [dice]


@pytest.mark.parametrize("habit", ["passes", "herds", "sets down", "fumbles"])
def test_the_usual_handling_of_three_dice_draws_no_question(habit):
    tray = Tray(15, seed=1)
    tray.throw([1, 3, 6])
    assert tray.watch(chain(HABITS[habit](tray.thrower), tray.thrower.wait(1.2))) == []


@pytest.mark.parametrize("dice", [[1, 3, 6], [5]])
def test_pointing_nudging_bumps_and_changing_light_draw_no_word(dice):
    tray, due = Tray(15), Due(len(dice))
    thrower = tray.thrower
    assert tray.throw(dice, due) == [dice]
    for fidget in (thrower.point(), thrower.hover(1), thrower.hover(0.2, push=True), thrower.bump()):
        thrower.daylight *= 0.85
        assert tray.watch(chain(fidget, thrower.wait(1.2)), due) == []


def test_kept_dice_may_be_tidied_lifted_out_and_put_back():
    tray, due = Tray(15), Due(1, 2, 4)
    thrower = tray.thrower
    tray.throw([4, 4, 6])
    assert tray.watch(chain(thrower.tidy(thrower.lying[:2]), thrower.wait(1.2)), due) == []
    kept = [die for die in thrower.lying if die.value == 4]
    assert (
        tray.watch(chain(thrower.lift_out(kept), thrower.wait(0.5), thrower.put_back(), thrower.wait(1.2)), due) == []
    )
    assert tray.throw([4], due, leave=[die for die in thrower.lying if die.value == 4]) == [[4]]


@pytest.mark.parametrize("kind", get_args(Kind))
def test_things_in_the_tray_are_no_dice(kind):
    tray = Tray(15, clutter=[kind])
    thrower = tray.thrower
    assert tray.throw([2, 3, 6]) == [[2, 3, 6]]
    assert tray.watch(chain(thrower.put_in(kind), thrower.wait(1.2))) == []
    assert tray.throw([1], Due(1)) == [[1]]


@pytest.mark.parametrize("values", [[6], [2, 2, 6]])
def test_dice_that_a_hand_brings_and_uncovers_are_asked_about(values):
    """They may have been dropped under it, which looks no different."""
    tray, due = Tray(15), Due(len(values))
    thrower = tray.thrower
    tray.throw([1, 3, 4][: len(values)], due)
    assert tray.watch(chain(thrower.gather(), thrower.wait(0.5)), due) == []
    thrower.lifted = [Die(value=value, which=which, rest=Stance(0)) for which, value in enumerate(values)]
    assert tray.watch(chain(thrower.put_back(), thrower.wait(1)), due) == [THROWN_OR_PUT_DOWN]
    assert list(tray.latest.values) == values


def test_a_throw_that_falls_into_a_stall_of_the_camera_is_asked_about():
    tray = Tray(15)
    thrower = tray.thrower
    list(chain(thrower.reach_in(), thrower.throw([2, 3, 5]), thrower.wait(1)))
    assert tray.watch(thrower.wait(1)) == [THROWN_OR_PUT_DOWN]


def test_a_throw_that_is_gone_before_it_can_be_read_is_not_passed_over():
    tray = Tray(15)
    thrower = tray.thrower
    blurred = (
        cv2.blur(frame, (21, 21)) for frame in chain(thrower.reach_in(), thrower.throw([2, 3, 5]), thrower.snatch())
    )
    (doubt,) = tray.watch(chain(blurred, thrower.wait(1)))
    assert isinstance(doubt, str)


@pytest.mark.parametrize("style", ["vigorous", "gentle"])
def test_each_throw_names_the_side_that_the_arm_came_from(style):
    tray, sides = Tray(15), []
    tray.thrower.style = style
    for seat in (1, 2, 3, 4):
        tray.thrower.seat = tray.thrower.person = seat
        assert tray.throw([1, 2, seat + 2]) == [[1, 2, seat + 2]]
        sides.append(tray.latest.side)
    assert sides == ["bottom", "left", "top", "right"]


def test_a_neighbours_hand_that_is_already_coming_in_is_not_taken_for_the_throwers():
    tray = Tray(15)
    thrower = tray.thrower
    assert tray.watch(chain(thrower.reach_in(), thrower.throw([1, 2, 3], next_up=(2, 5)), thrower.wait(0.5)))
    assert tray.latest.side == "bottom"


def test_every_state_and_event_is_explained_and_in_use():
    for each in (*State, *Event):
        assert f"\n    {each.name} " in umpire.__doc__
    assert {event for moves in TRANSITIONS.values() for event in moves} == set(Event)
    assert {state for moves in TRANSITIONS.values() for state in moves.values()} == set(TRANSITIONS) == set(State)


def test_a_bell_waits_for_dice_that_are_rolling_and_not_for_a_hand_that_gathers_them():
    tray = Tray(15)
    thrower = tray.thrower

    def activities(frames):
        return [tray.watch([frame]) or tray.lookout.watcher.activity for frame in frames]

    tray.watch(thrower.reach_in())
    seen = activities(chain(thrower.throw([1, 2, 3]), thrower.wait(0.4)))
    assert set(seen[seen.index("landing") : seen.index([[1, 2, 3]])]) == {"landing"}
    assert "landing" not in activities(thrower.gather())


@pytest.mark.parametrize("seed", range(4))
def test_dice_that_are_carried_off_and_brought_back_are_never_scored(seed):
    tray = Tray(15, seed=seed)
    tray.throw([1, 3, 6])
    said = tray.watch(chain(tray.thrower.bring_back(2), tray.thrower.wait(1.2)))
    assert said in ([], [THROWN_OR_PUT_DOWN])
    assert tray.throw([2, 4, 4]) == [[2, 4, 4]]


def test_a_lone_die_that_is_tossed_as_soon_as_it_is_picked_up_mostly_counts_and_is_never_passed_over():
    def tossed(seed):
        tray, due = Tray(15, seed=seed), Due(1)
        thrower = tray.thrower
        tray.throw([3], due)
        thrower.style = "gentle"
        moves = [thrower.gather(stay=True), thrower.reach_in(), thrower.throw([5]), thrower.wait(0.5)]
        return tray.watch(chain(*moves), due)

    said = [tossed(seed) for seed in range(8)]
    assert all(words in ([[5]], [THROWN_OR_PUT_DOWN]) for words in said)
    assert said.count([[5]]) >= 6


@pytest.mark.parametrize("seed", range(4))
def test_passing_the_dice_on_does_not_settle_a_doubt(seed):
    tray = Tray(15, seed=seed)
    thrower = tray.thrower
    (doubt,) = tray.throw([2, 4, 5], mishap="cocked", rest_s=1.2)
    assert isinstance(doubt, str)
    said = tray.watch(chain(thrower.pass_to(3, coast=True, tip=False), thrower.wait(1.2)))
    assert all(isinstance(word, str) for word in said)


def clues_of_a_throw():
    tray = Tray(15)
    tray.throw([1, 2, 3])
    assert tray.throw([4, 5, 6]) == [[4, 5, 6]]
    return tray.lookout.watcher.evidence.clues


def test_the_odds_were_fitted_to_the_clues_that_are_measured():
    assert set(odds.shipped().limits) == set(clues_of_a_throw())


@pytest.mark.parametrize("clue", ["moved_s", "clear_s", "rolled", "lead", "scatter", "new_faces", "in_hand_s"])
def test_more_sign_of_a_throw_never_shortens_its_odds(clue):
    fitted, chance = odds.shipped(), random.Random(0)
    for _ in range(50):
        clues = {name: limit * chance.random() ** 2 for name, limit in fitted.limits.items()}
        assert fitted.log_odds(clues | {clue: 100}) >= fitted.log_odds(clues)


@pytest.mark.parametrize(
    "seen",
    [
        {"glimpsed_s": 0, "rolled": 0, "struck_s": 0, "scatter": 2, "dwelt_s": 0.5},  # they lay together, unmoved
        {"carried_off": False, "in_hand_s": 0, "new_faces": 1},  # they never left the floor
    ],
)
def test_no_odds_make_a_throw_of_what_plainly_was_none(seen, monkeypatch):
    clues = clues_of_a_throw()
    monkeypatch.setattr(odds.Odds, "log_odds", lambda *_: 20)
    assert manner_of(clues) is Manner.THROWN
    assert manner_of(clues | seen) is Manner.UNCLEAR
