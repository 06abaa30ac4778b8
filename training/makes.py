"""Dice of every make: their shapes, their colours, the marks that are not pips, and the ways they are seen."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from simulator.cube import SPAN, Cube, Floats, Shape, cast, rotation
from simulator.paint import Colour, Finish, Light, die_sprite, floats, grain, turned
from training.backdrops import any_colour, log_uniform
from training.clutter import any_word

CAST_PX = 84
LUMA = floats((0.11, 0.59, 0.3))


@dataclass(frozen=True)
class Pose:
    turn: Floats
    stretch: float  # a die off the axis of a wide lens is drawn out, away from the middle of the picture


def _casino_shape(rng: Generator) -> Shape:
    """Sharp edges, and large flush pips that nearly reach them."""
    pip = rng.uniform(0.105, 0.15)
    spacing = rng.uniform(max(0.27, 2 * pip), 0.48 - pip)
    return Shape(
        edge_radius=rng.uniform(0.015, 0.05),
        ball_radius=rng.uniform(0.78, 0.9),
        pip_radius=pip,
        one_radius=pip,
        pip_spacing=spacing,
        six_spacing=(spacing, spacing),
        pip_depth=0,
    )


def _ordinary_shape(rng: Generator) -> Shape:
    spacing = rng.uniform(0.165, 0.31)
    pip = min(rng.uniform(0.055, 0.14), spacing * 0.6, 0.43 - spacing)
    six_along = min(max(spacing * rng.uniform(1, 1.35), 2 * pip), 0.43 - pip)
    six_across = max(spacing * min(1.05, rng.uniform(0.62, 1.2)), 1.1 * pip)
    close = rng.uniform(1.25 * pip, 0.28)
    diagonal = rng.uniform(1.1 * pip, spacing)
    twos = [None, (close, 0), (diagonal, diagonal)]
    return Shape(
        edge_radius=log_uniform(rng, 0.025, 0.21),
        ball_radius=rng.uniform(0.66, 0.88),
        pip_radius=pip,
        one_radius=pip if rng.random() < 0.55 else rng.uniform(max(pip, 0.12), 0.26),
        pip_spacing=spacing,
        six_spacing=(six_across, six_along),
        two_at=twos[rng.choice(3, p=[0.5, 0.35, 0.15])],
        three_at=(max(six_along, 2.2 * pip), 0) if rng.random() < 0.12 else None,
        pip_depth=rng.choice([0.1, 0.8, 1.4], p=[0.15, 0.55, 0.3]),
    )


def any_shape(rng: Generator) -> Shape:
    return _casino_shape(rng) if rng.random() < 0.12 else _ordinary_shape(rng)


def any_pose(rng: Generator) -> Pose:
    """From straight above, at a slant, or so far over that no face is plainly the top."""
    tilts_deg = [(0, 15), (12, 40), (38, 55)][rng.choice(3, p=[0.42, 0.51, 0.07])]
    tilt = np.radians(rng.uniform(*tilts_deg))
    turn = rotation((1, 0, 0), tilt) @ rotation((0, 0, 1), rng.uniform(0, 2 * np.pi))
    off_axis = tilt * rng.choice([0, 0.7, 1])  # the rest of the tilt is the camera's own
    return Pose(turn, min(1.25, 1 / np.cos(off_axis)))


def any_face(rng: Generator, shape: Shape, pose: Pose, size_px: int = CAST_PX) -> Cube:
    return cast(shape, int(rng.integers(1, 7)), pose.turn, size_px, pose.stretch)


def _colour(values: Floats) -> Colour:
    blue, green, red = values.tolist()
    return blue, green, red


def _any_body(rng: Generator) -> Floats:
    kind = rng.random()
    if kind < 0.44:  # white to ivory
        return floats(floats((0.7, 0.92, 1)) ** (1.6 * rng.random() ** 2) * rng.uniform(0.65, 1))
    if kind < 0.53:  # black
        return floats(np.full(3, rng.uniform(0.03, 0.2)))
    if kind < 0.76:  # a strong colour
        return floats(rng.permutation([rng.uniform(0.4, 1), rng.random() ** 2, rng.uniform(0, 0.15)]))
    return any_colour(rng)


def _any_paint(rng: Generator, body: Floats) -> Floats:
    """The colour of the pips on a body."""
    kind, brightness = rng.random(), float(body @ LUMA)
    if kind < 0.05:  # unpainted: only the shade in the hollows shows them
        return floats(body * rng.uniform(0.55, 0.92))
    if kind < 0.13:  # as bright as the body, in another hue
        hue = floats(rng.random(3) ** 2 + 0.03)
        return floats(np.minimum(hue * brightness * rng.uniform(0.7, 1.5) / (hue @ LUMA), 1))
    if brightness < rng.uniform(0.25, 0.75):  # white to gold
        tint = np.array([min(rng.uniform(0.2, 2.5), 1), 1, 1])
        return floats(rng.uniform(min(brightness + 0.35, 0.95), 1) * tint)
    if rng.random() < 0.82:
        return floats(body * rng.uniform(0.02, 0.35))
    return floats(any_colour(rng) * brightness * 0.7)


def any_finish(rng: Generator) -> Finish:
    body = _any_body(rng)
    pale = body.min() > 0.4
    faded = rng.uniform(0.05, 0.3)
    red = (faded, faded, rng.uniform(0.5, 0.85)) if pale and rng.random() < 0.3 else None
    clarity = rng.uniform(0.2, 0.9) if rng.random() < (0.04 if pale else 0.35) else 0
    gloss, shine = 0.9 * rng.random() ** 2, log_uniform(rng, 15, 200)
    return Finish(_colour(body), _colour(_any_paint(rng, body)), red, gloss, shine, clarity)


def _stamp(rng: Generator, cube: Cube) -> Floats:
    """A serial number or a maker's name across the top face."""
    side = len(cube.marks)
    ink = np.zeros((side, side), np.uint8)
    word, scale = any_word(rng, "0123456789ACELNORS", 4), rng.uniform(0.25, 0.45) * side / CAST_PX
    (width, height), _ = cv2.getTextSize(word, 0, scale, 1)
    cv2.putText(ink, word, ((side - width) // 2, (side + height) // 2), 0, scale, 255, 1, cv2.LINE_AA)
    shift = (cube.middle[1::-1] * side / SPAN).round().astype(int).tolist()
    return floats(np.roll(turned(floats(ink / 255), rng.uniform(0, 360)), shift, (0, 1)) * cube.marks[..., 3])


def _bare_rims(rng: Generator, cube: Cube) -> Floats:
    """The parts of the hollows that the paint did not reach, or has left."""
    pips, side = cube.marks[..., 0], len(cube.marks)
    if rng.random() < 0.5:
        return floats(pips - cv2.erode(pips, np.ones((3, 3), np.uint8)))
    return floats(pips * np.clip(grain(rng, (side, side), side / 20, side / 20), 0, 0.8))


def _facing(cube: Cube, direction: Floats, sharpness: float) -> Floats:
    """1 where the surface is turned that way, and fading to 0 around."""
    return floats(np.exp(sharpness * (np.maximum(cube.surface[..., :3] @ direction, 0) - 1)))


def _polish(rng: Generator, colour: Floats, cube: Cube) -> None:
    """What a room does to polished plastic: bright edges, a flat face of another tone, and a glint in each hollow."""
    pips, top = cube.marks[..., 0], cube.marks[..., 3]
    if rng.random() < 0.3:
        edges = np.minimum(3 * (cube.surface[..., 3] - cube.surface[..., 2]), 1) * (1 - pips)
        colour *= (1 + rng.uniform(0.1, 0.5) * edges)[..., None]
    if rng.random() < 0.2:
        colour *= (1 + rng.uniform(-0.3, 0.15) * _facing(cube, cube.normal, 60) * top)[..., None]
    if rng.random() < 0.35:
        lamp = floats(cube.normal + rng.normal(0, 0.3, 3))
        glints = _facing(cube, lamp / np.linalg.norm(lamp), log_uniform(rng, 25, 120)) * pips
        colour += (rng.uniform(0.2, 0.9) * glints)[..., None]
    if rng.random() < 0.08:  # hollows that are wider than their paint
        rings = cv2.dilate(pips, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))) - pips
        colour *= (1 + rng.uniform(-0.3, 0.5) * rings)[..., None]


