"""All that sampling and decoding ask of a model."""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor

Tokens = tuple[int, ...]


class Stepper(Protocol):
    def log_probabilities(self, sequences: Sequence[Tokens], waiting: Sequence[Tokens] = ()) -> Tensor:
        """Of the token after each sequence: (sequences, vocabulary).

        Work on these and on the `waiting` sequences is worth keeping; the rest may be forgotten.
        """
