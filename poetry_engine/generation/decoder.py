"""The one decoder: a beam search over a whole poem, among the entries that keep its form.

Drafts grow token by token, and wait for one another at the end of each line. So they are compared
when all have paid for their rhyme, and a good third line can still lose to a good fifth.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetry_engine.errors import InputError
from poetry_engine.generation.constraints import Constraints, Position
from poetry_engine.generation.entries import Choices, Entry
from poetry_engine.models.stepper import Stepper, Tokens

# In nats.
_REPEATED_WORD, _REPEATED_PAIR, _REPEATED_OPENING = 5.0, 3.0, 2.5
_HOPELESS = 9.0  # behind the best draft of its line
_SIBLING = 0.7  # for each better draft that ends its line on the same word
_CROWDING = 0.15  # for each better draft at the same place in the line


class Draft(NamedTuple):
    tokens: Tokens
    text: str  # without the entry in progress
    score: float
    position: Position
    words: tuple[str, ...] = ()  # "" marks the start of a line
    wanted: frozenset[str] = frozenset()  # topic words that have not come yet
    entry: Choices | None = None  # in progress


@dataclass(frozen=True)
class Search:
    stepper: Stepper
    constraints: Constraints
    known_lines: Container[str]
    width: int
    top_k: int
    on_draft: Callable[[str], None]


def _repetition(words: tuple[str, ...], entry: Entry) -> float:
    if not entry.word or entry.word not in words:
        return 0.0
    if entry.rhyme and (entry.word, "") in zip(words, words[1:], strict=False):
        return np.inf
    again = (words[-1], entry.word) in zip(words, words[1:], strict=False)
    return _REPEATED_WORD * entry.content + again * (_REPEATED_PAIR if words[-1] else _REPEATED_OPENING)


def _finish_entry(search: Search, draft: Draft, choices: Choices, i: int) -> Iterator[Draft]:
    entry = choices.table.entries[choices.rows[i]]
    if choices.table is search.constraints.topic and entry.word not in draft.wanted:
        return
    text, score = draft.text + entry.text, draft.score - choices.costs[i] - _repetition(draft.words, entry)
    words = (*draft.words, entry.word) if entry.word or entry.text.endswith("\n") else draft.words
    for position, cost in search.constraints.after(draft.position, entry):
        if score > -np.inf and (position.owed or text.rpartition("\n")[2] not in search.known_lines):
            yield Draft(draft.tokens, text, score - cost, position, words, draft.wanted - {entry.word})


def _ways_on(search: Search, draft: Draft) -> Iterator[tuple[Draft, Choices]]:
    """An entry may go on, or end here and be followed by another."""
    between = [draft]
    if draft.entry:
        between = [done for i in range(draft.entry.ended) for done in _finish_entry(search, draft, draft.entry, i)]
        if len(draft.entry.next_tokens):
            yield draft, draft.entry
    for done in between:
        yield from ((done, choices) for choices in search.constraints.choices(done.position, bool(done.wanted)))


def _best(values: NDArray[np.floating], count: int) -> NDArray[np.intp]:
    return np.arange(len(values)) if len(values) <= count else np.argpartition(values, -count)[-count:]


def _candidates(search: Search, beam: list[Draft], first_step: bool) -> list[tuple[float, Draft]]:
    """Drafts one token longer, each with a guess at its score by the end of the line, best first."""
    rows = {tokens: row for row, tokens in enumerate(dict.fromkeys(draft.tokens for draft in beam))}
    scores = search.stepper.log_probabilities(list(rows), forget_others=first_step).cpu().numpy()
    offers = []
    for draft, choices in (way for draft in beam for way in _ways_on(search, draft)):
        likelihoods = scores[rows[draft.tokens]][choices.next_tokens]
        top = _best(likelihoods, search.top_k)
        promise = draft.score + likelihoods[top] - choices.next_outlooks[top]
        offers += [(promise[i], draft, choices, top[i], likelihoods[top[i]]) for i in _best(promise, search.width)]
    offers.sort(key=lambda offer: -offer[0])

    found = []
    for promise, draft, choices, i, likelihood in offers[: 8 * search.width]:
        entry, tokens = choices.child(i), (*draft.tokens, int(choices.next_tokens[i]))
        longer = draft._replace(tokens=tokens, score=draft.score + float(likelihood), entry=entry)
        found.append((promise - _repetition(draft.words, entry.likeliest), longer))
    return sorted(found, key=lambda candidate: -candidate[0])


def _spread(ranked: list[tuple[float, Draft]], group: Callable[[Draft], object], penalty: float) -> list[Draft]:
    """Best first, with each draft marked down for every better one in its group."""
    seen: Counter[object] = Counter()
    marked = []
    for promise, draft in ranked:
        key = group(draft)
        marked.append((promise - penalty * seen[key], draft))
        seen[key] += 1
    return [draft for _, draft in sorted(marked, key=lambda pair: -pair[0])]


def _place(draft: Draft) -> object:
    entry = draft.entry and draft.entry.likeliest
    return entry and (bool(entry.rhyme) or (draft.position.place, entry.reading and len(entry.reading.weights)))


def _close_line(search: Search, draft: Draft, mark: Choices) -> Iterator[Draft]:
    """The line break after a closing mark is all but certain, so it is added without asking the model."""
    for i, row in enumerate(mark.rows):
        rest = mark.table.tokens[row, mark.depth : mark.table.lengths[row]].tolist()
        yield from _finish_entry(search, draft._replace(tokens=(*draft.tokens, *rest)), mark, i)


def _write_line(search: Search, beam: list[Draft]) -> list[Draft]:
    """The best ways to finish the line that these drafts are in."""
    finished: dict[str, Draft] = {}
    first_step = True
    while beam:
        growing = []
        for promise, draft in _candidates(search, beam, first_step):
            if draft.entry and not draft.position.owed and len(draft.entry.rows) == 1:
                for done in _close_line(search, draft, draft.entry):
                    finished[done.text] = max(done, finished.get(done.text, done), key=lambda d: d.score)
            else:
                growing.append((promise, draft))
        floor = max((draft.score for draft in finished.values()), default=-np.inf) - _HOPELESS
        chosen: dict[Tokens, dict[object, Draft]] = {}
        for draft in _spread([pair for pair in growing if pair[0] > floor], _place, _CROWDING):
            if draft.tokens in chosen or len(chosen) < search.width:
                chosen.setdefault(draft.tokens, {}).setdefault((draft.position, draft.entry), draft)
        beam, first_step = [draft for drafts in chosen.values() for draft in drafts.values()], False
        if beam:
            search.on_draft(beam[0].text)
    ranked = sorted(((draft.score, draft) for draft in finished.values()), key=lambda pair: -pair[0])
    return _spread(ranked, lambda draft: draft.words[-2], _SIBLING)


def decode(search: Search, beam: list[Draft]) -> list[Draft]:
    """Whole poems, best first, from drafts of the opening that stand in one line."""
    for _ in range(beam[0].position.line, len(search.constraints.form)):
        beam = _write_line(search, beam)[: max(2, search.width // 2)]
        if not beam:
            raise InputError("No way was found to finish this poem in its form; try another opening.")
    return beam
