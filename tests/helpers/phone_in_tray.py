"""A phone lying in the tray with a QR code on its screen, as the table's camera sees it while pairing."""

import math
import random

import cv2
import numpy as np
import zxingcpp

from pi_node.vision.nets import Picture
from pi_node.vision.optics import Optics
from simulator.looks import Look, under
from simulator.tray import Tray

PHONE_MM, QR_MM = (71, 147), 58  # the console's code on a phone of middling size
_PX_PER_MM = 10


def _screen(code: str) -> Picture:
    drawn = zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat.QRCode, ec_level="M").to_image(add_quiet_zones=False)
    modules = np.pad(np.array(drawn) // 255, 3, constant_values=1)
    screen = np.full((PHONE_MM[1] * _PX_PER_MM, PHONE_MM[0] * _PX_PER_MM, 3), (70, 35, 50), np.uint8)
    side, left = QR_MM * _PX_PER_MM, (PHONE_MM[0] - QR_MM) * _PX_PER_MM // 2
    screen[500 : 500 + side, left : left + side] = cv2.resize(
        modules * 255, (side, side), interpolation=cv2.INTER_AREA
    )[..., None]
    return screen


def phone_in_tray(code: str, optics: Optics, chance: random.Random) -> Picture:
    """At any angle, tipped up to 20° as by its camera bump or the wall, with the lamp's glare across it."""
    fine = optics._replace(size=(2 * optics.size[0], 2 * optics.size[1]))
    frame, screen = Tray(under(fine, Look())).photograph(0, [], None, 0.5, 0).astype(np.float32), _screen(code)
    turn, tip = chance.uniform(0, math.tau), math.radians(chance.uniform(0, 20))
    pose = cv2.Rodrigues(np.array([0, 0, turn]))[0] @ cv2.Rodrigues(np.array([tip, 0, 0]))[0]
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    placed = np.c_[(corners - 0.5) * PHONE_MM, np.zeros(4)] @ pose.T
    placed += (chance.uniform(-50, 50), chance.uniform(-25, 25), optics.height_mm - 9 - placed[:, 2].max())
    seen = placed[:, :2] / placed[:, 2:] * fine.focal_px + np.array(fine.size) / 2
    view = cv2.getPerspectiveTransform(corners * np.array(screen.shape[1::-1], np.float32), seen.astype(np.float32))
    lit = cv2.GaussianBlur(screen, (0, 0), 1).astype(np.float32) * chance.uniform(0.5, 1.3) + 10
    cv2.warpPerspective(lit, view, fine.size, frame, borderMode=cv2.BORDER_TRANSPARENT)

    rows, columns = np.indices(frame.shape[:2], np.float32)
    x, y = seen.mean(0) + np.array([chance.uniform(-1, 1), chance.uniform(-1, 1)]) * fine.pixels(QR_MM / 2)
    frame += (chance.uniform(40, 130) * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / fine.pixels(16) ** 2))[
        ..., None
    ]
    noise = np.random.default_rng(chance.getrandbits(32)).standard_normal(frame.shape[:2], np.float32)[..., None]
    return np.asarray(np.clip(cv2.GaussianBlur(frame, (0, 0), chance.uniform(0.5, 1.1)) + 4 * noise, 0, 255), np.uint8)
