"""Muon: momentum made orthogonal for a transformer's inner matrices, and AdamW for the rest.

On a small corpus it reaches a clearly lower validation loss than AdamW alone. Matrices of one shape are done as one
batch, since torch's own Muon spends longer launching their kernels than a small model's whole step takes.
"""

from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's coefficients


def _orthogonal(stack: Tensor) -> Tensor:
    tall = stack.size(1) > stack.size(2)
    x = stack.mT if tall else stack
    x = (x / x.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)).to(torch.bfloat16 if x.is_cuda else x.dtype)
    a, b, c = _NEWTON_SCHULZ
    for _ in range(5):
        square = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(square, square, square, beta=b, alpha=c), x, beta=a)
    return (x.mT if tall else x).to(stack.dtype).contiguous()


class Muon(torch.optim.AdamW):
    def __init__(self, network: nn.Module, weight_decay: float) -> None:
        tables = {module.weight for module in network.modules() if isinstance(module, nn.Embedding)}
        weights = [weight for weight in network.parameters() if weight.requires_grad]
        groups: list[dict[str, Any]] = [
            {"params": [weight for weight in weights if weight.ndim == 2 and weight not in tables]},
            {"params": [weight for weight in weights if weight in tables]},
            {"params": [weight for weight in weights if weight.ndim != 2], "weight_decay": 0.0},
        ]
        super().__init__(groups, betas=(0.9, 0.98), weight_decay=weight_decay, fused=True)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        group = self.param_groups[0]
        for shape in dict.fromkeys(weight.shape for weight in group["params"]):
            weights = [weight for weight in group["params"] if weight.shape == shape]
            gradients, state = torch.stack([weight.grad for weight in weights]), self.state[weights[0]]
            if not state:
                state.update(step=torch.zeros(()), momentum=torch.zeros_like(gradients))
            updates = _orthogonal(gradients.lerp_(state["momentum"].lerp_(gradients, 1 - _MOMENTUM), _MOMENTUM))
            torch._foreach_mul_(weights, 1 - group["lr"] * group["weight_decay"])
            # Scaled to the size of an AdamW step, so that one learning rate serves both.
            torch._foreach_add_(weights, updates.unbind(), alpha=-0.2 * max(shape) ** 0.5 * group["lr"])
            for weight in weights:
                weight.grad = None
        return super().step(closure)
