"""What happens under the camera, and what the table makes of it."""

import json
import random
import sys
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

import cv2
import numpy as np
import pytest

from benchmarks.throws import sitting
from pi_node.vision import health, throws
from pi_node.vision.dice import read_still
from pi_node.vision.lookout import Lookout
from pi_node.vision.nets import MODELS
from pi_node.vision.throws import Due
from simulator.looks import DICE, Look
from simulator.throwing import Lying, Thrower
from simulator.tray import tray_with
from tests.films import still, throw
from tests.programs import SHARED, measuring_data, run


class Tray:
    def __init__(self, fps=30, look=None, clips=None, seed=0):
        self.thrower, self.lookout = Thrower(random.Random(seed), fps, look), Lookout(clips)
        self._fps, self._frames = fps, 0
        self.watch(self.thrower.wait(0.3))

    def watch(self, frames, due=None):
        """The values of each fair throw, and the reason for each doubted one."""
        said = []
        for frame in frames:
            self._frames += 1
            if found := self.lookout.see(frame, self._frames / self._fps, due or Due()):
                said.append(found.doubt or list(found.values))
        return said

    def throw(self, dice, due=None, **how):
        return self.watch(throw(self.thrower, dice, **how), due)


@pytest.mark.parametrize("fps", [15, 30])
def test_the_same_values_twice_running_are_two_throws_even_after_a_third_of_a_second(fps):
    tray = Tray(fps)
    assert [tray.throw([2, 2, 5], rest_s=0.33) for _ in range(4)] == [[[2, 2, 5]]] * 4
    assert [tray.throw([4], Due(1), rest_s=0.33) for _ in range(4)] == [[[4]]] * 4


@pytest.mark.parametrize("finish", DICE)
def test_dice_of_every_make_are_read(finish):
    tray = Tray(15, Look(dice=(finish,), floor=(0.5, 0.5, 0.5), exposure=0.6))
    assert tray.throw([1, 2, 3]) + tray.throw([4, 5, 6]) == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("dice", [[1, 3, 6], [5]])
def test_hands_bumps_and_changing_light_do_not_make_a_second_throw(dice):
    tray, due = Tray(), Due(len(dice))
    thrower = tray.thrower
    assert tray.throw(dice, due) == [dice]
    for fidget in (thrower.hover(1), thrower.hover(0.2, push=True), thrower.bump()):
        thrower.daylight *= 0.8
        assert tray.watch(chain(fidget, thrower.wait(1.2)), due) == []


@pytest.mark.parametrize("mishap", ["spins", "late"])
def test_a_straggler_is_waited_for(mishap):
    assert Tray().throw([2, 4, 6], mishap=mishap) == [[2, 4, 6]]


@pytest.mark.parametrize("mishap", ["cocked", "stacked", "outside", "lost"])
def test_a_foul_is_reported_once_and_the_rethrow_counts(mishap):
    tray = Tray()
    for _ in range(3):
        tray.throw([1, 2, 3])
    (doubt,) = tray.throw([1, 1, 1], mishap=mishap, rest_s=2)
    assert isinstance(doubt, str)
    assert tray.throw([3, 4, 5]) == [[3, 4, 5]]


def test_a_foul_that_is_snatched_up_is_not_passed_over_in_silence():
    tray = Tray()
    assert tray.throw([1, 2, 3], mishap="lost", rest_s=0.35) + tray.throw([4, 5, 6]) == [throws.MISSING, [4, 5, 6]]


def test_too_many_dice_do_not_become_a_throw_when_one_is_taken_away():
    tray = Tray()
    assert tray.throw([1, 2, 3], Due(2)) == [throws.TOO_MANY]
    assert tray.watch(chain(tray.thrower.gather(tray.thrower.lying[:2]), tray.thrower.wait(1.5)), Due(2)) == []


def test_a_missing_die_that_is_thrown_in_afterwards_settles_the_throw():
    tray = Tray()
    assert tray.throw([2, 5], rest_s=1.2) == [throws.MISSING]
    assert tray.throw([6], leave=tray.thrower.lying) == [[2, 5, 6]]


