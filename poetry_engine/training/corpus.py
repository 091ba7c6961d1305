"""Poems from files, and their split into training, validation and test sets."""

import json
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from poetry_engine import text
from poetry_engine.errors import InputError

_ROMAN_FIELDS = {"roman": "scholarly", "roman_plain": "everyday", "couplets": "scholarly", "couplets_plain": "everyday"}


@dataclass(frozen=True)
class CorpusPoem:
    lines: list[str]  # none for a ghazal known only in Roman, whose `roman` has a couplet to a string
    roman: dict[str, list[str]] = field(default_factory=dict)  # the same lines, by style
    flagged: bool = False


def _strings(value: object) -> list[str]:
    if isinstance(value, str):
        return value.splitlines()
    if not isinstance(value, list) or not all(isinstance(line, str) for line in value):
        raise TypeError
    return value


def _from_json(row: str, place: str) -> CorpusPoem:
    try:
        record = json.loads(row)
        lines = [] if "couplets" in record else _strings(record.get("lines", record.get("urdu")))
        roman = {style: _strings(record[key]) for key, style in _ROMAN_FIELDS.items() if record.get(key)}
    except (ValueError, TypeError, AttributeError):
        raise InputError(f'{place} is not a JSON object with a list of strings as "lines" or "urdu".') from None
    if lines and any(len(spelt) != len(lines) for spelt in roman.values()):
        raise InputError(f"{place} has different numbers of Urdu and Roman lines.")
    return CorpusPoem([text.normalise(line).strip() for line in lines], roman, bool(record.get("flag")))


def read_poems(paths: Sequence[str | Path]) -> list[CorpusPoem]:
    """Poems from JSON Lines, or from text with blank lines between poems; each poem once."""
    poems = []
    for path in paths:
        kind = Path(str(path).removesuffix(".xz")).suffix.lower()
        if kind == ".jsonl":
            rows = enumerate(text.read_text(path).split("\n"), 1)
            poems += [_from_json(row, f"Line {number} of {path}") for number, row in rows if not text.is_blank(row)]
        elif kind in (".txt", ""):
            for block in text.blocks(text.read_text(path)):
                poems.append(CorpusPoem([text.normalise(line).strip() for line in text.without_numbers(block)]))
        else:
            raise InputError(f"Cannot learn from {path}: a corpus is a .txt or .jsonl file.")
    return list({(*(poem.lines or poem.roman.get("scholarly", [])), *poem.roman): poem for poem in poems}.values())


def split_poems(poems: list[CorpusPoem], split: str, seed: int) -> list[list[CorpusPoem]]:
    """Shuffle whole poems into training, validation and test sets, by percentages such as 50/25/25."""
    shares = [int(share) for share in split.split("/")] if re.fullmatch(r"\d+/\d+/\d+", split) else []
    if sum(shares) != 100 or 0 in shares[:2]:
        raise InputError(f"The split gives training, validation and test percentages, as in 50/25/25, not {split}.")
    poems = random.Random(seed).sample(poems, len(poems))
    validation, test = (max(round(len(poems) * share / 100), min(share, 1)) for share in shares[1:])
    if len(poems) <= validation + test:
        raise InputError(f"There are too few usable poems to learn from: {len(poems)}.")
    return [poems[validation + test :], poems[:validation], poems[validation : validation + test]]
