"""Telling whether a line was in a model's training data, from hashes alone. Any language will do."""

import hashlib
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from poetry_engine.text import normalise

_FILE = "line-hashes.safetensors"


def _letters(line: str) -> str:
    decomposed = unicodedata.normalize("NFD", normalise(line).casefold())
    return "".join(c if c.isalnum() else " " for c in decomposed if not unicodedata.combining(c))


def _hash(line: str) -> int:
    """The same whatever the case, marks, punctuation and spacing."""
    return int.from_bytes(hashlib.blake2b(_letters(line).replace(" ", "").encode(), digest_size=4).digest())


def save_line_hashes(lines: Iterable[str], folder: Path, fewest_words: int = 5) -> None:
    hashes = [_hash(line) for line in lines if len(_letters(line).split()) >= fewest_words]
    save_file({"hashes": np.unique(np.array(hashes, dtype=np.uint32))}, folder / _FILE)


class KnownLines:
    def __init__(self, *folders: Path) -> None:
        self._hashes = np.sort(np.concatenate([load_file(folder / _FILE)["hashes"] for folder in folders]))

    def __contains__(self, line: str) -> bool:
        wanted = np.uint32(_hash(line))
        return wanted in self._hashes[self._hashes.searchsorted(wanted) :][:1]
