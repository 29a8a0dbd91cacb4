"""The geometry that a Gram matrix gives its items."""

from functools import cached_property

import numpy as np

from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import blocks
from kernelscope.errors import InputError

_ROWS_AT_ONCE = 512


class Space:
    """Items in a kernel's feature space, with squared distances Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.

    Give `distances` (not squared) where the Gram matrix has lost them to round-off, as Martin's has.
    """

    def __init__(self, gram: Array, distances: Array | None = None) -> None:
        self.gram = finite_array(gram, "The Gram matrix", 2)
        if self.gram.shape[0] != self.gram.shape[1] or not self.gram.size:
            raise InputError(f"The Gram matrix must be square, got shape {self.gram.shape}.")
        self._given = distances

    def __len__(self) -> int:
        return len(self.gram)

    @cached_property
    def squared(self) -> Array:
        """Squared distances in units of the largest. Items that only round-off parts are at exactly 0."""
        squared = _from_gram(self.gram) if self._given is None else _tidied(self._given)
        np.fill_diagonal(squared, 0)
        squared /= squared.max() or 1
        return squared

    @cached_property
    def originals(self) -> Array:
        """For each item, the first one that the kernel cannot tell from it: itself, unless it is a copy."""
        first = (self.squared == 0).argmax(axis=1)
        while not np.array_equal(first, first[first]):
            first = first[first]
        return first

    @cached_property
    def distinct(self) -> tuple[Array, Array]:
        """The squared distances without duplicates, and each item's row in them."""
        kept, rows = np.unique(self.originals, return_inverse=True)
        return (self.squared if len(kept) == len(self) else self.squared[np.ix_(kept, kept)]), rows

    def neighbours(self, item: int, count: int) -> Array:
        """The `count` other items nearest to one, from the nearest on."""
        order = np.argsort(self.squared[item], kind="stable")
        return order[order != item][:count]


def nearest(squared: Array, count: int) -> Array:
    """Each item's `count` nearest others, from the nearest on. No item is its own neighbour."""
    found = []
    for rows in blocks(len(squared), _ROWS_AT_ONCE):
        block = squared[rows].copy()
        np.fill_diagonal(block[:, rows], np.inf)
        some = np.sort(np.argpartition(block, count - 1, axis=1)[:, :count], axis=1)
        order = np.argsort(np.take_along_axis(block, some, axis=1), axis=1, kind="stable")
        found.append(np.take_along_axis(some, order, axis=1))
    return np.concatenate(found)


def _from_gram(gram: Array) -> Array:
    squared = gram / (np.abs(gram).max() or 1)
    lengths = np.add.outer(squared.diagonal(), squared.diagonal())
    squared += squared.T.copy()
    np.subtract(lengths, squared, out=squared)
    lengths *= 1e-11
    squared[squared <= np.abs(lengths, out=lengths)] = 0
    return squared


def _tidied(given: Array) -> Array:
    squared = np.add(given, np.transpose(given), dtype=float)
    squared **= 2
    finite = np.isfinite(squared)
    # Martin's distance is infinite when an angle is a right angle.
    squared[~finite] = 2 * squared.max(where=finite, initial=0) or 1
    squared[squared <= 1e-9 * squared.max()] = 0
    return squared
