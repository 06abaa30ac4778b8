"""What happens under the camera, and what the table makes of it."""

import json
import random
from contextlib import closing
from itertools import chain

import cv2
import numpy as np
import pytest

from benchmarks.throws import sitting
from bunco.troubles import Trouble
from pi_node.vision import throws
from pi_node.vision.reading.dice import Die
from pi_node.vision.throws import Due, Throw
from pi_node.vision.watching import health, legibility
from simulator.looks import DICE, Look
from tests.helpers.films import throw
from tests.helpers.places import DATA
from tests.helpers.programs import measuring_data, run, scored
from tests.helpers.trays import Tray


@pytest.mark.parametrize("fps", [15, 30])
def test_the_same_values_twice_running_are_two_throws_even_after_a_third_of_a_second(fps):
    tray = Tray(fps)
    assert [tray.throw([2, 2, 5], rest_s=0.33) for _ in range(4)] == [[[2, 2, 5]]] * 4
    assert [tray.throw([4], Due(1), rest_s=0.33) for _ in range(4)] == [[[4]]] * 4


@pytest.mark.parametrize("finish", DICE)
def test_dice_of_every_make_are_read(finish):
    tray = Tray(15, Look(dice=(finish,), floor=(0.5, 0.5, 0.5), exposure=0.6))
    assert tray.throw([1, 2, 3]) + tray.throw([4, 5, 6]) == [[1, 2, 3], [4, 5, 6]]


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


def test_a_kept_die_that_is_hidden_as_a_throw_is_counted_is_no_throw_when_it_shows_again():
    tray = Tray()
    tray.throw([2, 3, 4])
    kept = tray.thrower.lying[0]

    def thumb_on_it(frame):
        return cv2.circle(frame, tuple(map(round, kept.place)), 30, (120, 150, 210), -1)

    assert tray.watch(map(thumb_on_it, throw(tray.thrower, [1, 1], leave=[kept])), Due(2, 1, 2)) == [[1, 1]]
    assert tray.watch(tray.thrower.wait(1.5), Due(1)) == []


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
    was_moved = trouble == health.KNOCKED
    assert tray.watch(tray.thrower.wait(2)) == [throws.UNSEEN] * was_moved
    assert tray.lookout.watcher.health.trouble == (health.MOVED if was_moved else None)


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


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in (1, 2))])
def test_a_sitting_with_any_dice_tray_and_light_has_no_wrong_score(seed):
    verdicts = [verdict for verdict, _ in sitting(f"test-{seed}")]
    assert set(verdicts) <= {"right", "unsure", "foul_caught"}
    assert verdicts.count("right") >= 24


@pytest.mark.parametrize("seed", range(6))
def test_a_cocked_die_is_caught_on_a_tables_very_first_throw(seed):
    (doubt,) = Tray(15, seed=seed).throw([2, 4, 5], mishap="cocked", rest_s=1.2)
    assert doubt in (throws.COCKED, throws.UNREADABLE)  # on its edge, it shows two faces alike


@pytest.mark.parametrize("dice", [[5], [2, 3, 5]])
def test_a_like_die_that_lands_on_the_same_spot_is_a_new_throw(dice):
    tray, due = Tray(15), Due(len(dice))
    assert tray.throw(dice, due) == [dice]
    for _ in range(3):
        thrower, spot = tray.thrower, tray.thrower.lying[-1].place
        again = chain(thrower.gather(), thrower.reach_in(), thrower.throw(dice, onto=spot), thrower.wait(0.5))
        assert tray.watch(again, due) == [dice]


@pytest.mark.parametrize("seed", range(3))
def test_a_target_counts_although_it_has_hit_a_kept_die(seed):
    tray, due = Tray(15, seed=seed), Due(1, 2, 4)
    thrower = tray.thrower
    tray.throw([4, 4, 6])
    moves = [thrower.gather(thrower.lying[:2]), thrower.reach_in(), thrower.throw([4], knock=True), thrower.wait(1)]
    assert tray.watch(chain(*moves), due) == [[4]]


def test_a_target_thrown_beside_one_kept_die_while_the_other_is_lifted_out_counts():
    tray, due = Tray(15), Due(1, 2, 4)
    tray.throw([4, 4, 6])
    assert tray.throw([4], due, leave=tray.thrower.lying[:1]) == [[4]]


def test_a_die_beyond_the_wall_is_missed_although_the_table_is_of_a_like_hue():
    tray = Tray(15, Look(floor=(0.41, 0.43, 0.58), wood=(0.25, 0.37, 0.49), exposure=0.6))
    assert tray.throw([1, 2, 3], mishap="outside", rest_s=1.2) == [throws.MISSING]


