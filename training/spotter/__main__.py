"""Render moments of play, train the spotter on them, and write it as ONNX."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch

from pi_node.vision.nets import MODELS
from pi_node.vision.watching.glances import INPUT_PLANES
from training.spotter.cameras import Cameras
from training.spotter.moments import GLANCE_SIDE, Stage
from training.spotter.network import Spotter, spotter_loss

STEPS, BATCH = 32_000, 32
FIRST_MOMENTS = 3000  # one more is made at every step
SEED = 4


def export(network: torch.nn.Module, folder: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, INPUT_PLANES, GLANCE_SIDE, GLANCE_SIDE),),
        folder / "spotter.onnx",
        input_names=["pictures"],
        dynamic_axes={"pictures": {2: "height", 3: "width"}},
        dynamo=False,
    )


def train(steps: int, folder: Path) -> None:
    torch.manual_seed(SEED)
    stage, cameras = Stage(SEED), Cameras(SEED)
    moments = [stage.moment() for _ in range(min(FIRST_MOMENTS, steps))]
    network = Spotter().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=steps, pct_start=0.05)
    losses = []
    for step in range(1, steps + 1):
        moments.append(stage.moment())
        pictures, truths = map(torch.from_numpy, cameras.batch(moments, BATCH))
        parts = spotter_loss(network(pictures.contiguous(memory_format=torch.channels_last)), truths)
        optimiser.zero_grad()
        parts.sum().backward()
        optimiser.step()
        schedule.step()
        losses.append(parts.detach().numpy())
        if step % (steps // 20) == 0:
            print(f"spotter: step {step} of {steps}, loss of each plane {np.mean(losses, 0).round(3)}", flush=True)
            losses.clear()
            export(network, folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.spotter", description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="train for this share of the usual steps")
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder for the model")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    train(max(40, int(STEPS * args.share)), args.out)


if __name__ == "__main__":
    main()
