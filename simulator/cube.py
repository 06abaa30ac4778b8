"""The geometry of a die: ray-cast one cube into maps that `paint` can colour and light."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SPAN = 2.1  # a picture's width in die widths: a cube's diagonal, stretched as at the edge of a wide lens

_DIAGONAL, _CORNERS = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


@dataclass(frozen=True)
class Shape:
    """A make of dice. Lengths are in die widths."""

    edge_radius: float = 0.09
    ball_radius: float = 0.8  # the ball that trims the corners; at 0.71 the faces are round
    pip_radius: float = 0.095
    one_radius: float = 0.095
    pip_spacing: float = 0.26
    six_spacing: tuple[float, float] = (0.26, 0.26)  # many makes set the rows of a six closer, and longer
    two_at: tuple[float, float] | None = None  # one pip of a 2, if not in a corner; the other lies opposite
    three_at: tuple[float, float] | None = None  # the same for the outer pips of a 3
    pip_depth: float = 0.8  # the slope at the rim of a drilled pip; a casino's are filled flush, at 0

    def pip_centres(self, value: int) -> Floats:
        """A row for each pip of a face, measured from the face's middle."""
        special = {2: self.two_at, 3: self.three_at, 6: self.six_spacing}.get(value)
        return np.array(_PIPS[value], np.float32) * np.array(special or self.pip_spacing, np.float32)


@dataclass(frozen=True)
class Cube:
    """One view of a die. Camera axes are x right, y down and z towards the lens."""

    surface: Floats  # four planes: the normal's x, y and z, then coverage
    marks: Floats  # four planes: pips, pips of the 1 and 4, far pips seen through the body, the nearest face
    value: int  # on the face that is turned most to the lens
    normal: Floats  # of that face
    middle: Floats  # of that face, in die widths from the middle of the picture
    rival: float  # how much the next face is turned to the lens, as a share of that one
    pips: Floats = field(default_factory=lambda: np.zeros((0, 2), np.float32))  # x and y of each, like `middle`


def rotation(axis: tuple[float, float, float], angle_rad: float) -> Floats:
    vector = np.array(axis) * angle_rad / max(float(np.linalg.norm(axis)), 1e-9)
    return np.asarray(cv2.Rodrigues(vector)[0], np.float32)


def _distance(points: Floats, shape: Shape) -> tuple[Floats, Floats]:
    """The distance from each point (3 by N) to the die's surface, and the way out."""
    beyond = np.maximum(np.abs(points) - np.float32(0.5 - shape.edge_radius), 0)
    box, ball = np.sqrt((beyond**2).sum(0)) + 1e-6, np.sqrt((points**2).sum(0))
    to_box, to_ball = box - shape.edge_radius, ball - shape.ball_radius
    return np.maximum(to_box, to_ball), np.where(to_box > to_ball, np.sign(points) * beyond / box, points / ball)


def _pips(value: int, uv: Floats, shape: Shape, soft: float) -> tuple[Floats, Floats]:
    """How much pip covers each point of a face, and the point's offset from the nearest pip in pip radii."""
    centres = shape.pip_centres(value)
    radius = shape.one_radius if value == 1 else shape.pip_radius
    offset = uv - centres[((uv - centres[:, :, None]) ** 2).sum(1).argmin(0)].T
    return np.clip((radius - np.hypot(*offset)) / soft + 0.5, 0, 1), offset / radius


def cast(shape: Shape, top: int, turn: Floats, size_px: int, stretch: float = 1, span: float = SPAN) -> Cube:
    """View a die whose upper face shows `top`, turned by the matrix `turn` and stretched along y."""
    sides = [value for value in (1, 2, 3) if value not in (top, 7 - top)]
    faces = [value if turn[2, axis] >= 0 else 7 - value for axis, value in enumerate([*sides, top])]
    grid = (np.arange(size_px, dtype=np.float32) + 0.5) / size_px * span - span / 2
    x, y = np.meshgrid(grid, grid / np.float32(stretch))
    ray = -np.where(np.abs(turn[2]) < 1e-4, np.float32(1e-4), turn[2])[:, None]
    start = turn.T @ np.stack([x.ravel(), y.ravel(), np.ones(x.size, np.float32)])
    enter = ((-0.5 * np.sign(ray) - start) / ray).max(0)
    hit = np.flatnonzero(enter < ((0.5 * np.sign(ray) - start) / ray).min(0))
    points = start[:, hit] + enter[hit] * ray
    for _ in range(9):
        gap, normals = _distance(points, shape)
        points += np.minimum(gap, 0.3) * ray

    facing = np.abs(turn[2])
    nearest, face_of = int(facing.argmax()), np.abs(points).argmax(0)
    marks = np.zeros((4, hit.size), np.float32)
    for axis, value in enumerate(faces):
        on, across = np.flatnonzero(face_of == axis), np.delete(np.arange(3), axis)
        uv = points[np.ix_(across, on)]
        marks[0, on], offset = _pips(value, uv, shape, span / size_px)
        marks[1, on] = marks[0, on] * (value in (1, 4))
        marks[2, on] = _pips(7 - value, uv * 1.15 + 0.6 * ray[across], shape, 0.07)[0]
        marks[3, on] = axis == nearest
        normals[np.ix_(across, on)] -= shape.pip_depth * offset * marks[0, on]
    normals = turn @ (normals / np.linalg.norm(normals, axis=0))

    planes = np.zeros((size_px * size_px, 8), np.float32)
    cover = np.clip(1.5 - gap * size_px, 0, 1)
    planes[hit] = (np.vstack([normals, np.ones(hit.size), marks]) * cover).T
    maps = planes.reshape(size_px, size_px, 8)
    normal = turn[:, nearest] * np.sign(turn[2, nearest])
    middle = normal * np.array([0.5, 0.5 * stretch, 0], np.float32)
    face_axes = np.delete(turn, nearest, axis=1)[:2] * np.array([[1], [stretch]], np.float32)
    pips = middle[:2] + shape.pip_centres(faces[nearest]) @ face_axes.T
    rival = np.sort(facing)[1] / facing.max()
    return Cube(maps[..., :4].copy(), maps[..., 4:].copy(), faces[nearest], normal, middle, rival, pips)
