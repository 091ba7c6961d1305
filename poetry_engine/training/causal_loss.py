"""The loss of a causal model on poems that follow a heading, which it reads but is not asked to predict."""

from dataclasses import dataclass
from typing import Any

from torch import Tensor
from torch.nn.functional import cross_entropy

from poetry_engine.models.seq2seq import padded


@dataclass(frozen=True)
class Example:
    tokens: list[int]
    heading_length: int

    def __len__(self) -> int:
        return len(self.tokens)


def causal_loss(network: Any, batch: list[Example]) -> tuple[Tensor, int]:
    device = network.device
    tokens = padded([example.tokens[:-1] for example in batch], 0, device)
    wanted = padded([[-1] * (e.heading_length - 1) + e.tokens[e.heading_length :] for e in batch], -1, device)
    # Padding lies to the right of every real token, so causal attention never sees it.
    logits = network(input_ids=tokens, use_cache=False).logits.flatten(0, 1).float()
    return cross_entropy(logits, wanted.flatten(), ignore_index=-1, reduction="sum"), int((wanted >= 0).sum())
