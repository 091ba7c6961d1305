"""The one scanner: the cheapest path of a line's readings through a metre."""

from collections.abc import Sequence
from typing import NamedTuple

from poetry_engine.prosody.metre import FAULT_COST, FaultKind, Foot, Metre, Slot
from poetry_engine.prosody.reading import LINE_END, Reading

Words = Sequence[Sequence[Reading]]  # the readings of each word
Place = tuple[int, str]  # a state of the metre, and the link the last word left
START: Place = (0, "")
# Mending lets a word lead nearly anywhere; paths this far behind the best do not recover.
_MENDING_BEAM = 2.5 * FAULT_COST


class ScannedWord(NamedTuple):
    reading: Reading
    slots: tuple[Slot, ...]


class Fault(NamedTuple):
    kind: FaultKind
    word: int
    syllable: int  # for a missing syllable, the one it should come before


class Path(NamedTuple):
    cost: float
    words: tuple[ScannedWord, ...]

    @property
    def feet(self) -> list[Foot]:
        return [slot.foot for word in self.words for slot in word.slots if slot.foot and slot.opens_foot]

    @property
    def faults(self) -> list[Fault]:
        return [
            Fault(slot.fault, number, sum(earlier.fault != "missing" for earlier in word.slots[:i]))
            for number, word in enumerate(self.words)
            for i, slot in enumerate(word.slots)
            if slot.fault
        ]


def open_paths(words: Words, metre: Metre, mend: bool = False, start: Place = START) -> dict[Place, Path]:
    """The cheapest path to each place where these words can leave a line."""
    paths = {start: Path(0.0, ())}
    for readings in words:
        reached: dict[Place, Path] = {}
        for (state, link), path in paths.items():
            for reading in readings:
                if reading.joins != link:
                    continue
                for move in metre.moves(state, reading.weights, mend):
                    cost, place = path.cost + reading.cost + move.cost, (move.state, reading.leaves)
                    if place not in reached or cost < reached[place].cost:
                        reached[place] = Path(cost, (*path.words, ScannedWord(reading, move.slots)))
        paths = reached
        if mend and paths:
            limit = min(path.cost for path in paths.values()) + _MENDING_BEAM
            paths = {place: path for place, path in paths.items() if path.cost <= limit}
    return paths


def most_strained(path: Path) -> int:
    """The word that takes the most licence."""
    feet = (sum(slot.foot.cost for slot in word.slots if slot.foot and slot.opens_foot) for word in path.words)
    costs = [word.reading.cost + cost for word, cost in zip(path.words, feet, strict=True)]
    return costs.index(max(costs))


def scan_sound(words: Words, metre: Metre, start: Place = START) -> Path | None:
    """The cheapest path without a fault, if there is one."""
    whole = [
        path._replace(cost=path.cost + metre.end_cost[state])
        for (state, link), path in open_paths(words, metre, start=start).items()
        if state in metre.end_cost and link in ("", LINE_END)
    ]
    return min(whole, key=lambda path: path.cost, default=None)


def scan(words: Words, metre: Metre) -> Path | None:
    """The cheapest path, whose faults show how to mend the line. None if it is past mending."""
    candidates = [sound] if (sound := scan_sound(words, metre)) else []
    if words and not (sound and sound.cost <= FAULT_COST):
        for (state, link), path in open_paths(words, metre, mend=True).items():
            if link in ("", LINE_END):
                rest, last = metre.completion(state), path.words[-1]
                closed = (*path.words[:-1], last._replace(slots=last.slots + rest.slots))
                candidates.append(Path(path.cost + rest.cost, closed))
    return min(candidates, key=lambda path: path.cost, default=None)
