"""Kernels that change their inputs first: k(x, x′) = k₁(f(x), f(x′)) is PSD whenever k₁ is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Any, Self

import numpy as np

from kernels.core.arrays import Array, finite_array
from kernels.core.closure import Wrapper, inner_kernels
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Items, Kernel
from kernels.core.params import Reals, Spec
from kernels.core.value import declare, missing_hook


@dataclass(frozen=True, kw_only=True)
class PerColumn(Spec):
    """Declares numbers about the inputs' columns. None is searched, and only `indices` get a control."""

    indices: bool = False
    above: float = -np.inf

    def check(self, value: object, name: str) -> Any:
        entries = finite_array(value, name, 0, 1).reshape(-1)
        if self.indices and (not entries.size or (entries % 1).any() or entries.min() < 0):
            raise KernelError(f"{name} must list column numbers, counted from 0, got {brief(value)}.")
        if not entries.size or entries.min() <= self.above:
            bound = f" above {self.above:g}" if np.isfinite(self.above) else ""
            raise KernelError(f"{name} must list one or more numbers{bound}, got {brief(value)}.")
        return tuple(map(int if self.indices else float, entries))


class Mapped(Wrapper[object], abstract=True):
    """k(x, x′) = k₁(f(x), f(x′)): the base class of kernels that change each input before comparing it.

    A subclass writes f as `map`. What it makes of one input must not depend on the others.

    Parameters
    ----------
    kernel : Kernel
        k₁.

    Examples
    --------
    >>> from kernels import Linear, Mapped
    >>> class OfLength(Mapped):
    ...     kind = "strings"
    ...
    ...     def map(self, X, name):
    ...         return [len(text) for text in X]
    >>> OfLength(Linear())(["a", "abc"])
    array([[1., 3.],
           [3., 9.]])
    """

    def map(self, X: Items, name: str) -> Items:
        """The inputs of the inner kernel, one for each of X. `name` is "X" or "Y", for messages."""
        raise missing_hook(self, "map(X, name)")

    def transform(self, values: Array) -> Array:
        return values

    def prepare(self, X: Items, name: str) -> object:
        return self.kernel.prepare(self.map(X, name), name)

    def evaluate_normalized(self, A: object, B: object) -> Array:
        return self.kernel.evaluate_normalized(A, B)

    def evaluate_nonzero(self, A: object) -> Array:
        return self.kernel.evaluate_nonzero(A)

    def slider_ranges(self, X: Items) -> dict[str, tuple[float, float]]:
        return super().slider_ranges(self.map(X, "X"))

    def weight_sizes(self, X: Items) -> dict[str, int]:
        return super().weight_sizes(self.map(X, "X"))

    def _require_inner(self, kind: str, wanted: str, cure: str) -> None:
        """Refuse an inner kernel that does not take the `kind` that `map` makes."""
        if self.kernel.kind not in (kind, "any"):
            raise KernelError(f"{wanted}, got one on {self.kernel.kind}. {cure}")


class OnColumns(Mapped):
    """k(x, x′) = k₁(x_J, x′_J): a kernel on the chosen columns J of points, or channels of recordings.

    Sums and products of these give each group of columns a kernel of its own.

    Parameters
    ----------
    kernel : Kernel
        k₁, on vectors or trajectories.
    columns : sequence of int, default (0,)
        J, counted from 0.

    Examples
    --------
    >>> from kernels import Linear, OnColumns
    >>> OnColumns(Linear(), [1])([[100, 2], [200, 3]])
    array([[4., 6.],
           [6., 9.]])
    """

    title = "A kernel on chosen columns"
    formula = r"k(x,x') = k_1(x_J,\, x'_J)"
    summary = "Only the chosen columns count, so functions are flat along all the others."

    columns: Sequence[int] = declare(
        PerColumn("J", "The columns that count: 0 is the first, 1 the second.", indices=True), default=(0,)
    )

    def map(self, X: Items, name: str) -> Items:
        def chosen(rows: Array) -> Array:
            if max(self.columns) >= rows.shape[1]:
                raise KernelError(
                    f"OnColumns: column {max(self.columns)} is asked for, but {name} has {rows.shape[1]}, "
                    "counted from 0. Choose among those."
                )
            return rows[:, self.columns]

        return _by_columns(self, X, name, chosen)

    def _following(self, changed: Mapping[str, Any]) -> dict[str, Any]:
        """Numbers that are one a column stay with their columns, and a new column gets their median."""
        if "columns" not in changed or _maps(self.kernel):
            return {}
        columns = self.declarations()["columns"].check(changed["columns"], "OnColumns: columns")
        lists: dict[str, list[float]] = {}
        for path, spec, value in self.kernel.parameters():
            name, _, index = path.rpartition(".")
            if isinstance(spec, Reals) and spec.single and index.isdigit():
                lists.setdefault(name, []).append(value)
        moved = {
            name: [
                values[self.columns.index(j)] if j in self.columns else median_low(values) for j in columns
            ]
            for name, values in lists.items()
            if len(values) == len(self.columns)
        }
        return {"kernel": self.kernel.replace(moved)}

    @classmethod
    def example(cls) -> Self:
        from kernels.vectors import RBF  # which builds on this package

        return cls(RBF(0.8), [1])


