"""Finds each throw in a stream of frames. It decides only when to look, and how closely; the umpire does the rest.

The spotter glances at every frame. The finder and the reader cost several times as much, so they look only when
something has come to rest that they have not seen.
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import Literal

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from pi_node.vision.reading import dice as reading
from pi_node.vision.reading.dice import Die, Spot
from pi_node.vision.throws import Due, Throw
from pi_node.vision.watching.aim import dice_of_any_size, fault_of_aim
from pi_node.vision.watching.evidence import Evidence
from pi_node.vision.watching.floor import Floor
from pi_node.vision.watching.health import Health
from pi_node.vision.watching.past import Past
from pi_node.vision.watching.spotter import Blob, Sighting, Spotter
from pi_node.vision.watching.tops import by_their_tops
from pi_node.vision.watching.tracks import Tracks
from pi_node.vision.watching.umpire import REST_S, State, Umpire

FRAME_S = 0.05  # most of the time, every second frame of 30 is enough
SEARCH_PAUSE_S = 0.19  # between searches of the whole frame, unless dice have just stopped
IDLE_SEARCH_S = 2.0
SURVEY_S = 1.5
AIM_S = 1.0  # between looks at the aim
WELL_AIMED_S = 10.0  # for which a good throw makes them needless
LEAST_HAND = 0.02  # of the picture; the spotter sees less where a die has vanished
SWAMPED = 0.85
SETTLED_S = 0.3  # with no hand in view, before one
LONGEST_ROLL_S = 0.5  # after which it looks anyway, in case the spotter is wrong that the dice still move
CLOSER = 1.3  # the zoom at which a missing die is sought
SAME_THING = 0.6  # die widths within which a blob is something that is known to lie there
TOUCHING = 1.5  # and within which one die may lean on another

Activity = Literal["still", "moving", "landing"]


def _is_apart(blob: Blob, others: Sequence[Blob | Die], reach_px: float) -> bool:
    return all(math.dist(blob[:2], other[:2]) > reach_px for other in others)


class Watcher:
    """Dice that lie in the first frame were thrown before a restart, or never, and are taken as counted."""

    def __init__(self, frame: Picture, now: float, floor: Floor | None = None, health: Health | None = None) -> None:
        self.floor = floor or Floor(size=(frame.shape[1], frame.shape[0]))
        self.health = health or Health()
        self._spotter = Spotter(frame, now)
        self._past = Past(self._spotter.sighting)
        self._tracks = Tracks(self._past)
        self._umpire = Umpire(self._tracks, self._past, self.floor)
        self._searched = self._looked = self.stirred_at = now
        self._skipped = False  # the latest frame
        self._no_dice: list[Blob] = []  # sweets and the like, which a search has turned down
        self._cloth = self._spotter.cloth
        self._aimed = self._scored = -math.inf
        self._look(frame, now, self._search(frame, now))
        self._tracks.keep_only_plain_dice(self._cloth.is_patterned)
        self._tracks.count_all()
        self._remember_the_cloth()
        self._survey(frame, now)

    @property
    def glance(self) -> Picture:
        return self._spotter.glance

    @property
    def busy(self) -> Picture:
        """A 1 for each of the spotter's cells that holds a hand or a die."""
        sighting = self._past.latest
        busy = sighting.hand.copy()
        for place in self.places_of_dice:
            busy[sighting.cell_of(*place)] = 1
        return busy

    @property
    def places_of_dice(self) -> list[tuple[float, float]]:
        """Of all that may be one."""
        return [(blob.x, blob.y) for blob in self._past.latest.blobs] + [(die.x, die.y) for die in self.resting_dice]

    @property
    def is_swamped(self) -> bool:
        """Whether nearly all seems to be hand, as it also does when a regular pattern has slid under the camera."""
        return self._past.latest.cover > SWAMPED

    @property
    def has_dice_in_play(self) -> bool:
        return self._umpire.case is not None

    def saw_a_hand_since(self, then: float) -> bool:
        return any(sighting.cover > LEAST_HAND for sighting in self._past.between(then, math.inf))

    @property
    def resting_dice(self) -> list[Die]:
        """Those that are counted, and in view."""
        return [track.die for track in self._tracks.seen if track.counted and track.lost_at == math.inf]

    @property
    def evidence(self) -> Evidence | None:
        """The latest that the umpire weighed."""
        return self._umpire.evidence

    @property
    def activity(self) -> Activity:
        if self._umpire.is_landing:
            return "landing"
        return "moving" if self._past.latest.stirred else "still"

    @property
    def is_idle(self) -> bool:
        """Whether a new watcher, begun on the latest frame, would know all that matters."""
        none_hidden = not any(track.hidden for track in self._tracks.all)
        no_hand = not self._past.latest.hand.any()
        return self.activity == "still" and self._umpire.case is None and none_hidden and no_hand and not self._skipped

    def wants(self, now: float, due: Due) -> bool:
        """Whether it would look at a frame of this time."""
        return now - self._past.latest.now >= FRAME_S or self._umpire.needs_every_frame(due)

    def see(self, frame: Picture, now: float, due: Due) -> Throw | None:
        sighting = self._spotter.see(frame, now) if self.wants(now, due) else None
        self._skipped = sighting is None
        if sighting is None:
            return None
        self._take_in(frame, sighting)
        strangers = self._strangers()
        unexplained = any(not blob.loose and self.floor.lies_under(blob.x, blob.y) for blob in strangers)
        throw = self._umpire.notice(due, unexplained)
        if throw is None and (spots := self._spots_to_read(frame, now, due, strangers)) is not None:
            self._look(frame, now, spots)
            throw = self._umpire.judge(due)
        if throw:
            self.health.note(throw, self._spotter.glance)
            self._scored = -math.inf if throw.doubt else now
        if throw and not throw.doubt:
            self.health.aim = fault_of_aim(throw.dice, self.floor)
        elif self._is_time_to_check_the_aim(now):
            self._check_the_aim(frame, now)
        return throw

    def _is_time_to_check_the_aim(self, now: float) -> bool:
        may_have_changed = self._aimed < self.stirred_at and now - self._aimed >= AIM_S
        in_question = self.health.aim is not None or now - self._scored >= WELL_AIMED_S
        if not (may_have_changed and in_question) or self._umpire.is_landing:
            return False
        return now - self.stirred_at >= SETTLED_S or not self.saw_a_hand_since(now - SETTLED_S)

    def _check_the_aim(self, frame: Picture, now: float) -> None:
        self._aimed = now
        if dice := dice_of_any_size(frame, partial(self._is_print, self._spotter.grey())):
            self.floor.ponder(dice)
            self.health.aim = fault_of_aim(dice, self.floor)

    def _take_in(self, frame: Picture, sighting: Sighting) -> None:
        now = sighting.now
        self._past.add(sighting)
        if sighting.stirred:
            self.stirred_at = now
            self._tracks.glance(frame)
        if now - self._surveyed >= SURVEY_S and (not sighting.stirred or not sighting.hand.any()):
            self._survey(frame, now)

    def _strangers(self) -> list[Blob]:
        """What may be dice, and has not been looked at."""
        reach_px = SAME_THING * self.floor.usual_px
        return [blob for blob in self._untracked() if _is_apart(blob, self._no_dice, reach_px)]

    def _untracked(self) -> list[Blob]:
        """What lies in the tray clear of any hand, and is none of the known dice."""
        sighting, width = self._past.latest, self.floor.usual_px
        known = [track.die for track in self._tracks.all if not track.gone]
        return [
            blob
            for blob in sighting.blobs
            if _is_apart(blob, known, SAME_THING * width)
            and not sighting.hand_near(blob.x, blob.y, 0.4 * width)
            and self.floor.holds(blob.x, blob.y, width)
        ]

    def _spots_to_read(self, frame: Picture, now: float, due: Due, strangers: list[Blob]) -> list[Spot] | None:
        """Search the whole frame, or only read again the dice that await a verdict, or neither."""
        state, new = self._umpire.state, self._tracks.new
        all_there = sum(track.die.sure for track in new) == due.dice
        still_rolling = state is State.ROLLING and any(blob.clear for blob in strangers) and not all_there
        if still_rolling and now - max(self._looked, self._umpire.opened_at) < LONGEST_ROLL_S:
            return None
        if self._is_time_to_search(now, strangers):
            return self._search(frame, now)
        if not new or now - self._looked < (SEARCH_PAUSE_S if state is State.DOUBTED else REST_S):
            return None
        spots = [Spot(*track.die[:3], track.die.heat) for track in self._tracks.seen]
        one_is_missing = sum(not track.die.faint for track in new) < due.dice
        if one_is_missing and now - self._searched >= SEARCH_PAUSE_S:
            spots += self._search(frame, now, 1 if self._past.latest.stirred else CLOSER)
        return spots

    def _is_time_to_search(self, now: float, strangers: list[Blob]) -> bool:
        umpire, since_s = self._umpire, now - self._searched
        gone_quiet = self._searched <= self.stirred_at < now
        if strangers:
            just_stopped = umpire.state is State.LANDED and umpire.case and umpire.case.moved_at >= self._searched
            return bool(just_stopped) or gone_quiet or since_s >= SEARCH_PAUSE_S
        # The spotter can overlook dice of the floor's own colour, so whatever a hand has been at is searched once.
        handled = umpire.state is not State.HELD and any(track.lost_at < math.inf for track in self._tracks.all)
        may_be_overlooked = handled or self._cloth.is_patterned  # among a pattern, it can overlook any
        return since_s >= (
            SEARCH_PAUSE_S if gone_quiet and may_be_overlooked and not self._tracks.new else IDLE_SEARCH_S
        )

    def _search(self, frame: Picture, now: float, zoom: float = 1) -> list[Spot]:
        self._searched = now
        grey = self._spotter.grey()
        return [spot for spot in reading.find(frame, zoom) if not self._cloth.shows(grey, *spot[:3])]

    def _look(self, frame: Picture, now: float, spots: list[Spot]) -> None:
        sighting, grey = self._past.latest, self._spotter.grey()
        spots = [spot for spot in spots if self.floor.holds(*spot[:3])]
        dice = reading.read(frame, spots, self.floor.die_px, partial(self._worth_more, spots))
        dice = by_their_tops(frame, [die for die in dice if not self._is_print(grey, die)], spots, self.floor)
        dice = [die for die in dice if not (die.faint and sighting.hand_near(die.x, die.y, 0.5 * die.width))]
        self._tracks.look(frame, grey, dice, self._unread(dice))
        self._looked = now
        if self._searched == now:
            self._no_dice = [blob for blob in self._untracked() if not blob.loose]

    def _is_print(self, grey: Picture, die: Die) -> bool:
        return (die.value <= 2 or not die.sure) and self._cloth.shows_in_the_middle_of(grey, die)

    def _unread(self, dice: list[Die]) -> list[Die]:
        """What has stopped in the tray during a case and looks like a die at a glance, though nothing is made of it."""
        if self._umpire.case is None:
            return []
        unread: list[Die] = []
        for blob in self._past.latest.blobs:
            die = Die(blob.x, blob.y, self.floor.usual_px, 1, sure=False, lean=(0, 0), heat=reading.HOT, faint=True)
            if not blob.loose and self.floor.holds(*die[:3]) and _is_apart(blob, dice + unread, die.width):
                unread.append(die)
        return unread

    def _worth_more(self, spots: list[Spot], die: Die, plain: bool) -> bool:
        """Close looks are for dice that lie in the open, have not been counted, and are unclear or may be cocked."""
        touches = any(SAME_THING < die.widths_from(spot) < TOUCHING for spot in spots if spot.heat >= reading.HOT)
        suspect = touches or self.floor.may_be_cocked(die)
        if self._past.latest.hand_near(die.x, die.y, 0) or (plain and not suspect):
            return False
        counted = [track.die for track in self._tracks.seen if track.counted and not track.gone]
        return not any(other.widths_from(die) < 0.4 for other in counted)

    def _survey(self, frame: Picture, now: float) -> None:
        self._surveyed = now
        glance = np.asarray(cv2.blur(self._spotter.glance, (3, 3)), np.uint8)
        if not self._past.latest.hand.any():  # an arm of the floor's hue would join it to the table
            self.floor.survey(glance, empty=not self._past.latest.blobs)
        if self._umpire.case is None and not self._strangers():
            self._remember_the_cloth()
        self.health.check(frame, glance, self.floor, now)

    def _remember_the_cloth(self) -> None:
        self._cloth.remember(self._spotter.grey(), self._past.latest.hand, [track.die for track in self._tracks.all])
