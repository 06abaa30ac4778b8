"""Where frames come from: a Pi camera, a USB webcam or a video file. Each source yields frames with their times."""

import logging
import re
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from bunco.troubles import Trouble
from pi_node.vision.nets import Picture
from pi_node.vision.optics import CAMERAS, DIE_MM
from plumbing import TroubleError
from plumbing.settings import CameraSettings

log = logging.getLogger(__name__)

Frames = Generator[tuple[Picture, float], None, None]

WEBCAMS = Path("/dev/v4l/by-id")
RETRY_S = 2.0
FRAME_RATE = 30
FROZEN_S, HUNG_S = 3.0, 8.0  # of one picture repeated, and of none at all; a Pi camera takes seconds to start
RESEAT = "Switch the table off, reseat the ribbon at both ends, and switch it on."  # a Pi looks for it only at boot
FROZEN = "The camera has frozen."


def video(path: Path, wanted: Callable[[float], bool] = lambda _: True) -> Frames:
    """The frames of a file whose times are wanted. It is opened at once, so that a bad file is refused at once."""
    capture = (
        cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1]) if path.is_file() else None
    )
    if capture is None or not capture.grab():
        raise TroubleError(f"Cannot read {path}: {'it is not a video' if capture else 'there is no such file'}.")

    return _timed_frames(capture, path, wanted)


def _timed_frames(capture: cv2.VideoCapture, path: Path, wanted: Callable[[float], bool]) -> Frames:
    """A raw stream, such as rpicam-vid writes, holds no times, so its frames are spaced at that program's rate."""
    try:
        now_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        yield np.asarray(capture.retrieve()[1]), now_s
        if not capture.grab():
            raise TroubleError(f"Cannot watch {path}: it holds only one picture.")
        if capture.get(cv2.CAP_PROP_POS_MSEC) <= 0:
            log.warning("%s holds no times, so it is taken to have %d frames a second.", path, FRAME_RATE)
        while True:
            stamp_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            now_s = stamp_s if stamp_s > now_s else now_s + 1 / FRAME_RATE
            if wanted(now_s):
                yield np.asarray(capture.retrieve()[1]), now_s
            if not capture.grab():
                return
    finally:
        capture.release()


def webcam(device: int | str, fine: bool) -> Frames:
    capture = cv2.VideoCapture(device)
    try:
        if not capture.isOpened():
            raise TroubleError(f"There is no camera at {device}. Check its cable.")
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 640 << fine)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 480 << fine)
        while (frame := capture.read()[1]) is not None:
            yield np.asarray(frame), time.monotonic()
    finally:
        capture.release()


def _pi_cameras() -> str:
    """The listing of ribbon cameras, or nothing if there is none."""
    if not shutil.which("rpicam-vid"):
        return ""
    listing = subprocess.run(["rpicam-vid", "--list-cameras"], capture_output=True, text=True, check=False)
    text = listing.stdout + listing.stderr
    return text if "Available cameras" in text else ""


def _expects_a_webcam() -> bool:
    """A Pi with no camera of either kind should speak of its ribbon."""
    return not shutil.which("rpicam-vid") or (any(WEBCAMS.glob("usb-*")) and not _pi_cameras())


def _in_colour(planes: Picture, height: int) -> Picture:
    """rpicam-vid's YUV runs from 0 to 255. OpenCV expects television's narrower range, and would clip both ends."""
    narrowed = np.empty_like(planes)
    cv2.convertScaleAbs(planes[:height], narrowed[:height], 219 / 255, 16)
    cv2.convertScaleAbs(planes[height:], narrowed[height:], 224 / 255, 128 * 31 / 255)
    return np.asarray(cv2.cvtColor(narrowed, cv2.COLOR_YUV2BGR_I420))


