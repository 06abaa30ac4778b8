"""The scenes that one run trains on. Rendering is dear, so they are made once, and shown many times over."""

import math
import pickle
from dataclasses import replace
from pathlib import Path

from pi_node.vision import nets
from pi_node.vision.reading.spots import peaks, spots_in
from training.scenes import Scene, Studio

SHELF = 4000  # scenes in one file
CLOSE_UPS = 0.04  # their share of the scenes
DICE_PX = [(8, 72), (8, 72), (11, 30), (18, 48), (30, 76)]  # the ranges of width, taken in turn
ALARM_HEAT = 0.15


def _render(seed: int, count: int) -> list[Scene]:
    studio, close_ups = Studio(seed, bank=count // 8 + 1), int(count * CLOSE_UPS)
    scenes = [studio.scene(*DICE_PX[number % len(DICE_PX)]) for number in range(count - close_ups)]
    return scenes + [studio.close_up() for _ in range(close_ups)]


def scenes_in(folder: Path, seed: int, count: int) -> list[Scene]:
    """Render `count` scenes into a folder, unless an earlier run with that seed has left them there."""
    folder.mkdir(parents=True, exist_ok=True)
    scenes: list[Scene] = []
    for number, start in enumerate(range(0, count, SHELF)):
        size = min(SHELF, count - start)
        shelf = folder / f"{seed}-{number}-{size}.pickle"
        if not shelf.exists():
            shelf.write_bytes(pickle.dumps(_render(1000 * seed + number, size)))
        scenes += pickle.loads(shelf.read_bytes())
    return scenes


def with_false_alarms(scene: Scene) -> Scene:
    """Whatever fools the finder is what the other networks must learn to dismiss."""
    planes = nets.run("finder", [scene.picture])[0]
    alarms = [
        spot[:3]
        for spot in spots_in(planes, peaks(planes[0], ALARM_HEAT))
        if all(math.dist(spot[:2], (die.x, die.y)) > 0.6 * die.width_px for die in scene.dice)
    ]
    return replace(scene, decoys=scene.decoys[:2] + alarms)
