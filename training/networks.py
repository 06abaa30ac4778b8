"""The finder and the reader, with their losses. Channel counts are multiples of 8, which onnxruntime runs fastest."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pi_node.vision.nets import CLASSES, CROP_PX, NO_DIE, UNREADABLE


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_layer(3, 8, 2), _layer(8, 16, 2), _layer(16, 32, 2))
        self.wide = nn.Sequential(_layer(32, 40, 2), _layer(40, 40), _layer(40, 40), _layer(40, 32, kernel=1))
        answer = nn.Conv2d(24, 4, 1)
        nn.init.constant_(answer.get_parameter("bias")[:1], -3)  # most cells are empty
        self.head = nn.Sequential(_layer(32, 24), answer)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return self.head(near + functional.interpolate(self.wide(near), scale_factor=2))


def finder_loss(answers: Tensor, targets: Tensor) -> Tensor:
    logits, heat = answers[:, 0], targets[:, 0]
    focus = (logits.sigmoid() - heat).abs() + 0.02  # the many easy cells count for little
    missed = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none") * focus * targets[:, 4]
    misplaced = (answers[:, 1:] - targets[:, 1:4]).abs() * torch.tensor([0.3, 0.3, 1.2])[:, None, None]
    return (2 * missed.sum() + (misplaced.sum(1) * targets[:, 5]).sum()) / targets[:, 5].sum()


def reader() -> nn.Sequential:
    return nn.Sequential(
        _layer(3, 24, 2, kernel=4),
        _layer(24, 24),
        _layer(24, 48, 2),
        _layer(48, 48),
        _layer(48, 56, 2),
        _layer(56, 32),
        nn.Flatten(),
        nn.Linear(32 * (CROP_PX // 8) ** 2, 80),
        nn.ReLU(),
        nn.Linear(80, CLASSES + 5),
    )


def reader_loss(answers: Tensor, targets: Tensor) -> Tensor:
    classes = targets[:, 0].long()
    readable = (classes != NO_DIE) & (classes != UNREADABLE)
    geometry = functional.l1_loss(answers[readable, CLASSES:], targets[readable, 1:])
    return functional.cross_entropy(answers[:, :CLASSES], classes, label_smoothing=0.005) + 4 * geometry
