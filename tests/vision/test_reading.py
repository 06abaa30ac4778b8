"""Reading one picture: dice of every make, things that are not dice, and what must be left unsure."""

import math
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from pi_node.vision import nets
from pi_node.vision.reading.dice import find, read, read_still
from pi_node.vision.reading.readings import STUBBORN
from simulator.cube import SPAN, Shape, cast, rotation
from simulator.paint import Finish, Light, die_sprite, grain, hand_sprite, lay, shadow_of
from tests.helpers.programs import measuring_data, scored
from training.scenes import Studio

FELT, PAPER = (0.25, 0.45, 0.15), (0.8, 0.8, 0.8)
ORDINARY, IVORY = Shape(), Finish()
EVERY_VALUE = [1, 2, 3, 4, 5, 6]


def cloth(colour=FELT):
    weave = 1 + 0.04 * grain(np.random.default_rng(0), (640, 480), 3, 3)
    return weave[..., None] * np.float32(colour)


def put(picture, value, x, y, width_px=48, shape=ORDINARY, finish=IVORY, tilt=8, spin=20):
    turn = rotation((1, 0, 0), math.radians(tilt)) @ rotation((0, 0, 1), math.radians(spin))
    sprite = die_sprite(cast(shape, value, turn, round(width_px * SPAN)), finish, Light())
    lay(picture, shadow_of(sprite, width_px / 12, 0.5), x + width_px / 8, y + width_px / 8)
    lay(picture, sprite, x, y)
    return picture


def photo(picture):
    return (cv2.GaussianBlur(picture, (0, 0), 0.7).clip(0, 1) * 255).astype(np.uint8)


def thrown(values, on=None, **make):
    picture = cloth() if on is None else on
    for number, value in enumerate(values):
        put(picture, value, 150 + 170 * (number % 3), 150 + 180 * (number // 3), spin=10 + 37 * number, **make)
    return photo(picture)


def seen(picture):
    """The sure values in order, and a 0 for each die in doubt."""
    return sorted(die.value if die.sure else 0 for die in read_still(picture))


def spotted_cloth():
    picture = cloth((0.5, 0.2, 0.15))
    for row in range(20):
        for column in range(26):
            cv2.circle(picture, (26 * column + 13 * (row % 2), 26 * row), 5, (0.9, 0.9, 0.9), -1)
    return picture


@pytest.mark.parametrize("zoom", [0.5, 1, 4])
def test_a_still_is_read_at_any_size(zoom):
    picture = cv2.resize(thrown([2, 4, 5], width_px=36), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    assert seen(picture) == [2, 4, 5]


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (480, 640)])
def test_a_picture_of_nothing_has_no_dice(shape):
    assert read_still(np.full((*shape, 3), 120, np.uint8)) == []


@pytest.mark.parametrize("apart", [0.15, 0.19, 0.26])
def test_a_2_on_the_centre_line_is_not_a_3(apart):
    shape = Shape(pip_radius=0.11, pip_spacing=0.2, two_at=(apart, 0))
    assert seen(thrown([2, 2, 2, 2, 3, 3], shape=shape)) == [2, 2, 2, 2, 3, 3]


MAKES = {
    "a 3 on the centre line": {"shape": Shape(three_at=(0.27, 0))},
    "a narrow 6 and a large 1": {"shape": Shape(pip_spacing=0.2, six_spacing=(0.15, 0.24), one_radius=0.2)},
    "green pips as bright as purple": {"finish": Finish(body=(0.55, 0.2, 0.5), pip=(0.08, 0.42, 0.28))},
    "unpainted pips": {"shape": Shape(pip_depth=1.4), "finish": Finish(body=(0.6, 0.8, 0.9), pip=(0.5, 0.66, 0.74))},
    "casino": {
        "shape": Shape(0.02, 0.88, 0.135, 0.135, 0.32, (0.32, 0.32), pip_depth=0),
        "finish": Finish(body=(0.06, 0.05, 0.6), pip=(0.9, 0.9, 0.9), clarity=0.6),
    },
    "seen at a slant": {"tilt": 35},
}


@pytest.mark.parametrize("make", MAKES)
def test_dice_of_any_make_are_read(make):
    assert seen(thrown(EVERY_VALUE, cloth(PAPER), **MAKES[make])) == EVERY_VALUE


def test_a_picture_that_was_squeezed_into_a_square_is_read():
    assert seen(cv2.resize(thrown(EVERY_VALUE), (640, 720))) == EVERY_VALUE


@pytest.mark.parametrize("value", [1, 3, 5])
def test_a_die_that_fills_the_frame_is_one_die(value):
    picture = put(cloth(), value, 320, 240, width_px=330)
    assert seen(photo(picture)) == [value]


def test_a_spotted_cloth_is_not_dice_and_does_not_hide_them():
    assert seen(photo(spotted_cloth())) == []
    assert seen(thrown([1, 4, 6], spotted_cloth())) == [1, 4, 6]


def test_prints_and_scraps_are_seldom_taken_for_dice():
    studio = Studio(seed=0, bank=1)
    jumbles = [studio.jumble().picture for _ in range(100)]
    readings = [read(jumble, find(jumble, zoom=0.46)) for jumble in jumbles]  # at which they keep their size
    assert sum(any(die.sure for die in dice) for dice in readings) <= 10
    assert sum(bool(dice) for dice in readings) <= 25


@pytest.mark.parametrize("pip_radius", [0.09, 0.14, 0.2])
def test_a_neat_round_1_is_a_die_and_no_washer(pip_radius):
    shape = Shape(edge_radius=0.18, ball_radius=0.7, one_radius=pip_radius)
    assert seen(thrown([1, 1, 4], shape=shape, tilt=0)) == [1, 1, 4]


@pytest.mark.parametrize("glare", [0, 0.2, 0.4])
def test_the_far_pips_of_a_clear_die_in_glare_are_not_counted(glare):
    finish = Finish(body=(0.06, 0.05, 0.7), pip=(0.9, 0.9, 0.9), gloss=glare, shine=3, clarity=0.9)
    assert seen(thrown([1, 2, 3], cloth(PAPER), finish=finish)) == [1, 2, 3]


def test_a_2_that_is_smaller_than_a_matching_set_may_be_a_plug_and_is_unsure():
    assert seen(thrown([1, 6, 6], put(cloth(), 2, 320, 360, width_px=38))) == [0, 1, 6, 6]
    assert seen(thrown([1, 6, 6], put(cloth(), 5, 320, 360, width_px=38))) == [1, 5, 6, 6]


def test_dice_pushed_into_a_row_are_told_apart():
    picture = cloth()
    for number, value in enumerate([6, 2, 2, 4, 5]):
        put(picture, value, 200 + 48 * number, 240, spin=0)
    assert seen(photo(picture)) == [2, 2, 4, 5, 6]


@pytest.mark.parametrize("seed", range(4))
def test_a_hand_is_not_dice(seed):
    picture = cloth()
    lay(picture, hand_sprite(np.random.default_rng(seed), 36, spread=seed / 3), 320, 300)
    assert seen(photo(picture)) == []


def test_a_die_on_its_edge_makes_a_still_unsure_and_not_short():
    picture = thrown([3, 4], put(cloth(), 5, 320, 360, tilt=45, spin=0))
    assert seen(cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)) == [0, 3, 4]


