"""Render scenes, train the finder, the reader and the judge on them in turn, and write each as ONNX."""

import argparse
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from pi_node.vision import nets
from pi_node.vision.nets import CROP_PX, JUDGE_CROP_PX, Floats
from training import networks, weights
from training.backdrops import SIDE
from training.lessons import Syllabus, face_batch, finder_batch
from training.optimisers import Optimiser
from training.pool import hard_subjects, scenes_in, with_false_alarms

WARM_UP = 0.04  # of the time
REPORTS = 8
CALIBRATION_CROPS = 256


@dataclass(frozen=True)
class Course:
    network: Callable[[], torch.nn.Module]
    batch: Callable[[np.random.Generator, Syllabus, int], tuple[Floats, ...]]
    loss: Callable[..., torch.Tensor]
    side_px: int
    batch_size: int
    rate: float  # of learning, at its peak


_reader_batch = partial(face_batch, crop_px=CROP_PX, hard_share=0.25)
_judge_batch = partial(face_batch, crop_px=JUDGE_CROP_PX, hard_share=0.4)  # it is asked only what the reader doubts
COURSES = {
    "finder": Course(networks.Finder, finder_batch, networks.finder_loss, SIDE, 24, 4e-3),
    "reader": Course(networks.reader, _reader_batch, networks.face_loss, CROP_PX, 96, 2e-3),
    "judge": Course(networks.judge, _judge_batch, networks.face_loss, JUDGE_CROP_PX, 64, 3e-3),
}


def _starting_network(name: str, start: Path | None, pictures: Floats) -> torch.nn.Module:
    network = COURSES[name].network()
    if start and (start / f"{name}.onnx").exists():
        weights.continue_from(start / f"{name}.onnx", network, torch.from_numpy(pictures))
    elif name == "judge":
        weights.start_from_resnet(network)
    weights.even_out(network)
    return network.to(memory_format=torch.channels_last).train()


def train(name: str, minutes: float, syllabus: Syllabus, seed: int, start: Path | None, out: Path) -> None:
    """Train for a fixed time, whatever the machine. The model is written at each report, so it can be tried early."""
    course, rng = COURSES[name], np.random.default_rng(seed)
    torch.manual_seed(seed)
    network = _starting_network(name, start, course.batch(rng, syllabus, 8 * course.batch_size)[0])
    optimiser = Optimiser(network)
    began = time.monotonic()
    for report in range(1, REPORTS + 1):
        losses: list[float] = []
        while (done := (time.monotonic() - began) / 60 / minutes) < report / REPORTS or not losses:
            pictures, *targets = map(torch.from_numpy, course.batch(rng, syllabus, course.batch_size))
            loss = course.loss(network(pictures.contiguous(memory_format=torch.channels_last)), *targets)
            network.zero_grad()
            loss.backward()
            optimiser.step(course.rate * max(0, min(done / WARM_UP, 1 - done)))
            losses.append(loss.item())
        print(f"{name}: {report} of {REPORTS}, {len(losses)} steps, loss {np.mean(losses):.3f}", flush=True)
        weights.export(network, course.side_px, out / f"{name}.onnx")
    if isinstance(network, networks.FaceNetwork):
        weights.quantise(out / f"{name}.onnx", course.batch(rng, syllabus, CALIBRATION_CROPS)[0])


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    for name, minutes in (("finder", 15), ("reader", 15), ("judge", 20)):
        parser.add_argument(f"--{name}", type=float, default=minutes, metavar="MINUTES", help="0 leaves it as it is")
    parser.add_argument("--scenes", type=int, default=32_000, help="how many to render; each takes 50 kB of memory")
    parser.add_argument("--seed", type=int, nargs="+", default=[1], help="render that many for each of these seeds")
    parser.add_argument("--keep-scenes", type=Path, metavar="DIR", help="keep them here, for the next run")
    parser.add_argument("--afresh", action="store_true", help="do not continue from the models in --out")
    parser.add_argument("--out", type=Path, default=nets.MODELS, metavar="DIR", help="the folder of the models")
    return parser.parse_args()


def main() -> None:
    args = _arguments()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    args.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep_scenes or Path(scratch)
        scenes = [scene for seed in args.seed for scene in scenes_in(folder, seed, args.scenes)]
    start, seed = None if args.afresh else args.out, args.seed[-1]
    if args.finder:
        train("finder", args.finder, Syllabus(scenes), seed, start, args.out)
    if (args.out / "finder.onnx").exists():
        nets.MODELS = args.out  # the false alarms to learn from are the new finder's
    scenes = [with_false_alarms(scene) for scene in scenes]
    has_a_reader = (nets.MODELS / "reader.onnx").exists()
    hard = hard_subjects(np.random.default_rng(seed), scenes) if has_a_reader else []
    for name in ("reader", "judge"):
        if minutes := getattr(args, name):
            train(name, minutes, Syllabus(scenes, hard), seed, start, args.out)


if __name__ == "__main__":
    main()
