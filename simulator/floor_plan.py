"""Where on the tray's floor a die can lie."""

import cmath
import math
import random
from collections.abc import Sequence

from simulator.arms import OUTWARDS, along, unit
from simulator.looks import Look
from simulator.pieces import Disc, Stance

DIE_RADIUS = 0.62  # in die widths: between half a side and half a diagonal


class FloorPlan:
    def __init__(self, look: Look) -> None:
        left, top, right, bottom = look.rig.floor
        self.die_px, self.walled = look.die_px, look.wood is not None
        self.die_radius_px = DIE_RADIUS * look.die_px
        self.px_per_mm = look.rig.px_per_mm
        self.middle = complex(left + right, top + bottom) / 2
        self.size = look.rig.size
        self._half = complex(right - left, bottom - top) / 2
        self._low = complex(left, top) + self.die_radius_px * (1 + 1j)
        self._high = complex(right, bottom) - self.die_radius_px * (1 + 1j)

    def within_walls(self, at: complex) -> complex:
        """The nearest place for the middle of a die."""
        low, high = self._low, self._high
        return complex(min(max(at.real, low.real), high.real), min(max(at.imag, low.imag), high.imag))

    def is_in_picture(self, at: complex, margin_px: float = 0) -> bool:
        return -margin_px < at.real < self.size[0] + margin_px and -margin_px < at.imag < self.size[1] + margin_px

    def is_free(self, at: complex, obstacles: Sequence[Disc], slack_px: float = 1) -> bool:
        if abs(self.within_walls(at) - at) > slack_px:
            return False
        return all(abs(at - disc.at) > disc.radius_px + self.die_radius_px - slack_px for disc in obstacles)

    def around(self, at: complex, obstacles: Sequence[Disc]) -> complex:
        """Where a die that is pushed to a place ends up, as it slides round what is in the way."""
        for disc in obstacles:
            if abs(at - disc.at) < disc.radius_px + self.die_radius_px:
                at = disc.at + unit(at - disc.at) * (disc.radius_px + self.die_radius_px)
        return self.within_walls(at)

    def squared_up(self, stance: Stance, others: Sequence[Stance]) -> Stance:
        """Turn a die no more than it takes for its corners to clear its neighbours."""
        near = [other for other in others if abs(other.at - stance.at) < math.sqrt(2) * self.die_px]
        if not near:
            return stance
        turns_rad = sorted((step * math.pi / 24 for step in range(-6, 7)), key=abs)
        choices = [stance._replace(spin_rad=stance.spin_rad + turn_rad) for turn_rad in turns_rad]
        return min(choices, key=lambda choice: sum(self.overlap_px(choice, other) for other in near))

    def overlap_px(self, first: Stance, second: Stance) -> float:
        """How far two flat dice would be inside each other."""
        askew_rad = first.spin_rad - second.spin_rad
        touching_px = self.die_px * (1 + abs(math.cos(askew_rad)) + abs(math.sin(askew_rad))) / 2
        gaps = [(second.at - first.at) / cmath.rect(1, die.spin_rad) for die in (first, second)]
        apart_px = max(max(abs(gap.real), abs(gap.imag)) for gap in gaps)
        return max(0, touching_px - apart_px)

    def wall(self, seat: int, sideways: float = 0) -> complex:
        """A place at the foot of a seat's wall. `sideways` runs from -1 to 1 along it."""
        outwards = OUTWARDS[seat]
        depth_px, length_px = abs(along(self._half, outwards)), abs(along(self._half, 1j * outwards))
        return self.middle + outwards * complex(depth_px, sideways * length_px)

    def before(self, seat: int, chance: random.Random) -> complex:
        """Somewhere handy for a seat."""
        return self.wall(seat, chance.uniform(-0.5, 0.5)) - OUTWARDS[seat] * chance.uniform(1.3, 2.8) * self.die_px

    def anywhere(self, chance: random.Random, share: float = 1) -> complex:
        """Within that share of the way from the middle to the walls."""
        across, down = chance.uniform(-share, share), chance.uniform(-share, share)
        return self.middle + complex(across * self._half.real, down * self._half.imag)

    def free_places(self, near: complex, count: int, obstacles: Sequence[Disc], chance: random.Random) -> list[complex]:
        """As close to a place, and so to each other, as there is room."""
        places: list[complex] = []
        taken, spread_px = list(obstacles), 0.3 * self.die_px
        while len(places) < count:
            place = near + cmath.rect(spread_px, chance.uniform(0, math.tau))
            if self.is_free(place, taken):
                places.append(place)
                taken.append(Disc(place, self.die_radius_px))
            else:
                spread_px = (spread_px + 0.03 * self.die_px) % abs(2 * self._half)
        return places
