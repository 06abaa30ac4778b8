"""The hub's side of a camera phone, with its real reader: who may send frames, how many, and what comes of them."""

import json
import re
import ssl
import time
from contextlib import closing
from http.client import HTTPSConnection
from urllib.error import HTTPError

import numpy as np
import psutil
import pytest

from bunco.film import MAX_BATCH_BYTES
from hub.room import cameras
from hub.web.routes.pages import STATIC
from tests.helpers.camera_phone import packed
from tests.helpers.films import filmed_throw
from tests.helpers.programs import until

GREY = np.full((480, 640, 3), 128, np.uint8)


class Camera:
    def __init__(self, venue, name="a", table=1):
        self.phone, self.name, self.table = venue.signed_in(venue.hub.sign_in.code_for(f"C{table}")), name, table
        self.phone.post(f"/api/table/{table}/camera", {"phone": name})
        self.number = 0

    def send(self, *frames, begins_a_take=False, step=1):
        """Whether the hub took them, or its status and words if it refused."""
        self.number += step
        said = f"phone={self.name}&number={self.number}&begins_a_take={begins_a_take}"
        try:
            return json.loads(self.phone.fetch(f"/api/table/{self.table}/frames?{said}", b"".join(frames)))["taken"]
        except HTTPError as refusal:
            with refusal:
                return refusal.code, json.load(refusal)["error"]

    def begin(self, picture=GREY):
        until(lambda: self.send(packed(0, picture), begins_a_take=True) is True)


def devices(venue):
    return {device["name"]: device for device in venue.host.view("host")["devices"]}


def table(venue):
    return venue.host.view("table/1")["table"]


def reader_of(venue):
    (reader,) = (child for child in psutil.Process().children() if str(venue.folder) in " ".join(child.cmdline()))
    return reader


@pytest.mark.long
def test_frames_score_once_leave_only_the_throws_picture_and_a_reader_that_dies_comes_back(venue):
    venue.seat(4)
    camera = Camera(venue)
    (first, _), *frames = filmed_throw((1, 1, 4))
    camera.begin(first)
    until(lambda: devices(venue)["camera-1"]["troubles"])  # it has stopped sending
    camera.begin(first)
    time.sleep(0.3)
    venue.ring("start")
    for frame, frame_s in frames:
        assert camera.send(packed(frame_s, frame)) is True
        assert camera.send(packed(frame_s, frame), step=0) is True  # the answer was lost
    until(lambda: table(venue)["points"] == [2, 0])
    until(lambda: venue.host.view("sheet/1/1")["sheet"]["plays"][-1]["picture"])
    files = [path for path in venue.settings.data.rglob("*") if path.is_file()]
    assert sum(path.read_bytes().count(b"JFIF") for path in files) <= 2  # the file, and perhaps its write-ahead log
    assert camera.send(packed(9), step=2) is False  # one has gone missing

    reader_of(venue).kill()
    until(lambda: camera.send(packed(0, first), begins_a_take=True) is False)
    camera.begin(first)
    assert until(lambda: table(venue)["question"])["status"] == "A missed throw?"
    assert table(venue)["points"] == [2, 0]
    reader = reader_of(venue)
    venue.stop_hub()
    assert not reader.is_running()


def test_the_cameras_page_has_all_the_styles_of_the_tables_page_that_it_shows():
    camera, table = (
        set(re.findall(r"\S+\.css", (STATIC / f"{page}.html").read_text())) for page in ("camera", "table")
    )
    assert table < camera


def test_what_is_too_large_too_many_or_no_picture_is_refused_in_words(venue):
    camera = Camera(venue)
    huge = np.zeros((1024, 1024, 3), np.uint8)
    assert camera.send(b"x" * (MAX_BATCH_BYTES + 1))[0] == 413
    assert camera.send(packed(0, huge)) == (400, "That is no batch of frames: a picture must be about 307,200 pixels.")
    assert camera.send(packed(0, GREY)[:-1]) == (400, "That is no batch of frames: it is cut short.")
    assert camera.send(packed(0) * 65) == (400, "That is no batch of frames: it has more than 64 frames.")
    assert [camera.send(packed(0) * 64) for _ in range(7)][5:] == [
        False,
        (429, "That is more frames than a camera needs."),
    ]


def test_a_table_has_one_camera_and_a_phones_camera_no_other_table(venue):
    venue.seat(8)
    venue.add_camera()
    first, second = Camera(venue), Camera(venue, "b")
    assert first.send(packed(0)) == (409, "Another phone is this table's camera now.")
    assert {name: device["number"] for name, device in devices(venue).items()} == {"table-1": None, "camera-1": 1}
    venue.do("number_device", device="table-1", number=2)
    venue.do("number_device", device="table-1", number=1)  # which would send the phone's scores to table 2
    until(lambda: list(devices(venue)) == ["table-1"])
    assert second.send(packed(0)) == (409, "This phone is not the table's camera any more.")


@pytest.mark.long
def test_after_a_restart_the_same_certificate_is_on_the_same_port_and_an_absent_phone_is_given_up(venue, monkeypatch):
    def visit(path):
        with closing(HTTPSConnection("127.0.0.1", port, context=ssl._create_unverified_context())) as connection:
            connection.request("GET", path)
            certificate, answer = connection.sock.getpeercert(binary_form=True), connection.getresponse()
            return certificate, answer.status, answer.getheader("Location")

    venue.seat(4)
    port = Camera(venue).phone.get("/api/table/1/camera")["port"]
    certificate, *answer = visit("/host")
    assert answer == [303, f"{venue.url}/host"]
    venue.stop_hub()
    monkeypatch.setattr(cameras, "NEVER_CAME_S", 1)
    venue.start_hub()
    assert visit("/table/1/camera") == (certificate, 200, None)
    until(lambda: table(venue)["scorer"] == "paper")

    venue.stop_hub()
    (venue.settings.data / "certificate").write_text("-----BEGIN CERT")
    venue.start_hub()
    assert venue.host.get("/api/table/1/camera")["port"] == port
    assert visit("/join")[0] != certificate
