"""The spotter and its loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pi_node.vision.watching.glances import INPUT_PLANES, Plane
from training.networks import layer


class Refinement(nn.Module):
    """Adds to its input. It begins by adding little, so it can be put into a network that has been trained."""

    def __init__(self, planes: int) -> None:
        super().__init__()
        self.change = layer(planes, planes)
        nn.init.constant_(self.change.get_parameter("1.weight"), 0.1)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


class Spotter(nn.Module):
    """The far part sees enough to know a hand, and the near part enough to know that a die has moved."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(layer(INPUT_PLANES, 16, 2, kernel=2), layer(16, 16, 2))
        self.wide = layer(16, 24, 2)
        self.far = nn.Sequential(layer(24, 32, 2), layer(32, 24))
        self.further = nn.Sequential(Refinement(24), Refinement(24))
        self.both = Refinement(24)
        self.back = layer(24, 16)
        answer = nn.Conv2d(16, len(Plane), 1)
        nn.init.constant_(answer.get_parameter("bias")[Plane.DIE :], -3)  # most cells are empty
        self.head = nn.Sequential(layer(16, 16), answer)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        wide = self.wide(near)
        far = functional.interpolate(self.further(self.far(wide)), scale_factor=2)
        both = self.both(wide + far[..., : wide.shape[2], : wide.shape[3]])
        return self.head(near + functional.interpolate(self.back(both), scale_factor=2))


def spotter_loss(answers: Tensor, truths: Tensor) -> Tensor:
    """One figure for each plane."""
    planes, weights = truths[:, : len(Plane)], truths[:, len(Plane) :]
    missed = functional.binary_cross_entropy_with_logits(answers, planes, weights, reduction="none")
    return missed.sum((0, 2, 3)) * torch.tensor([0.4, 1, 2]) / len(answers)
