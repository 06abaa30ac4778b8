"""Where frames come from: a Pi camera, a webcam, a stream or a video file. Each yields frames with their times."""

import logging
import math
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import numpy as np

from bunco.troubles import Trouble
from pi_node.vision.nets import Picture
from pi_node.vision.optics import CAMERAS, DIE_MM
from plumbing import TroubleError
from plumbing.settings import CameraSettings

log = logging.getLogger(__name__)

Frames = Generator[tuple[Picture, float], None, None]

# A live table's loop must use it too, to tell which frames came before the bell. On Windows `monotonic` is another
# clock, whose steps of 16 ms could give two frames one time.
frame_clock = time.perf_counter

WEBCAMS = Path("/dev/v4l/by-id")
RETRY_S = 2.0
FRAME_RATE = 30
FROZEN_S, HUNG_S = 3.0, 8.0  # of one picture repeated, and of none at all; a Pi camera takes seconds to start
RESEAT = "Switch the table off, reseat the ribbon at both ends, and switch it on."  # a Pi looks for it only at boot
FROZEN = "The camera has frozen."
SIZE = (640, 480)  # that the reader is made for
STREAM_KINDS = ("http", "https", "rtsp", "rtsps")
STREAM_OPEN_S, STREAM_SILENT_S = 8.0, 2.0
_NO_WEBCAM = {
    "win32": "Close any program that uses it, and in Settings, Privacy, Camera, let desktop apps use it.",
    "darwin": "In System Settings, Privacy & Security, Camera, allow Terminal.",
}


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


def _scaled_down(frame: Picture, fine: bool) -> Picture:
    """To the area of `SIZE`, or four times that if `fine`, in its own shape. One that is near enough is left alone."""
    scale = math.sqrt(math.prod(SIZE) / math.prod(frame.shape[:2])) * (1 << fine)
    if scale > 0.85:
        return frame
    size = [2 * round(side * scale / 2) for side in frame.shape[1::-1]]
    return np.asarray(cv2.resize(frame, size, interpolation=cv2.INTER_AREA))


def _live_frames(capture: cv2.VideoCapture, fine: bool) -> Frames:
    while (frame := capture.read()[1]) is not None:
        yield _scaled_down(np.asarray(frame), fine), frame_clock()


def _open_webcam(device: int | str) -> cv2.VideoCapture:
    """OpenCV's first choice on Windows can take many seconds over each setting, so DirectShow is tried before it."""
    if sys.platform == "win32" and (capture := cv2.VideoCapture(device, cv2.CAP_DSHOW)).isOpened():
        return capture
    return cv2.VideoCapture(device)


def webcam(device: int | str, fine: bool) -> Frames:
    capture = _open_webcam(device)
    try:
        if not capture.isOpened():
            advice = _NO_WEBCAM.get(sys.platform, "")
            raise TroubleError(f"There is no camera at {device}. Check its cable. {advice}".rstrip())
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0] << fine)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1] << fine)
        yield from _live_frames(capture, fine)
    finally:
        capture.release()


def _ask_for_a_macs_camera() -> None:
    """macOS asks its user for permission only if a camera is opened on the main thread, which `Camera`'s is not."""
    if sys.platform == "darwin":
        cv2.VideoCapture(0).release()


def _place_of(url: str) -> str:
    """A stream's host and port. Any other part of its address may hold a password, so none is ever repeated."""
    try:
        parts = urlsplit(url)
        split_password = "@" in parts.path + parts.query + parts.fragment
        if parts.scheme in STREAM_KINDS and parts.hostname and parts.port != 0 and not split_password:
            return parts.netloc.rpartition("@")[2]
    except ValueError:
        pass
    raise TroubleError(
        "A camera's address must have the form http://HOST:PORT/PATH or rtsp://NAME:PASSWORD@HOST:PORT/PATH."
        " In a password, write / as %2F, ? as %3F, # as %23 and @ as %40."
    )


def stream(url: str, fine: bool) -> Frames:
    """From a network camera, or a phone's app that acts as one."""
    place = _place_of(url)
    options = [cv2.CAP_PROP_N_THREADS, 1]  # each further thread would hold a frame back
    options += [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(STREAM_OPEN_S * 1000)]
    options += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(STREAM_SILENT_S * 1000)]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, options)
    try:
        if not capture.grab():
            raise TroubleError(f"No video comes from {place}. Check the camera, its address and its password.")
        # A recording would be played again and again, and its throws scored each time.
        if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0 or not capture.grab():
            raise TroubleError(f"{place} sends a picture or a recording. Use the address of its live video.")
        yield from _live_frames(capture, fine)
        raise TroubleError(f"The video from {place} has stopped.")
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
    with ours, ours.makefile("rb") as planes:
        with theirs:
            process = subprocess.Popen(command, stdout=theirs.fileno(), stderr=subprocess.DEVNULL)
        try:
            while len(raw := planes.read(size)) == size:
                yield _in_colour(np.frombuffer(raw, np.uint8).reshape(-1, width), height), frame_clock()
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
    if "://" in name:
        _place_of(name)  # so that a bad address is refused at once
        return lambda: stream(name, fine)
    if name == "auto" or name.isdecimal():
        _ask_for_a_macs_camera()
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
