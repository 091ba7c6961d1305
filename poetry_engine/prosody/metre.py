"""A metre is a small automaton over syllable weights, built from feet."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

FaultKind = Literal["wrong", "extra", "missing"]
FAULT_COST = 8.0


class Foot(NamedTuple):
    name: str
    weights: str  # empty if this place in the line may be left out
    cost: float = 0.0


class Slot(NamedTuple):
    """A place for one syllable, and how a word met it."""

    weight: str
    foot: Foot | None  # None for a syllable that the metre has no place for
    opens_foot: bool = False
    fault: FaultKind | None = None


class Move(NamedTuple):
    state: int
    cost: float
    slots: tuple[Slot, ...]


class Metre:
    """State 0 opens the line. States up to `len(places)` lie between feet, and the rest inside them."""

    def __init__(self, name: str, places: Sequence[Sequence[Foot]], repeat: int | None = None) -> None:
        """Each place offers a choice of feet. The place numbered `repeat` may come any number of times."""
        self.name = name
        self.arcs: list[list[Move]] = [[] for _ in range(len(places) + 1)]
        self.end_cost = {len(places): 0.0}
        for place in reversed(range(len(places))):
            for foot in places[place]:
                if foot.weights:
                    self._add_foot(place, foot, place if place == repeat else place + 1)
                else:
                    self._add_skip(place, foot.cost)
            if place == repeat:
                self._add_skip(place, 0.0)
        self.moves = lru_cache(maxsize=50_000)(self._moves)
        self.steps = cache(self._steps)
        self.completion = cache(self._completion)

    def _add_foot(self, state: int, foot: Foot, end: int) -> None:
        for i, weight in enumerate(foot.weights):
            target = end
            if i < len(foot.weights) - 1:
                target = len(self.arcs)
                self.arcs.append([])
            self.arcs[state].append(Move(target, 0.0 if i else foot.cost, (Slot(weight, foot, opens_foot=not i),)))
            state = target

    def _add_skip(self, place: int, cost: float) -> None:
        self.arcs[place] += [arc._replace(cost=arc.cost + cost) for arc in self.arcs[place + 1]]
        if place + 1 in self.end_cost:
            self.end_cost[place] = self.end_cost[place + 1] + cost

    def _moves(self, state: int, weights: str, faults: int = 0) -> tuple[Move, ...]:
        """The cheapest way to each state that `weights` can reach, with at most so many faults."""
        best = {} if weights else {state: Move(state, 0.0, ())}
        for (to, step_cost, step), used in self.steps(state, weights[:1], faults > 0):
            for end, cost, slots in self.moves(to, weights[used:], faults - bool(step[0].fault)):
                if end not in best or step_cost + cost < best[end].cost:
                    best[end] = Move(end, step_cost + cost, step + slots)
        return tuple(best.values())

    def _steps(self, state: int, weight: str, mend: bool) -> list[tuple[Move, int]]:
        """Each single step, and how many syllables it uses up."""
        steps = []
        for arc in self.arcs[state]:
            slot = arc.slots[0]
            if slot.weight == weight:
                steps.append((arc, 1))
            elif mend and weight:
                steps.append((Move(arc.state, arc.cost + FAULT_COST, (slot._replace(fault="wrong"),)), 1))
            if mend:
                steps.append((Move(arc.state, arc.cost + FAULT_COST, (slot._replace(fault="missing"),)), 0))
        return steps + [(Move(state, FAULT_COST, (Slot(weight, None, fault="extra"),)), 1)] * bool(mend and weight)

    def _completion(self, state: int) -> Move:
        """The cheapest way to the end of the line, with every syllable on the way missing."""
        frontier = [Move(state, 0.0, ())]
        while not (ends := [move for move in frontier if move.state in self.end_cost]):
            steps = ((move, step) for move in frontier for step, _ in self.steps(move.state, "", True))
            longer = [Move(step.state, move.cost + step.cost, move.slots + step.slots) for move, step in steps]
            frontier = list({move.state: move for move in sorted(longer, key=lambda move: -move.cost)}.values())
        return min((end._replace(cost=end.cost + self.end_cost[end.state]) for end in ends), key=lambda end: end.cost)
