"""Small pictures in whole bytes, which are quick to lay on a frame.

A sprite has four planes: blue, green and red, each already multiplied by the fourth, which is its coverage.
A place in the picture is a complex number: x + yj in pixels, with y downwards.
"""

from typing import NamedTuple

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from simulator.cube import Floats
from simulator.paint import overlap


class Figure(NamedTuple):
    """Something in the tray as one frame shows it."""

    body: Picture
    shadow: Picture
    at: complex
    height_px: float  # of its middle above the floor, which sets how far away its shadow falls


def octets(array: object) -> Picture:
    return np.asarray(array, np.uint8)


def in_bytes(sprite: Floats) -> Picture:
    """From one of `paint`'s sprites, whose planes run from 0 to 1."""
    return octets(cv2.convertScaleAbs(np.clip(sprite, 0, sprite[..., 3:]), alpha=255))


def soft_shadow(sprite: Picture, depth: float) -> Picture:
    cover = cv2.copyMakeBorder(cv2.extractChannel(sprite, 3), 6, 6, 6, 6, cv2.BORDER_CONSTANT, value=0)
    shadow = np.zeros((*cover.shape, 4), np.uint8)
    shadow[..., 3] = cv2.convertScaleAbs(cv2.blur(cv2.blur(cover, (7, 7)), (3, 3)), alpha=depth)
    return shadow


def lay(frame: Picture, sprite: Picture, at: complex, gain: float) -> None:
    """Centre the sprite on a place, with its colours multiplied by `gain`. A gain of 0 lays a shadow."""
    height, width = sprite.shape[:2]
    left, top = round(at.real - width / 2), round(at.imag - height / 2)
    if left >= 0 and top >= 0 and left + width <= frame.shape[1] and top + height <= frame.shape[0]:
        target, part = frame[top : top + height, left : left + width], sprite
    else:
        under, over = overlap(frame, sprite, at.real, at.imag)
        target, part = frame[under], sprite[over]
    if not target.size:
        return
    clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(part, 3)), cv2.COLOR_GRAY2BGR)
    cv2.multiply(target, clear, target, 1 / 255)
    if gain:
        cv2.addWeighted(target, 1, cv2.cvtColor(part, cv2.COLOR_BGRA2BGR), gain, 0, target)
