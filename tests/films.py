"""Rendered pictures and videos of known throws."""

import random
from itertools import chain

import cv2

from simulator.throwing import Thrower
from simulator.tray import HEIGHT, WIDTH, hand_of

FPS = 30


def throw(thrower, dice, leave=(), rest_s=0.6, **how):
    hand = hand_of(1, 0)
    return chain(
        thrower.gather(1, hand, leave),
        thrower.reach_in(1, hand),
        thrower.throw(1, hand, dice, **how),
        thrower.wait(rest_s),
    )


def still(dice):
    return list(throw(Thrower(random.Random(0), 5), dice))[-1]


def film(path, throws, keep=None):
    thrower = Thrower(random.Random(0), FPS)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (WIDTH, HEIGHT))
    for frame in thrower.wait(0.5):
        writer.write(frame)
    for dice in throws:
        for frame in throw(thrower, dice, [die for die in thrower.lying if die.value == keep and len(dice) < 3]):
            writer.write(frame)
    writer.release()
    return path
