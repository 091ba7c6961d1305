"""From files to a model in the store, by any recipe."""

import dataclasses
import tempfile
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import torch

from poetry_engine.errors import InputError
from poetry_engine.evaluation.figures import perplexity
from poetry_engine.generation.originality import save_line_hashes
from poetry_engine.models import store
from poetry_engine.training.corpus import read_poems, split_poems
from poetry_engine.training.settings import Settings
from poetry_engine.training.trainer import Progress, fit

_NEEDS = {
    "free-verse": "poems in Arabic script",
    "ghazal": "couplets in Urdu script that scan",
    "limerick": "five-line poems in English",
    "romanize": 'JSON Lines with "urdu" lines and their "roman" or "roman_plain" spelling',
}
_SHORTEST_COPY = {"limerick": 5, "ghazal": 3, "free-verse": 3}  # words; most lines of free verse are short


def learner_class(recipe: str) -> Any:
    """Imported on demand, as only the limerick recipe needs transformers."""
    module = import_module(f"poetry_engine.training.{recipe.replace('-', '_')}")
    return getattr(module, f"{recipe.title().replace('-', '')}Learner")


def train(
    recipe: str, files: Sequence[str | Path], name: str, settings: Settings, report: Callable[[Progress], None]
) -> store.StoredModel:
    folder = store.new_folder(name)
    kind = learner_class(recipe)
    poems = kind.usable(read_poems(files), settings)
    if not poems:
        raise InputError(f"Found nothing to learn from: the {recipe} recipe needs {_NEEDS[recipe]}.")
    training, validation, test = split_poems(poems, settings.split, settings.seed)
    torch.manual_seed(settings.seed)
    learner = kind.start(training, settings)

    # The model appears in the store whole or not at all.
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".training-") as scratch:
        draft = store.StoredModel(Path(scratch) / name, recipe, dataclasses.asdict(settings), {})
        draft.folder.mkdir()
        best = fit(learner, training, validation, settings, draft.folder, report)
        draft.figures.update(
            training_poems=len(training),
            step=best.step,
            training_loss=round(best.training_loss, 4),
            validation_loss=round(best.validation_loss, 4),
        )
        if learner.examples(test):
            draft.figures["test_perplexity"] = perplexity(kind.load(draft), test)
        if recipe in _SHORTEST_COPY:
            save_line_hashes((line for poem in poems for line in poem.lines), draft.folder, _SHORTEST_COPY[recipe])
        draft.write_manifest()
        draft.folder.rename(folder)
    return store.StoredModel.open(folder)
