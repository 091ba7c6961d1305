"""What the held-out evaluations share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from poetry_engine.training.corpus import CorpusPoem
from poetry_engine.training.trainer import Learner, mean_loss

Figures = dict[str, Any]
TestFile = Callable[[str], Path]


def percent(part: float, whole: float) -> float:
    return round(100 * part / max(whole, 1), 2)


def perplexity(learner: Learner, poems: list[CorpusPoem]) -> float:
    return round(math.exp(mean_loss(learner, learner.examples(poems))), 3)