class Rescaled(Mapped):
    """k(x, x′) = k₁((x − c) / s, (x′ − c) / s), on the columns of points or the channels of recordings.

    With each column's mean and standard deviation for c and s, one length scale suits columns of any units.

    Parameters
    ----------
    kernel : Kernel
        k₁, on vectors or trajectories.
    centre, spread : sequence of float, default (0.0,) and (1.0,)
        c and s > 0: one for all columns, or one for each.

    Examples
    --------
    >>> from kernels import Linear, Rescaled
    >>> Rescaled(Linear(), centre=[1000], spread=[10])([1010, 980])
    array([[ 1., -2.],
           [-2.,  4.]])
    """

    centre: Sequence[float] = declare(PerColumn("c", "What is subtracted.", quiet=True), default=(0.0,))
    spread: Sequence[float] = declare(PerColumn("s", "The unit of each column.", above=0), default=(1.0,))

    def map(self, X: Items, name: str) -> Items:
        centre, spread = np.array(self.centre), np.array(self.spread)

        def rescaled(rows: Array) -> Array:
            if sizes := {len(centre), len(spread)} - {1, rows.shape[1]}:
                raise KernelError(
                    f"Rescaled: it is for {sizes.pop()} columns, but {name} has {rows.shape[1]}. "
                    "Give a centre and a spread for each."
                )
            with np.errstate(over="ignore"):
                scaled = (rows - centre) / spread
            if not np.isfinite(scaled).all():
                raise KernelError(f"Rescaled: {name} overflows when it is divided by spread. Raise spread.")
            return scaled

        return _by_columns(self, X, name, rescaled)


def as_recordings(X: Any, name: str) -> list[Array]:
    """`X` as a list of (steps, channels) arrays, all with the same channels. A flat one has one channel."""
    if isinstance(X, str) or not hasattr(X, "__len__") or not len(X):
        raise KernelError(f"{name} must be a sequence of one or more recordings, got {brief(X)}.")
    recordings = [finite_array(each, f"{name}[{i}]", 1, 2) for i, each in enumerate(with_channels(X, name))]
    for i, rows in enumerate(recordings):
        if not rows.size:
            raise KernelError(f"{name}[{i}] must be a recording with one or more steps, got {brief(rows)}.")
        recordings[i] = rows.reshape(len(rows), -1)
        if recordings[i].shape[1] != recordings[0].shape[1]:
            raise KernelError(f"{name}[{i}] and {name}[0] must have equally many channels (columns).")
    return recordings


def with_channels(X: Any, name: str, channels: list[Any] | None = None) -> list[Any]:
    """The recordings, with any that are data frames brought to these columns; by default, the first one's."""
    found = list(X)
    for i, each in enumerate(found):
        if not hasattr(each, "columns"):
            continue
        own = list(each.columns)
        channels = own if channels is None else channels
        if set(own) != set(channels):
            raise KernelError(f"{name}[{i}] has the columns {brief(own)}. It needs {brief(channels)}.")
        if odd := [
            column
            for column, dtype in zip(own, each.dtypes, strict=True)
            if getattr(dtype, "kind", "") == "M"
        ]:
            raise KernelError(
                f"{name}[{i}] has dates in {brief(odd[0])}. Drop that column, or make it the index."
            )
        found[i] = each if own == channels else each[channels]
    return found


def _by_columns(owner: Mapped, X: Any, name: str, change: Callable[[Array], Array]) -> Any:
    if owner.kind == "trajectories":
        return [change(rows) for rows in as_recordings(X, name)]
    if owner.kind not in ("vectors", "any"):
        raise KernelError(
            f"{type(owner).__name__} needs a kernel on vectors or trajectories, got one on {owner.kind}."
        )
    points = finite_array(X, name, 1, 2)
    return change(points[:, None] if points.ndim == 1 else points)


def _maps(kernel: Kernel) -> bool:
    """Whether some part of it sees other inputs than it is given."""
    return isinstance(kernel, Mapped) or any(map(_maps, inner_kernels(kernel)))
