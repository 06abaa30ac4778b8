"""A phone that is stood over a cloth: what it reads, how it guides the aim, and what it makes of a knock."""

import random
from functools import partial
from itertools import chain

import cv2
import numpy as np
import pytest

from benchmarks.throws import sitting
from pi_node import offline
from pi_node.vision.throws import MISSING, UNSEEN, Due
from pi_node.vision.watching import aim, health
from simulator.looks import Look, any_look
from simulator.phones import SIZES, Stand, any_stand, under_a_phone
from simulator.pieces import Die, Stance
from simulator.throwing import Thrower
from tests.helpers.films import throw
from tests.helpers.trays import Tray

FPS = 10
long = pytest.mark.long


def table(cloth="plain", seed=0, fps=FPS, **stand):
    return Tray(fps, under_a_phone(Stand(**stand), cloth, Look()), seed=seed)


def turned(degrees, across_px=0):
    def turn(frame):
        size = frame.shape[1::-1]
        placing = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), degrees, 1)
        placing[0, 2] += across_px
        return cv2.warpAffine(frame, placing, size, borderMode=cv2.BORDER_REFLECT)

    return turn


KNOCKS = {
    "shifted": turned(2, across_px=90),
    "turned": turned(25),
    "upside down": lambda frame: cv2.rotate(frame, cv2.ROTATE_180),
    "on its side": lambda frame: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE),
}
BLINDS = {
    "dark": lambda frame: frame // 14,
    "covered": lambda frame: np.full_like(frame, (70, 100, 170)),
}


def lay_out(tray, values):
    """With no hand and no throw, as if they had lain there all along."""
    scene = tray.thrower.scene
    places = [scene.floor.middle + 2.2 * scene.look.die_px * step for step in (-1, 0.6j, 1.2 - 0.5j)]
    scene.dice = [Die(value=value, rest=Stance(at, value)) for value, at in zip(values, places, strict=True)]


@pytest.mark.parametrize(
    ("cloth", "bearing_deg", "size"),
    [
        ("floral", 280, SIZES[1]),
        pytest.param("gingham", 0, SIZES[0], marks=long),
        pytest.param("dots", 200, SIZES[2], marks=long),
        pytest.param("lace", 290, SIZES[3], marks=long),
        pytest.param("stripes", 45, SIZES[0], marks=long),
        pytest.param("wood", 160, SIZES[1], marks=long),
    ],
)
def test_dice_are_read_on_a_cloth_from_35_degrees(cloth, bearing_deg, size):
    tray = table(cloth, fps=15, height_mm=250, tilt_deg=35, bearing_deg=bearing_deg, size=size)
    assert tray.throw([1, 3, 6]) + tray.throw([2, 4, 5]) == [[1, 3, 6], [2, 4, 5]]
    assert tray.lookout.trouble is None
    assert tray.lookout.watcher.floor.outline == []


@long
@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_on_the_far_side_is_read_by_its_top_and_not_its_front(value):
    tray = table(fps=15, seed=value, height_mm=250, tilt_deg=35, size=SIZES[1])
    thrower, look = tray.thrower, tray.thrower.scene.look
    tray.throw([2, 3, 4])
    at_48_degrees = look.below_lens[0], look.below_lens[1] - 1.11 * look.rig.focal_px
    moves = chain(thrower.gather(), thrower.reach_in(), thrower.throw([value], onto=at_48_degrees), thrower.wait(1))
    assert tray.watch(moves, Due(1)) == [[value]]


@long
def test_a_die_that_rolls_out_of_view_is_missed_aloud():
    assert table("gingham", fps=15).throw([1, 2, 3], mishap="lost", rest_s=1.2) == [MISSING]


@long
def test_a_sitting_under_a_phone_has_no_wrong_score():
    verdicts = [verdict for verdict, _ in sitting("test-0", "phone")]
    assert set(verdicts) <= {"right", "unsure", "foul_caught"}
    assert verdicts.count("right") >= 23


@pytest.mark.parametrize(
    ("stand", "trouble"),
    [
        ({"height_mm": 650}, aim.TOO_FAR),
        ({"height_mm": 110}, aim.TOO_NEAR),
        pytest.param({"height_mm": 200, "tilt_deg": 50}, aim.TOO_SLANTED, marks=long),
    ],
)
def test_a_bad_aim_is_named_until_it_is_put_right(stand, trouble):
    tray = table("wood", **stand)
    lay_out(tray, [2, 4, 5])
    tray.watch(tray.thrower.wait(1.5))
    assert tray.lookout.trouble == trouble

    tray.thrower = table("wood").thrower
    lay_out(tray, [2, 4, 5])
    tray.watch(tray.thrower.wait(2))
    assert tray.lookout.trouble in (None, health.MOVED)


