"""Lays an arm and its shadow on a frame. It is drawn at half the frame's fineness: a raised hand is out of focus."""

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from simulator.arms import Arm, Pose
from simulator.cube import Floats
from simulator.hand_sprites import ARM_MM, CURLS, FINGERS, MM_PER_PX, PALM_PX, PEOPLE, fingertip, hand_sprite
from simulator.paint import Light, floats
from simulator.sprites import octets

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

    hand = _blurred(sprite, _placing(palm, ahead, thumbwards), half_size, smear / 2)
    shade = cv2.warpAffine(shadow, _placing(palm + fall, ahead, thumbwards), half_size, flags=cv2.INTER_NEAREST)
    lit = cv2.convertScaleAbs(shade, alpha=-SHADOW_DEPTH * (1 - light.ambient) * arm.presence(pose), beta=255)
    clear = octets(cv2.multiply(cv2.bitwise_not(cv2.extractChannel(hand, 3)), lit, scale=1 / 255))
    _lay_doubled(frame[top : top + height, left : left + width], octets(cv2.convertScaleAbs(hand, alpha=gain)), clear)


def _blurred(sprite: Picture, placing: Floats, size: tuple[int, int], smear: complex) -> Picture:
    box = round(abs(smear.real)) | 1, round(abs(smear.imag)) | 1
    if box == (1, 1):
        return octets(cv2.warpAffine(sprite, placing, size))
    return octets(cv2.blur(cv2.warpAffine(sprite, placing, size, flags=cv2.INTER_NEAREST), box))


def _lay_doubled(target: Picture, hand: Picture, clear: Picture) -> None:
    """Each pixel stands for four. To merge a picture with itself doubles its width ten times as fast as a resize."""
    rows = len(hand)
    pixels = hand.view(np.int32)
    colour = cv2.cvtColor(cv2.merge([pixels, pixels]).view(np.uint8).reshape(rows, -1, 4), cv2.COLOR_BGRA2BGR)
    through = cv2.cvtColor(cv2.merge([clear, clear]).reshape(rows, -1), cv2.COLOR_GRAY2BGR)
    for every_other_row in (target[0::2], target[1::2]):
        cv2.multiply(every_other_row, through, every_other_row, 1 / 255)
        cv2.add(every_other_row, colour, every_other_row)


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
