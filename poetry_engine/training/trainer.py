"""The one training loop: Adam on cross-entropy, keeping the weights with the best validation loss."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import Tensor, nn

from poetry_engine.errors import InputError
from poetry_engine.models.device import best_device, fast_dtype
from poetry_engine.training.corpus import CorpusPoem
from poetry_engine.training.settings import Settings

_PATIENCE = 3  # validations in a row without a new best


class Learner(Protocol):
    """A model as the trainer sees it."""

    @property
    def network(self) -> nn.Module: ...

    def examples(self, poems: list[CorpusPoem]) -> Sequence[Any]:
        """Examples are batched by their `len`."""

    def loss(self, batch: list[Any]) -> tuple[Tensor, int]:
        """Summed cross-entropy, and the number of tokens predicted."""

    def save(self, folder: Path) -> None: ...


@dataclass(frozen=True)
class Progress:
    step: int
    steps: int
    training_loss: float
    validation_loss: float
    tokens_per_second: float

    def __str__(self) -> str:
        losses = f"training loss {self.training_loss:.3f}, validation loss {self.validation_loss:.3f}"
        return f"Step {self.step:,} of {self.steps:,}: {losses}, {self.tokens_per_second:,.0f} tokens a second"


def training_dtype(settings: Settings) -> torch.dtype:
    return fast_dtype(best_device()) if settings.precision == "auto" else torch.float32


def _cut(examples: Sequence[Any], size: int) -> list[list[Any]]:
    return [list(examples[i : i + size]) for i in range(0, len(examples), size)]


def _endless_batches(examples: Sequence[Any], size: int, seed: int) -> Iterator[list[Any]]:
    """Shuffled batches of like-sized examples, which waste little on padding."""
    shuffler = random.Random(seed)
    while True:
        pools = _cut(shuffler.sample(examples, len(examples)), size * 100)
        batches = [batch for pool in pools for batch in _cut(sorted(pool, key=len), size)]
        yield from shuffler.sample(batches, len(batches))


@torch.no_grad()
def mean_loss(learner: Learner, examples: Sequence[Any], batch: int = 16) -> float:
    """Cross-entropy a token, in nats."""
    learner.network.eval()
    losses = [learner.loss(group) for group in _cut(sorted(examples, key=len), batch)]
    return sum(float(loss) for loss, _ in losses) / sum(count for _, count in losses)


def fit(
    learner: Learner,
    training: list[CorpusPoem],
    validation: list[CorpusPoem],
    settings: Settings,
    folder: Path,
    report: Callable[[Progress], None],
) -> Progress:
    """Train, saving into `folder` at each new best validation loss. Returns that best check."""
    examples, held_out = learner.examples(training), learner.examples(validation)
    if not examples or not held_out:
        raise InputError("There are too few usable lines to learn from.")
    steps = settings.steps or settings.epochs * math.ceil(len(examples) / settings.batch)
    parameters = [parameter for parameter in learner.network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, settings.learning_rate, weight_decay=settings.weight_decay, fused=True)
    warm_up = max(1, min(200, steps // 20))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda s: min((s + 1) / warm_up, 1.5 * (1 - s / steps), 1))
    dtype = training_dtype(settings)
    precision = torch.autocast(best_device().type, torch.bfloat16, enabled=dtype == torch.bfloat16)
    batches = islice(_endless_batches(examples, settings.batch, settings.seed), steps)

    checks: list[Progress] = []
    for step_numbers in _cut(range(1, steps + 1), math.ceil(steps / settings.checks)):
        learner.network.train()
        total, tokens, started = 0.0, 0, time.perf_counter()
        for batch in islice(batches, len(step_numbers)):
            with precision:
                loss, count = learner.loss(batch)
            if not loss.isfinite():
                raise InputError("The training loss diverged; lower the learning rate.")
            (loss / count).backward()
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total, tokens = total + loss.item(), tokens + count
        speed = tokens / (time.perf_counter() - started)
        checks.append(Progress(step_numbers[-1], steps, total / tokens, mean_loss(learner, held_out), speed))
        report(checks[-1])
        best = min(checks, key=lambda check: check.validation_loss)
        if best is checks[-1]:
            learner.save(folder)
        elif best not in checks[-_PATIENCE:]:
            break
    return best
