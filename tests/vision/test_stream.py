"""`--camera` with a stream's address."""

import random
from contextlib import closing
from itertools import chain

import cv2
import pytest

from pi_node.vision import camera as cameras
from pi_node.vision.camera import Camera, live_source
from plumbing import TroubleError
from plumbing.settings import CameraSettings
from simulator.throwing import Thrower
from tests.helpers.films import FPS, film, throw
from tests.helpers.network_camera import IN_A_URL, NetworkCamera
from tests.helpers.programs import free_port, until


def source(url, **how):
    return live_source(url, CameraSettings(), **how)


def empty_tray(size):
    return [cv2.resize(frame, size) for frame in Thrower(random.Random(0), 5).wait(0.6)]


@pytest.mark.parametrize(
    "url",
    [
        "htp://a:s3cret@127.0.0.1/",
        "http://a:s3cret/x@127.0.0.1/",
        "rtsp://s3cret:12/x@127.0.0.1/",
        "rtsp://s3cret:12?x@127.0.0.1/",
        "http://s3cret:1#x@127.0.0.1/",
        "http://[s3cret/",
        "file:///s3cret",
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(TroubleError, match="must have the form") as refusal:
        source(url)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.long
@pytest.mark.parametrize(
    ("sent", "fine", "seen"),
    [
        ((1920, 1080), False, (740, 416)),
        ((720, 1280), False, (416, 740)),
        ((320, 240), False, (320, 240)),
        ((1280, 720), True, (1280, 720)),
    ],
)
def test_a_large_picture_is_scaled_down_in_its_own_shape(sent, fine, seen):
    with closing(NetworkCamera(empty_tray(sent))) as camera, closing(source(camera.url, fine=fine)()) as frames:
        assert next(frames)[0].shape[1::-1] == seen


@pytest.mark.long
def test_what_is_no_live_stream_is_named_without_its_password(tmp_path, monkeypatch):
    monkeypatch.setattr(cameras, "STREAM_OPEN_S", 0.5)

    def trouble(url):
        with pytest.raises(TroubleError) as raised:
            next(source(url)())
        assert "s3cret" not in str(raised.value)
        return str(raised.value)

    with closing(NetworkCamera(empty_tray((640, 480)))) as camera:
        assert trouble(camera.url.replace(IN_A_URL, "s3cret", 1)).startswith(f"No video comes from {camera.place}.")
        assert "No video" in trouble(f"rtsp://a:s3cret@127.0.0.1:{free_port()}/s3cret")
        camera.state = "silent"
        assert "No video" in trouble(camera.url)
        picture = cv2.imencode(".jpg", empty_tray((640, 480))[0])[1].tobytes()
        for camera.file in (picture, film(tmp_path / "recording.avi", []).read_bytes()):
            assert "a picture or a recording" in trouble(camera.url)


@pytest.mark.long
def test_a_stream_that_hangs_or_ends_is_picked_up_again(monkeypatch):
    for name, seconds in (("RETRY_S", 0.1), ("STREAM_SILENT_S", 0.5)):
        monkeypatch.setattr(cameras, name, seconds)
    with closing(NetworkCamera(empty_tray((640, 480)))) as sender, closing(Camera(source(sender.url))) as camera:
        next(camera.frames())
        for sender.state in ("silent", "gone"):
            assert "has stopped" in until(lambda: camera.trouble, 10).sentence
            sender.state = "live"
            until(lambda: not camera.trouble)


@pytest.mark.long
def test_a_table_scores_a_throw_from_a_large_stream_and_never_tells_its_password(hub, start, tmp_path):
    thrower = Thrower(random.Random(0), FPS)
    empty, thrown = (
        [cv2.resize(frame, None, fx=2, fy=2) for frame in frames]
        for frames in (thrower.wait(0.3), chain(throw(thrower, [1, 1, 4]), thrower.wait(3)))
    )
    host = hub.host()
    host.do("add_players", names="Linda\nPat\nRosa\nBev")
    with closing(NetworkCamera(empty)) as camera:
        table = start("bunco-table", "--hub", hub.pair(), "--data", tmp_path / "table", "--camera", camera.url)
        table.wait_for("Joined")
        until(lambda: host.view("board")["table-1"]["scorer"] == "camera")
        host.do("ring", round=1, does="start")
        until(lambda: camera.sent > 2 * FPS)
        camera.show(thrown)
        until(lambda: host.view("board")["table-1"]["points"] == [2, 0])
        host.do("ring", round=1, does="end")

        def kinds():
            return [play["kind"] for play in host.view("sheet/1/1")["sheet"]["plays"]]

        until(lambda: "bell" in kinds())
        assert kinds()[-2:] == ["targets", "bell"]  # it did not take its camera for late, and so for blind
    devices = until(lambda: camera.place in (told := str(host.view("host")["devices"])) and told)
    assert "s3cret" not in devices + table.said