def test_a_face_that_looks_towards_the_bottom_of_a_photo_may_be_a_front_and_is_unsure():
    picture = photo(put(cloth(), 4, 320, 240, tilt=33))
    assert seen(picture) == [4]
    assert seen(cv2.rotate(picture, cv2.ROTATE_180)) == [0]


def test_two_dice_on_a_sheet_of_paper_are_not_one_vast_2():
    picture = cloth()
    picture[40:440, 120:520] = PAPER
    finish = Finish(body=(0.1, 0.1, 0.1), pip=(0.9, 0.9, 0.9))
    put(picture, 3, 220, 140, finish=finish)
    put(picture, 5, 420, 340, finish=finish)
    assert seen(photo(picture)) == [3, 5]


def test_a_blurred_die_is_found_but_not_read():
    picture = cv2.blur(thrown([5], width_px=36), (21, 1))
    spots = find(picture)
    assert any(spot.heat > STUBBORN and math.dist(spot[:2], (150, 150)) < 15 for spot in spots)
    assert not any(die.sure for die in read(picture, spots))


def test_small_dice_in_poor_video_are_sure():
    soft = cv2.GaussianBlur(thrown(EVERY_VALUE, width_px=28), (0, 0), 1)
    noisy = (soft + np.random.default_rng(0).normal(0, 6, soft.shape)).clip(0, 255).astype(np.uint8)
    frame = cv2.imdecode(cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 40])[1], cv2.IMREAD_COLOR)
    assert sorted(die.value for die in read(frame, find(frame)) if die.sure) == EVERY_VALUE


@pytest.mark.parametrize("tilt", [0, 15, 30])
def test_a_close_look_measures_the_lean_of_a_face(tilt):
    picture = thrown(EVERY_VALUE, tilt=tilt)
    dice = read(picture, find(picture), worth_more=lambda _die, _plain: True)
    errors = [math.dist(die.lean, (0, -math.sin(math.radians(tilt)))) for die in dice]
    assert len(errors) == 6
    assert np.mean(errors) < math.radians(6)


def test_a_value_that_the_pips_do_not_bear_out_is_unsure(monkeypatch):
    def one_pip_too_few(name, pictures, run=nets.run):
        answers = run(name, pictures)
        if name != "finder":
            answers[:, -1] -= 1
        return answers

    monkeypatch.setattr(nets, "run", one_pip_too_few)
    assert seen(thrown([2, 4, 5])) == [0, 0, 0]


def test_plain_dice_do_not_trouble_the_judge(monkeypatch):
    asked, run = set(), nets.run
    monkeypatch.setattr(nets, "run", lambda name, pictures: asked.add(name) or run(name, pictures))
    assert seen(thrown(EVERY_VALUE)) == EVERY_VALUE
    assert asked == {"finder", "reader"}


def test_training_scenes_mark_as_many_pips_as_the_value():
    studio = Studio(seed=0, bank=12)
    dice = [die for _ in range(20) for die in studio.scene(20, 40).dice if die.label in EVERY_VALUE]
    assert len(dice) > 10
    for die in dice:
        assert len(die.pips) == die.label
        assert math.dist(die.pips.mean(0), (die.x, die.y)) < 0.01


def test_onnxruntime_is_told_to_send_no_telemetry():
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    script = "import os, pi_node.vision.nets; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "1\n"


def test_the_models_are_small():
    assert sum(model.stat().st_size for model in nets.MODELS.iterdir()) < 5_000_000


@measuring_data
def test_real_photos_are_read():
    top = scored("photos", "dice-photos")["top"]
    assert top["right"] >= 97
    assert top["wrong"] <= 0.7  # two photos; one of them is only unsure on a processor without AVX-512


@measuring_data
def test_harder_real_photos_are_seldom_wrong():
    views = scored("photos", "dice-photos-harder")
    assert views["top"]["right"] >= 88
    assert views["top"]["wrong"] <= 4
    assert views["oblique"]["wrong"] <= 8
