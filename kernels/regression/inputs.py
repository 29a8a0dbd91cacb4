"""The inputs of a regression, of any kind, and the values that kernels take on them.

Points are cheap to check and compare, so nothing is kept for them. Other items can be slow on both counts.
There each family's work is kept, and the closure rules are applied to it afresh, so that a new variance or
noise costs no new Gram matrix.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, TypeVar

import numpy as np

from kernels.core.arrays import Array, are_numbers, is_network
from kernels.core.blocks import blocks
from kernels.core.closure import Combination, Exp, PolynomialOf, Power, Scaled, Sum
from kernels.core.errors import KernelError, brief
from kernels.core.gaussian import GaussianOf
from kernels.core.kernel import Kernel
from kernels.core.mapped import Mapped
from kernels.core.names import is_built_in
from kernels.core.progress import each, part
from kernels.graphs.graph import Graph, as_vertices
from kernels.vectors.noise import WhiteNoise
from kernels.vectors.points import as_points

Kept = TypeVar("Kept")

_KEPT_BYTES, _MOST_KEPT = 300_000_000, 48
_POINTS_AT_ONCE, _ITEMS_AT_ONCE = 128, 16


class Inputs:
    """Checked inputs: `X` is an (N, D) array if they `are_points`, and otherwise any sequence."""

    def __init__(self, X: Any, are_points: bool) -> None:
        self.X, self.are_points = X, are_points
        self._kept: dict[Hashable, Any] = {}
        self._room = _MOST_KEPT

    @classmethod
    def of(cls, kernel: Kernel, X: Any, name: str = "X") -> "Inputs":
        """A copy of X in the form that the kernel takes. One that names no kind gets numbers as points."""
        if isinstance(X, Inputs):
            return X
        if kernel.kind == "vectors" or (kernel.kind == "any" and are_numbers(X)):
            return cls(as_points(X, name).copy(), True)
        if kernel.kind == "vertices" and (isinstance(X, Graph) or is_network(X)):
            X = as_vertices(X, name)
        items: Sequence[Any] | Array = []
        if isinstance(X, np.ndarray) and X.ndim:
            items = X.copy()
        elif not isinstance(X, str):
            with suppress(TypeError):  # `Systems` stays as it is, with the products that it holds
                items = X if isinstance(X, Sequence) and not isinstance(X, list) else list(X)
        if not len(items):
            raise KernelError(f"{name} must be a sequence of one or more inputs, got {brief(X)}.")
        return cls(items, False)

    def __len__(self) -> int:
        return len(self.X)

    def __reduce__(self) -> tuple[Any, ...]:
        return Inputs, (self.X, self.are_points)

    def take(self, rows: slice | Array) -> "Inputs":
        if isinstance(self.X, np.ndarray):
            return Inputs(self.X[rows], self.are_points)
        return Inputs([self.X[i] for i in np.arange(len(self))[rows].tolist()], False)

    def in_blocks(self, size: int) -> Iterator[tuple[slice, "Inputs"]]:
        """Up to `size` at a time, with reports of progress."""
        for rows in each(blocks(len(self), size)):
            yield rows, self if len(self) <= size else self.take(rows)

    def mapped(self, kernel: Mapped) -> "Inputs":
        """What the kernel inside `kernel` sees."""
        own = (vars(kernel)[name] for name in kernel.declarations() if name != "kernel")
        key = type(kernel), kernel.kernel.kind, *own
        return self._keep(key, lambda: Inputs.of(kernel.kernel, kernel.map(self.X, "X")))

    def gram(self, kernel: Kernel, other: "Inputs | None" = None) -> Array:
        """`kernel(X)`, or `kernel(X, other.X)`. The result may be kept, so leave it as it is."""
        if self.are_points:
            return kernel(self.X) if other is None else kernel(self.X, other.X[:])
        columns = self if other is None else other
        if isinstance(kernel, Mapped) and _only_maps(kernel):
            return self.mapped(kernel).gram(kernel.kernel, other and other.mapped(kernel))
        if isinstance(kernel, GaussianOf):
            inner = self.gram(kernel.kernel, other)
            if other is None:
                return kernel.of_values(inner, inner.diagonal(), inner.diagonal())
            return kernel.of_values(inner, self.diag(kernel.kernel), other.diag(kernel.kernel))

        def family() -> Array:
            self._room = min(self._room, max(4, _KEPT_BYTES // (8 * len(self) * len(columns))))
            with part(0, 0.3):
                A, B = self._prepared(kernel), columns._prepared(kernel)
            with part(0.3, 1):
                return kernel._checked_gram(A, A if other is None else B)

        return self._by_rules(kernel, lambda inner: self.gram(inner, other), (kernel, other), family)

    def diag(self, kernel: Kernel) -> Array:
        """`kernel.diag(X)`."""
        if self.are_points:
            return kernel.diag(self.X)
        if isinstance(kernel, Mapped) and _only_maps(kernel):
            return self.mapped(kernel).diag(kernel.kernel)
        if isinstance(kernel, GaussianOf):
            return np.ones(len(self))
        return self._by_rules(
            kernel, self.diag, (kernel, "diag"), lambda: kernel.evaluate_diagonal(self._prepared(kernel))
        )

    def signal(self, kernel: Kernel) -> Array:
        """k(x, x) between two separate observations of each input, which share no white noise."""
        if isinstance(kernel, Sum):
            return np.sum([self.signal(term) for term in kernel.parts], axis=0)
        if isinstance(kernel, WhiteNoise):
            return np.zeros(len(self))
        if not _may_hold_noise(kernel):
            return self.diag(kernel)
        groups = blocks(len(self), _POINTS_AT_ONCE if self.are_points else _ITEMS_AT_ONCE)
        return np.concatenate([self.take(rows).gram(kernel, self.take(rows)).diagonal() for rows in groups])

    def signal_gram(self, kernel: Kernel) -> Array:
        """The Gram matrix of the function itself, without the noise, as a new array."""
        gram = self.gram(kernel).copy()
        np.fill_diagonal(gram, self.signal(kernel))
        return gram

    def noise(self, kernel: Kernel) -> Array:
        """The rest of the diagonal: the variance of each observation's noise."""
        if isinstance(kernel, Sum):
            return np.sum([self.noise(term) for term in kernel.parts], axis=0)
        if not _may_hold_noise(kernel):
            return np.zeros(len(self))
        return (self.diag(kernel) - self.signal(kernel)).clip(min=0)

    def _by_rules(
        self, kernel: Kernel, inner: Callable[[Kernel], Array], key: Hashable, family: Callable[[], Array]
    ) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            if isinstance(kernel, Combination):
                values = reduce(kernel._join, map(inner, each(kernel.parts)))
            elif isinstance(kernel, Scaled | Power | PolynomialOf | Exp):
                values = kernel.transform(inner(kernel.kernel))
            else:
                values = family() if isinstance(kernel, WhiteNoise) else self._keep(key, family)
        return kernel._finite(values)

    def _prepared(self, kernel: Kernel) -> Any:
        if isinstance(kernel, WhiteNoise):  # too quick to be worth a place
            return kernel.prepare(self.X, "X")
        return self._keep((kernel, "prepared"), lambda: kernel.prepare(self.X, "X"))

    def _keep(self, key: Hashable, compute: Callable[[], Kept]) -> Kept:
        """The result of `compute`, which stays until it is the one that has gone unused for longest."""
        found = self._kept.pop(key) if key in self._kept else compute()
        self._kept[key] = found
        for old in list(self._kept)[: -self._room]:
            del self._kept[old]
        return found


def _only_maps(kernel: Mapped) -> bool:
    hooks = "prepare", "evaluate", "transform"
    return all(getattr(type(kernel), hook) is getattr(Mapped, hook) for hook in hooks)


def _may_hold_noise(value: object) -> bool:
    """False if k(X, X) is known to equal k(X). A family of your own may tell them apart as it likes."""
    if isinstance(value, tuple):
        return any(map(_may_hold_noise, value))
    if not isinstance(value, Kernel):
        return False
    inside = (vars(value)[name] for name in value.declarations())
    return isinstance(value, WhiteNoise) or not is_built_in(type(value)) or any(map(_may_hold_noise, inside))
