import random
from contextlib import closing
from itertools import count

import numpy as np
import pytest

from benchmarks.throws import sitting
from pi_node.vision import camera as cameras
from pi_node.vision.camera import Camera, live_source
from pi_node.vision.optics import CAMERAS
from pi_node.vision.reading.dice import read_still
from plumbing import TroubleError
from plumbing.settings import CameraSettings
from simulator.looks import Look, under
from simulator.throwing import Thrower
from tests.helpers.films import still, throw
from tests.helpers.programs import until


@pytest.mark.parametrize(
    ("name", "sensor", "words"),
    [
        ("pi", "imx708", "--mode 2304:1296 --lens-position 3.31"),
        ("auto", "imx219", "--mode 1640:1232 --awb"),
        ("pi", "ov5647", "--mode 1296:972"),
    ],
)
def test_a_pi_camera_is_read_through_rpicam_vid_and_picked_up_again_when_it_returns(ribbon, name, sensor, words):
    thrower = Thrower(random.Random(0), 5, under(CAMERAS[sensor], Look()))
    ribbon.plug_in(sensor, list(throw(thrower, [2, 5, 6]))[-1])
    with closing(Camera(live_source(name, CameraSettings(mains_hz=50)))) as camera:
        assert sorted(die.value for die in read_still(next(camera.frames())[0])) == [2, 5, 6]
        assert words in ribbon.arguments
        assert "--flicker-period 10000us" in ribbon.arguments
        ribbon.unplug()
        until(lambda: camera.trouble)
        ribbon.plug_in(sensor, still([1, 1, 1]))
        until(lambda: camera.trouble is None)


def test_a_pi_cameras_shadows_and_highlights_come_through(ribbon):
    colours = np.array([(12, 30, 8), (10, 10, 10), (245, 245, 245), (30, 20, 190)], np.uint8)
    ribbon.plug_in("imx219", np.repeat(colours, 160, axis=0)[None].repeat(480, axis=0))
    with closing(live_source("pi", CameraSettings())()) as frames:
        assert np.abs(next(frames)[0][240, 80::160].astype(int) - colours).max() <= 2


def test_a_pi_with_no_camera_at_all_says_to_reseat_the_ribbon_with_the_power_off(ribbon, tmp_path, monkeypatch):
    monkeypatch.setattr(cameras, "WEBCAMS", tmp_path / "none")
    with pytest.raises(TroubleError, match="Switch the table off"):
        next(live_source("auto", CameraSettings())())


@pytest.mark.long
@pytest.mark.parametrize("camera", CAMERAS)
def test_the_reader_works_in_the_kits_own_tray_under_each_camera_at_its_height(camera):
    verdicts = [verdict for verdict, _ in sitting(f"test-{camera}", camera) if not verdict.startswith("foul")]
    assert set(verdicts) <= {"right", "unsure"}
    assert verdicts.count("right") >= 24


def test_a_frozen_camera_is_noticed_and_opened_again():
    opened, picture = [], still([1, 2, 3])

    def frozen():
        opened.append(True)
        yield from ((picture, frame / 30) for frame in count())

    with closing(Camera(frozen)) as camera:
        until(lambda: camera.trouble and camera.trouble.sentence == "The camera has frozen.")
        until(lambda: len(opened) > 1)
