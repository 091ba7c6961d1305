"""Which entries keep a path open to the end of the line and its rhyme."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeVar

import numpy as np

from poetry_engine.generation.entries import Choices, Encoder, Entry, EntryTable, Floats, Ints, Punctuation
from poetry_engine.prosody.form import Form, LineForm
from poetry_engine.prosody.reading import LINE_END, Reading
from poetry_engine.prosody.scanner import START, Place, scan_sound

T = TypeVar("T")
REFRAIN = "refrain"
# Guesses, in nats, that let drafts at different places in a line be compared.
_COST_OF_A_SYLLABLE, _COST_OF_A_RHYME, _COST_OF_A_TOKEN = 1.6, 2.0, 1.5
_SCARCE_RHYME, _EASY_RHYME = 1.0, 300
_RHYME_NOISE = 1.4
_TOPIC_BONUS = 3.0  # for each line that the topic has waited


class Rhymed(NamedTuple):
    role: str
    sound: str
    taken: frozenset[str]  # the `own` of each partner so far


class Position(NamedTuple):
    """Everything about a draft that decides what may come next."""

    line: int
    place: Place
    punctuation: str
    rhymes: tuple[Rhymed, ...] = ()
    owed: tuple[str, ...] = ("rhyme", REFRAIN)  # what the line still needs


@dataclass(frozen=True)
class Lexis:
    """A language's entries, compiled for one tokenizer."""

    table: EntryTable
    punctuation: Punctuation
    encode: Encoder
    word_noise: float = 0.3  # nats at temperature 1


def _moves(line: LineForm, place: Place, shape: Reading) -> Iterator[tuple[Place, float]]:
    if shape.joins == place[1]:
        yield from (((move.state, shape.leaves), move.cost) for move in line.metre.moves(place[0], shape.weights))


@lru_cache(maxsize=50_000)
def _closing_cost(line: LineForm, place: Place, shape: Reading) -> float:
    """Of ending the line from here with a rhyme word of this shape, and the refrain."""
    path = scan_sound([[shape], *(line.refrain.readings if line.refrain else ())], line.metre, start=place)
    return path.cost if path else math.inf


@lru_cache(maxsize=1000)
def _syllables_left(line: LineForm, inner: frozenset[Reading], closing: frozenset[Reading]) -> dict[Place, int]:
    """Worked out backwards: the places from which the line can still finish, and how far off its end is."""
    links = {shape.joins for shape in inner | closing} - {LINE_END}
    places = [(state, link) for state in range(len(line.metre.arcs)) for link in links]
    left: dict[Place, int] = {}
    while True:
        before = dict(left)
        for place in places:
            ways = [len(shape.weights) for shape in closing if _closing_cost(line, place, shape) < math.inf]
            ways += [len(s.weights) + left[to] for s in inner for to, _ in _moves(line, place, s) if to in left]
            if ways:
                left[place] = min(ways)
        if left == before:
            return left


@lru_cache(maxsize=200)
def rhyme_families(table: EntryTable, line: LineForm) -> dict[str, dict[str, float]]:
    """For each sound, the `own` and ease of each partner that can close this line; the easiest sound first."""
    places = [(state, "") for state in range(len(line.metre.arcs))]
    fits = [
        bool(shape and any(_closing_cost(line, place, shape) < math.inf for place in places)) for shape in table.shapes
    ]
    words = {
        table.entries[row].word: table.entries[row]
        for row in table.rhyming[np.array(fits)[table.shape_ids[table.rhyming]]]
    }
    families: dict[str, dict[str, float]] = {}
    for entry in words.values():
        if entry.rhyme and entry.rhyme.sound:
            family = families.setdefault(entry.rhyme.sound, {})
            family[entry.rhyme.own] = family.get(entry.rhyme.own, 0.0) + entry.ease
    return dict(sorted(families.items(), key=lambda item: -sum(item[1].values())))


@lru_cache(maxsize=32)
def _scarcity(table: EntryTable, line: LineForm) -> Floats:
    """For each rhyme word, how hard it will be to find a partner for it."""
    families = rhyme_families(table, line)
    totals = {sound: sum(family.values()) for sound, family in families.items()}
    rhymes = (table.entries[row].rhyme for row in table.rhyming.tolist())
    ease = [totals[r.sound] - families[r.sound].get(r.own, 0) if r and r.sound in totals else 0 for r in rhymes]
    return np.log(_EASY_RHYME / (np.array(ease) + 1)).clip(min=0)


