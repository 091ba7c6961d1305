"""All that sampling and decoding ask of a model."""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor

Tokens = tuple[int, ...]


class Stepper(Protocol):
    def log_probabilities(self, sequences: Sequence[Tokens], forget_others: bool = False) -> Tensor:
        """(sequences, vocabulary). `forget_others` says that only these sequences will grow from now on."""
