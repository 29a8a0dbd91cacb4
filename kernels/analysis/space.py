"""The geometry that a Gram matrix gives its items."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import blocks, from_tiles
from kernels.core.errors import KernelError
from kernels.core.params import Integer
from kernels.core.progress import part, report

_ROWS_AT_ONCE, _TILE_SIDE = 64, 160  # few enough for the processor's cache


class FeatureSpace:
    """d²(i, j) = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ: the items of a Gram matrix, as points in the kernel's feature space.

    `lle`, `kernel_pca` and `kernel_kmeans` take one in place of a Gram matrix, and then share its distances.

    Parameters
    ----------
    gram : (N, N) array
        The Gram matrix K.
    distances : (N, N) array, optional
        Distances (not squared) to use instead, where K has lost them to round-off, as Martin's kernel does.
        An infinite one counts as √2 times the largest finite one.

    Examples
    --------
    >>> from kernels import FeatureSpace, Linear
    >>> FeatureSpace(Linear()([0, 5, 1, 3])).neighbours(0, 2).tolist()
    [2, 3]
    """

    def __init__(self, gram: ArrayLike, distances: ArrayLike | None = None) -> None:
        self.gram = square_matrix(gram)
        self._distances = None if distances is None else np.asarray(distances)
        if self._distances is not None and self._distances.shape != self.gram.shape:
            raise KernelError(
                f"distances must have the shape of gram, {self.gram.shape}, got {self._distances.shape}."
            )

    def __len__(self) -> int:
        return len(self.gram)

    @property
    def squared(self) -> Array:
        """The squared distances, in units of the largest. Items that differ only by round-off are merged."""
        return self._geometry[0]

    @property
    def diameter(self) -> float:
        """The largest distance between two items."""
        return self._geometry[1]

    @cached_property
    def originals(self) -> Array:
        """For each item, the first one that the kernel cannot tell from it: itself, unless it is a copy."""
        first = (self.squared == 0).argmax(axis=1)
        while not np.array_equal(first, first[first]):
            first = first[first]
        return first

    def distinct(self) -> tuple["FeatureSpace", Array]:
        """The space without duplicates, and each item's row in it."""
        kept, rows = np.unique(self.originals, return_inverse=True)
        if len(kept) == len(self):
            return self, rows
        pairs = np.ix_(kept, kept)
        space = FeatureSpace(self.gram[pairs])
        space._geometry = self.squared[pairs], self.diameter
        return space, rows

    def neighbours(self, item: int, count: int) -> Array:
        """The `count` other items nearest to `item`, from the nearest on."""
        order = np.argsort(self.squared[item], kind="stable")
        return order[order != item][:count]

    @cached_property
    def _geometry(self) -> tuple[Array, float]:
        if self._distances is None:
            size = max(self.gram.max(), -self.gram.min()) or 1
            squared, unit = _squared_distances(self.gram, size), np.sqrt(size)
        else:
            squared, unit = _symmetric_squares(self._distances), 0.5
        report(0)
        np.fill_diagonal(squared, 0)
        largest = squared.max()
        squared /= largest or 1
        return squared, float(unit * np.sqrt(largest))


def as_space(gram: ArrayLike | FeatureSpace) -> FeatureSpace:
    """The feature space of a Gram matrix, or the space that was given in its place."""
    return gram if isinstance(gram, FeatureSpace) else FeatureSpace(gram)


def square_matrix(gram: ArrayLike) -> Array:
    """`gram` as a finite square array."""
    matrix = finite_array(gram, "gram", 2)
    if matrix.shape[0] != matrix.shape[1] or not matrix.size:
        raise KernelError(f"gram must be a square matrix, got shape {matrix.shape}.")
    return matrix


def checked_count(value: object, name: str, most: float = np.inf) -> int:
    """`value` as a whole number from 1 to `most`."""
    return int(Integer(name, "", least=1, most=most, span=(1, most)).check(value, name))


def nearest(squared: Array, count: int) -> Array:
    """Each item's `count` nearest others, from the nearest on. No item is its own neighbour."""
    found = []
    for rows in blocks(len(squared), _ROWS_AT_ONCE):
        report(0)
        block = squared[rows].copy()
        np.fill_diagonal(block[:, rows], np.inf)
        candidates = np.sort(np.argpartition(block, count - 1, axis=1)[:, :count], axis=1)
        order = np.argsort(np.take_along_axis(block, candidates, axis=1), axis=1, kind="stable")
        found.append(np.take_along_axis(candidates, order, axis=1))
    return np.concatenate(found)


def _squared_distances(gram: Array, size: float) -> Array:
    """(Kᵢᵢ + Kⱼⱼ − Kᵢⱼ − Kⱼᵢ) / size, and 0 where that is only the round-off of its terms."""
    own = gram.diagonal() / size

    def tile(rows: slice, columns: slice) -> Array:
        lengths = np.add.outer(own[rows], own[columns])
        squared = lengths - (gram[rows, columns] / size + gram[columns, rows].T / size)
        squared[squared <= 1e-11 * np.abs(lengths)] = 0
        return squared

    parts = blocks(len(gram), _TILE_SIDE)
    with part(0, 0):
        return from_tiles(parts, parts, tile, symmetric=True)


def _symmetric_squares(distances: Array) -> Array:
    """(dᵢⱼ + dⱼᵢ)², finite everywhere, and 0 where it is negligible beside the largest."""
    squared = np.add(distances, distances.T, dtype=float)
    report(0)
    squared **= 2
    finite = np.isfinite(squared)
    # Martin's distance is infinite when an angle is a right angle.
    squared[~finite] = 2 * squared.max(where=finite, initial=0) or 1
    squared[squared <= 1e-9 * squared.max()] = 0
    return squared
