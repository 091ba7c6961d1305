"""Several layers with one input as one matrix, with the RMS norm before them if there is one.

In 8 bits, one scale for all activations ruins a Llama, because a few channels are huge. So each token gets a scale of
its own, and part of each channel's size is moved into the weights (SmoothQuant, arXiv 2211.10438).
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from poetry_engine.models.stepper import Tokens

_SMOOTHING = 0.5
_ZERO = 128
_LARGEST = torch.tensor(127.0)
_ROUNDER = torch.tensor(1.5 * 2**23 + _ZERO)  # added to a float, it leaves the rounded byte in the lowest bits


class PlainLinear:
    def __init__(self, layers: list[nn.Linear], norm: Any = None) -> None:
        self.weight, self.norm = torch.cat([layer.weight.detach() for layer in layers]), norm

    def __call__(self, x: Tensor) -> Tensor:
        x = x.to(self.weight.dtype)
        if self.norm:
            x = functional.rms_norm(x, x.shape[1:], self.norm.weight, self.norm.variance_epsilon)
        return functional.linear(x, self.weight)

    def add_to(self, total: Tensor, x: Tensor) -> None:
        total += self(x)


def has_integer_products(device: torch.device) -> bool:
    return device.type == "cpu" and torch.backends.mkldnn.is_available() and torch.cpu._is_vnni_supported()


@torch.inference_mode()
def input_peaks(network: Any, sample: Tokens) -> dict[nn.Module, Tensor]:
    """The size of each channel going into each linear layer. The first token is like no other, so is left out."""
    peaks = {}

    def record(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[layer] = inputs[0][0, 1:].abs().amax(0).float()

    hooks = [layer.register_forward_pre_hook(record) for layer in network.modules() if isinstance(layer, nn.Linear)]
    network(input_ids=torch.tensor([sample]), use_cache=False)
    for hook in hooks:
        hook.remove()
    return peaks


class Int8Linear:
    def __init__(self, peaks: dict[nn.Module, Tensor], layers: list[nn.Linear], norm: Any = None) -> None:
        weight = torch.cat([layer.weight.detach() for layer in layers]).float()
        sizes = weight.abs().amax(0).clamp(min=1e-5)
        shift = peaks[layers[0]].clamp(min=1e-3) ** _SMOOTHING / sizes ** (1 - _SMOOTHING)
        weight *= shift
        self.gain = (norm.weight.detach().float() if norm else 1) / shift
        # The constants of the norm and of the rounding go into the weights' scales, to save passes over the input.
        self.floor = norm and torch.tensor((norm.variance_epsilon * weight.size(1)) ** 0.5)
        scales = weight.abs().amax(1).clamp(min=1e-9) / 127
        whole = weight.div_(scales[:, None]).round_().to(torch.int8)
        packed = torch.ops.onednn.qlinear_prepack(whole, [32, weight.size(1)])
        scales *= (weight.size(1) ** 0.5 if norm else 1) / 127
        self.arguments = (1.0, _ZERO, packed, scales, torch.zeros(len(weight), dtype=torch.long), None, 1.0, 0)
        self.product = torch.ops.onednn.qlinear_pointwise.default

    def _unscaled(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The product, and each token's scale."""
        smooth = x * self.gain
        peak = smooth.abs().amax(1, keepdim=True).clamp_(min=1e-20)
        whole = smooth.mul_(_LARGEST / peak).add_(_ROUNDER).view(torch.int32).to(torch.uint8)
        if self.floor is not None:
            peak /= torch.linalg.vector_norm(x, dim=1, keepdim=True).hypot_(self.floor)
        return self.product(whole, *self.arguments, torch.float32, "none", [], ""), peak

    def __call__(self, x: Tensor) -> Tensor:
        return Tensor.mul_(*self._unscaled(x))

    def add_to(self, total: Tensor, x: Tensor) -> None:
        total.addcmul_(*self._unscaled(x))
