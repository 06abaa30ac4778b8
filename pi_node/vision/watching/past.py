"""The spotter's sightings of the last seconds."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise, takewhile

from pi_node.vision.watching.spotter import Sighting

MEMORY_S = 3.0
LONGEST_STEP_S = 0.14  # a longer wait between frames is a stall, and says nothing of the dice


class Past:
    def __init__(self, first: Sighting) -> None:
        self._sightings = deque([first])
        self._turned_at = first.now
        self.took_s = 0.0  # from the sighting before to the latest

    @property
    def latest(self) -> Sighting:
        return self._sightings[-1]

    def add(self, sighting: Sighting) -> None:
        self.took_s = min(sighting.now - self.latest.now, LONGEST_STEP_S)
        self._sightings.append(sighting)
        while self._sightings[0].now < sighting.now - MEMORY_S:
            self._sightings.popleft()

    def turn_the_page(self, at: float) -> None:
        """All that had happened by then is accounted for, so no trail may lead back into it."""
        self._turned_at = max(self._turned_at, at)

    def backwards(self) -> Iterator[tuple[Sighting, float]]:
        """Each sighting since the page was turned, the latest first, with the seconds since the one before."""
        for later, earlier in pairwise(reversed(self._sightings)):
            if later.now <= self._turned_at:
                return
            yield later, min(later.now - earlier.now, LONGEST_STEP_S)

    def before(self, sighting: Sighting) -> Sighting:
        return next((earlier for earlier in reversed(self._sightings) if earlier.now < sighting.now), sighting)

    def between(self, start: float, end: float) -> list[Sighting]:
        since = takewhile(lambda sighting: sighting.now >= start, reversed(self._sightings))
        return [sighting for sighting in since if sighting.now <= end][::-1]
