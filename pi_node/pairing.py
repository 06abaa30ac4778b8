"""A table joins a hub by reading the code on the host's phone, which she lays in the tray."""

import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import cv2
import zxingcpp
from gpiozero import Factory
from luma.core.interface.serial import i2c

from pi_node.display import display
from pi_node.panel import Panel
from pi_node.screen import Screen
from pi_node.vision.camera import Camera, live_source, video
from pi_node.vision.nets import Picture
from plumbing import TroubleError
from plumbing.pairing import Pairing
from plumbing.settings import KitSettings

log = logging.getLogger(__name__)

LOOK_S = 0.3
CLEAR_S = 2.5  # without the code, after which the phone and the hand are taken to have left the tray
WAITING = Screen(
    ("Pair this table", ""), (("On the host's phone:", ""), ("Tables, Add a table.", ""), ("Lay it in the tray.", ""))
)
GOT_IT = Screen(("Pair this table", ""), (("Got it!", ""), ("Take the phone out.", "")))
BLIND = Screen(("No camera", ""), WAITING.rows)


def code_in(frame: Picture) -> Pairing | None:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    for found in zxingcpp.read_barcodes(grey, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)):
        with suppress(TroubleError):  # some other QR code
            return Pairing.parse(found.text)
    return None


def scan(frames: Iterable[tuple[Picture, float]], seen: Callable[[], object]) -> Pairing | None:
    """Returns once the phone has gone again, so that the table learns its tray without it."""
    pairing, looked_s, seen_s = None, -LOOK_S, 0.0
    for frame, now_s in frames:
        if now_s - looked_s >= LOOK_S:
            looked_s = now_s
            if found := code_in(frame):
                if found != pairing:
                    log.info("Got the code. Take the phone out of the tray.")
                    seen()
                pairing, seen_s = found, now_s
        if pairing and now_s - seen_s >= CLEAR_S:
            break
    return pairing


def wait_for_code(
    camera_name: str, settings: KitSettings, pins: Factory | None, go_on: Callable[[bool], bool]
) -> Pairing | None:
    """`go_on` pauses, and says whether to wait longer. It is told whether a code has been seen."""
    if (source := live_source(camera_name, settings.camera, fine=True)) is None:
        if pairing := scan(video(Path(camera_name)), lambda: None):
            return pairing
        raise TroubleError(f"There is no pairing code in {camera_name}.")
    with ExitStack() as stack:
        screen = stack.enter_context(closing(display(i2c))) if pins else None
        panel = stack.enter_context(closing(Panel(pins, settings.pins, lambda _: None))) if pins else None
        eyes, seen, beeped = stack.enter_context(ThreadPoolExecutor(1)), threading.Event(), False
        camera = stack.enter_context(closing(Camera(source)))
        scanning = eyes.submit(scan, camera.frames(), seen.set)
        while not scanning.done() and go_on(seen.is_set()):
            if panel and seen.is_set() and not beeped:
                panel.sound("bunco")
                beeped = True
            if screen:
                until_seen = BLIND if camera.trouble else WAITING
                screen.show(GOT_IT if seen.is_set() else until_seen)
    return scanning.result()
