"""Runs a table on real time, with a real camera or a video file."""

import logging
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from luma.core.interface.serial import i2c

from pi_node.station import Station
from pi_node.vision.camera import Camera, Frames, live_source, video
from plumbing import TroubleError
from plumbing.files import private_folder, write_private
from plumbing.link import Login
from plumbing.pins import pi_pins

log = logging.getLogger(__name__)

STEP_S = 0.1  # the longest that the loop sleeps


def _in_real_time(frames: Frames, station: Station, stop: threading.Event) -> Frames:
    """A video waits for a round, so that none of its throws is lost as practice."""
    while not (station.table.in_play or stop.wait(0.05)):
        pass
    began = time.monotonic()
    for frame, frame_s in frames:
        if stop.wait(began + frame_s - time.monotonic()):
            return
        yield frame, frame_s
    log.info("The video has ended.")


def _watch(frames: Frames, station: Station) -> None:
    for frame, frame_s in frames:
        station.look(frame, frame_s)


def play(data: Path, code: str | None, camera_name: str, clips: Path | None) -> int:
    pairing = data / "pairing"
    if code is None and not pairing.exists():
        raise TroubleError("This table is not paired. Run `bunco-hub pair` on the hub, and give its code with --hub.")
    login = Login.parse(code or pairing.read_text(encoding="utf-8"))
    source = live_source(camera_name) or video(Path(camera_name))
    pins, stop = pi_pins(), threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    with ExitStack() as stack:
        station = stack.enter_context(closing(Station(private_folder(data), login, pins, i2c if pins else None, clips)))
        eyes = stack.enter_context(ThreadPoolExecutor(1))
        stack.callback(stop.set)
        camera = None
        if callable(source):
            camera = stack.enter_context(closing(Camera(source)))
            watching = eyes.submit(_watch, camera.frames(), station)
        else:
            watching = eyes.submit(_watch, _in_real_time(source, station, stop), station)
        greeted = False
        while not stop.is_set():
            station.step(time.monotonic, STEP_S, camera.trouble if camera else None)
            if watching.done():
                watching.result()  # a table that has gone blind must not look healthy
            if station.admitted and not greeted:
                greeted = True
                if code:  # only now, so that a mistyped code never replaces a good one
                    write_private(pairing, login.url)
                log.info("Joined the hub at %s as %s.", login.place, login.user)
    return 0
