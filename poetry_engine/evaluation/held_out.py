"""Figures for the model cards, from test files that no training reads."""

import json
import math
import random
from collections import defaultdict
from pathlib import Path
from statistics import mode
from typing import Any

import sacrebleu
from rapidfuzz.distance import Levenshtein

from poetry_engine import api, text
from poetry_engine.english.metres import BEAT
from poetry_engine.english.scan import scan_poem
from poetry_engine.errors import InputError
from poetry_engine.models import store
from poetry_engine.request import DEFAULT_MODELS, Request
from poetry_engine.training.corpus import CorpusPoem, read_poems
from poetry_engine.training.run import learner_class
from poetry_engine.training.trainer import mean_loss

Figures = dict[str, Any]
_OWN_POEMS = Request("limerick", "There once was a", count=6, seed=0, constrained=False)


def _test_file(folder: Path, name: str) -> Path:
    found = sorted(path for pattern in ("", "*/") for path in folder.glob(f"{pattern}{name}.jsonl*"))
    if not found:
        raise InputError(f"There is no {name}.jsonl or {name}.jsonl.xz in {folder}.")
    return found[0]


def _perplexity(learner: Any, poems: list[CorpusPoem]) -> float:
    return round(math.exp(mean_loss(learner, learner.examples(poems))), 3)


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2)


def roman_scores(output: list[str], reference: list[str]) -> Figures:
    output, reference = ([" ".join(text.normalise(line).split()) for line in side] for side in (output, reference))
    edits = sum(map(Levenshtein.distance, output, reference))
    bleu = sacrebleu.corpus_bleu(output, [reference]).score
    return {"character_error": _percent(edits, sum(map(len, reference))), "bleu": round(bleu, 1)}


def _romanizer(learner: Any, stored: store.StoredModel, folder: Path) -> Figures:
    figures = {}
    for name, style in (("test_ghazals", "scholarly"), ("test_couplets", "everyday")):
        poems = [CorpusPoem(p.lines, {style: p.roman[style]}) for p in read_poems([_test_file(folder, name)])]
        output = api.romanize("\n".join(line for p in poems for line in p.lines), style, stored.folder.name).lines
        scores = roman_scores(output, [line for poem in poems for line in poem.roman[style]])
        figures[name] = {"style": style, "lines": len(output), **scores, "perplexity": _perplexity(learner, poems)}
    return figures


def _free_verse(learner: Any, stored: store.StoredModel, folder: Path) -> Figures:
    poems = read_poems([_test_file(folder, "test_qabbani")])
    tokens = [token for poem in poems for token in learner.vocabulary.encode(poem.lines)]
    rare = sum(map(learner.vocabulary.is_rare_class, tokens))
    return {"poems": len(poems), "perplexity": _perplexity(learner, poems), "rare_tokens": _percent(rare, len(tokens))}


def _limerick(learner: Any, stored: store.StoredModel, folder: Path) -> Figures:
    from poetry_engine.models.causal import load_base

    poems = read_poems([_test_file(folder, "test_limericks")])
    untuned = type(learner)(*load_base(stored.settings["base"], learner.network.dtype))
    own = [CorpusPoem(poem.lines) for poem in api.write(Request(**vars(_OWN_POEMS) | {"model": stored.folder.name}))]
    return {
        "poems": len(poems),
        "perplexity_before": _perplexity(untuned, poems),
        "perplexity": _perplexity(learner, poems),
        "perplexity_of_own_poems": [_perplexity(learner, [poem]) for poem in own],
    }


def _scansion(folder: Path) -> Figures:
    limericks = [poem.lines for poem in read_poems([_test_file(folder, "test_limericks")])]
    shuffler = random.Random(0)
    shuffled = [[" ".join(shuffler.sample(words, len(words))) for words in map(str.split, poem)] for poem in limericks]

    poems = defaultdict(list)
    for row in map(json.loads, text.lines_of(text.read_text(_test_file(folder, "test_scansion")))):
        poems[row["poem"]].append(row)
    named = agreed = syllables = 0
    for rows in poems.values():
        scansion = scan_poem([row["line"] for row in rows])
        named += scansion.metre == mode(row["metre"] for row in rows).replace("anapestic", "anapaestic")
        for row, line in zip(rows, scansion.lines, strict=True):
            # Place by place, so that a syllable miscounted early also costs those after it.
            agreed += sum(
                (ours == BEAT) == (theirs == "s") for ours, theirs in zip(line.stress, row["stress"], strict=False)
            )
            syllables += len(row["stress"])
    return {
        "limericks_sound": _percent(sum(scan_poem(poem).ok for poem in limericks), len(limericks)),
        "shuffled_sound": _percent(sum(scan_poem(poem).ok for poem in shuffled), len(shuffled)),
        "poems": len(poems),
        "metre_named": _percent(named, len(poems)),
        "syllables_agreed": _percent(agreed, syllables),
    }


def evaluate(name: str, folder: Path) -> Figures:
    """`name` is a model, a recipe for its default model, or `scansion`."""
    if name == "scansion":
        return _scansion(folder)
    stored = store.find(DEFAULT_MODELS.get(name, name))
    if stored is None:
        choices = ", ".join(model for recipe in DEFAULT_MODELS for model in store.names(recipe))
        raise InputError(f"There is nothing named {name} to evaluate; choose from scansion, {choices}.")
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    figures = {"romanize": _romanizer, "free-verse": _free_verse, "limerick": _limerick}[stored.recipe]
    return {"model": stored.folder.name, **figures(learner_class(stored.recipe).load(stored), stored, folder)}
