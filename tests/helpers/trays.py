"""A simulated player under a real watcher."""

import random

from pi_node.vision.lookout import Lookout
from pi_node.vision.throws import Due
from simulator.throwing import Thrower
from tests.helpers.films import throw


class Tray:
    def __init__(self, fps=30, look=None, clips=None, seed=0, clutter=()):
        self.thrower, self.lookout = Thrower(random.Random(seed), fps, look), Lookout(clips)
        self.latest = None  # throw
        self._fps, self._frames = fps, 0
        for kind in clutter:
            self.thrower.strew(kind)
        self.watch(self.thrower.wait(0.3))

    def watch(self, frames, due=None):
        """The values of each fair throw, and the reason for each doubted one."""
        said = []
        for frame in frames:
            self._frames += 1
            if found := self.lookout.see(frame, self._frames / self._fps, due or Due()):
                self.latest = found
                said.append(found.doubt or list(found.values))
        return said

    def throw(self, dice, due=None, **how):
        return self.watch(throw(self.thrower, dice, **how), due)
