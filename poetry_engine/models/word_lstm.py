"""A word-level LSTM for small corpora. A word's vector is the sum of its parts' vectors."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from poetry_engine.models.stepper import Tokens

LstmState = tuple[Tensor, Tensor]


class WordLstm(nn.Module):
    parts: Tensor

    def __init__(self, parts: list[list[int]], embedding: int, hidden: int, layers: int, dropout: float) -> None:
        """`parts` lists, for each token, the same number of rows of one shared table."""
        super().__init__()
        self.register_buffer("parts", torch.tensor(parts), persistent=False)
        self.table = nn.Parameter(torch.randn(int(self.parts.max()) + 1, embedding) * 0.05)
        self.lstm = nn.LSTM(embedding, hidden, layers, batch_first=True, dropout=dropout / 2 if layers > 1 else 0)
        self.project = nn.Linear(hidden, embedding)
        self.bias = nn.Parameter(torch.zeros(len(parts)))
        self.dropout = dropout

    def vectors(self) -> Tensor:
        """(vocabulary, embedding), used both to read words and to predict them."""
        return functional.embedding_bag(self.parts, self.table, mode="sum")

    def _drop(self, x: Tensor) -> Tensor:
        # One mask for the whole sequence regularises a recurrent net better than one a step.
        return x * functional.dropout(torch.ones_like(x[:, :1]), self.dropout, self.training)

    def forward(self, tokens: Tensor, vectors: Tensor, state: LstmState | None = None) -> tuple[Tensor, LstmState]:
        """tokens (batch, time) -> logits (batch, time, vocabulary)."""
        # Hiding whole words makes the net lean on grammar, not on remembered phrases.
        shown = functional.dropout(torch.ones_like(tokens, dtype=vectors.dtype), self.dropout / 4, self.training)
        output, new_state = self.lstm(self._drop(functional.embedding(tokens, vectors) * 3 * shown[..., None]), state)
        return functional.linear(self.project(self._drop(output)), vectors, self.bias), new_state


class LstmStepper:
    def __init__(self, network: WordLstm) -> None:
        self.network, self.vectors = network, network.vectors().detach()
        self.states: dict[Tokens, LstmState] = {}

    @torch.inference_mode()
    def log_probabilities(self, sequences: Sequence[Tokens], waiting: Sequence[Tokens] = ()) -> Tensor:
        """The sequences are of one length."""
        tokens, state = torch.tensor(sequences, device=self.vectors.device), None
        if all(sequence[:-1] in self.states for sequence in sequences):
            hidden, cell = zip(*(self.states[sequence[:-1]] for sequence in sequences), strict=True)
            tokens, state = tokens[:, -1:], (torch.stack(hidden, 1), torch.stack(cell, 1))
        logits, state = self.network(tokens, self.vectors, state)
        self.states |= {sequence: (state[0][:, i], state[1][:, i]) for i, sequence in enumerate(sequences)}
        return logits[:, -1].log_softmax(-1)