@long
def test_what_was_learnt_before_the_phone_crept_is_forgotten():
    tray = table(fps=15)
    assert tray.throw([2, 3, 5]) == [[2, 3, 5]]
    floor = tray.lookout.watcher.floor
    floor.die_px, floor.fit = floor.die_px / 2, [0.5, 0, 1]
    said = [tray.throw([3, 4, 6], rest_s=1.5) for _ in range(2)]
    assert said[-1] == [[3, 4, 6]]


@pytest.mark.parametrize(
    ("knock", "cloth"),
    [
        pytest.param(knock, cloth, marks=() if (knock, cloth) == ("shifted", "gingham") else long)
        for knock in KNOCKS
        for cloth in ("gingham", "plain")
    ],
)
def test_a_knock_is_told_of_and_the_dice_that_it_shifts_are_no_throw(knock, cloth):
    tray = table(cloth, tilt_deg=20)
    thrower, knocked = tray.thrower, KNOCKS[knock]
    assert tray.throw([2, 3, 6], rest_s=1) == [[2, 3, 6]]
    said = tray.watch(map(knocked, thrower.wait(1.5)))
    assert tray.lookout.trouble == health.MOVED
    said += tray.watch(map(knocked, thrower.wait(0.5)))
    finds_them_all = len(tray.lookout.watcher.resting_dice) == 3
    assert said == ([] if finds_them_all else [UNSEEN])
    assert tray.watch(map(knocked, throw(thrower, [1, 4, 5]))) == [[1, 4, 5]]
    assert tray.lookout.trouble is None


@pytest.mark.parametrize("knock", ["turned", pytest.param("on its side", marks=long)])
def test_a_knock_while_dice_are_thrown_ends_in_a_lapse(knock):
    tray = table("floral")
    thrower = tray.thrower
    tray.watch(thrower.reach_in())
    assert tray.watch(map(KNOCKS[knock], chain(thrower.throw([1, 4, 5]), thrower.wait(1.5)))) == [UNSEEN]


@long
def test_a_first_throw_is_read_while_the_phone_is_still_in_a_hand():
    tray = table("wood", fps=15)
    frames = chain(tray.thrower.reach_in(), tray.thrower.throw([1, 4, 5]), tray.thrower.wait(0.4))
    assert tray.watch(turned(0.4 * number)(frame) for number, frame in enumerate(frames)) == [[1, 4, 5]]


@pytest.mark.parametrize(("blind", "cloth"), [("dark", "plain"), ("covered", "plain"), ("covered", "gingham")])
@long
def test_a_throw_that_the_camera_could_not_see_ends_in_a_lapse(blind, cloth):
    tray = table(cloth)
    thrower = tray.thrower
    tray.throw([2, 3, 6])
    assert tray.watch(map(BLINDS[blind], throw(thrower, [1, 4, 5]))) == []
    assert tray.lookout.trouble.kind == blind
    assert tray.watch(thrower.wait(1)) == [UNSEEN]
    assert tray.lookout.trouble is None


@long
@pytest.mark.parametrize("cloth", ["plain", "gingham", "floral"])
def test_bangs_and_changes_of_light_are_no_knock(cloth):
    chance = random.Random(0)

    def in_a_lively_room(frames):
        for number, frame in enumerate(frames):
            shaken = np.roll(frame, round(6 * np.sin(2.6 * number)) * (number % 20 < 8), axis=1)
            yield cv2.convertScaleAbs(shaken, alpha=(1, 0.5)[number // 15 % 2] * chance.uniform(0.97, 1.03))

    tray = table(cloth, fps=15)
    for dice in ([1, 2, 3], [4, 4, 6]):
        assert UNSEEN not in tray.watch(in_a_lively_room(throw(tray.thrower, dice, rest_s=1.5)))
        assert tray.lookout.trouble is None


@pytest.mark.long
def test_the_side_pips_of_a_clear_die_at_a_steep_slant_do_not_make_a_two_a_four(tmp_path):
    chance = random.Random("pagecloth6")
    stand = any_stand(chance)
    thrower = Thrower(chance, 30, under_a_phone(stand, "lace", any_look(chance)))
    film = cv2.VideoWriter(str(tmp_path / "lace.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 30, stand.size)
    thrown = []

    def record(frames):
        for frame in frames:
            film.write(frame)

    record(thrower.wait(1))
    for _ in range(2):
        thrown.append([chance.randint(1, 6) for _ in range(3)])
        for move in (thrower.reach_in, partial(thrower.throw, thrown[-1]), partial(thrower.wait, 1), thrower.gather):
            record(move())
    film.release()
    throws = [throw for _, _, throw in offline.watch(tmp_path / "lace.mp4", 3, None) if throw]
    assert len(throws) >= 2
    assert all(throw.doubt or list(throw.values) in map(sorted, thrown) for throw in throws)