def _shapes(table: EntryTable, rows: Ints) -> frozenset[Reading]:
    return frozenset(shape for i in np.unique(table.shape_ids[rows]) if (shape := table.shapes[i]))


def _remembered(method: Callable[..., T]) -> Callable[..., T]:
    """Like `functools.cache`, but the large arrays go as soon as the poem's constraints do."""

    @wraps(method)
    def remembering(self: "Constraints", *arguments: Hashable) -> T:
        key = (method, arguments)
        if key not in self.memory:
            self.memory[key] = method(self, *arguments)
        return self.memory[key]

    return remembering


class Constraints:
    """The choices at each position of one poem.

    Variety comes from noise on what each content word and rhyme sound costs, drawn once for the
    poem. The search then does its best in that mood, and grammar words are never disturbed.
    """

    def __init__(self, lexis: Lexis, form: Form, topic: list[Entry], temperature: float, seed: int) -> None:
        self.table, self.punctuation, self.form = lexis.table, lexis.punctuation, form
        self.topic = EntryTable(topic, lexis.encode)
        refrains = {line.refrain.text for line in form if line.refrain}
        self.refrains = EntryTable([Entry(" " + text, REFRAIN) for text in sorted(refrains)], lexis.encode)
        random = np.random.default_rng(seed)
        noise = lexis.word_noise * random.normal(size=len(self.table.words))[self.table.word_ids] * self.table.content
        self.costs = self.table.costs + temperature * noise
        self.sound_noise = temperature * _RHYME_NOISE * random.normal(size=len(self.table.sounds))
        self.inner_shapes = _shapes(self.table, self.table.inner)
        self.memory: dict[Hashable, Any] = {}

    @_remembered
    def _rhyme_words(self, table: EntryTable, line: int, rhymes: tuple[Rhymed, ...]) -> tuple[Ints, Floats]:
        """Those that keep the line's rhyme or may open it, and how hard each makes the rhymes still to come."""
        role = self.form[line].role
        partners = sum(later.role == role for later in self.form[line + 1 :])
        if rhymed := next((rhymed for rhymed in rhymes if rhymed.role == role), None):
            family = table.families.get(rhymed.sound, {})
            rows = np.array(sorted(row for own in family.keys() - rhymed.taken for row in family[own]), dtype=np.intp)
            return rows, np.zeros(len(rows))
        if not role:
            return table.rhyming, np.zeros(len(table.rhyming))
        used, families = {rhymed.sound for rhymed in rhymes}, rhyme_families(self.table, self.form[line])
        sounds = [sound not in used and len(families.get(sound or "", ())) > 2 * partners for sound in table.sounds]
        opens = np.array(sounds, dtype=bool)[table.sound_ids[table.rhyming]]
        rows = table.rhyming[opens]
        if table is not self.table:
            return rows, np.zeros(len(rows))
        scarcity = _SCARCE_RHYME * partners * _scarcity(table, self.form[line])[opens]
        return rows, self.sound_noise[table.sound_ids[rows]] + scarcity

    @_remembered
    def _reach(self, line: int, rhymes: tuple[Rhymed, ...]) -> frozenset[Reading]:
        return _shapes(self.table, self._rhyme_words(self.table, line, rhymes)[0])

    def syllables_left(self, line: int, rhymes: tuple[Rhymed, ...]) -> dict[Place, int]:
        return _syllables_left(self.form[line], self.inner_shapes, self._reach(line, rhymes))

    def _among(self, table: EntryTable, rows: Ints, state: str, costs: Floats, ahead: Floats | float) -> Choices:
        fits = np.array([(state, kind) in self.punctuation.after for kind in table.kinds], dtype=bool)
        outlooks = costs + ahead + _COST_OF_A_TOKEN * (table.lengths[rows] - 1)
        kept = fits[table.kind_ids[rows]] & (outlooks < math.inf)
        return Choices(table, rows[kept], costs[kept], outlooks[kept])

    def _base_costs(self, table: EntryTable, line: int) -> Floats:
        return self.costs if table is self.table else table.costs - _TOPIC_BONUS * min(line + 1, 4)

    @_remembered
    def _inner(self, table: EntryTable, line: int, place: Place, state: str, closing: frozenset[Reading]) -> Choices:
        left = _syllables_left(self.form[line], self.inner_shapes, closing)

        def ahead(shape: Reading | None) -> float:
            moves = _moves(self.form[line], place, shape) if shape else ()
            costs = (cost + _COST_OF_A_SYLLABLE * left[to] for to, cost in moves if to in left)
            return min(costs, default=math.inf) + _COST_OF_A_RHYME

        rows, outlooks = table.inner, np.array([ahead(shape) for shape in table.shapes])
        return self._among(table, rows, state, self._base_costs(table, line)[rows], outlooks[table.shape_ids[rows]])

    def _closing(self, table: EntryTable, at: Position) -> Iterator[Choices]:
        line = self.form[at.line]
        by_shape = np.array([_closing_cost(line, at.place, shape) if shape else math.inf for shape in table.shapes])
        if (by_shape < math.inf).any():
            rows, extra = self._rhyme_words(table, at.line, at.rhymes)
            costs = self._base_costs(table, at.line)[rows] + extra + by_shape[table.shape_ids[rows]]
            yield self._among(table, rows, at.punctuation, costs, 0.0)

    def _marks(self, at: Position) -> Choices:
        def allowed(mark: Entry) -> bool:
            if at.owed:
                return not mark.text.endswith("\n") and not at.place[1]
            state = self.punctuation.after.get((at.punctuation, mark.kind))
            return mark.text.endswith("\n") and (at.line < len(self.form) - 1 or state in self.punctuation.final)

        rows = self.table.marks[[allowed(self.table.entries[row]) for row in self.table.marks]]
        left = self.syllables_left(at.line, at.rhymes).get(at.place, math.inf) if at.owed else 0
        ahead = _COST_OF_A_SYLLABLE * left + _COST_OF_A_RHYME * bool(at.owed)
        return self._among(self.table, rows, at.punctuation, self.table.costs[rows], ahead)

    @_remembered
    def choices(self, at: Position, wants_topic: bool) -> list[Choices]:
        """Separate lists of inner words, rhyme words and marks, so that the best of each are always offered."""
        if at.owed == (REFRAIN,) and (refrain := self.form[at.line].refrain):
            rows = np.flatnonzero([entry.text[1:] == refrain.text for entry in self.refrains.entries])
            return [Choices(self.refrains, rows, np.zeros(len(rows)), np.zeros(len(rows)))]
        found = [self._marks(at)]
        for table in (self.table, self.topic)[: 1 + wants_topic] if at.owed else ():
            found += [self._inner(table, at.line, at.place, at.punctuation, self._reach(at.line, at.rhymes))]
            found += self._closing(table, at)
        return [choices for choices in found if len(choices.rows)]

    def after(self, at: Position, entry: Entry) -> Iterator[tuple[Position, float]]:
        """Each position that an entry can lead to, and what the metre charges for it."""
        if entry.kind == REFRAIN:
            yield at._replace(owed=()), 0.0
            return
        line, at = self.form[at.line], at._replace(punctuation=self.punctuation.after[at.punctuation, entry.kind])
        if entry.rhyme:
            taken = frozenset({entry.rhyme.own}).union(*(r.taken for r in at.rhymes if r.role == line.role))
            rhymes = {r.role: r for r in at.rhymes} | {line.role: Rhymed(line.role, entry.rhyme.sound, taken)}
            kept = tuple(rhymed for role, rhymed in rhymes.items() if role)
            yield at._replace(place=START, rhymes=kept, owed=(REFRAIN,) if line.refrain else ()), 0.0
        elif entry.reading:
            left = self.syllables_left(at.line, at.rhymes)
            yield from (
                (at._replace(place=to), cost) for to, cost in _moves(line, at.place, entry.reading) if to in left
            )
        else:
            yield at if at.owed else Position(at.line + 1, START, at.punctuation, at.rhymes), 0.0
