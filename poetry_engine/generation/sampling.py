"""The one sampler: lines drawn token by token, with temperature and top-k."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from poetry_engine.errors import InputError
from poetry_engine.models.stepper import Stepper, Tokens

_REDRAWS = 20


class SampledLine(NamedTuple):
    tokens: Tokens
    log_probabilities: tuple[float, ...]


class Sampler:
    def __init__(self, stepper: Stepper, temperature: float, top_k: int, seed: int) -> None:
        self.stepper, self.temperature, self.top_k = stepper, temperature, top_k
        # On the CPU, so that a seed draws the same numbers on every device.
        self.random = torch.Generator().manual_seed(seed)

    def pick(self, scores: Tensor) -> list[int]:
        """scores (rows, vocabulary) -> a token for each row."""
        best, tokens = scores.topk(min(self.top_k, scores.size(-1)))
        drawn = torch.multinomial((best / self.temperature).softmax(-1), 1, generator=self.random)
        return tokens.gather(-1, drawn).flatten().tolist()

    def lines(
        self, context: Tokens, count: int, bias: Callable[[Tokens], Tensor], is_whole: Callable[[Tokens], bool]
    ) -> list[SampledLine]:
        """`bias` is added to the scores of what may follow the line so far."""
        growing, whole = [SampledLine((), ())] * count, []
        while growing:
            sequences = [context + line.tokens for line in growing]
            scores = self.stepper.log_probabilities(sequences).cpu()
            picked = self.pick(scores + torch.stack([bias(line.tokens) for line in growing]))
            longer = [
                SampledLine((*line.tokens, token), (*line.log_probabilities, float(row[token])))
                for line, token, row in zip(growing, picked, scores, strict=True)
            ]
            whole += [line for line in longer if is_whole(line.tokens)]
            growing = [line for line in longer if not is_whole(line.tokens)]
        return whole

    def line(
        self, context: Tokens, bias: Tensor, is_whole: Callable[[Tokens], bool], accepted: Callable[[Tokens], str]
    ) -> str:
        """Draws until `accepted` makes some text of the tokens."""
        bias = bias.clone()
        for _ in range(_REDRAWS):
            (drawn,) = self.lines(context, 1, lambda _: bias, is_whole)
            if line := accepted(drawn.tokens):
                return line
            bias[drawn.tokens[0]] -= 3.0  # or a greedy setting would draw the same line for ever
        raise InputError("The model found no whole line of its own here; try another seed or opening.")
