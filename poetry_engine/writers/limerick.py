"""Limericks, from any causal language model."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import torch

from poetry_engine import text
from poetry_engine.english import lexicon, spelling
from poetry_engine.english.clean import is_unclean
from poetry_engine.english.entries import PUNCTUATION, entries, topic_entries
from poetry_engine.english.heading import heading
from poetry_engine.english.metres import WRITTEN_LIMERICK
from poetry_engine.english.opening import Opening, clean_line, positions, read_opening
from poetry_engine.english.scan import sayable_words
from poetry_engine.errors import InputError, ModelError
from poetry_engine.evaluation.metrics import ScoredWord
from poetry_engine.generation.constraints import Constraints, Lexis
from poetry_engine.generation.decoder import Draft, Search, decode
from poetry_engine.generation.entries import EntryTable
from poetry_engine.generation.originality import KnownLines
from poetry_engine.generation.sampling import Sampler
from poetry_engine.models import causal, store
from poetry_engine.models.causal_steppers import PlainStepper, TreeStepper, follows_a_tree
from poetry_engine.models.device import best_device, fast_dtype
from poetry_engine.models.stepper import Tokens
from poetry_engine.request import SEARCH_WIDTHS, Request
from poetry_engine.training.limerick import LimerickLearner
from poetry_engine.writers.writer import OnDraft, Written

_MOST_TOKENS_IN_A_LINE = 20
_REDRAWS = 12


def _topic_words(topic: str) -> dict[str, str]:
    """Each word that carries the topic, and its spelling."""
    typed = {word.key: topic[word.start : word.end] for word in sayable_words(topic)}
    return {
        key: key if spelt.isupper() or not spelt[0].isalpha() else spelt
        for key, spelt in typed.items()
        if key not in lexicon.FUNCTION_WORDS
    }


class LimerickWriter:
    def __init__(self, network: Any, tokenizer: Any, known_lines: KnownLines) -> None:
        self.network, self.tokenizer, self.known_lines = network.eval(), tokenizer, known_lines
        self.encode = partial(causal.continuation_ids, tokenizer)
        self.lexis = Lexis(EntryTable(entries(), self.encode), PUNCTUATION, self.encode)
        if not {".\n", ",\n"} <= set(self.lexis.table.kinds):
            raise ModelError("This model's tokenizer has no line break, so it cannot write verse.")
        sample = self._opening_tokens("", "The cat on the mat had a hat")
        self.stepper = TreeStepper if follows_a_tree(network, sample) else PlainStepper
        self.mean_vector = network.get_input_embeddings().weight.detach().mean(0).float()

    @classmethod
    def load(cls, name: str) -> "LimerickWriter":
        if store.find(name) or not ("/" in name or Path(name).is_dir()):
            stored = store.require(name, "limerick")
            learner = LimerickLearner.load(stored)
            return cls(learner.network, learner.tokenizer, KnownLines(lexicon.FOLDER, stored.folder))
        return cls(*causal.load_base(name, fast_dtype(best_device())), KnownLines(lexicon.FOLDER))

    def _opening_tokens(self, topic: str, opening: str) -> Tokens:
        return tuple(causal.opening_ids(self.tokenizer, heading(topic) + opening))

    def write(self, request: Request, seed: int, on_draft: OnDraft) -> Written:
        opening = read_opening(request.prompt)
        topic = " ".join(text.normalise(request.topic).split())
        tokens = self._opening_tokens(topic.lower() if topic.isupper() else topic, opening.for_model)
        if request.constrained:
            return self._search(request, seed, on_draft, opening, tokens)
        sampler = Sampler(self.stepper(self.network), request.temperature, request.top_k, seed)
        continuation = ""
        for line in self._sampled_lines(sampler, opening, tokens):
            continuation += line + "\n"
            on_draft(opening.completed(continuation))
        return Written(opening.completed(continuation), [])

    def _search(self, request: Request, seed: int, on_draft: OnDraft, opening: Opening, tokens: Tokens) -> Written:
        words = tuple(key for line in opening.lines for key in ("", *(word.key for word in sayable_words(line))))
        words += ("",) * opening.last_is_whole
        topic = {key: spelt for key, spelt in _topic_words(request.topic).items() if key not in words}
        offered = [entry for key, spelt in topic.items() for entry in topic_entries(key, spelt)]
        constraints = Constraints(self.lexis, WRITTEN_LIMERICK, offered, request.temperature, seed)
        starts, notes = positions(opening, constraints)
        typed = opening.for_model
        search = Search(
            self.stepper(self.network),
            constraints,
            self.known_lines,
            SEARCH_WIDTHS[request.search],
            request.top_k,
            lambda draft: on_draft(opening.completed(draft.removeprefix(typed))),
        )
        best = decode(
            search, [Draft(tokens, typed, -cost, at, words, frozenset(topic)) for at, cost in starts.items()]
        )[0]
        if topic and best.wanted == topic.keys():
            notes.append("The topic's own words could not be worked into the metre.")
        return Written(opening.completed(best.text.removeprefix(typed)), notes)

    def _sampled_lines(self, sampler: Sampler, opening: Opening, tokens: Tokens) -> Iterator[str]:
        """The model alone, tidied to five lines. A copied or unclean line is drawn again."""
        bias = torch.zeros(self.network.get_output_embeddings().weight.size(0))
        bias[self.tokenizer.all_special_ids] = -torch.inf
        start = opening.for_model.rpartition("\n")[2]
        typed = {word.key for word in spelling.words(opening.for_model)}

        def written(drawn: Tokens) -> str:
            before = self.tokenizer.decode(tokens[-1:], clean_up_tokenization_spaces=False)
            return str(self.tokenizer.decode(tokens[-1:] + drawn, clean_up_tokenization_spaces=False))[len(before) :]

        def is_whole(drawn: Tokens) -> bool:
            return bool(re.search(r"\w.*\n", written(drawn))) or len(drawn) == _MOST_TOKENS_IN_A_LINE

        for _ in range(len(WRITTEN_LIMERICK) - len(opening.whole_lines)):
            for _ in range(_REDRAWS):
                (drawn,) = sampler.lines(tokens, 1, lambda _: bias, is_whole)
                line = next((part for part in written(drawn.tokens).splitlines() if sayable_words(part)), "")
                line = line.rstrip() if start else line.strip()
                unclean = any(is_unclean(word.key) and word.key not in typed for word in spelling.words(start + line))
                if line and not unclean and start + line not in self.known_lines:
                    break
                bias[drawn.tokens[0]] -= 3.0  # or a greedy setting would draw the same line for ever
            else:
                raise InputError("The model found no clean line of its own here; try another seed or opening.")
            yield line
            tokens, start = (*tokens, *self.encode([line])[0], *self.encode(["\n"])[0]), ""

    @torch.inference_mode()
    def score(self, lines: list[str]) -> list[ScoredWord]:
        places = [
            (n, word) for n, line in enumerate(lines) for word in re.findall(r" ?\S+\n?", clean_line(line) + "\n")
        ]
        spelt = self.encode([word for _, word in places])
        title = self._opening_tokens("", "")
        ids = torch.tensor([*title, *(token for word in spelt for token in word)], device=self.network.device)
        logits = self.network(input_ids=ids[None, :-1], use_cache=False).logits[0, len(title) - 1 :]
        nats = torch.nn.functional.cross_entropy(logits.float(), ids[len(title) :], reduction="none")
        vectors = self.network.get_input_embeddings()(ids[len(title) :]).float() - self.mean_vector
        sizes = list(map(len, spelt))
        return [
            ScoredWord(word.strip(), line, float(cost.sum()), len(cost), vector.sum(0).cpu().numpy())
            for (line, word), cost, vector in zip(places, nats.split(sizes), vectors.split(sizes), strict=True)
        ]
