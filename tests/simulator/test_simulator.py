"""The simulator keeps its own promises, so that what is measured with it means something."""

import math
import random
from itertools import chain, combinations, pairwise

import cv2
import numpy as np
import pytest

from benchmarks.sitting import Outcome, Report
from pi_node.vision.reading.dice import read_still
from pi_node.vision.throws import COCKED, Throw
from simulator.looks import Look
from simulator.pieces import Die, Stance
from simulator.players import rolls_for
from simulator.throwing import Thrower

DIE_PX = Look().die_px
STYLES = ["vigorous", "gentle", "dropped", "unseen"]
HANDLING = {
    "gather": lambda thrower, kept: thrower.gather(kept),
    "snatch": lambda thrower, kept: thrower.snatch(kept),
    "pass": lambda thrower, kept: thrower.pass_to(3, kept, coast=True, tip=True),
    "herd": lambda thrower, kept: thrower.herd(kept),
    "set down": lambda thrower, kept: thrower.set_down(3, kept),
    "set down singly": lambda thrower, kept: thrower.set_down(3, kept, singly=True),
    "lay out": lambda thrower, kept: thrower.set_down(3, kept, singly=True, spread_mm=50),
    "bring back": lambda thrower, kept: thrower.bring_back(3, kept),
    "tidy": lambda thrower, kept: thrower.tidy(kept),
    "lift out": lambda thrower, kept: chain(thrower.lift_out(kept), thrower.put_back()),
    "point": lambda thrower, kept: thrower.point(),
    "nudge": lambda thrower, kept: thrower.hover(0.1, push=True),
    "fumble": lambda thrower, kept: thrower.fumble(kept),
}


def seated(seat=1, seed=0, fps=2, style="vigorous", look=None):
    thrower = Thrower(random.Random(seed), fps, look)
    thrower.seat, thrower.person, thrower.style = seat, seed, style
    return thrower


def thrown(thrower, values, mishap=None, **how):
    """The last frame."""
    return list(chain(thrower.reach_in(), thrower.throw(values, mishap, **how), thrower.wait(1)))[-1]


def differs(frame, other):
    return cv2.absdiff(cv2.blur(frame, (3, 3)), cv2.blur(other, (3, 3))).max(axis=2) > 30


def read(frame):
    return sorted(die.value for die in read_still(frame))


def assert_continuous(thrower, frames):
    """No die goes faster than a hand can, and none comes or goes where it could be seen to."""
    scene, moments = thrower.scene, []
    for _ in frames:
        places = {die: die.stance(scene.now_s).at for die in scene.dice if scene.now_s >= die.shows_from_s}
        exposed = {die for die, at in places.items() if scene.floor.is_in_picture(at)}
        moments.append((places, {die for die in exposed if not scene.is_hidden(die, scene.now_s)}))
    for (before, exposed_before), (after, exposed_after) in pairwise(moments):
        assert exposed_before <= after.keys()
        assert exposed_after <= before.keys()
        steps_mm = [abs(after[die] - before[die]) / scene.floor.px_per_mm for die in before.keys() & after.keys()]
        assert max(steps_mm, default=0) * scene.fps < 2500


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("mishap", [None, "late", "spins", "cocked", "stacked", "outside", "lost"])
def test_thrown_dice_come_out_of_the_hand_and_never_jump(style, mishap):
    thrower = seated(2, fps=60, style=style)
    assert_continuous(thrower, chain(thrower.reach_in(), thrower.throw([1, 2, 3], mishap), thrower.wait(0)))


@pytest.mark.parametrize("habit", HANDLING)
def test_handled_dice_never_jump_and_the_hand_leaves_afterwards(habit):
    thrower = seated(4, seed=len(habit), fps=60)
    list(thrower.throw([2, 4, 6]))
    assert_continuous(thrower, chain(thrower.wait(0), HANDLING[habit](thrower, thrower.lying[:1]), thrower.wait(0.6)))
    assert read(next(thrower.wait(0))) == sorted(die.value for die in thrower.lying)


@pytest.mark.parametrize("style", STYLES)
def test_a_fair_throw_shows_its_values_with_every_die_clear_of_the_walls_and_the_others(style):
    left, top, right, bottom = Look().rig.floor
    for seed in range(8):
        thrower, values = seated(seed % 4 + 1, seed, style=style), random.Random(seed).choices(range(1, 7), k=3)
        assert read(thrown(thrower, values)) == sorted(values)
        places = [die.place for die in thrower.lying]
        assert min(min(x - left, right - x, y - top, bottom - y) for x, y in places) > DIE_PX / 2
        assert min(math.dist(*pair) for pair in combinations(places, 2)) > 1.1 * DIE_PX


@pytest.mark.parametrize(("seat", "side"), [(1, "bottom"), (2, "left"), (3, "top"), (4, "right")])
def test_an_arm_reaches_the_edge_of_the_picture_on_its_own_side(seat, side):
    thrower = seated(seat, seed=1, fps=15, style="gentle", look=Look(wood=None))  # some skin is the colour of wood
    empty = next(thrower.wait(0))
    arm = differs(list(thrower.reach_in(over=(320, 240)))[-1], empty)
    edges = {"top": arm[0], "bottom": arm[-1], "left": arm[:, 0], "right": arm[:, -1]}
    assert [name for name, edge in edges.items() if edge.sum() > DIE_PX] == [side] == [thrower.side]


