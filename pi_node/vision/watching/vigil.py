"""Notices when the camera has lost its view of the table, and when it has a view again."""

import math
from enum import Enum, auto

import cv2
import numpy as np

from bunco.troubles import Trouble
from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import Die, shrink
from pi_node.vision.throws import Due
from pi_node.vision.watching.glances import glance_size
from pi_node.vision.watching.health import COVERED, DARK, MOVED, is_dark
from pi_node.vision.watching.landmarks import Landmarks, Outlook
from pi_node.vision.watching.spotter import FEWEST_PIXELS, changed_pixels
from pi_node.vision.watching.watcher import Watcher

CHECK_S = 0.39
PATIENCE_S = 0.65  # a bang has died down by then, and no throw can have come and gone
LONGEST_DRIFT_S = 2.5
STEADY_S = 0.45  # for which a new view must last
STILLNESS_S = 1.0
JUMP = 1.5  # die widths; a bumped tray takes its dice less far

_NOTHING_BUSY = np.zeros((1, 1), np.uint8)


class Sight(Enum):
    CLEAR = auto()
    IN_DOUBT = auto()  # for too short a time to tell
    DRIFTING = auto()  # each frame is like the one before, but no longer like the first
    LOST = auto()
    RESTORED = auto()  # it is the same view as before
    NEW = auto()


def _is_still(before: Picture, glance: Picture) -> bool:
    return before.shape == glance.shape and cv2.countNonZero(changed_pixels(before, glance)) < FEWEST_PIXELS


class Vigil:
    def __init__(self, watcher: Watcher, now: float) -> None:
        self.sight = Sight.CLEAR
        self.trouble: Trouble = MOVED  # why it is lost
        self.dice_at_rest: list[Die] = []  # when it was last clear, if nothing else was going on
        outlook = Outlook(watcher.glance)
        self._landmarks: Landmarks | None = Landmarks(outlook, watcher.busy, now)
        self._frame_before = Landmarks(outlook, _NOTHING_BUSY, now)
        self._checked_at = self._clear_at = self._jolted_at = now
        self._doubted_at = math.inf
        self._newest: tuple[Landmarks, float] | None = None  # view, and since when it has been steady
        self._glance, self._found_at = watcher.glance, math.inf  # the latest of a search, and since when it has a view
        self._has_read_dice = False

    @property
    def trusts_throws(self) -> bool:
        return self.sight in (Sight.CLEAR, Sight.DRIFTING)

    def is_due(self, now: float) -> bool:
        return now - self._checked_at >= CHECK_S or self.sight is not Sight.CLEAR

    def follow(self, watcher: Watcher, now: float) -> None:
        """After each frame. Until its first throw a camera may be in a hand, which lets the view drift."""
        if self._has_read_dice and self.sight is Sight.CLEAR:
            self._jolted_at = now  # a camera that has been at work has no reason to move at all
        elif watcher.stirred_at == now:
            outlook = Outlook(watcher.glance)
            if not self._frame_before.are_in(outlook, _NOTHING_BUSY, now):
                self._jolted_at = now
            self._frame_before = Landmarks(outlook, _NOTHING_BUSY, now)

    def check(self, watcher: Watcher, now: float, throw_waits: bool) -> Sight:
        """By what the watcher has just seen."""
        is_unchanged = self.sight is Sight.CLEAR and watcher.stirred_at <= self._checked_at
        self._checked_at = now
        self._has_read_dice |= watcher.floor.knows_its_dice
        if self._dice_have_jumped(watcher):
            self.start_afresh()
        elif is_unchanged or (not watcher.is_swamped and self._has_its_view(watcher.glance, watcher.busy, now)):
            self.sight, self._clear_at, self._doubted_at = Sight.CLEAR, now, math.inf
        else:
            self._doubted_at = min(self._doubted_at, now)
            self.sight, self._newest = self._without_its_view(watcher, now, throw_waits), None
        if self.trusts_throws:
            self.dice_at_rest = watcher.resting_dice if watcher.is_idle else []
        return self.sight

    def _without_its_view(self, watcher: Watcher, now: float, throw_waits: bool) -> Sight:
        """The watcher can follow a drift, so it is left to finish with any dice that are on their way."""
        if self._jolted_at <= self._clear_at and not watcher.is_swamped:
            patience_s = LONGEST_DRIFT_S if watcher.has_dice_in_play or throw_waits else PATIENCE_S
            return Sight.DRIFTING if now - self._doubted_at < patience_s else Sight.LOST
        return Sight.IN_DOUBT if now - self._doubted_at < PATIENCE_S else Sight.LOST

    def start_afresh(self) -> None:
        """The camera has certainly moved, however like the old view the new one may look."""
        self.sight, self._landmarks, self._newest = Sight.LOST, None, None

    def search(self, frame: Picture, now: float) -> Sight:
        """While the sight is lost. A watcher begins best on a still picture, so that is waited for, but not long."""
        glance = shrink(frame, *glance_size(frame), last_step=2)
        before, self._glance = self._glance, glance
        found = Sight.RESTORED if self._has_its_view(glance, _NOTHING_BUSY, now) else self._new_view(glance, now)
        self._found_at = math.inf if found is Sight.LOST else min(self._found_at, now)
        if found is Sight.LOST or not (_is_still(before, glance) or now - self._found_at >= STILLNESS_S):
            return Sight.LOST
        self.sight, self._found_at, self._doubted_at = Sight.CLEAR, math.inf, math.inf
        return found

    def _new_view(self, glance: Picture, now: float) -> Sight:
        outlook = Outlook(glance)
        is_blank = self._has_read_dice and not outlook.edges.any()  # until then she may be aiming at a plain cloth
        self.trouble = DARK if is_dark(glance) else COVERED if is_blank else MOVED
        if self.trouble != MOVED:
            self._newest = None
        elif not (self._newest and self._newest[0].are_in(outlook, _NOTHING_BUSY, now)):
            self._newest = Landmarks(outlook, _NOTHING_BUSY, now), now
        return Sight.NEW if self._newest and now - self._newest[1] >= STEADY_S else Sight.LOST

    def _has_its_view(self, glance: Picture, busy: Picture, now: float) -> bool:
        return bool(self._landmarks and not is_dark(glance) and self._landmarks.are_in(Outlook(glance), busy, now))

    def _dice_have_jumped(self, watcher: Watcher) -> bool:
        """All at once, with no hand about. On a plain cloth, nothing else shows a knock."""
        if self._landmarks and self._landmarks.are_enough:
            return False
        none_to_throw_in = len(self.dice_at_rest) >= Due().dice  # or it might have struck the others
        if not none_to_throw_in or self.sight is not Sight.CLEAR or watcher.saw_a_hand_since(self._clear_at):
            return False
        places = watcher.places_of_dice
        jumped = [all(math.dist(die[:2], at) > JUMP * die.width for at in places) for die in self.dice_at_rest]
        return bool(places) and sum(jumped) >= 2
