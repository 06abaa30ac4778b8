"""Runs a table on real time, with a real camera or a video file: first pairing if need be, then play."""

import logging
import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from gpiozero import Factory
from luma.core.interface.serial import i2c

from pi_node.station import Station
from pi_node.vision.camera import Camera, Frames, frame_clock, live_source, video
from plumbing import TroubleError, laptop, systemd, wifi
from plumbing.files import DamagedError, private_folder, read_checked, set_aside, write_private
from plumbing.lifetime import when_told_to_stop
from plumbing.link import Link
from plumbing.pairing import Pairing
from plumbing.settings import KitSettings

log = logging.getLogger(__name__)

STEP_S = 0.1  # the longest that the loop sleeps
RESCAN_S = 120.0  # after which a table that has an old pairing tries that again
UNPAIRED = "This table is not paired. Lay the host's phone in the tray, or give its code with --hub."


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


@dataclass
class LiveTable:
    data: Path
    camera_name: str
    clips: Path | None
    settings: KitSettings
    pins: Factory | None
    stop: threading.Event = field(default_factory=threading.Event)
    _watchdog: systemd.Watchdog = field(default_factory=systemd.Watchdog)

    def run(self, code: str | None) -> int:
        pairing = Pairing.parse(code) if code else None
        while not self.stop.is_set():
            if known := pairing or self._stored_pairing():
                self._play(known, new=pairing is not None, typed=bool(code))
            else:
                log.info("%s", UNPAIRED)
            code = None
            if not self.stop.is_set():
                pairing = self._scan(RESCAN_S if self._stored_pairing() else math.inf)
        return 0

    def _stored_pairing(self) -> Pairing | None:
        try:
            return read_checked(self.data / "pairing", Pairing.parse)
        except DamagedError as damage:
            set_aside(damage)
            return None

    def _scan(self, patience_s: float) -> Pairing | None:
        from pi_node.pairing import wait_for_code  # most days need none of it

        began = time.monotonic()

        def go_on(seen: bool) -> bool:
            self._watchdog.feed()
            return not self.stop.wait(STEP_S) and (seen or time.monotonic() - began < patience_s)

        return wait_for_code(self.camera_name, self.settings, self.pins, go_on)

    def _play(self, pairing: Pairing, new: bool, typed: bool) -> None:
        """Until told to stop, or until the table must be paired again."""
        source = live_source(self.camera_name, self.settings.camera) or video(Path(self.camera_name))
        if new and pairing.wifi and self.pins:  # a laptop's Wi-Fi is its owner's business
            try:
                wifi.join(pairing.wifi.name, pairing.wifi.key)
            except TroubleError as trouble:
                log.warning("%s", trouble)
        with ExitStack() as stack:
            bus, login, done = i2c if self.pins else None, pairing.login, threading.Event()
            switch_off = systemd.power_off if self.pins else None  # a laptop stays on
            station = Station(
                private_folder(self.data),
                login.user,
                partial(Link, login),
                self.pins,
                bus,
                self.clips,
                self.settings.pins,
                switch_off,
            )
            stack.callback(station.close)
            eyes = stack.enter_context(ThreadPoolExecutor(1))
            stack.callback(done.set)
            if callable(source):
                camera = stack.enter_context(closing(Camera(source)))
                watching = eyes.submit(station.watch, camera.frames())
            else:
                camera = None
                watching = eyes.submit(_watch, _in_real_time(source, station, done), station)
            greeted, rejoiner = False, wifi.Rejoiner()
            while not self.stop.is_set():
                station.step(frame_clock, STEP_S, camera.trouble if camera else None)
                self._watchdog.feed()
                rejoiner.note(bool(self.pins) and not station.hub_is_there, time.monotonic())
                if watching.done():
                    watching.result()  # a table that has gone blind must not look healthy
                if station.admitted and not greeted:
                    greeted = True
                    if new:  # only now, so that a mistyped code never replaces a good one
                        write_private(self.data / "pairing", Pairing(login).code)
                    log.info("Joined the hub at %s as %s.", login.place, login.user)
                if station.is_a_copy:  # or it would take the table's place whenever it was switched on first
                    (self.data / "pairing").unlink(missing_ok=True)
                if station.refusal and (not camera or (typed and not greeted)):
                    raise TroubleError(f"{station.refusal} Pair this table again.")
                if station.wants_pairing or (station.refusal and not station.table.in_play):
                    log.info("%s Waiting for a new pairing code.", station.refusal or "The bell was held.")
                    return


def play(table: LiveTable, code: str | None) -> int:
    when_told_to_stop(table.stop.set)
    with laptop.undisturbed():
        return table.run(code)
