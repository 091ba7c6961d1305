"""Long lists of entries, offered without touching each entry at every place in a poem.

Entries that share a first token, a shape and a kind stand or fall together, so the best of each such group speaks for
it. The entries under a token are looked at only once a draft takes that token.
"""

import math

import numpy as np
from numpy.typing import NDArray

from poetry_engine.generation.entries import Choices, EntryTable, Floats, Ints


def _starts(*keys: Ints) -> Ints:
    changes = np.any([key[1:] != key[:-1] for key in keys], axis=0)
    return np.flatnonzero(np.concatenate([[True], changes]))[: len(keys[0])]


class Shelf:
    def __init__(self, table: EntryTable, rows: Ints) -> None:
        self.table, self.rows = table, rows
        firsts, classes = table.tokens[rows, 0], table.shape_ids[rows] * len(table.kinds) + table.kind_ids[rows]
        self.classes, self.order = classes, np.lexsort((classes, firsts))
        self.groups = _starts(firsts[self.order], classes[self.order])
        self.group_classes = classes[self.order[self.groups]]
        self.token_groups = _starts(firsts[self.order[self.groups]])
        self.tokens, self.bounds = np.unique(firsts), [*_starts(firsts).tolist(), len(rows)]


class PricedShelf:
    """With one poem's costs, and its `hopes`: the same, with a guess at what each entry's later tokens will cost."""

    def __init__(self, shelf: Shelf, costs: Floats, hopes: Floats) -> None:
        self.shelf, self.costs, self.hopes = shelf, costs[shelf.rows], hopes[shelf.rows]
        self.group_hopes = np.minimum.reduceat(self.hopes[shelf.order], shelf.groups)


class ShelfChoices(Choices):
    def __init__(self, priced: PricedShelf, by_shape: Floats, kinds: NDArray[np.bool_], charged: bool) -> None:
        """`by_shape` adds to each outlook and, if it is `charged`, to each cost."""
        shelf = priced.shelf
        self.table, self.depth, self.ended, self._children = shelf.table, 0, 0, {}
        self._priced, self._charged = priced, charged
        self._by_class = np.where(kinds, by_shape[:, None], math.inf).ravel()
        best = np.minimum.reduceat(priced.group_hopes + self._by_class[shelf.group_classes], shelf.token_groups)
        self._open = np.flatnonzero(best < math.inf)
        self.next_tokens, self.next_outlooks = shelf.tokens[self._open], best[self._open]

    def child(self, i: int) -> Choices:
        if i not in self._children:
            shelf, priced, token = self._priced.shelf, self._priced, int(self._open[i])
            first, end = shelf.bounds[token : token + 2]
            more = self._by_class[shelf.classes[first:end]]
            kept = (more < math.inf).nonzero()[0]
            more, kept = more[kept], kept + first
            costs = priced.costs[kept] + more if self._charged else priced.costs[kept]
            self._children[i] = Choices(self.table, shelf.rows[kept], costs, priced.hopes[kept] + more, 1)
        return self._children[i]