@pytest.mark.parametrize("left_lying", [True, False])
def test_kept_dice_are_not_counted_again(left_lying):
    tray, said = Tray(), []
    for dice, kept in (([2, 3, 4], 0), ([4, 6], 1), ([4], 2), ([4, 4, 5], 0)):
        leave = [die for die in tray.thrower.lying if die.value == 4 and kept and left_lying]
        said += tray.throw(dice, Due(3 - kept, kept, 4), leave=leave)
    assert said == [[2, 3, 4], [4, 6], [4], [4, 4, 5]]


def test_moving_a_kept_die_aside_is_not_a_throw():
    tray, due = Tray(), Due(1, 2, 4)
    tray.throw([4, 4, 6])
    first, second, _ = tray.thrower.lying
    assert tray.watch(chain(tray.thrower.gather([first]), tray.thrower.wait(0.5)), due) == []
    tray.thrower.lying.append(replace(second, place=(second.place[0], 480 - second.place[1])))
    assert tray.watch(tray.thrower.wait(1.5), due) == []
    assert tray.throw([2], due, leave=tray.thrower.lying) == [[2]]


def test_a_target_thrown_beside_one_kept_die_while_the_other_is_lifted_out_is_not_passed_over():
    tray, due = Tray(), Due(1, 2, 4)
    tray.throw([4, 4, 6])
    assert tray.throw([4], due, leave=tray.thrower.lying[:1]) == [throws.THROWN_OR_PUT_DOWN]
    assert tray.throw([2], due, leave=tray.thrower.lying) == [[2]]


def test_a_kept_die_that_is_hidden_as_a_throw_is_counted_is_no_throw_when_it_shows_again():
    tray = Tray()
    tray.throw([2, 3, 4])
    kept = tray.thrower.lying[0]

    def thumb_on_it(frame):
        return cv2.circle(frame, tuple(map(round, kept.place)), 30, (120, 150, 210), -1)

    assert tray.watch(map(thumb_on_it, throw(tray.thrower, [1, 1], leave=[kept])), Due(2, 1, 2)) == [[1, 1]]
    assert tray.watch(tray.thrower.wait(1.5), Due(1)) == []


@pytest.mark.parametrize("bare_frames", [1, 2, 3])
def test_a_die_that_lands_where_another_was_picked_up_a_moment_ago_is_a_new_throw(bare_frames):
    tray, due = Tray(15), Due(1)
    tray.throw([5], due)
    ((x, y),) = (die.place for die in tray.thrower.lying)

    def a_hand_on_its_place(frame):
        return cv2.circle(frame, (round(x), round(y)), 45, (120, 150, 210), -1)

    said = tray.watch(map(a_hand_on_its_place, tray.thrower.wait(0.4)), due)
    tray.thrower.lying = []
    for at, frame in enumerate(tray.thrower.wait(bare_frames / 15)):  # fingers fidget beside the bare place
        said += tray.watch([cv2.circle(frame, (round(x) + 28 + 9 * (at % 2), round(y)), 14, (120, 150, 210), -1)], due)
    said += tray.watch(map(a_hand_on_its_place, tray.thrower.wait(0.4)), due)
    tray.thrower.lying = [Lying(6, (x + 9, y - 18), tray_with(Look()).resting_die(0, 6, (x + 9, y - 18), 1))]
    assert said + tray.watch(tray.thrower.wait(1), due) == [[6]]


def test_a_bare_cloth_will_do():
    assert Tray(look=Look(wood=None)).throw([1, 5, 6]) == [[1, 5, 6]]


