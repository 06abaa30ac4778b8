"""Render moments of play, train the spotter on them, and write it as ONNX."""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch

from pi_node.vision.nets import MODELS
from pi_node.vision.watching.glances import INPUT_PLANES
from training import weights
from training.spotter.cameras import Cameras
from training.spotter.moments import GLANCE_SIDE, Stage
from training.spotter.network import Spotter, spotter_loss

BATCH = 32
FIRST_MOMENTS, STEPS_TO_A_MOMENT = 3000, 2  # more are made on the way
RATE = 5e-3  # of learning, at its peak
WARM_UP = 0.04  # of the time
REPORTS = 8


def train(minutes: float, seed: int, model: Path, afresh: bool) -> None:
    """Train for a fixed time, whatever the machine. The model is written at each report, so it can be tried early."""
    torch.manual_seed(seed)
    stage, cameras = Stage(seed), Cameras(seed)
    moments = [stage.moment() for _ in range(FIRST_MOMENTS)]
    network = Spotter()
    if model.exists() and not afresh:
        weights.continue_from(model, network, torch.from_numpy(cameras.batch(moments, 8 * BATCH)[0]))
    network = network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    began = time.monotonic()
    for report in range(1, REPORTS + 1):
        losses: list[list[float]] = []
        while (done := (time.monotonic() - began) / 60 / minutes) < report / REPORTS or not losses:
            optimiser.param_groups[0]["lr"] = RATE * max(0, min(done / WARM_UP, 1 - done))
            if len(losses) % STEPS_TO_A_MOMENT == 0:
                moments.append(stage.moment())
            pictures, truths = map(torch.from_numpy, cameras.batch(moments, BATCH))
            parts = spotter_loss(network(pictures.contiguous(memory_format=torch.channels_last)), truths)
            optimiser.zero_grad()
            parts.sum().backward()
            optimiser.step()
            losses.append(parts.tolist())
        print(f"spotter: {report} of {REPORTS}, {len(losses)} steps, losses {np.mean(losses, 0).round(3)}", flush=True)
        weights.export(network, GLANCE_SIDE, model, planes=INPUT_PLANES)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.spotter", description=__doc__)
    parser.add_argument("--minutes", type=float, default=17, help="how long to train")
    parser.add_argument("--seed", type=int, default=5, help="another one gives other moments")
    parser.add_argument("--afresh", action="store_true", help="do not continue from the model in --out")
    parser.add_argument("--out", type=Path, default=MODELS, metavar="DIR", help="the folder of the model")
    args = parser.parse_args()
    if args.minutes <= 0:
        parser.error("--minutes must be more than 0")
    args.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    train(args.minutes, args.seed, args.out / "spotter.onnx", args.afresh)


if __name__ == "__main__":
    main()
