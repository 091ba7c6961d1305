"""Next-token scores from a transformer for many growing sequences, without computing a shared prefix twice."""

from collections.abc import Sequence
from typing import Protocol, Self

import numpy as np
import torch
from torch import Tensor

from poetry_engine.models.stepper import Tokens

_DEAD_SLOTS = 48  # tolerated in the cache, since closing it up costs a copy


class Runner(Protocol):
    """A network with a key-value cache, which has one slot for each token it has run."""

    def run(self, tokens: Tensor, positions: Tensor, visible: Tensor, wanted: Tensor) -> Tensor:
        """Cache these tokens and give the logits after those `wanted`. `visible` is (tokens, slots)."""

    def keep(self, slots: Tensor) -> None:
        """Close up the cache to these slots."""

    def fresh(self) -> Self:
        """The same network with an empty cache of its own."""


class TreeStepper:
    """Every sequence lives in one cache, as a tree, and an attention mask shows each token its ancestors.

    So beams share their past, and may differ in length.
    """

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.slots: dict[Tokens, int] = {}  # of each cached prefix's last token
        self.visible = np.zeros((0, 0), dtype=bool)

    @torch.inference_mode()
    def fresh(self) -> "TreeStepper":
        """A stepper on the same network, with an empty cache of its own."""
        return TreeStepper(self.runner.fresh())

    def _cached_length(self, sequence: Tokens) -> int:
        """The last token never counts, since the scores after it are not kept."""
        return next((end for end in range(len(sequence) - 1, 0, -1) if sequence[:end] in self.slots), 0)

    def _forget_all_but(self, sequences: Sequence[Tokens]) -> None:
        tips = [self.slots[sequence[:end]] for sequence in sequences if (end := self._cached_length(sequence))]
        live = self.visible[tips].sum(0) > 0
        if len(live) - live.sum() > _DEAD_SLOTS:
            moved = live.cumsum() - 1
            self.slots = {prefix: int(moved[slot]) for prefix, slot in self.slots.items() if live[slot]}
            self.visible = self.visible[live][:, live]
            self.runner.keep(torch.from_numpy(np.flatnonzero(live)))

    @torch.inference_mode()
    def log_probabilities(self, sequences: Sequence[Tokens], waiting: Sequence[Tokens] = ()) -> Tensor:
        self._forget_all_but([*sequences, *waiting])
        unknown = (s[:end] for s in sequences for end in range(self._cached_length(s) + 1, len(s) + 1))
        fresh, first = sorted(dict.fromkeys(unknown), key=len), len(self.visible)
        self.visible = np.pad(self.visible, (0, len(fresh)))
        for slot, prefix in enumerate(fresh, first):
            if len(prefix) > 1:
                self.visible[slot] = self.visible[self.slots[prefix[:-1]]]
            self.visible[slot, slot], self.slots[prefix] = True, slot
        logits = self.runner.run(
            torch.tensor([prefix[-1] for prefix in fresh]),
            torch.tensor([len(prefix) - 1 for prefix in fresh]),
            torch.from_numpy(self.visible[first:]),
            torch.tensor([self.slots[sequence] - first for sequence in sequences]),
        )
        return logits.float().log_softmax(-1)
