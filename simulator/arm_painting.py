"""Lays an arm and its shadow on a frame. It is drawn at half the frame's fineness: a raised hand is out of focus."""

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from simulator.arms import Arm, Pose
from simulator.cube import Floats
from simulator.hand_sprites import ARM_MM, CURLS, FINGERS, MM_PER_PX, PALM_PX, PEOPLE, fingertip, hand_sprite
from simulator.paint import Light, floats

SHADOW_DEPTH = 0.6  # of the direct light; a room has more lamps than one


def lay_arm(frame: Picture, arm: Arm, pose: Pose, smear: complex, light: Light, gain: float) -> None:
    """`smear` is how far the hand travels while the shutter is open."""
    index_curl = pose.curl * (1 - pose.pointing)
    sprite, shadow = hand_sprite(arm.person % PEOPLE, _step(pose.curl), _step(index_curl))
    ahead = arm.heading(pose.at) * arm.scale(pose)  # a millimetre of the hand, in the frame
    thumbwards = ahead * 1j * arm.thumb_side
    fall = -complex(*light.towards[:2]) / light.towards[2] * pose.height_mm * arm.px_per_mm

    reach_mm = fingertip(FINGERS[2], index_curl).real + 22
    outline_mm = [(reach_mm, -66), (reach_mm, 60), (30, 98 - 28 * pose.curl), (-ARM_MM, 68), (-ARM_MM, -68)]
    outline = [pose.at + ahead * forwards + thumbwards * sideways for forwards, sideways in outline_mm]
    box = _box(frame, outline + [corner + fall for corner in outline], smear)
    if not box:
        return
    left, top, width, height = box
    half_size, palm = (width // 2, height // 2), pose.at - complex(left, top)

    small = cv2.warpAffine(sprite, _placing(palm, ahead, thumbwards), half_size)
    blur = round(abs(smear.real) / 2) | 1, round(abs(smear.imag) / 2) | 1
    if blur != (1, 1):
        small = cv2.blur(small, blur)
    shade = cv2.warpAffine(shadow, _placing(palm + fall, ahead, thumbwards), half_size, flags=cv2.INTER_NEAREST)
    depth = SHADOW_DEPTH * (1 - light.ambient) * arm.presence(pose)
    lit = cv2.convertScaleAbs(shade, alpha=-depth, beta=255)
    clear = cv2.multiply(cv2.bitwise_not(cv2.extractChannel(small, 3)), lit, scale=1 / 255)
    colour = cv2.convertScaleAbs(cv2.cvtColor(small, cv2.COLOR_BGRA2BGR), alpha=gain)

    target = frame[top : top + height, left : left + width]
    cv2.multiply(target, cv2.cvtColor(cv2.resize(clear, (width, height)), cv2.COLOR_GRAY2BGR), target, 1 / 255)
    cv2.add(target, cv2.resize(colour, (width, height)), target)


def _step(curl: float) -> int:
    return min(CURLS, max(0, round(curl * CURLS)))


def _placing(palm: complex, ahead: complex, thumbwards: complex) -> Floats:
    """From the sprite's pixels to those of the half-size picture."""
    across, down = -thumbwards * MM_PER_PX / 2, -ahead * MM_PER_PX / 2
    corner = palm / 2 - across * PALM_PX[0] - down * PALM_PX[1]
    return floats([(across.real, down.real, corner.real), (across.imag, down.imag, corner.imag)])


def _box(frame: Picture, corners: list[complex], smear: complex) -> tuple[int, int, int, int] | None:
    """The part of the frame around some corners: left, top, and an even width and height."""
    height, width = frame.shape[:2]
    hull = cv2.convexHull(floats([(corner.real, corner.imag) for corner in corners]))
    area, shared = cv2.intersectConvexConvex(hull, floats([(0, 0), (width, 0), (width, height), (0, height)]))
    if area < 1:
        return None
    x, y, across, down = cv2.boundingRect(np.asarray(shared))
    spare_x, spare_y = round(abs(smear.real) / 2), round(abs(smear.imag) / 2)
    left, top = max(0, x - spare_x) // 2, max(0, y - spare_y) // 2
    right, bottom = min(width, x + across + spare_x) // 2, min(height, y + down + spare_y) // 2
    if right <= left or bottom <= top:
        return None
    return 2 * left, 2 * top, 2 * (right - left), 2 * (bottom - top)
