"""Which short runs of words a corpus has, as one bit for each run's hash."""

import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

_FILE = "phrases.safetensors"
_BITS = 2**23  # about one unseen run in twenty passes as seen


def _bit(words: Sequence[str]) -> int:
    return zlib.crc32(" ".join(words).encode()) % _BITS


class Phrases:
    def __init__(self, bits: bytes) -> None:
        self._bits = bits

    @classmethod
    def of(cls, lines: Iterable[list[str]], sizes: tuple[int, ...] = (2, 3)) -> "Phrases":
        return cls(bytes(_BITS // 8)).with_lines(lines, sizes)

    def with_lines(self, lines: Iterable[list[str]], sizes: tuple[int, ...] = (2, 3)) -> "Phrases":
        """Their runs of these sizes, with "" for a line's edge."""
        seen = np.unpackbits(np.frombuffer(self._bits, dtype=np.uint8), bitorder="little")
        edged = (["", *line, ""] for line in lines)
        seen[[_bit(words[i : i + n]) for words in edged for n in sizes for i in range(len(words) - n + 1)]] = 1
        return Phrases(np.packbits(seen, bitorder="little").tobytes())

    @classmethod
    def load(cls, folder: Path) -> "Phrases":
        return cls(load_file(folder / _FILE)["bits"].tobytes())

    def save(self, folder: Path) -> None:
        save_file({"bits": np.frombuffer(self._bits, dtype=np.uint8)}, folder / _FILE)

    def __contains__(self, words: Sequence[str]) -> bool:
        byte, bit = divmod(_bit(words), 8)
        return bool(self._bits[byte] >> bit & 1)
