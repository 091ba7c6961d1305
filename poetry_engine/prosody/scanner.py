"""The one scanner: the cheapest path of a line's readings through a metre."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from poetry_engine.prosody.metre import FAULT_COST, FaultKind, Foot, Metre, Slot
from poetry_engine.prosody.reading import LINE_END, Reading

Words = Sequence[Sequence[Reading]]  # the readings of each word
Place = tuple[int, str]  # a state of the metre, and the link the last word left
START: Place = (0, "")
_Trail = tuple[float, Any, Any, tuple[Slot, ...]]  # a path being found: its cost, the trail before, its last word
_MOST_FAULTS_IN_A_WORD = 2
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


def _path(trail: _Trail) -> Path:
    words, step = [], trail
    while step[1]:
        words.append(ScannedWord(step[2], step[3]))
        step = step[1]
    return Path(trail[0], tuple(words[::-1]))


def _trails(words: Words, metre: Metre, mend: bool, start: Place, bound: float) -> dict[Place, _Trail]:
    """Those that cost no more than the bound."""
    trails: dict[Place, _Trail] = {start: (0.0, None, None, ())}
    for readings in words:
        reached: dict[Place, _Trail] = {}
        joining: dict[str, list[Reading]] = {}
        for reading in readings:
            joining.setdefault(reading.joins, []).append(reading)
        for (state, link), trail in trails.items():
            for reading in joining.get(link, ()):
                if (spent := trail[0] + reading.cost) > bound:
                    continue
                faults = int(min((bound - spent) / FAULT_COST, _MOST_FAULTS_IN_A_WORD)) if mend else 0
                for to, move_cost, slots in metre.moves(state, reading.weights, faults):
                    cost, place = spent + move_cost, (to, reading.leaves)
                    if place not in reached or cost < reached[place][0]:
                        reached[place] = (cost, trail, reading, slots)
        if not (trails := reached):
            break
        if mend:
            limit = min(trail[0] for trail in trails.values()) + _MENDING_BEAM
            trails = {place: trail for place, trail in trails.items() if trail[0] <= limit}
    return trails


def open_paths(
    words: Words, metre: Metre, mend: bool = False, start: Place = START, bound: float = inf
) -> dict[Place, Path]:
    """The cheapest path to each place where these words can leave a line."""
    return {place: _path(trail) for place, trail in _trails(words, metre, mend, start, bound).items()}


def most_strained(path: Path) -> int:
    """The word that takes the most licence."""
    feet = (sum(slot.foot.cost for slot in word.slots if slot.foot and slot.opens_foot) for word in path.words)
    costs = [word.reading.cost + cost for word, cost in zip(path.words, feet, strict=True)]
    return costs.index(max(costs))


def scan_sound(words: Words, metre: Metre, start: Place = START, bound: float = inf) -> Path | None:
    """The cheapest path without a fault, if there is one."""
    whole = [
        (trail[0] + metre.end_cost[state], *trail[1:])
        for (state, link), trail in _trails(words, metre, False, start, bound).items()
        if state in metre.end_cost and link in ("", LINE_END) and trail[0] + metre.end_cost[state] <= bound
    ]
    return _path(min(whole, key=lambda trail: trail[0])) if whole else None


def scan(words: Words, metre: Metre, bound: float = inf) -> Path | None:
    """The cheapest path, whose faults show how to mend the line. None if it is past mending.

    A `bound` saves time where a dearer path is of no use.
    """
    candidates = [sound] if (sound := scan_sound(words, metre)) else []
    if words and not (sound and sound.cost <= FAULT_COST):
        for (state, link), path in open_paths(words, metre, mend=True, bound=bound).items():
            if link in ("", LINE_END):
                rest, last = metre.completion(state), path.words[-1]
                closed = (*path.words[:-1], last._replace(slots=last.slots + rest.slots))
                candidates.append(Path(path.cost + rest.cost, closed))
    return min(candidates, key=lambda path: path.cost, default=None)
