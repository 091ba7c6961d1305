"""Weights on disk: safetensors, in half precision to keep the package small."""

from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import Tensor

_FILE = "weights.safetensors"


def save_weights(weights: dict[str, Tensor], folder: Path) -> None:
    save_file({name: tensor.detach().half().cpu().contiguous() for name, tensor in weights.items()}, folder / _FILE)


def load_weights(folder: Path) -> dict[str, Tensor]:
    return {name: tensor.float() for name, tensor in load_file(folder / _FILE).items()}
