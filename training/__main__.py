"""Render scenes, train the finder on one core and the reader on the other, and write both as ONNX."""

import argparse
import math
import multiprocessing
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import torch

from pi_node.vision.dice import peaks, spots_in
from pi_node.vision.nets import CROP_PX, MODELS, Floats, standardise
from training.backdrops import SIDE
from training.lessons import finder_batch, reader_batch
from training.networks import Finder, finder_loss, reader, reader_loss
from training.scenes import Scene, Studio

POOL = 30_000  # scenes in memory; a few are replaced at every step


@dataclass(frozen=True)
class Course:
    name: str
    network: Callable[[], torch.nn.Module]
    batch: Callable[[np.random.Generator, list[Scene], int], tuple[Floats, Floats]]
    loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
    batch_size: int
    steps: int
    dice_px: tuple[float, float]
    seed: int


FINDER = Course("finder", Finder, finder_batch, finder_loss, 24, 44_000, (8, 72), seed=1)
READER = Course("reader", reader, reader_batch, reader_loss, 64, 40_000, (13, 48), seed=2)
SCOUT = replace(FINDER, name="scout", steps=2_000, dice_px=(8, 48), seed=3)


def _with_false_alarms(scene: Scene, scout: torch.nn.Module) -> Scene:
    """Whatever fools a half-trained finder is what the reader must learn to dismiss."""
    planes = np.empty((1, 3, *scene.picture.shape[:2]), np.float32)
    standardise(scene.picture, planes[0])
    with torch.no_grad():
        answer = scout(torch.from_numpy(planes * 1.5))[0].contiguous().numpy()
    alarms = [
        spot[:3]
        for spot in spots_in(answer, peaks(answer[0], 0.2))
        if all(math.dist(spot[:2], (die.x, die.y)) > 0.6 * die.width_px for die in scene.dice)
    ]
    return replace(scene, decoys=scene.decoys[:1] + alarms)


def train(course: Course, share: float, scout: torch.nn.Module | None = None) -> torch.nn.Module:
    torch.manual_seed(course.seed)
    rng, studio, steps = np.random.default_rng(course.seed), Studio(course.seed), max(20, int(course.steps * share))

    def new_scene() -> Scene:
        scene = studio.scene(*course.dice_px)
        return _with_false_alarms(scene, scout) if scout else scene

    scenes = [new_scene() for _ in range(min(POOL // 15, steps))]
    network = course.network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        scenes += [new_scene(), new_scene()]
        del scenes[:-POOL]
        pictures, targets = map(torch.from_numpy, course.batch(rng, scenes, course.batch_size))
        loss = course.loss(network(pictures.contiguous(memory_format=torch.channels_last)), targets)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % (steps // 20) == 0:
            print(f"{course.name}: step {step} of {steps}, loss {np.mean(losses):.3f}", flush=True)
            losses.clear()
    return network.eval()


def make(course: Course, share: float, folder: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    reads = course.name == "reader"
    network = train(course, share, train(SCOUT, share) if reads else None)
    torch.onnx.export(
        network.to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, *[CROP_PX if reads else SIDE] * 2),),
        folder / f"{course.name}.onnx",
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "batch"} if reads else {0: "batch", 2: "height", 3: "width"}},
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="train for this share of the usual steps")
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder for the models")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with multiprocessing.Pool(2) as pool:
        pool.starmap(make, [(course, args.share, args.out) for course in (FINDER, READER)])


if __name__ == "__main__":
    main()