def pi_camera(settings: CameraSettings, fine: bool) -> Frames:
    if not (listing := _pi_cameras()):
        raise TroubleError(f"There is no Pi camera. {RESEAT}")
    sensor = next((sensor for sensor in CAMERAS if re.search(rf"(?m)^0 : {sensor}", listing)), "webcam")
    optics = CAMERAS[sensor]
    width, height = (side << fine for side in optics.size)
    command = f"rpicam-vid -t 0 -n --codec yuv420 --flush -o - --width {width} --height {height}".split()
    command += ["--framerate", str(FRAME_RATE)]
    command += ["--mode", optics.mode] if optics.mode else []
    if sensor == "imx708":  # it would refocus on every hand; the position is one over the distance in metres
        command += ["--lens-position", f"{1000 / ((settings.height_mm or optics.height_mm) - DIE_MM):.2f}"]
    # A tray of one colour misleads the white balance, and dark felt would burn out white dice, or a phone's screen.
    command += f"--awb daylight --exposure sport --ev={-2 if fine else -0.7} --denoise cdn_off".split()
    command += ["--flicker-period", f"{500_000 // settings.mains_hz}us"]
    for option, value in (("--shutter", settings.shutter_us), ("--gain", settings.gain)):
        command += [option, str(value)] if value and not fine else []
    size = width * height * 3 // 2
    ours, theirs = socket.socketpair()  # unlike a pipe, it can time out when the camera hangs
    ours.settimeout(HUNG_S)
    with ours, ours.makefile("rb") as stream:
        with theirs:
            process = subprocess.Popen(command, stdout=theirs.fileno(), stderr=subprocess.DEVNULL)
        try:
            while len(raw := stream.read(size)) == size:
                yield _in_colour(np.frombuffer(raw, np.uint8).reshape(-1, width), height), time.monotonic()
        except TimeoutError:
            raise TroubleError(FROZEN) from None
        finally:
            process.kill()
            process.wait()


def _unless_frozen(frames: Frames) -> Frames:
    """A working sensor never gives the same picture for long, unless it is black."""
    with closing(frames):
        sample, changed_s = b"", 0.0
        for frame, now in frames:
            before, sample = sample, frame[::8].tobytes()
            if sample != before or not frame[::8].any():
                changed_s = now
            elif now - changed_s > FROZEN_S:
                raise TroubleError(FROZEN)
            yield frame, now


def live_source(name: str, settings: CameraSettings, fine: bool = False) -> Callable[[], Frames] | None:
    """The camera that `--camera` names, or None if it names a file. A `fine` one has pixels enough for a QR code."""
    if name == "auto":
        return lambda: webcam(0, fine) if _expects_a_webcam() else pi_camera(settings, fine)
    if name == "pi":
        return lambda: pi_camera(settings, fine)
    if name.isdecimal() or name.startswith("/dev/"):
        return lambda: webcam(int(name) if name.isdecimal() and len(name) < 4 else name, fine)
    return None


class Camera:
    """Drains a live source on its own thread and keeps the newest frame, so that frames never queue behind a look."""

    def __init__(self, source: Callable[[], Frames]) -> None:
        self.trouble: Trouble | None = None
        self._source = source
        self._newest: list[tuple[Picture, float]] = []
        self._arrived, self._closed = threading.Condition(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def frames(self) -> Frames:
        while not self._closed.is_set():
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest, timeout=0.2)
                newest, self._newest = self._newest, []
            yield from newest

    def close(self) -> None:
        self._closed.set()
        self._thread.join(RETRY_S)

    def _run(self) -> None:
        while not self._closed.is_set():
            cause = "The camera has stopped."
            try:
                with closing(_unless_frozen(self._source())) as frames:
                    for frame in frames:
                        with self._arrived:
                            self._newest, self.trouble = [frame], None
                            self._arrived.notify()
                        if self._closed.is_set():
                            return
            except (TroubleError, OSError) as error:
                cause = str(error)
            if self.trouble is None:
                log.warning("%s Still trying.", cause)
            self.trouble = Trouble.of("no_camera", cause)
            self._closed.wait(RETRY_S)