@pytest.mark.parametrize(
    ("spoil", "trouble"),
    [
        (lambda frame: frame // 12, health.DARK),
        (lambda frame: np.full_like(frame, (90, 120, 190)), health.COVERED),
        (lambda frame: np.roll(frame, 160, axis=1), health.KNOCKED),
        (lambda frame: cv2.blur(frame, (15, 15)), health.BLURRED),
        (lambda frame: frame // 3, None),
    ],
)
def test_a_bad_view_is_named_and_the_warning_clears(spoil, trouble):
    tray = Tray(5)
    tray.throw([1, 2, 3])
    tray.watch(map(spoil, tray.thrower.wait(8)))
    assert tray.lookout.watcher.health.trouble == trouble
    assert tray.watch(tray.thrower.wait(2)) == []
    assert tray.lookout.watcher.health.trouble is None


def test_a_recorded_clip_replays_exactly(tmp_path):
    tray, live = Tray(15, clips=tmp_path), []
    with closing(tray.lookout):
        for dice in [[1, 2, 3], [4, 5, 6], [2, 2, 6]] * 4:
            live += tray.throw(dice)
        live += tray.throw([3, 3], Due(2)) + tray.throw([1, 4, 4], mishap="lost", rest_s=1.2)
    (clip,) = tmp_path.glob("*.zip")
    result = run("bunco-table", "watch", clip, "--json", "--pictures", tmp_path / "pictures")
    replayed = [
        line["dice"] if line["sure"] else throws.MISSING for line in map(json.loads, result.stdout.splitlines())
    ]
    assert 3 < len(replayed) < len(live)
    assert replayed == live[-len(replayed) :]
    assert len(list((tmp_path / "pictures").glob("*.jpg"))) == len(replayed)

    clip.write_bytes(clip.read_bytes()[:5000])
    assert "not a clip that a table recorded" in run("bunco-table", "watch", clip).stderr


@pytest.mark.parametrize("zoom", [0.5, 1, 4])
def test_a_still_is_read_at_any_size(zoom):
    picture = cv2.resize(still([2, 4, 5]), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    assert sorted((die.value, die.sure) for die in read_still(picture)) == [(2, True), (4, True), (5, True)]


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (480, 640)])
def test_a_picture_of_nothing_has_no_dice(shape):
    assert read_still(np.full((*shape, 3), 120, np.uint8)) == []


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in (1, 2))])
def test_a_sitting_with_any_dice_tray_and_light_has_no_wrong_score(seed):
    verdicts = [verdict for verdict, _ in sitting(f"test-{seed}")]
    assert set(verdicts) <= {"right", "unsure", "foul_caught"}
    assert verdicts.count("right") >= 24


def test_the_models_are_small():
    assert sum(model.stat().st_size for model in MODELS.iterdir()) < 1_000_000


def scored(job, folder):
    result = run(
        "python", SHARED / "bench" / "score.py", job, SHARED / folder, "--command", f"{sys.prefix}/bin/bunco-table"
    )
    return json.loads(result.stdout.splitlines()[-1])


@measuring_data
def test_real_photos_are_read():
    top = scored("photos", "dice-photos")["top"]
    assert top["right"] >= 90
    assert top["wrong"] <= 2


@measuring_data
def test_real_videos_are_read():
    result = scored("clips", "dice-videos")
    assert result["right"] >= 8
    assert result["wrong"] == result["doubled"] == 0


def test_a_third_target_counts_although_it_has_jostled_a_kept_die():
    tray, due = Tray(), Due(1, 2, 4)
    tray.throw([4, 4, 6])
    first, second, _ = tray.thrower.lying
    assert tray.watch(chain(tray.thrower.gather([first, second]), tray.thrower.reach_in()), due) == []
    tumble = tray.thrower.throw([4])
    assert tray.watch(islice(tumble, 12), due) == []
    tray.thrower.lying[0] = replace(first, sprite=first.sprite.spun(40))
    assert tray.watch(chain(tumble, tray.thrower.wait(1)), due) == [[4]]


def test_the_same_values_in_a_like_triangle_are_a_new_throw_unless_the_tray_slid():
    def lay_again(move):
        places = [(die.value, move(*die.place)) for die in tray.thrower.lying]
        dice = [Lying(value, place, tray_with(Look()).resting_die(0, value, place, 0)) for value, place in places]
        said = tray.watch(chain(tray.thrower.gather(), tray.thrower.wait(0.3)))
        tray.thrower.lying = dice
        return said + tray.watch(tray.thrower.wait(1))

    tray = Tray()
    tray.throw([2, 3, 5])
    x, y = np.mean([die.place for die in tray.thrower.lying], axis=0)
    assert lay_again(lambda a, b: (a - 40, b - 30)) == []
    assert lay_again(lambda a, b: (2 * x - a, 2 * y - b)) == [[2, 3, 5]]
