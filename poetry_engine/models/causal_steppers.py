"""Next-token scores from a transformer for many growing sequences, without computing a shared prefix twice."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache

from poetry_engine.models.stepper import Tokens

_MOST_CACHED = 1200  # tokens, and below the 2,048 that older models allow


class TreeStepper:
    """Every sequence lives in one key-value cache, as a tree; an attention mask shows each token its ancestors.

    So beams share their past and never copy it, and may differ in length.
    """

    def __init__(self, network: Any) -> None:
        self.network = network
        self.cache = DynamicCache()
        self.ancestry: dict[Tokens, list[int]] = {(): []}  # for each cached prefix, the slots of its tokens
        self.size = 0

    def _keep_only(self, sequences: Sequence[Tokens]) -> None:
        prefixes = {sequence[:end] for sequence in sequences for end in range(len(sequence))} & self.ancestry.keys()
        slots = sorted({slot for prefix in prefixes for slot in self.ancestry[prefix]})
        moved = {slot: i for i, slot in enumerate(slots)}
        self.ancestry = {prefix: [moved[slot] for slot in self.ancestry[prefix]] for prefix in prefixes}
        self.size = len(slots)
        kept = torch.tensor(slots, dtype=torch.long, device=self.network.device)
        for layer in self.cache.layers:
            assert layer.keys is not None and layer.values is not None
            layer.keys, layer.values = layer.keys.index_select(-2, kept), layer.values.index_select(-2, kept)

    @torch.inference_mode()
    def log_probabilities(self, sequences: Sequence[Tokens], forget_others: bool = False) -> Tensor:
        if forget_others or self.size > _MOST_CACHED:
            self._keep_only(sequences)
        fresh: dict[Tokens, int] = {}
        for sequence in sequences:
            # The last token is always run, since its scores are not kept.
            known = next(end for end in reversed(range(len(sequence))) if sequence[:end] in self.ancestry)
            for prefix in (sequence[:end] for end in range(known + 1, len(sequence) + 1)):
                if prefix not in fresh:
                    self.ancestry[prefix] = [*self.ancestry[prefix[:-1]], self.size + len(fresh)]
                    fresh[prefix] = len(fresh)
        self.size += len(fresh)

        dtype, device = self.network.dtype, self.network.device
        mask = torch.full((len(fresh), self.size), torch.finfo(dtype).min, dtype=dtype)
        seen = [row * self.size + slot for prefix, row in fresh.items() for slot in self.ancestry[prefix]]
        mask.view(-1)[seen] = 0
        logits = self.network(
            input_ids=torch.tensor([[prefix[-1] for prefix in fresh]], device=device),
            position_ids=torch.tensor([[len(prefix) - 1 for prefix in fresh]], device=device),
            attention_mask=mask[None, None].to(device),
            past_key_values=self.cache,
            use_cache=True,
            logits_to_keep=torch.tensor([fresh[sequence] for sequence in sequences], device=device),
        ).logits
        return logits[0].log_softmax(-1, dtype=torch.float32)


class PlainStepper:
    """Runs every sequence whole: slow, but right for models that cannot follow a tree."""

    def __init__(self, network: Any) -> None:
        self.network = network

    @torch.inference_mode()
    def log_probabilities(self, sequences: Sequence[Tokens], forget_others: bool = False) -> Tensor:
        width = max(map(len, sequences))
        tokens = torch.tensor([[*s, *[0] * (width - len(s))] for s in sequences], device=self.network.device)
        logits = self.network(input_ids=tokens, use_cache=False).logits
        last = logits[range(len(sequences)), [len(sequence) - 1 for sequence in sequences]]
        return last.log_softmax(-1, dtype=torch.float32)


def follows_a_tree(network: Any, sample: Tokens) -> bool:
    """Whether a network honours the mask and positions. Recurrent and ALiBi models do not."""
    branches = [sample[:-2] + sample[:3], sample[:-2] + sample[3:1:-1], sample]
    tree = TreeStepper(network)
    try:
        tree.log_probabilities([sample[:-2], sample[::-1]])
        got, wanted = (stepper.log_probabilities(branches) for stepper in (tree, PlainStepper(network)))
        return bool((wanted.exp() * (wanted - got)).sum(-1).abs().max() < 0.02)
    except Exception:  # each architecture refuses in its own way
        return False
