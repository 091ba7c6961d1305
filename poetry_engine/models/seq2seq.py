"""A BiLSTM encoder and an LSTM decoder that spell a line word by word.

The encoder reads the whole line, so context can settle a homograph. The decoder runs once for
each word and attends only to that word, so it cannot drop, repeat or invent one.
"""

from itertools import accumulate, chain

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from poetry_engine.models.word_lstm import LstmState

Line = list[list[int]]  # the pieces of each word


def padded(rows: list[list[int]], fill: int, device: torch.device) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [fill] * (width - len(row)) for row in rows], device=device)


class Seq2Seq(nn.Module):
    def __init__(
        self,
        source_size: int,
        target_size: int,
        *,
        embedding: int,
        hidden: int,
        encoder_layers: int,
        decoder_layers: int,
        dropout: float,
        attention: bool,
    ) -> None:
        super().__init__()
        self.source = nn.Embedding(source_size, embedding)
        self.target = nn.Embedding(target_size, embedding)
        between = [dropout if layers > 1 else 0.0 for layers in (encoder_layers, decoder_layers)]
        self.encoder = nn.LSTM(embedding, hidden, encoder_layers, True, True, between[0], bidirectional=True)
        self.narrow = nn.Linear(2 * hidden + embedding, hidden)
        self.bridge = nn.Linear(2 * hidden, embedding + decoder_layers * hidden)
        self.decoder = nn.LSTM(embedding, hidden, decoder_layers, True, True, between[1])
        # A path round the deep decoder lets it start learning at once.
        self.shortcut = nn.Linear(embedding, hidden)
        self.query = nn.Linear(hidden, hidden) if attention else None
        self.mix = nn.Linear(hidden * (2 if attention else 1), hidden)
        self.output = nn.Linear(hidden, target_size)
        self.dropout = nn.Dropout(dropout)

    def encode(self, lines: list[Line]) -> tuple[Tensor, Tensor, Tensor]:
        """For every word in turn: states (words, pieces, hidden), their mask, and a summary."""
        device = self.source.weight.device
        flat = [list(chain(*line)) for line in lines]
        embedded = self.dropout(self.source(padded(flat, 0, device)))
        if self.training or len(set(map(len, flat))) == 1:  # packing halves the speed, and training pads little
            states = self.encoder(embedded)[0]
        else:
            packed = pack_padded_sequence(embedded, torch.tensor([len(row) for row in flat]), True, False)
            states = pad_packed_sequence(self.encoder(packed)[0], batch_first=True)[0]
        states = self.narrow(torch.cat([self.dropout(states), embedded], -1)).flatten(0, 1)
        spans = [
            list(range(end - len(word), end))
            for row, line in enumerate(lines)
            for word, end in zip(
                line, list(accumulate(map(len, line), initial=row * embedded.size(1)))[1:], strict=True
            )
        ]
        places = padded(spans, -1, device)
        ends = nn.functional.embedding(padded([[span[0], span[-1]] for span in spans], 0, device), states)
        return nn.functional.embedding(places.clamp(min=0), states), places >= 0, self.bridge(ends.flatten(1))

    def encode_apart(self, batches: list[list[Line]]) -> tuple[Tensor, Tensor, Tensor]:
        """As `encode` on all the lines, but quicker if each batch is of one length."""
        memories, masks, summaries = zip(*map(self.encode, batches), strict=True)
        width = max(mask.size(1) for mask in masks)
        memory = torch.cat([nn.functional.pad(part, (0, 0, 0, width - part.size(1))) for part in memories])
        return memory, torch.cat([nn.functional.pad(m, (0, width - m.size(1))) for m in masks]), torch.cat(summaries)

    def decode(
        self, previous: Tensor, memory: Tensor, mask: Tensor, summary: Tensor, state: LstmState | None = None
    ) -> tuple[Tensor, LstmState]:
        """previous (words, time) -> logits (words, time, target pieces)."""
        width = self.target.embedding_dim
        if state is None:
            cell = summary[:, width:].unflatten(1, (self.decoder.num_layers, -1)).transpose(0, 1).contiguous()
            state = (cell.tanh(), cell)
        embedded = self.dropout(self.target(previous)) + summary[:, None, :width]
        output, new_state = self.decoder(embedded, state)
        output = output + self.shortcut(embedded)
        if self.query is not None:
            scores = self.query(output) @ memory.transpose(1, 2) * memory.size(-1) ** -0.5
            output = torch.cat([output, scores.masked_fill(~mask[:, None], -torch.inf).softmax(-1) @ memory], -1)
        return self.output(self.dropout(nn.functional.gelu(self.mix(output)))), new_state