def test_no_hand_shows_in_a_throw_from_outside_the_picture():
    thrower = seated(fps=30, style="unseen")
    empty = next(thrower.wait(0))
    frames = chain(thrower.reach_in(), thrower.throw([5]))
    assert 0 < max(differs(frame, empty).sum() for frame in frames) < 4 * DIE_PX**2


def test_a_gentle_throw_rolls_only_two_or_three_die_widths():
    for seed in range(6):
        thrower = seated(seed=seed, style="gentle")
        thrown(thrower, [3])
        (die,) = thrower.lying
        assert abs(die.rest.at - die.stance(die.shows_from_s).at) < 3.5 * DIE_PX


def test_snatched_dice_are_first_hidden_about_a_quarter_of_a_second_after_they_stop():
    for seed in range(4):
        thrower = seated(seed + 1, seed, fps=50)
        list(thrower.throw([1, 2, 3]))
        scene = thrower.scene
        next(frame for frame in thrower.snatch() if any(scene.is_hidden(die, scene.now_s) for die in scene.dice))
        assert 0.15 < scene.now_s - thrower.rested_s < 0.35


def test_a_die_can_be_made_to_land_where_the_last_one_lay():
    thrower = seated()
    thrown(thrower, [4])
    place = thrower.lying[0].place
    list(thrower.gather())
    (die,) = read_still(thrown(thrower, [4], onto=place))
    assert die.value == 4
    assert math.dist((die.x, die.y), place) < DIE_PX / 2


def test_a_knocked_die_moves_and_keeps_its_face():
    thrower = seated()
    thrown(thrower, [6], onto=(320, 240))
    assert read(thrown(thrower, [1, 2], knock=True)) == [1, 2, 6]
    assert thrower.knocked == thrower.lying[:1]
    assert thrower.lying[0].place != (320, 240)


def test_a_cocked_die_leans_on_a_wall_or_another_die():
    left, top, right, bottom = Look().rig.floor
    for seed in range(10):
        thrower = seated(seed=seed)
        thrown(thrower, [1, 2, 3], "cocked")
        *flat, cocked = thrower.lying
        assert 25 <= math.degrees(math.acos(cocked.rest.turn[2, 2])) <= 45
        x, y = cocked.place
        to_wall = min(x - left, right - x, y - top, bottom - y)
        assert to_wall < 0.75 * DIE_PX or min(math.dist((x, y), die.place) for die in flat) < 1.25 * DIE_PX


@pytest.mark.parametrize("seat", [1, 2, 3, 4])
def test_passed_dice_keep_their_faces_and_end_before_the_seat_while_a_kept_die_stays(seat):
    thrower = seated(seat % 4 + 1, seed=seat)
    thrown(thrower, [1, 3, 5])
    kept, *passed = thrower.lying
    place = kept.place
    assert read(list(chain(thrower.pass_to(seat, [kept], tip=False), thrower.wait(1)))[-1]) == [1, 3, 5]
    assert kept.place == place
    x, y = np.mean([die.place for die in passed], axis=0)
    assert {1: y > 280, 2: x < 220, 3: y < 200, 4: x > 420}[seat]


@pytest.mark.parametrize("kind", ["sweet", "pencil", "ring"])
def test_clutter_is_put_in_and_taken_out_by_hand(kind):
    thrower = seated()
    empty = next(thrower.wait(0))
    assert differs(list(chain(thrower.put_in(kind), thrower.wait(1)))[-1], empty).sum() > 100
    assert not differs(list(chain(thrower.take_out(*thrower.scene.clutter), thrower.wait(1)))[-1], empty).any()


def test_a_ghosts_partner_throws_from_her_own_side():
    names = "Linda", None, "Rosa", "Bev"
    assert [rolls_for(seat, names)[0] for seat in (1, 2, 3, 4)] == [1, 4, 3, 4]
    assert rolls_for(2, names) == rolls_for(4, names)


def test_the_benchmark_does_not_take_scored_handling_for_the_throw():
    dice = tuple(read_still(thrown(seated(), [2, 5])))

    def judged(*reports, foul=None):
        outcome = Outcome("", (2, 5), foul, "left", reports=list(reports))
        return outcome.verdict, outcome.needless_doubts

    scored, passed = Report(Throw(dice), 1, None), Report(Throw(dice), 2, "pass")
    doubted, doubted_pass = Report(Throw(dice, COCKED), 1, None), Report(Throw(dice, COCKED), 2, "pass")
    assert judged(scored) == ("right", [])
    assert judged(Report(Throw(dice[:1]), 1, None)) == ("wrong", [])
    assert judged(scored, passed) == judged(passed) == ("doubled", [])
    assert judged(scored, doubted_pass) == ("right", ["pass"])
    assert judged(doubted_pass) == ("missed", ["pass"])
    assert judged(doubted) == ("unsure", [])
    assert [judged(*said, foul="cocked")[0] for said in ([doubted], [], [scored])] == [
        "foul_caught",
        "foul_ignored",
        "foul_scored",
    ]


def test_the_side_of_a_die_never_hides_the_top_of_its_neighbour():
    def filmed(*dice):
        thrower = seated(look=Look(noise=0))
        thrower.lying = [Die(value=value, rest=Stance(complex(x, 240))) for value, x in dice]
        return next(thrower.wait(0))

    nearer, further = (6, 500), (1, 500 + DIE_PX)
    top = np.s_[228:252, 497:521]
    for dice in ([nearer, further], [further, nearer]):
        assert not differs(filmed(*dice), filmed(nearer))[top].any()
