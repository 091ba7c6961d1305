"""Which of a model's own verses were model-labelled as making sense, beyond those that it finds likely."""

from pathlib import Path
from typing import NamedTuple

from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from torch import Tensor

from poetry_engine.models.device import best_device

_FILE = "taste.safetensors"


class Taste(NamedTuple):
    """A linear reading of the model's state after each token.

    The state shows through its scores for the next token, so any runner will do and nothing more is run.
    """

    weights: Tensor  # one for each token
    offset: Tensor

    @classmethod
    def load(cls, folder: Path) -> "Taste | None":
        return cls(**load_file(folder / _FILE, str(best_device()))) if (folder / _FILE).exists() else None

    def save(self, folder: Path) -> None:
        save_file(self._asdict(), folder / _FILE)

    def nats(self, scores: Tensor) -> NDArray:
        """To add to the draft behind each row of log probabilities."""
        return (scores @ self.weights + self.offset).cpu().numpy()
