"""The vowelled words that Arabic verse is written with, each in the places where poets have used it."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from poetry_engine import text
from poetry_engine.arabic import spelling
from poetry_engine.arabic.pieces import HALF
from poetry_engine.arabic.tafilat import PAUSED
from poetry_engine.generation.entries import Entry, Punctuation
from poetry_engine.prosody.reading import LINE_END, Reading, Rhyme

_FILE = "lexicon.tsv.xz"
OPENER, WORD, BREAK, END = "opener", "word", "break", "end"  # an opener says its hamzat al-wasl
SADR, AJUZ = "", "ajuz"  # the states in which they start


def inside(start: str) -> str:
    return f"in {start}"


PUNCTUATION = Punctuation(
    {(start, kind): inside(start) for start in (SADR, AJUZ) for kind in (OPENER, WORD)}
    | {(inside(start), WORD): inside(start) for start in (SADR, AJUZ)}
    | {(inside(SADR), BREAK): AJUZ, (inside(AJUZ), END): SADR},
    frozenset({SADR}),
)
LINE_BREAKS = [Entry(HALF, BREAK), Entry("\n", END)]
_RARITY_BONUS, _RARE = 0.55, 60  # nats for each e-fold that a word is rarer, down to so many uses
_GRAMMAR = 6000  # uses, above which a word carries little meaning of its own


class Form(NamedTuple):
    """One vowelling of a word."""

    spelt: str
    stem: str
    uses: int  # of its letters, however vowelled
    doubt: float  # nats by which it trails their commonest vowelling
    ways: str  # its readings, as `way` writes them
    sound: str  # as a rhyme


def way(kind: str, reading: Reading) -> str:
    return ",".join((kind, *map(str, reading)))


@cache
def _ways(ways: str) -> list[tuple[str, Reading]]:
    parts = (one.split(",") for one in ways.split())
    return [(kind, Reading(weights, float(cost), joins, leaves)) for kind, weights, cost, joins, leaves in parts]


def save_forms(forms: Iterable[Form], folder: Path) -> None:
    text.write_compressed(folder / _FILE, "".join("\t".join(map(str, form)) + "\n" for form in sorted(forms)))


def load_forms(folder: Path) -> list[Form]:
    rows = (row.split("\t") for row in text.read_text(folder / _FILE).split("\n")[:-1])
    return [Form(spelt, stem, int(uses), float(doubt), *rest) for spelt, stem, uses, doubt, *rest in rows]


def entries(forms: Iterable[Form], trust: float) -> Iterator[Entry]:
    """`trust` is the share of a vowelling's doubt that is charged: little if the model judges it in context."""
    for spelt, stem, uses, doubt, ways, sound in forms:
        spaced, ease = " " + spelt, uses**0.5 * math.exp(-doubt)
        cost = trust * doubt + _RARITY_BONUS * math.log(max(uses, _RARE) / 1500)
        content = uses < _GRAMMAR and not spelling.leans_on_next(stem)
        for kind, reading in _ways(ways):
            rhyme = None
            if reading.leaves == LINE_END:
                rhyme = Rhyme("" if reading.weights[-1] == PAUSED else sound, stem)
            yield Entry(spaced, kind, stem, reading, rhyme, cost + reading.cost, content, ease)
