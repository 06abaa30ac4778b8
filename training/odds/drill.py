"""Sittings full of what is hard to tell apart, in which every set of clues is noted with the truth about it."""

import random
from typing import NamedTuple

from benchmarks.sitting import Sitting
from pi_node.vision.nets import Picture
from pi_node.vision.throws import Throw
from pi_node.vision.watching.clues import Clues
from pi_node.vision.watching.evidence import Evidence
from simulator.habits import Shares
from simulator.pieces import Course, Die

OTHER_TEMPOS, TEMPO = 0.4, (0.85, 1.5)  # the share of sittings whose clock is stretched, and by how much
STALLING, STALLS_A_SECOND, STALL_S = 0.15, 0.25, (0.2, 0.4)  # the share of cameras that stall, how often and how long
LONG_EXPOSURES = 0.25  # the share of cameras whose shutter is open for much of each frame
SAME_DIE, UNMOVED = 0.8, 0.2  # die widths


class Lesson(NamedTuple):
    clues: Clues
    thrown: bool


class Landing(NamedTuple):
    course: Course | None
    at: complex


class Drill(Sitting):
    FRAME_RATES = 8, 10, 15, 15, 15, 15, 30, 30
    SHARES = Shares(
        styles={"vigorous": 0.25, "gentle": 0.55, "dropped": 0.15, "unseen": 0.05},
        stragglers={"late": 0.1, "spins": 0.04, None: 0.86},
        fumbles=0.22,
        as_the_turn_passes={
            "pass": 0.27,
            "set down": 0.13,
            "set down singly": 0.05,
            "lay out": 0.04,
            "bring back": 0.06,
            "herd": 0.1,
            "": 0.35,
        },
        within_a_turn={"herd": 0.2, "set down": 0.08, "": 0.72},
        throws_straight_away=0.75,
    )
    TIE_BREAKS = 0.22

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.lessons: list[Lesson] = []
        luck = self._luck = random.Random(f"{seed} camera")
        self._tempo = luck.uniform(*TEMPO) if luck.random() < OTHER_TEMPOS else 1
        self._stalls = luck.random() < STALLING
        if luck.random() < LONG_EXPOSURES:
            self._thrower.scene.shutter_s = luck.uniform(0.3, 0.7) / self.fps
        self._shown: Picture | None = None
        self._stalled_until_s = 0.0
        self._met: set[Die] = set()
        self._unscored: dict[Die, Landing] = {}  # the dice of the latest throw
        self._questioned = False  # the table has had its doubts about that throw

    def _see(self, frame: Picture) -> Throw | None:
        self._note_a_new_throw()
        watcher = self._lookout.watcher
        assert watcher
        earlier = watcher.evidence
        throw = watcher.see(self._as_sent(frame), self._tempo * self._thrower.scene.now_s, self._table_due)
        evidence = watcher.evidence
        if evidence and evidence is not earlier:
            self._learn_from(evidence)
        if throw and throw.doubt:
            self._questioned = True
        elif throw:
            self._unscored = {}
        return throw

    def _as_sent(self, frame: Picture) -> Picture:
        now_s = self._thrower.scene.now_s
        if self._shown is None or now_s >= self._stalled_until_s:
            self._shown = frame
            if self._stalls and self._luck.random() < STALLS_A_SECOND / self.fps:
                self._stalled_until_s = now_s + self._luck.uniform(*STALL_S)
        return self._shown

    def _note_a_new_throw(self) -> None:
        if thrown := [die for die in self._thrower.lying if die.was_thrown and die not in self._met]:
            self._met.update(thrown)
            self._unscored, self._questioned = {die: Landing(die.course, die.rest.at) for die in thrown}, False

    def _learn_from(self, evidence: Evidence) -> None:
        """While a throw lies unscored, only the first weighing of its own dice teaches anything."""
        scene = self._thrower.scene
        untouched = [die for die in scene.dice if self._lies_as_thrown(die)]
        places = [die.stance(scene.now_s).at + scene.bump_px for die in untouched]
        weighed = [complex(track.die.x, track.die.y) for track in evidence.dice]
        thrown = any(abs(place - other) < SAME_DIE * self.look.die_px for place in places for other in weighed)
        if evidence.clues and (not untouched or (thrown and not self._questioned)):
            self.lessons.append(Lesson(evidence.clues, thrown))

    def _lies_as_thrown(self, die: Die) -> bool:
        """Or is still on its way there. Fingers that close on it do not move it at once."""
        if (landing := self._unscored.get(die)) is None:
            return False
        moved_px = abs(die.stance(self._thrower.scene.now_s).at - landing.at)
        return die.course is landing.course or moved_px < UNMOVED * self.look.die_px
