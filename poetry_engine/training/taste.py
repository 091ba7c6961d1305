"""Fits a shipped model's taste to the labelled verses that lie beside it.

python -m poetry_engine.training.taste FORM
"""

import json
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor

from poetry_engine import api, text
from poetry_engine.generation.taste import Taste
from poetry_engine.models import store
from poetry_engine.models.stepper import Stepper, Tokens
from poetry_engine.request import DEFAULT_MODELS

_READINGS = "readings.jsonl.xz"
_SHRINKAGE = 2500.0
_NATS = 18.0  # for a point of merit; with twice as many, the search finds the blind spots of the fit
_BATCH = 8


class Reading(NamedTuple):
    context: Tokens
    verse: Tokens
    merit: float


def _merit(label: dict[str, Any]) -> float:
    """Grammar is labelled from 0 to 1, and sense from 0 to 3, where 2 is a clear one."""
    return 0.3 * label["grammar"] + 0.4 * label["sense"] + (label["sense"] >= 2)


def _heard(stepper: Stepper, readings: list[Reading]) -> Iterator[tuple[Tensor, float]]:
    """For each verse, the scores before each of its tokens summed, and its log probability."""
    for batch in (readings[start : start + _BATCH] for start in range(0, len(readings), _BATCH)):
        scores = stepper.log_probabilities([r.context + r.verse[:end] for r in batch for end in range(len(r.verse))])
        for reading, its in zip(batch, scores.cpu().split([len(r.verse) for r in batch]), strict=True):
            yield its.sum(0), float(its[range(len(its)), reading.verse].sum())


def features(stepper: Stepper, to_state: Tensor, readings: list[Reading]) -> Tensor:
    """A row for each verse: its log probability, its length, and the sum of the model's states."""
    rows = zip(readings, _heard(stepper, readings), strict=True)
    return torch.stack([torch.cat([torch.tensor([nats, len(r.verse)]), to_state @ sums]) for r, (sums, nats) in rows])


def ridge(rows: Tensor, merits: Tensor) -> Tensor:
    spread = rows.std(0).double()
    x, shrinkage = (rows - rows.mean(0)) / spread, torch.tensor([0.0, 0.0] + [_SHRINKAGE] * (rows.size(1) - 2))
    return torch.linalg.solve(x.T @ x + shrinkage.diag(), x.T @ merits.double()) / spread


def fit(stepper: Stepper, output_layer: Tensor, readings: list[Reading]) -> Taste:
    to_state = torch.linalg.pinv((output_layer - output_layer.mean(0)).cpu().double()).float()
    rows = features(stepper, to_state, readings)
    weights = ridge(rows, torch.tensor([reading.merit for reading in readings]))
    direction = _NATS * weights[2:].float()  # the search already counts the first two
    return Taste(direction @ to_state, -rows[:, 2:].sum(0) @ direction / rows[:, 1].sum())


def main(form: str) -> None:
    writer, folder = api.load(form), store.require(DEFAULT_MODELS[form], form).folder
    labels = map(json.loads, text.read_text(folder / _READINGS).splitlines())
    readings = [Reading(*map(tuple, writer.encode([it["context"], it["verse"]])), _merit(it)) for it in labels]
    fit(writer.stepper(), writer.vectors, readings).save(folder)


if __name__ == "__main__":
    main(sys.argv[1])