def worn_sprite(rng: Generator, cube: Cube, finish: Finish, light: Light) -> Floats:
    """A painted die, sometimes marbled, clear, chipped, stamped or with a lamp's reflection across its top."""
    sprite = die_sprite(cube, finish, light)
    colour, side = sprite[..., :3], len(sprite)
    bare = cube.surface[..., 3] - cube.marks[..., 0]
    _polish(rng, colour, cube)
    if rng.random() < (0.5 if finish.clarity else 0.07):  # swirls, glitter, or light caught inside
        swirl = grain(rng, (side, side), *(log_uniform(rng, 0.03, 0.25) * side for _ in range(2)))
        colour *= np.maximum(1 + rng.uniform(0.05, 0.3) * swirl * bare, 0.2)[..., None]
    if finish.clarity and rng.random() < 0.2:  # so clear that the table shows through
        sprite *= (1 - rng.uniform(0.2, 0.7) * bare * cube.surface[..., 2])[..., None]
    if finish.clarity and rng.random() < 0.5:  # the far pips show in their own paint, though less than the near
        colour += (floats(finish.pip) - colour) * (rng.uniform(0.08, 0.4) * cube.marks[..., 2] * bare)[..., None]
    if rng.random() < 0.06:
        colour += (floats(finish.body) * rng.uniform(0.5, 1) - colour) * _bare_rims(rng, cube)[..., None]
    if rng.random() < 0.05:
        colour += (floats(finish.pip) - colour) * (_stamp(rng, cube) * bare * rng.uniform(0.4, 1))[..., None]
    if rng.random() < (0.35 if finish.clarity else 0.12):
        patch_px = side / rng.uniform(1, 4)
        sheen = np.clip(grain(rng, (side, side), patch_px, patch_px) + 0.5, 0, 1) * cube.marks[..., 3]
        colour += (rng.uniform(0.1, 0.5) * sheen)[..., None]
    return sprite
