"""The three networks and their losses. Channel counts are multiples of 8, which onnxruntime runs fastest."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pi_node.vision.nets import CLASSES, CROP_PX, JUDGE_CROP_PX, NO_DIE, UNREADABLE

FIGURES = CLASSES + 5  # the classes, then lean, offset and width


def _convolution(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs))


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return _convolution(inputs, outputs, stride, kernel).append(nn.ReLU(inplace=True))


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(layer(3, 8, 2), layer(8, 16, 2), layer(16, 32, 2))
        self.wide = nn.Sequential(layer(32, 40, 2), layer(40, 40), layer(40, 40), layer(40, 32, kernel=1))
        answer = nn.Conv2d(24, 4, 1)
        nn.init.constant_(answer.get_parameter("bias")[:1], -3)  # most cells are empty
        self.head = nn.Sequential(layer(32, 24), answer)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return self.head(near + functional.interpolate(self.wide(near), scale_factor=2))


def finder_loss(answers: Tensor, targets: Tensor) -> Tensor:
    logits, heat = answers[:, 0], targets[:, 0]
    focus = (logits.sigmoid() - heat).abs() + 0.02  # the many easy cells count for little
    missed = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none") * focus * targets[:, 4]
    misplaced = (answers[:, 1:] - targets[:, 1:4]).abs() * torch.tensor([0.3, 0.3, 1.2])[:, None, None]
    return (2 * missed.sum() + (misplaced.sum(1) * targets[:, 5]).sum()) / targets[:, 5].sum()


class PipMarker(nn.Module):
    """Marks each pip of the top face. Fine features show the pips, and coarse ones which face they are on."""

    def __init__(self, fine: int, coarse: int) -> None:
        super().__init__()
        self.from_fine = _convolution(fine, 16, kernel=1)
        self.from_coarse = _convolution(coarse, 16 * 4, kernel=1)
        self.marks = nn.Conv2d(16, 9, 3, padding=1)
        nn.init.constant_(self.marks.get_parameter("bias"), -4)  # most cells hold no pip

    def forward(self, fine: Tensor, coarse: Tensor) -> Tensor:
        both = self.from_fine(fine) + functional.pixel_shuffle(self.from_coarse(coarse), 2)
        return functional.pixel_shuffle(self.marks(both.relu()), 3)


class FaceNetwork(nn.Module):
    """The plan that reader and judge share: features at a quarter and an eighth of the crop's size, and two heads."""

    def __init__(self, fine: nn.Module, coarse: nn.Module, figures: nn.Module, pips: PipMarker) -> None:
        super().__init__()
        self.fine, self.coarse, self.figures, self.pips = fine, coarse, figures, pips

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        return self.figures(coarse), self.pips(fine, coarse)


def reader() -> FaceNetwork:
    cells = (CROP_PX // 8) ** 2
    return FaceNetwork(
        nn.Sequential(layer(3, 24, 2, kernel=4), layer(24, 24), layer(24, 48, 2), layer(48, 48)),
        nn.Sequential(layer(48, 56, 2), layer(56, 32)),
        nn.Sequential(nn.Flatten(), nn.Linear(32 * cells, 80), nn.ReLU(), nn.Linear(80, FIGURES)),
        PipMarker(48, 32),
    )


class Residual(nn.Module):
    """A block of ResNet-18."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.change = nn.Sequential(layer(inputs, outputs, stride), _convolution(outputs, outputs))
        self.bypass = nn.Identity() if stride == 1 else _convolution(inputs, outputs, stride, kernel=1)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(self.change(features) + self.bypass(features), inplace=True)


def judge() -> FaceNetwork:
    """The first half of ResNet-18, so that it can start from what that network learnt from photographs."""
    cells = (JUDGE_CROP_PX // 16) ** 2
    return FaceNetwork(
        nn.Sequential(layer(3, 64, 2, kernel=7), nn.MaxPool2d(3, 2, 1), Residual(64, 64), Residual(64, 64)),
        nn.Sequential(Residual(64, 128, 2), Residual(128, 128)),
        nn.Sequential(layer(128, 64, 2), nn.Flatten(), nn.Linear(64 * cells, 128), nn.ReLU(), nn.Linear(128, FIGURES)),
        PipMarker(64, 128),
    )


def _count(marks: Tensor) -> Tensor:
    """The number of peaks in each map. A faint one counts as part of a pip, so that doubt shows in the count."""
    peaks = marks >= functional.max_pool2d(marks.detach(), 3, 1, 1)
    return (torch.sigmoid(2.5 * (marks + 0.9)) * peaks).sum((2, 3))


def face_loss(answers: tuple[Tensor, Tensor], targets: Tensor, pip_targets: Tensor) -> Tensor:
    figures, pips = answers
    classes = targets[:, 0].long()
    readable = (classes != NO_DIE) & (classes != UNREADABLE)
    misnamed = functional.cross_entropy(figures[:, :CLASSES], classes, label_smoothing=0.005)
    errors = (figures[:, CLASSES:] - targets[:, 1:6]).abs()
    lean_shows = readable & (targets[:, 6] > 0)
    lean_errors = errors[lean_shows, :2]
    mistilted = (3 * lean_errors + 8 * lean_errors**2).mean()  # the rare large error is what lets a cocked die pass
    misplaced = 2.4 * errors[readable, 2:].mean()
    mismarked = functional.binary_cross_entropy_with_logits(pips[readable, 0], pip_targets[readable])
    miscounted = (_count(pips[readable])[:, 0] - classes[readable]).abs().mean()
    return misnamed + mistilted + misplaced + 30 * mismarked + 0.3 * miscounted


class Counting(nn.Module):
    """A face network as it is shipped: its marks are counted, and the count follows the other figures."""

    def __init__(self, network: FaceNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, crops: Tensor) -> Tensor:
        figures, marks = self.network(crops)
        return torch.cat([figures, _count(marks)], 1)
