"""Gram matrices of one set of items, which share the work that their kernels have in common."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from kernels import (
    Constant,
    FittedSystems,
    GaussianOf,
    Kernel,
    Mapped,
    Product,
    Scaled,
    Sum,
    Systems,
    WhiteNoise,
)
from kernels.core.arrays import Array
from kernels.core.progress import each, part

_KEPT_BYTES = 96 << 20
_KEPT_MATRICES, _KEPT_INPUTS = 32, 20


class Grams:
    """Called on a kernel, it gives the matrix `kernel(items)`, which must not be changed.

    A new weight in a sum or a new γ costs no kernel values, and a new λ or q fits no system again.
    """

    def __init__(self, items: Any) -> None:
        self.items = items
        self._matrices: dict[Hashable, Array] = {}
        self._inputs: dict[Hashable, Any] = {}
        self._systems: dict[Hashable, Systems] = {}
        self._most = min(_KEPT_MATRICES, _KEPT_BYTES // (8 * len(items) ** 2))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_inputs": {}, "_systems": {}}  # they are quicker to make than to send

    def adopt(self, copy: "Grams") -> None:
        """Take over the matrices that a job has computed."""
        self._matrices = copy._matrices

    def __call__(self, kernel: Kernel, maps: tuple[Mapped, ...] = ()) -> Array:
        """`maps` are those that the kernel stands inside, the outermost first."""
        match kernel:
            case Sum() | Product():
                join = np.add if isinstance(kernel, Sum) else np.multiply
                return reduce(join, (self(term, maps) for term in each(kernel.parts)))
            case Scaled():
                return kernel.scale * self(kernel.kernel, maps)
            case GaussianOf():
                gram = self(kernel.kernel, maps)
                return kernel.of_values(gram, gram.diagonal(), gram.diagonal())
            case Mapped():
                return self(kernel.kernel, (*maps, kernel))
            case Constant() | WhiteNoise():
                return kernel(self.items)

        def evaluate() -> Array:
            with part(0, 0.3 * bool(maps)):
                inputs = self._mapped(maps)
            with part(0.3 * bool(maps), 1):
                return kernel(inputs)

        return _kept(self._matrices, (_key(maps), kernel), evaluate, self._most)

    def _mapped(self, maps: tuple[Mapped, ...]) -> Any:
        if not maps:
            return self.items

        def make() -> Any:
            inputs = maps[-1].map(self._mapped(maps[:-1]), "X")
            return list(inputs) if isinstance(inputs, Systems) else inputs

        inputs = _kept(self._inputs, _key(maps), make, _KEPT_INPUTS)
        if isinstance(maps[-1], FittedSystems):  # their products make a new λ quick, but are large
            return _kept(self._systems, _key(maps), lambda: Systems(inputs), 1)
        return inputs


def _key(maps: tuple[Mapped, ...]) -> Hashable:
    return tuple((replace(mapped, kernel=Constant()), mapped.kind) for mapped in maps)


def _kept(store: dict[Hashable, Any], key: Hashable, make: Callable[[], Any], most: int) -> Any:
    if (value := store.pop(key, None)) is None:
        value = make()
    store[key] = value
    for old in list(store)[: -most or None]:  # joblib's threads may share the store
        store.pop(old, None)
    return value
