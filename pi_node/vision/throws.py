"""Finds each throw in a stream of frames.

A throw is an event, never a change of values: dice come to rest that have not been counted yet. Most frames get only
a cheap test for movement. The networks look when movement stops, and now and then while it goes on.
"""

import math
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from pi_node.vision import dice as reading
from pi_node.vision.dice import Die
from pi_node.vision.floor import Floor
from pi_node.vision.nets import Picture
from pi_node.vision.tracks import Track, Tracks

GLANCE_PX = 160  # the long side of the picture in which movement is sought
STIR = 18  # grey levels by which a pixel must change, well above a dim camera's noise
STIRRED_VALUES = 5
MOVING_LOOK_S, IDLE_LOOK_S = 0.16, 1.0
BLUR_S = 0.35  # how long tumbling dice may go unseen
REST_S = 0.06  # how long dice must lie before they are read
DOUBT_S = 0.3  # how long a doubtful die is given to settle or to come out from under a hand
STRAGGLER_S = 0.9  # how long a missing die is waited for

Activity = Literal["still", "moving", "landing"]


@dataclass(frozen=True)
class Due:
    """The throw that the rules call for next."""

    dice: int = 3
    kept: int = 0  # dice that show the target and may have been left lying
    target: int = 0


@dataclass(frozen=True)
class Throw:
    dice: tuple[Die, ...]
    doubt: str | None = None  # why it must not be scored, in the players' words
    settles: bool = False  # it is a clearer look at the throw before, which was doubted

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(sorted(die.value for die in self.dice))


class Watcher:
    def __init__(self) -> None:
        self.activity: Activity = "still"
        self._tracks = Tracks()
        self._floor: Floor | None = None
        self._glance: Picture | None = None
        self._looked = self._landing_until = -math.inf
        self._stirred = False  # since the latest look at a quiet tray
        self._doubted: list[Track] = []  # the dice of a throw reported as unsure, while any of them lies there
        self._short: Throw | None = None  # a throw that will be reported as unsure if it is picked up as it is

    @property
    def resting_dice(self) -> list[Die]:
        return [track.die for track in self._tracks.seen if track.counted]

    def see(self, frame: Picture, now: float, due: Due) -> Throw | None:
        moving = self._moves(frame)
        self._stirred |= moving
        if self.activity != "landing":
            self.activity = "moving" if moving else "still"
        if now - self._looked < self._pause_s(moving, due):
            return None
        self._looked, self._stirred = now, moving
        self._tracks.update(frame, reading.read(frame, reading.find(frame), not moving), now, quiet=not moving)
        if self._floor is None:  # dice that lie there at the start were thrown before a restart, or never
            self._floor = Floor(frame.shape[1], frame.shape[0])
            self._tracks.count(self._tracks.seen, forget=[])
        fresh = self._fresh(due)
        throw = self._judge(fresh, due, self._floor, moving)
        if any(not track.counted and track not in self._doubted for track in fresh):
            self._landing_until = now + BLUR_S
        elif throw:
            self._landing_until = now
        landing = now < self._landing_until
        self.activity = "landing" if landing else "moving" if moving else "still"
        return throw

    def _moves(self, frame: Picture) -> bool:
        scale = GLANCE_PX / max(frame.shape)
        before, glance = self._glance, np.asarray(cv2.resize(frame, None, fx=scale, fy=scale), np.uint8)
        self._glance = glance
        if before is None or before.shape != glance.shape:
            return True
        return int(np.count_nonzero(cv2.absdiff(before, glance) > STIR)) >= STIRRED_VALUES

    def _pause_s(self, moving: bool, due: Due) -> float:
        if not moving and self._stirred:
            return 0
        if self.activity == "landing":
            fresh = [track for track in self._tracks.seen if not track.counted]
            if not moving or (len(fresh) >= due.dice and all(track.die.sure for track in fresh)):
                return REST_S
        return MOVING_LOOK_S if moving else IDLE_LOOK_S

    def _fresh(self, due: Due) -> list[Track]:
        """The dice in view that are not those of an earlier throw, nor kept ones that have been moved."""
        nudged = self._tracks.nudged()
        fresh = [track for track in self._tracks.seen if not track.counted and track not in nudged]
        if len(fresh) >= 2:  # a throw, in which one die has landed near where its like lay
            nudged = {new: old for new, old in nudged.items() if due.kept and old.die.value == due.target}
            fresh = [track for track in self._tracks.seen if not track.counted and track not in nudged]
        for new, old in nudged.items():
            if new.rest_s >= REST_S and new.die.sure:
                new.spare = old.spare
                self._tracks.count([new], forget=[old])
        if due.kept and len(fresh) > due.dice:  # a kept die may have been knocked far by a thrown one
            began = min(track.since for track in fresh)
            knocked = sum(
                old.die.value == due.target and old not in nudged.values() and (old.bare_since or began) > began - 0.8
                for old in self._tracks.missing()
            )
            targets = [track for track in fresh if track.die.sure and track.die.value == due.target]
            fresh = [track for track in fresh if track not in targets[: min(knocked, len(fresh) - due.dice)]]
        return fresh

    def _judge(self, fresh: list[Track], due: Due, floor: Floor, moving: bool) -> Throw | None:
        same_dice = any(track in self._doubted for track in fresh)
        rest_s = min((track.rest_s for track in fresh), default=0)
        if self._short and not any(track.rest_s >= DOUBT_S for track in fresh):
            throw, self._short = self._short, None
            return throw
        if rest_s < REST_S:
            return None
        if self._only_tidied(fresh, due):
            if rest_s >= STRAGGLER_S or all(track.die.value == due.target for track in fresh):
                self._tracks.count(fresh, forget=[track for track in self._tracks.missing() if track.gone])
            return None

        dice = tuple(track.die for track in fresh)
        doubt = _doubt(dice, due, floor)
        if doubt is None:
            for track in self._tracks.seen:
                track.spare = track.counted and not (due.kept and track.die.value == due.target)
            for die in dice:
                floor.learn(die)
            self._tracks.count(self._tracks.seen, forget=self._tracks.missing())
            self._doubted, self._short = [], None
            return Throw(dice, settles=same_dice)
        if same_dice or rest_s < DOUBT_S:
            return None
        if rest_s < (STRAGGLER_S if moving or len(dice) < due.dice else DOUBT_S):
            self._short = Throw(dice, doubt)
            return None
        self._doubted, self._short = fresh, None
        return Throw(dice, doubt)

    def _only_tidied(self, fresh: list[Track], due: Due) -> bool:
        """Whether dice have only been moved about between throws."""
        lying = [track for track in self._tracks.seen if track not in fresh and not track.spare]
        kept = [track for track in lying if due.kept and track.die.value == due.target]
        if len(lying) > len(kept) and (due.kept or len(fresh) < due.dice):
            return len(fresh) + len(lying) <= 3  # some of the last throw has not been picked up
        all_targets = all(track.die.sure and track.die.value == due.target for track in fresh)
        return all_targets and len(fresh) + len(kept) <= due.kept and (len(fresh) != due.dice or bool(kept))


def _doubt(dice: tuple[Die, ...], due: Due, floor: Floor) -> str | None:
    if len(dice) != due.dice:
        return "A die is missing" if len(dice) < due.dice else "Too many dice"
    if not all(die.sure for die in dice):
        return "Cannot read a die"
    return "A die is cocked" if any(map(floor.cocked, dice)) else None
