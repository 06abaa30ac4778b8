"""Weights in and out: from a shipped model or from ResNet-18, and to ONNX."""

from copy import deepcopy
from functools import partial
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnxruntime import quantization
from safetensors.torch import load_file
from torch import Tensor, nn

from pi_node.vision.nets import Floats
from training.networks import Counting, FaceNetwork

RESNET = "timm/resnet18.a1_in1k"  # Apache-2.0; trained on ImageNet by Ross Wightman


def _parts(network: nn.Module, *kinds: type) -> list[nn.Module]:
    return [part for part in network.modules() if isinstance(part, kinds)]


def _saved_layers(model: Path) -> dict[str, list[Tensor]]:
    """The weight and bias of each layer of a model, under the layer's name in its network."""
    graph = onnx.load(model).graph
    arrays = {array.name: torch.tensor(onnx.numpy_helper.to_array(array)) for array in graph.initializer}
    layers = {}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in arrays:
            steps, step_sizes = arrays[node.input[0]], arrays[node.input[1]]
            arrays[node.output[0]] = steps * step_sizes.reshape(-1, *[1] * (steps.dim() - 1))
        elif node.op_type in ("Conv", "Gemm"):
            scopes = node.name.removeprefix("/network").split("/")[1:-1]  # as in /fine/fine.0/fine.0.0/Conv
            layers[".".join(scope.split(".")[-1] for scope in scopes)] = [arrays[name] for name in node.input[1:]]
    return layers


def _pass_through(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Set a batch norm to undo its own normalising of such inputs, so that it only adds its bias."""
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
    norm.running_mean.copy_(mean)
    norm.running_var.copy_(variance)
    norm.weight.copy_((variance + norm.eps).sqrt())
    norm.bias.add_(mean)


def continue_from(model: Path, network: nn.Module, pictures: Tensor) -> None:
    """Load a shipped model. Its batch norms were folded away, so they are set afresh from typical pictures."""
    hooks = []
    with torch.no_grad():
        for name, (weight, bias) in _saved_layers(model).items():
            layer = network.get_submodule(name)
            layer.weight.copy_(weight)
            if layer.bias is None:
                norm = network.get_submodule(name.removesuffix("0") + "1")
                norm.bias.copy_(bias)
                hooks.append(norm.register_forward_pre_hook(_pass_through))
            else:
                layer.bias.copy_(bias)
        network.eval()(pictures)
    for hook in hooks:
        hook.remove()


def even_out(network: nn.Module) -> None:
    """Scale each filter that a batch norm follows to a length of 1. It changes no answer, and all then learn alike."""
    with torch.no_grad():
        for convolution, norm in pairwise(_parts(network, nn.Conv2d, nn.BatchNorm2d)):
            if isinstance(norm, nn.BatchNorm2d):
                lengths = convolution.weight.flatten(1).norm(dim=1).clamp(min=1e-6)
                convolution.weight.div_(lengths[:, None, None, None])
                norm.running_mean.div_(lengths)
                norm.running_var.div_(lengths**2)


def start_from_resnet(judge: FaceNetwork) -> None:
    saved = load_file(hf_hub_download(RESNET, "model.safetensors"))
    saved["conv1.weight"] = saved["conv1.weight"].flip(1)  # it was shown red, green, blue
    names = ["conv1", "bn1"]
    for block in ("layer1.0", "layer1.1", "layer2.0", "layer2.1"):
        parts = ("conv1", "bn1", "conv2", "bn2", "downsample.0", "downsample.1")
        names += [f"{block}.{part}" for part in parts if f"{block}.{part}.weight" in saved]
    for layer, name in zip(_parts(judge, nn.Conv2d, nn.BatchNorm2d), names, strict=False):
        layer.load_state_dict({key: saved[f"{name}.{key}"] for key in layer.state_dict()})


def export(network: nn.Module, side_px: int, model: Path, planes: int = 3) -> None:
    network = deepcopy(network).to(memory_format=torch.contiguous_format)
    free_axes = {0: "batch", 2: "height", 3: "width"}
    if isinstance(network, FaceNetwork):
        network, free_axes = Counting(network), {0: "batch"}
    example = torch.zeros(1, planes, side_px, side_px)
    torch.onnx.export(
        network.eval(), (example,), model, input_names=["pictures"], dynamic_axes={"pictures": free_axes}, dynamo=False
    )


def quantise(model: Path, crops: Floats) -> None:
    """Put a face network's inner layers into 8 bits, which saves a quarter to two fifths of its time.

    The first layer and the pooling after it would be slower that way, and the last ones coarser.
    `crops` show what range each layer needs.
    """
    inner_parts = ("/fine/", "/coarse/", "/from_fine/", "/from_coarse/", "/figures.0/")
    inner = [node.name for node in onnx.load(model).graph.node if any(part in node.name for part in inner_parts)]
    batches = iter([{"pictures": crops}])
    quantization.quantize_static(
        model,
        model,
        SimpleNamespace(get_next=partial(next, batches, None)),
        nodes_to_quantize=[name for name in inner if "/fine.0/" not in name and "MaxPool" not in name],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # or sums overflow on x86 processors that lack VNNI
    )
