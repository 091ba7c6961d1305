"""The loss of a causal model on poems that follow a heading, which it reads but is not asked to predict."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor


@dataclass(frozen=True)
class Example:
    tokens: list[int]
    heading_length: int

    def __len__(self) -> int:
        return len(self.tokens)


def causal_loss(network: Any, batch: list[Example]) -> tuple[Tensor, int]:
    # Padding lies to the right of every real token, so causal attention never sees it.
    both = np.zeros((2, len(batch), max(map(len, batch))), dtype=np.int64)
    both[1] = -1
    for tokens, wanted, example in zip(*both, batch, strict=True):
        tokens[: len(example)] = example.tokens
        wanted[example.heading_length : len(example)] = tokens[example.heading_length : len(example)]
    tokens, wanted = torch.from_numpy(both).to(network.device, non_blocking=True)
    logits = network(input_ids=tokens[:, :-1], use_cache=False).logits.flatten(0, 1).float()
    wanted = wanted[:, 1:].flatten()
    # On a CPU, the gradient of `cross_entropy` takes three times as long.
    nats = logits.logsumexp(-1) - logits.gather(1, wanted.clamp(min=0)[:, None])[:, 0]
    return (nats * (wanted >= 0)).sum(), sum(len(example) - example.heading_length for example in batch)
