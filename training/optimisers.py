"""How the weights are stepped. Inner layers use Muon, which gets further than Adam in the same minutes.

Muon (Keller Jordan and others, 2024) makes each layer's step orthogonal, so that rare features are learnt as fast as
common ones. PyTorch's own takes no convolutions, and works in a number format that most processors only emulate.
"""

import torch
from torch import Tensor, nn

MOMENTUM = 0.9
DECAY = 0.05  # keeps a filter's length near 1
ADAM_SHARE = 0.25  # Adam's rate, as a share of Muon's
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)  # an odd polynomial that, repeated, takes any singular value to about 1
FEWEST_ROWS = 17  # layers with fewer outputs give answers or see pixels, and do better with Adam


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = linear * matrix + (cubic * gram + quintic * gram @ gram) @ matrix
    return matrix


def _is_inner(weight: Tensor) -> bool:
    return weight.dim() > 1 and len(weight) >= FEWEST_ROWS


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        weights = list(network.parameters())
        self._momenta = {weight: torch.zeros_like(weight) for weight in weights if _is_inner(weight)}
        self._adam = torch.optim.AdamW([weight for weight in weights if not _is_inner(weight)], fused=True)

    def step(self, rate: float) -> None:
        """Follow the gradients that the last backward pass left."""
        self._adam.param_groups[0]["lr"] = ADAM_SHARE * rate
        self._adam.step()
        with torch.no_grad():
            for weight, momentum in self._momenta.items():
                momentum.lerp_(weight.grad, 1 - MOMENTUM)
                ahead = weight.grad.lerp(momentum, MOMENTUM)
                weight.mul_(1 - rate * DECAY)
                weight.sub_(_orthogonal(ahead.flatten(1)).view(weight.shape), alpha=rate)