def test_dice_that_cannot_be_read_are_complained_of_within_five_throws():
    def without_pips(frame):
        return cv2.morphologyEx(frame, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))

    tray = Tray(15)
    for number in range(1, 6):
        assert tray.lookout.watcher.health.trouble is None
        (doubt,) = tray.watch(map(without_pips, throw(tray.thrower, [2, 3, 5], rest_s=1.1)))
        assert doubt in (throws.UNREADABLE, throws.MISSING), number
    assert tray.lookout.watcher.health.trouble == legibility.POOR_DICE


@pytest.mark.parametrize(("a_two_reads_as", "trouble"), [(2, None), (3, Trouble.of("never_read", 2))])
def test_a_value_that_never_comes_up_is_named_within_twenty_throws(a_two_reads_as, trouble):
    chance, reading = random.Random(0), legibility.Legibility()
    for _ in range(20):
        values = chance.choices([1, a_two_reads_as, 3, 4, 5, 6], k=3)
        reading.note(Throw(tuple(Die(0, 0, 30, value, True, (0, 0), 1, False) for value in values)))
    assert reading.trouble == trouble


def test_a_raw_stream_without_times_is_read_and_a_single_picture_is_refused(tmp_path):
    raw = DATA / "one-throw.h264"  # the simulator's, kept because OpenCV cannot write H.264
    result = run("bunco-table", "watch", raw, "--json")
    (line,) = map(json.loads, result.stdout.splitlines())
    assert (line["dice"], line["sure"], line["from"]) == ([2, 4, 5], True, "bottom")
    assert 1 < line["t"] < 2.5
    assert "holds no times" in result.stderr

    cv2.imwrite(str(tmp_path / "still.png"), np.zeros((48, 64, 3), np.uint8))
    result = run("bunco-table", "watch", tmp_path / "still.png")
    assert result.returncode == 1
    assert "only one picture" in result.stderr


@measuring_data
def test_real_videos_are_read():
    result = scored("clips", "dice-videos")
    assert result["right"] == result["throws"]


@measuring_data
@pytest.mark.long
def test_handling_from_another_generator_is_never_scored():
    result = scored("clips", "dice-habits")
    assert result["doubled"] == result["wrong"] == result["missed"] == 0
    assert result["right"] >= 79
    assert result["needless_doubts"] <= 15


def test_a_frame_that_a_stalled_stream_repeats_is_no_second_look():
    tray = Tray(15)
    thrower = tray.thrower
    thrower.style = "gentle"
    tray.watch(thrower.reach_in())
    tumble = list(thrower.throw([2, 3, 5]))
    for at in range(len(tumble) // 2, len(tumble) - 1):
        stalled = Tray(15)
        assert stalled.watch([*tumble[:at], *[tumble[at]] * 6]) == []


def flickering(frames):
    rows = np.arange(480)[:, None, None]
    for number, frame in enumerate(frames):
        yield (frame * (0.83 + 0.17 * np.sin(rows / 25 + 2.3 * number))).astype(np.uint8)


def shaking(frames):
    for number, frame in enumerate(frames):
        yield np.roll(frame, round(5 * np.sin(2.6 * number)), axis=1)


@pytest.mark.parametrize("spoil", [flickering, shaking])
def test_dice_that_lie_still_do_not_seem_to_move_in_a_bad_room(spoil):
    tray = Tray(15)
    thrower = tray.thrower
    for dice in ([1, 2, 3], [4, 4, 6]):
        assert tray.watch(spoil(throw(thrower, dice, rest_s=0.35))) == [dice]
        assert tray.watch(spoil(chain(thrower.set_down(2), thrower.wait(0.6)))) in ([], [throws.THROWN_OR_PUT_DOWN])


@pytest.mark.parametrize("seed", range(4))
def test_a_kept_die_that_is_knocked_does_not_stand_in_for_a_late_one(seed):
    tray, due = Tray(15, seed=seed), Due(2, 1, 4)
    thrower = tray.thrower
    tray.throw([4, 1, 2])
    moves = [thrower.gather(thrower.lying[:1]), thrower.reach_in(), thrower.throw([6, 5], "late", knock=True)]
    said = tray.watch(chain(*moves, thrower.wait(1)), due)
    assert [word for word in said if isinstance(word, list)] == [[5, 6]]


@pytest.mark.parametrize("seed", range(4))
def test_a_lone_die_that_rolls_in_from_afar_counts_although_it_stops_where_a_like_one_lay(seed):
    tray, due = Tray(15, seed=seed), Due(1)
    thrower = tray.thrower
    tray.throw([3], due)
    thrower.style, spot = "unseen", thrower.lying[0].place
    again = chain(thrower.gather(), thrower.reach_in(), thrower.throw([3], onto=spot), thrower.wait(0.5))
    assert tray.watch(again, due) == [[3]]
