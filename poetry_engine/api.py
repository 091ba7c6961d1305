"""The public API, which the pages and the command line both use. Torch is imported only when a model is needed."""

import secrets
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from typing import Any

from safetensors import SafetensorError

from poetry_engine import text
from poetry_engine.english import rhyme
from poetry_engine.english.scan import sayable_words, scan_poem
from poetry_engine.errors import InputError, ModelError
from poetry_engine.evaluation.metrics import measure
from poetry_engine.models import store
from poetry_engine.prosody.scansion import Scansion
from poetry_engine.request import (
    DEFAULT_MODELS,
    LANGUAGES,
    MOST_TEXT_CHARACTERS,
    MOST_TOPIC_CHARACTERS,
    SEEDS,
    STYLES,
    Metrics,
    Poem,
    Request,
)
from poetry_engine.urdu.spelling import WORD, tidy
from poetry_engine.writers.writer import OnDraft, Writer

_WRITERS = {
    "limerick": ("limerick", "LimerickWriter"),
    "free-verse": ("free_verse", "FreeVerseWriter"),
    "romanize": ("romanizer", "Romanizer"),
}
# One model of a kind loads or runs at a time: tokenizers are not thread-safe, and a slow download blocks no other kind.
_LOCKS = {recipe: threading.RLock() for recipe in _WRITERS}


@dataclass(frozen=True)
class Romanized:
    lines: list[str]
    metrics: Metrics


def models(recipe: str) -> list[str]:
    """The shipped and trained models for a form, or for `romanize`; the default comes first."""
    return sorted(store.names(recipe), key=lambda name: name != DEFAULT_MODELS[recipe])


@lru_cache(maxsize=6)
def _loaded(recipe: str, name: str) -> Any:
    module, kind = _WRITERS[recipe]
    try:
        return getattr(import_module(f"poetry_engine.writers.{module}"), kind).load(name)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"The model {name} has a missing or damaged file.") from error


def load(recipe: str, model: str | None = None) -> Any:
    """A model, loaded on first use. A failure is not remembered, so it can be tried again."""
    with _LOCKS[recipe]:
        return _loaded(recipe, model or DEFAULT_MODELS[recipe])


def device() -> str:
    from poetry_engine.models.device import device_name

    return device_name()


def write(request: Request, on_draft: OnDraft = lambda lines: None) -> Iterator[Poem]:
    """Each poem as it is finished."""
    model, language = request.model or DEFAULT_MODELS[request.form], LANGUAGES[request.form]
    writer: Writer = load(request.form, model)
    first = secrets.randbelow(1_000_000) if request.seed is None else request.seed
    for seed in ((first + i) % (SEEDS[1] + 1) for i in range(request.count)):
        with _LOCKS[request.form]:
            started = time.perf_counter()
            lines, notes = writer.write(request, seed, on_draft)
            seconds = time.perf_counter() - started
            metrics = measure(lines, writer.score(lines), seconds, language)
        scansion = scan_poem(lines) if language == "en" else None
        yield Poem(request.form, lines, scansion and scansion.metre, seed, model, seconds, metrics, notes, scansion)


def _require_text(typed: str) -> None:
    text.require_length("The text", typed, MOST_TEXT_CHARACTERS)
    if text.is_blank(typed):
        raise InputError("The text is empty.")


def romanize(typed: str, style: str = "everyday", model: str | None = None) -> Romanized:
    """One Roman line for each line of Urdu text."""
    _require_text(typed)
    if style not in STYLES:
        raise InputError(f"The style is {' or '.join(STYLES)}, not {style}.")
    if not WORD.search(tidy(typed)):
        raise InputError("The text has no words in Urdu script to romanize.")
    romanizer = load("romanize", model)
    started = time.perf_counter()
    lines, words = romanizer.romanize(text.lines_of(typed), style)
    return Romanized(lines, measure(lines, words, time.perf_counter() - started, "ur"))


def _require_english(typed: str, language: str | None, action: str) -> None:
    found = text.language_of(typed)
    if found is None:
        raise InputError("The text has no English, Arabic or Urdu words.")
    if (language or found) != "en" or found != "en":
        raise InputError(f"Diwan can {action} only in English so far.")


def scan(typed: str, language: str | None = None, split: bool = False) -> list[Scansion]:
    """The text as one poem or, with `split`, as one poem for each block between blank lines."""
    _require_text(typed)
    _require_english(typed, language, "scan verse")
    return [scan_poem(lines) for lines in (text.blocks(typed) if split else [text.lines_of(typed)])]


def rhymes(word: str, language: str | None = None) -> list[tuple[str, str]]:
    """(word, kind) for each rhyme of a word or phrase: perfect rhymes first, then slant ones."""
    text.require_length("The word", word, MOST_TOPIC_CHARACTERS)
    _require_text(word)
    words = [said.key for said in sayable_words(word)]
    _require_english(" ".join(words) or word, language, "find rhymes")
    return rhyme.rhymes_for(words) if words else []
