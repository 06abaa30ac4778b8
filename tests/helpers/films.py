"""Rendered pictures and videos of known throws."""

import random
from itertools import chain

import cv2

from simulator.looks import Rig
from simulator.throwing import Thrower

FPS = 30


def throw(thrower, dice, leave=(), rest_s=0.6, mishap=None):
    return chain(
        thrower.gather(leave),
        thrower.reach_in(),
        thrower.throw(dice, mishap),
        thrower.wait(rest_s),
    )


def still(dice):
    return list(throw(Thrower(random.Random(0), 5), dice))[-1]


def filmed_throw(dice):
    """Frames and their times, from an empty tray on."""
    thrower = Thrower(random.Random(0), FPS)
    return ((frame, at / FPS) for at, frame in enumerate(chain(thrower.wait(0.2), throw(thrower, dice))))


def film(path, throws, keep=None):
    thrower = Thrower(random.Random(0), FPS)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, Rig().size)
    for frame in thrower.wait(0.5):
        writer.write(frame)
    for dice in throws:
        for frame in throw(thrower, dice, [die for die in thrower.lying if die.value == keep and len(dice) < 3]):
            writer.write(frame)
    writer.release()
    return path
