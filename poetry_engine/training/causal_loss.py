"""The loss of a causal model on poems that follow a heading, which it reads but is not asked to predict."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

_IN_CACHE = 400_000  # logits


@dataclass(frozen=True)
class Example:
    tokens: list[int]
    heading_length: int

    def __len__(self) -> int:
        return len(self.tokens)


class _CrossEntropy(torch.autograd.Function):
    """Summed over the rows that want a token. Torch's own makes several float copies of all the logits."""

    @staticmethod
    def forward(context: Any, logits: Tensor, wanted: Tensor) -> Tensor:
        context.slope, nats = torch.empty_like(logits), []
        size = max(1, _IN_CACHE // logits.size(1)) if logits.is_cpu else len(logits)
        for rows, tokens, slope in zip(*(part.split(size) for part in (logits, wanted, context.slope)), strict=True):
            scores, counted, tokens = rows.log_softmax(-1, torch.float32), (tokens >= 0).float(), tokens.clamp(min=0)
            nats.append(-scores.gather(1, tokens) * counted)
            slope.copy_(scores.exp_().mul_(counted).scatter_add_(1, tokens, -counted))
        return torch.cat(nats).sum()

    @staticmethod
    def backward(context: Any, *outer: Tensor) -> tuple[Tensor, None]:
        return context.slope.mul_(outer[0]), None


def causal_loss(network: Any, batch: list[Example]) -> tuple[Tensor, int]:
    # Padding lies to the right of every real token, so causal attention never sees it.
    both = np.zeros((2, len(batch), max(map(len, batch))), dtype=np.int64)
    both[1] = -1
    for tokens, wanted, example in zip(*both, batch, strict=True):
        tokens[: len(example)] = example.tokens
        wanted[example.heading_length : len(example)] = tokens[example.heading_length : len(example)]
    tokens, wanted = torch.from_numpy(both).to(network.device, non_blocking=True)
    logits = network(input_ids=tokens[:, :-1], use_cache=False).logits
    nats = _CrossEntropy.apply(logits.flatten(0, 1), wanted[:, 1:].reshape(-1, 1))
    return nats, sum(len(example) - example.heading_length for example in batch)
