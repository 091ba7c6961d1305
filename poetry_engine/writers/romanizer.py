"""Urdu script to Roman Urdu, word for word, with everything else left in place."""

import re
from dataclasses import dataclass, field

import numpy as np
import torch
from numpy.typing import NDArray

from poetry_engine.evaluation.metrics import ScoredWord
from poetry_engine.models import store
from poetry_engine.models.seq2seq import Line
from poetry_engine.request import STYLES
from poetry_engine.training.romanize import RomanizeLearner
from poetry_engine.urdu import spelling
from poetry_engine.urdu.alignment import JOINERS
from poetry_engine.urdu.pieces import FIRST_JOINER, FIRST_PIECE

_LATIN_PUNCTUATION = str.maketrans("،؟۔؛", ",?.;")
# The model learnt on lines of verse, so longer runs are cut to that size.
_MOST_WORDS, _MOST_LETTERS = 20, 12
_LINES_AT_ONCE = 256


@dataclass
class _Word:
    typed: str
    gap: str  # what follows, up to the next Urdu word
    roman: str = ""
    joiner: str = " "
    nats: float = 0.0
    tokens: int = 0
    vector: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))

    def shown(self, last: bool) -> str:
        roman = f"'{self.roman}'" if spelling.PEN_NAME in self.typed else self.roman
        joiner = "-e-" if self.typed.endswith(spelling.ZER) and len(spelling.bare(self.typed)) > 1 else self.joiner
        joined = not last and self.gap in (" ", "  ") and joiner != " "
        return roman + (joiner if joined else self.gap.translate(_LATIN_PUNCTUATION))


def _cut(line: str) -> tuple[str, list[_Word]]:
    """What comes before the first Urdu word, and the words."""
    lead, *parts = re.split(f"({spelling.WORD.pattern})", spelling.tidy(line))
    words = []
    for typed, gap in zip(parts[::2], parts[1::2], strict=True):
        while len(spelling.bare(typed)) > _MOST_LETTERS:
            words.append(_Word(spelling.bare(typed)[: _MOST_LETTERS // 2], ""))
            typed = spelling.bare(typed)[_MOST_LETTERS // 2 :]
        words.append(_Word(typed, gap))
    return lead.translate(_LATIN_PUNCTUATION), words


class Romanizer:
    def __init__(self, learner: RomanizeLearner) -> None:
        self.network, self.pieces = learner.network, learner.pieces

    @classmethod
    def load(cls, name: str) -> "Romanizer":
        return cls(RomanizeLearner.load(store.require(name, "romanize")))

    @torch.inference_mode()
    def _spell(self, sources: list[Line], words: list[_Word], style: str) -> None:
        """Greedy decoding of every word at once, each until it chooses its joiner."""
        memory, mask, summary = self.network.encode(sources)
        vectors = summary[:, : self.network.target.embedding_dim].cpu().numpy()
        live = torch.arange(len(words), device=memory.device)
        previous, state = torch.full_like(live, 1 + STYLES.index(style)), None
        spelt: list[list[int]] = [[] for _ in words]
        most_pieces = 2 * mask.sum(1) + 3
        for step in range(int(most_pieces.max()) + 1):
            logits, state = self.network.decode(previous[:, None], memory[live], mask[live], summary[live], state)
            scores = logits[:, 0].log_softmax(-1)
            scores[:, : FIRST_JOINER if step else FIRST_PIECE] = -torch.inf
            scores[most_pieces[live] <= step, FIRST_PIECE:] = -torch.inf
            likelihoods, previous = scores.max(-1)
            for i, piece, likelihood in zip(live.tolist(), previous.tolist(), likelihoods.tolist(), strict=True):
                spelt[i].append(piece)
                words[i].nats -= likelihood
            going = previous >= FIRST_PIECE
            live, previous, state = live[going], previous[going], (state[0][:, going], state[1][:, going])
            if not len(live):
                break
        for word, (*pieces, joiner), vector in zip(words, spelt, vectors, strict=True):
            word.roman, word.joiner = self.pieces.roman.decode(pieces), JOINERS[joiner - FIRST_JOINER]
            word.tokens, word.vector = len(pieces) + 1, vector

    def romanize(self, lines: list[str], style: str) -> tuple[list[str], list[ScoredWord]]:
        """One line for each line, and how sure the model was of each word."""
        cut = list(map(_cut, lines))
        runs = [words[i : i + _MOST_WORDS] for _, words in cut for i in range(0, len(words), _MOST_WORDS)]
        for start in range(0, len(runs), _LINES_AT_ONCE):
            batch = runs[start : start + _LINES_AT_ONCE]
            sources = [self.pieces.source([spelling.bare(word.typed) for word in run]) for run in batch]
            self._spell(sources, [word for run in batch for word in run], style)
        roman = [lead + "".join(word.shown(word is words[-1]) for word in words) for lead, words in cut]
        scored = [ScoredWord(w.roman, n, w.nats, w.tokens, w.vector) for n, (_, words) in enumerate(cut) for w in words]
        return roman, scored
