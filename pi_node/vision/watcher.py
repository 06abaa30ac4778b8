"""Finds each throw in a stream of frames, looking closely as seldom as it can."""

import math
from typing import Literal

from pi_node.vision import dice as reading
from pi_node.vision.dice import Die, Spot
from pi_node.vision.floor import Floor
from pi_node.vision.health import Health
from pi_node.vision.motion import Motion
from pi_node.vision.nets import Picture
from pi_node.vision.throws import Due, Throw
from pi_node.vision.tracks import Tracks
from pi_node.vision.umpire import REST_S, Umpire

NEWS_PAUSE_S = 0.19  # between searches while a hand keeps uncovering things
MOVING_SEARCH_S = 0.33  # under a shaking camera nothing is ever still
IDLE_SEARCH_S = 2.0
CLOSER = 1.3
SURVEY_S = 1.5
BLUR_S = 0.45  # how long tumbling dice may go unseen

Activity = Literal["still", "moving", "landing"]


class Watcher:
    """Dice that lie in the first frame were thrown before a restart, or never, and are taken as counted."""

    def __init__(self, frame: Picture, now: float, floor: Floor | None = None) -> None:
        self.floor = floor or Floor(size=(frame.shape[1], frame.shape[0]))
        self.health = Health()
        self.activity: Activity = "still"
        self._motion, self._tracks = Motion(frame), Tracks()
        self._umpire = Umpire(self._tracks, self.floor)
        self._searched = self._looked = now
        self._surveyed = self._landing_until = -math.inf
        self._stirred = False  # since the latest search
        self._survey(frame, now)
        self._look(frame, now, reading.find(frame))
        for track in self._tracks.seen:
            self._tracks.mark(frame, track, "counted")

    @property
    def resting_dice(self) -> list[Die]:
        return [track.die for track in self._tracks.seen if track.settled]

    @property
    def is_idle(self) -> bool:
        """Whether a new watcher, begun on the latest frame, would know all that matters."""
        hidden = any(not track.gone for track in self._tracks.missing())
        hidden |= any(track.standing == "spare" for track in self._tracks.seen)
        return self.activity == "still" and not (
            hidden or self._stirred or self._umpire.fresh or self._umpire.undecided
        )

    def see(self, frame: Picture, now: float, due: Due) -> Throw | None:
        motion, throw = self._motion, None
        motion.see(frame)
        self._stirred |= motion.moving
        if not motion.moving and now - self._surveyed >= SURVEY_S:
            self._survey(frame, now)
        if (spots := self._spots_to_read(frame, now, due)) is not None:
            self._look(frame, now, spots)
            throw = self._umpire.judge(frame, due, motion.moving)
            if any(track.standing == "new" for track in self._umpire.fresh):
                self._landing_until = now + BLUR_S
            elif throw:
                self._landing_until = now
        elif motion.moving:
            self._tracks.glimpse(frame, self.floor.colour)
        if throw and not throw.doubt:
            self.health.all_is_well()
        self.activity = "landing" if now < self._landing_until else "moving" if motion.moving else "still"
        return throw

    def _spots_to_read(self, frame: Picture, now: float, due: Due) -> list[Spot] | None:
        """Search the whole frame, or only read again the dice that await a decision, or neither."""
        motion, since_s, fresh = self._motion, now - self._searched, self._umpire.fresh
        complete = len(fresh) == due.dice and all(track.die.sure and track.standing == "new" for track in fresh)
        if complete and now - self._looked >= REST_S > min(track.rest_s for track in fresh):
            return self._known_spots()
        overdue = since_s >= (MOVING_SEARCH_S if self._stirred else IDLE_SEARCH_S)
        if overdue or ((since_s >= NEWS_PAUSE_S or not motion.moving) and motion.has_news()):
            self._searched, self._stirred = now, motion.moving
            motion.looked()
            return reading.find(frame)
        if not self._umpire.undecided or now - self._looked < 1.5 * REST_S:
            return None
        if motion.moving or len(fresh) >= due.dice:
            return self._known_spots()
        return self._known_spots() + reading.find(frame, CLOSER)  # all is still, and a die has not been found

    def _known_spots(self) -> list[Spot]:
        return [Spot(*track.die[:3], track.die.heat) for track in self._tracks.seen]

    def _look(self, frame: Picture, now: float, spots: list[Spot]) -> None:
        floor, motion = self.floor, self._motion
        spots = [spot for spot in spots if floor.holds(spot)]
        dice = reading.read(frame, spots, floor.die_px, self._worth_more)
        dice = [die for die in dice if not (die.faint and motion.moving)]
        self._tracks.update(frame, dice, now, motion, floor.colour)
        self._looked = now

    def _worth_more(self, die: Die, plain: bool) -> bool:
        """Close looks are for dice that lie still, have not been counted, and are unclear or seem to be cocked."""
        if not self._motion.is_calm_at(die.x, die.y) or (plain and not self.floor.cocked(die)):
            return False
        return not any(track.settled and track.die.widths_from(die) < 0.4 for track in self._tracks.seen)

    def _survey(self, frame: Picture, now: float) -> None:
        self._surveyed = now
        self.floor.survey(self._motion.glance, empty=not self._tracks.seen)
        self.health.check(frame, self._motion.glance, self.floor, now)
