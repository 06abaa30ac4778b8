"""How a virtual table looks: its dice, tray, light and camera."""

import math
import random
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pi_node.vision.optics import DIE_MM, TRAY_MM, Optics
from simulator.cloths import Cloth
from simulator.cube import Shape
from simulator.paint import Colour, Finish, Light

WHITE = (0.92, 0.93, 0.93)
DICE = [
    Finish(),
    Finish((0.68, 0.85, 0.9)),  # ivory
    Finish(one_and_four=(0.1, 0.08, 0.75)),
    Finish((0.1, 0.08, 0.72), WHITE),  # red
    Finish((0.1, 0.06, 0.6), WHITE, clarity=0.5),  # clear red
    Finish((0.65, 0.25, 0.1), WHITE),  # blue
    Finish((0.1, 0.1, 0.1), WHITE),
    Finish((0.15, 0.8, 0.92)),  # yellow
    Finish((0.7, 0.55, 0.95)),  # pink
]
FLOORS = [
    (0.27, 0.44, 0.09),
    (0.5, 0.22, 0.1),
    (0.14, 0.12, 0.55),
    (0.12, 0.11, 0.11),
    (0.6, 0.45, 0.85),
    (0.5, 0.5, 0.5),
]


class Lens(NamedTuple):
    """A phone's, which may be tilted. The scene is drawn for a level camera, and then warped."""

    size: tuple[int, int]
    warp: tuple[float, ...]  # the rows of a matrix, from the level picture to the phone's
    px_per_mm: float  # of the level picture


@dataclass(frozen=True)
class Rig:
    """A camera above a tray, in pixels."""

    size: tuple[int, int] = 640, 480
    floor: tuple[int, int, int, int] = 72, 54, 568, 426  # left, top, right, bottom
    focal_px: float = 560
    lens: Lens | None = None

    @property
    def px_per_mm(self) -> float:
        return self.lens.px_per_mm if self.lens else (self.floor[2] - self.floor[0]) / TRAY_MM[0]

    @property
    def picture_size(self) -> tuple[int, int]:
        return self.lens.size if self.lens else self.size


@dataclass(frozen=True)
class Look:
    """The defaults are what the kit recommends: white 19 mm dice in a green 28 by 21 cm tray, from 30 cm above."""

    dice: tuple[Finish, ...] = (Finish(),)
    shape: Shape = field(default_factory=Shape)
    die_px: float = 37
    floor: Colour = FLOORS[0]
    wood: Colour | None = (0.37, 0.55, 0.73)  # of the tray's walls; None is a bare cloth
    cloth: Cloth | None = None  # in place of felt and walls
    light: Light = field(default_factory=Light)
    exposure: float = 1
    noise: float = 2  # in levels of 255
    below_lens: tuple[float, float] = (320, 240)  # away from the middle when the camera is tilted
    rig: Rig = field(default_factory=Rig)


def under(optics: Optics, look: Look) -> Look:
    """The same dice and light in the kit's own tray, under one of its cameras at the height of its mast."""
    (width, height), (across, down) = optics.size, (round(optics.pixels(side, above_mm=0) / 2) for side in TRAY_MM)
    floor = width // 2 - across, height // 2 - down, width // 2 + across, height // 2 + down
    rig = Rig(optics.size, floor, optics.focal_px)
    return replace(
        look, rig=rig, die_px=optics.pixels(DIE_MM), below_lens=(width / 2, height / 2), wood=look.wood or Look().wood
    )


def any_look(chance: random.Random) -> Look:
    dice = tuple(chance.sample(DICE, 3 if chance.random() < 0.2 else 1))
    spacing, pip = chance.uniform(0.235, 0.28), chance.uniform(0.08, 0.108)
    one = 0.17 if dice[0].one_and_four else pip
    bearing, height, brown = chance.uniform(0, math.tau), chance.uniform(0.65, 1), chance.uniform(0.35, 1.1)
    sideways = math.sqrt(1 - height**2)
    blue, green, red = (level * chance.uniform(0.8, 1.2) for level in chance.choice(FLOORS))
    return Look(
        dice=dice,
        shape=Shape(
            chance.uniform(0.04, 0.14), chance.uniform(0.72, 0.86), pip, one, spacing, (spacing * 0.9, spacing)
        ),
        die_px=chance.uniform(28, 40),
        floor=(blue, green, red),
        wood=(0.37 * brown, 0.55 * brown, 0.73 * brown) if chance.random() < 0.85 else None,
        light=Light((sideways * math.cos(bearing), sideways * math.sin(bearing), height), chance.uniform(0.35, 0.75)),
        exposure=chance.uniform(0.35, 1.1),
        noise=chance.uniform(1.5, 5),
        below_lens=(chance.uniform(250, 390), chance.uniform(180, 300)),
    )
