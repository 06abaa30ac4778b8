"""Pictures of a table's dice. One at rest is ray-cast; one on the move is put together from its faces, far faster."""

import math
from dataclasses import replace

import cv2
import numpy as np

from pi_node.vision.nets import Picture
from simulator.cube import SPAN, Floats, cast, rotation
from simulator.looks import Look
from simulator.paint import die_sprite, floats, turned
from simulator.sprites import in_bytes, octets, soft_shadow

SHADES = 10  # steps of light on a moving face
FACE_PX = 32
OUTLINE_RADIUS = 0.7  # in die widths; trims the corners of a moving die, whose faces are square


def side_values(top: int) -> list[int]:
    """On the faces along a die's own x and y, as `cast` has them."""
    return [value for value in (1, 2, 3) if value not in (top, 7 - top)]


class DiceSprites:
    def __init__(self, look: Look) -> None:
        self._look = look
        self._faces: dict[tuple[int, int, int], Picture] = {}
        self._side_px = side_px = 2 * math.ceil(OUTLINE_RADIUS * look.die_px * 1.15)
        self._outline = np.zeros((side_px, side_px, 4), np.uint8)
        cv2.circle(self._outline, (side_px // 2,) * 2, round(OUTLINE_RADIUS * look.die_px * 1.04), (255,) * 4, -1)
        blob = np.zeros_like(self._outline)
        cv2.circle(blob, (side_px // 2,) * 2, round(0.56 * look.die_px), (255,) * 4, -1)
        self.moving_shadow = soft_shadow(blob, 0.85 * (1 - look.light.ambient))

    def resting(self, which: int, value: int, at: complex, turn: Floats, height_px: float) -> Picture:
        """Away from the point below the lens, the camera sees the side of a die as well as its top."""
        look, slant = self._look, self._slant(at)
        tilt_rad, bearing_rad = math.atan(abs(slant)), math.atan2(-slant.real, -slant.imag)
        facing = rotation((0, 0, 1), bearing_rad)
        span = max(SPAN, math.sqrt(2) + abs(slant))
        size_px = round(look.die_px * self._nearness(height_px) * span)
        seen = rotation((1, 0, 0), tilt_rad) @ facing @ turn
        cube = cast(look.shape, value, seen, size_px, 1 / math.cos(tilt_rad), span)
        x, y, z = (facing @ look.light.towards).tolist()
        picture = die_sprite(cube, look.dice[which % len(look.dice)], replace(look.light, towards=(x, y, z)))
        return in_bytes(turned(picture, math.degrees(bearing_rad)))

    def moving(self, which: int, value: int, at: complex, turn: Floats, height_px: float, smear: complex) -> Picture:
        """`smear` is how far the die travels while the shutter is open."""
        way = smear / abs(smear) if abs(smear) >= 2 else 1
        sprite = self._cube(which, value, turn, self._slant(at), way)
        return _smeared(sprite, way, round(abs(smear)), self._nearness(height_px))

    def _cube(self, which: int, value: int, turn: Floats, slant: complex, way: complex) -> Picture:
        """Drawn with `way` along the picture's rows, because a blur along rows is quick."""
        light, side_px = self._look.light, self._side_px
        normals = turn.T.tolist()
        edges = [(complex(x, y) + z * slant) * self._look.die_px / way for x, y, z in normals]
        sprite = np.zeros((side_px, side_px, 4), np.uint8)
        for axis, face_value in enumerate([*side_values(value), value]):
            x, y, z = normals[axis]
            facing = z - x * slant.real - y * slant.imag
            if abs(facing) < 0.04:
                continue
            sign = math.copysign(1, facing)
            across, down = (edge / FACE_PX for other, edge in enumerate(edges) if other != axis)
            corner = (side_px - 1) * (0.5 + 0.5j) + sign * edges[axis] / 2 - (across + down) * (FACE_PX - 1) / 2
            placing = np.array([(across.real, down.real, corner.real), (across.imag, down.imag, corner.imag)])
            lit = max(0, sign * (x * light.towards[0] + y * light.towards[1] + z * light.towards[2]))
            shade = min(1, light.ambient + (1 - light.ambient) * lit / light.towards[2])
            face = self._face(which, face_value if sign > 0 else 7 - face_value, round(shade * SHADES))
            cv2.add(sprite, cv2.warpAffine(face, placing, (side_px, side_px)), sprite)
        return octets(cv2.bitwise_and(sprite, self._outline))

    def _face(self, which: int, value: int, shade: int) -> Picture:
        which %= len(self._look.dice)
        if (which, value, shade) not in self._faces:
            face = self._lit_face(which, value) if shade == SHADES else self._face(which, value, SHADES)
            self._faces[which, value, shade] = octets(face * (*[shade / SHADES] * 3, 1))
        return self._faces[which, value, shade]

    def _lit_face(self, which: int, value: int) -> Picture:
        """A square, with its rounded corners filled in."""
        look, margin_px = self._look, round(FACE_PX * (SPAN - 1) / 2)
        cube = cast(look.shape, value, rotation((0, 0, 1), 0), FACE_PX + 2 * margin_px)
        face = die_sprite(cube, look.dice[which], look.light)[margin_px:-margin_px, margin_px:-margin_px]
        corners = floats([*(0.75 * level for level in look.dice[which].body), 1])
        return in_bytes(face + (1 - face[..., 3:]) * corners)

    def _slant(self, at: complex) -> complex:
        return (at - complex(*self._look.below_lens)) / self._look.rig.focal_px

    def _nearness(self, height_px: float) -> float:
        return 1 / (1 - height_px / self._look.rig.focal_px)


def _smeared(sprite: Picture, way: complex, length_px: int, zoom: float) -> Picture:
    """Blur along the rows, then turn them to lie along `way`."""
    if length_px >= 2:
        margin_px = length_px // 2
        padded = cv2.copyMakeBorder(sprite, 0, 0, margin_px, margin_px, cv2.BORDER_CONSTANT, value=(0, 0, 0, 0))
        sprite = octets(cv2.blur(padded, (length_px, 1)))
    elif zoom == 1:
        return sprite
    height, width = sprite.shape[:2]
    size = round(zoom * (height + length_px * abs(way.real))), round(zoom * (height + length_px * abs(way.imag)))
    step = way * zoom
    corner = complex(size[0] - 1, size[1] - 1) / 2 - step * complex(width - 1, height - 1) / 2
    placing = np.array([(step.real, -step.imag, corner.real), (step.imag, step.real, corner.imag)])
    return octets(cv2.warpAffine(sprite, placing, size, flags=cv2.INTER_NEAREST))
