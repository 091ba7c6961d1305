"""Running any Hugging Face causal model, by the fastest way that is right for it."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache

from poetry_engine.models import llama
from poetry_engine.models.packing import pack_for_cpu
from poetry_engine.models.stepper import Stepper, Tokens
from poetry_engine.models.tree import TreeStepper

_SAME, _CLOSE = 0.02, 0.1  # divergence in nats a token: from rounding alone, and from 8-bit weights


class TransformersRunner:
    def __init__(self, network: Any) -> None:
        self.network, self.cache = network, DynamicCache()

    def run(self, tokens: Tensor, positions: Tensor, visible: Tensor, wanted: Tensor) -> Tensor:
        dtype, device = self.network.dtype, self.network.device
        mask = torch.zeros(visible.shape, dtype=dtype).masked_fill(~visible, torch.finfo(dtype).min)
        return self.network(
            input_ids=tokens[None].to(device),
            position_ids=positions[None].to(device),
            attention_mask=mask[None, None].to(device),
            cache=self.cache,
            use_cache=True,
            logits_to_keep=wanted.to(device),
        ).logits[0]

    def keep(self, slots: Tensor) -> None:
        layers: list[Any] = self.cache.layers
        for layer in layers:
            layer.keys, layer.values = (t.index_select(-2, slots.to(t.device)) for t in (layer.keys, layer.values))

    def fresh(self) -> "TransformersRunner":
        return TransformersRunner(self.network)


class PlainStepper:
    """Runs every sequence whole: slow, but right for models that cannot follow a tree."""

    def __init__(self, network: Any) -> None:
        self.network = network

    def fresh(self) -> "PlainStepper":
        return self

    @torch.inference_mode()
    def log_probabilities(self, sequences: Sequence[Tokens], waiting: Sequence[Tokens] = ()) -> Tensor:
        width = max(map(len, sequences))
        tokens = torch.tensor([[*s, *[0] * (width - len(s))] for s in sequences], device=self.network.device)
        ends = [len(sequence) - 1 for sequence in sequences]
        # A few at a time, since the logits at every place would fill the memory.
        batches = (self.network(input_ids=batch, use_cache=False).logits for batch in tokens.split(4))
        rows = (row for batch in batches for row in batch)
        return torch.stack([row[end].float().log_softmax(-1) for row, end in zip(rows, ends, strict=True)])


AnyStepper = TreeStepper | PlainStepper


def divergence(wanted: Tensor, got: Tensor) -> float:
    return float((wanted.exp() * (wanted - got)).sum(-1).mean())


def best_stepper(network: Any, sample: Tokens) -> AnyStepper:
    """Each faster way is tried on the sample first, since recurrent and ALiBi models ignore a tree's mask."""
    branches = [sample[:8] + sample[start : start + 4] for start in (12, 17, 23, 30)]
    plain = PlainStepper(network)
    wanted = plain.log_probabilities(branches)

    def error(stepper: Stepper) -> float:
        try:
            stepper.log_probabilities([sample[:8], sample[20:8:-1]])
            return divergence(wanted, stepper.log_probabilities(branches))
        except Exception:  # each architecture refuses in its own way
            return torch.inf

    if llama.suits(network):
        fast = TreeStepper(llama.LlamaRunner(network, sample))
        if error(fast.fresh()) < _CLOSE:
            return fast
    if error(TreeStepper(TransformersRunner(network))) < _SAME:
        pack_for_cpu(network)
        return TreeStepper(TransformersRunner(network))
    return plain
