"""A table joins a hub by reading the code on the host's phone, which she lays in the tray."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress

import cv2
import zxingcpp

from pi_node.vision.nets import Picture
from plumbing import TroubleError
from plumbing.pairing import Pairing

log = logging.getLogger(__name__)

LOOK_S = 0.3
CLEAR_S = 2.5  # without the code, after which the phone and the hand are taken to have left the tray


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
