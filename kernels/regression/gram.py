"""The Gram matrix of fixed inputs, in blocks of its lower triangle, and its Cholesky factor.

Blocks halve the work and keep temporaries small. Evenly spaced inputs have few distinct gaps, so there a
stationary kernel is evaluated once a gap and not once a pair.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.closure import Combination, Constant, Exp, PolynomialOf, Power, Scaled, Sum
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.mapped import OnColumns, Rescaled
from kernels.regression.inputs import Inputs
from kernels.vectors.mixture import SpectralMixture
from kernels.vectors.periodic import Cosine, Periodic
from kernels.vectors.radial import Radial

Evaluate = Callable[[Kernel], Array]
# A function that combines kernels' values entry by entry. It gets them from the `Evaluate` that it is given,
# so it serves a block of the Gram matrix and a table of distinct gaps alike.
Recipe = Callable[[Evaluate], Iterable[Array]]

BLOCK_ROWS = 128
_GAPS_PER_POINT = 24
_JITTERS = (0.0, *np.logspace(-10, -2, 9))
_EPSILON = float(np.finfo(float).eps)
_LEAST_CLEARANCE = 500  # round-off then moves the log likelihood by about 1/500


def terms(kernel: Kernel) -> dict[str, Kernel]:
    """The parts of a sum, or else the kernel itself, by the prefix of their parameters' paths."""
    if isinstance(kernel, Sum):
        return {f"parts.{i}.": part for i, part in enumerate(kernel.parts)}
    return {"": kernel}


class Pairs:
    """The pairs of rows of X. With `reused`, time is spent on finding gaps that repeat."""

    def __init__(self, X: Array | Inputs, reused: bool = False) -> None:
        self._inputs = inputs = X if isinstance(X, Inputs) else Inputs(X, are_points=True)
        self.X = inputs.X
        self._blocks = blocks(len(X), BLOCK_ROWS)
        self._gaps = self._distinct_gaps() if reused and inputs.are_points and self.X.shape[1] == 1 else None
        if self._gaps is not None:
            self._places = [self._gaps.searchsorted(self._gaps_of(rows)) for rows in self._blocks]

    def apply(self, term: Kernel, recipe: Recipe) -> Iterator[tuple[slice, Iterable[Array]]]:
        """For each block of rows, the recipe's arrays as far as the column where those rows end."""
        if not self._inputs.are_points:  # in one block, as each would prepare its items anew
            yield slice(0, len(self.X)), recipe(self._inputs.gram)
        elif self._gaps is not None and is_stationary(term):
            gaps = self._gaps
            tables = list(recipe(lambda kernel: kernel(gaps, np.zeros(1))[:, 0]))
            for rows, places in zip(self._blocks, self._places, strict=True):
                yield rows, (table.take(places) for table in tables)
        else:
            for rows in self._blocks:
                yield rows, recipe(partial(self._block, rows))

    def cholesky(self, kernel: Kernel, fallback_scale: float) -> tuple[Array, float]:
        """L with L Lᵀ = K + jitter · I, and the least jitter that keeps every eigenvalue above round-off."""
        for relative in _JITTERS:
            gram = self._lower(kernel)
            diagonal = gram.diagonal().copy()
            jitter = float(relative * (diagonal.mean() or fallback_scale))
            np.fill_diagonal(gram, diagonal + jitter)
            upper, failed = dpotrf(gram.T, overwrite_a=True)
            if not failed and round_off(upper.T) < 1 / max(len(gram), _LEAST_CLEARANCE):
                return upper.T, jitter
        raise KernelError(
            "The Gram matrix cannot be factorised, even with jitter. Add a WhiteNoise() term, "
            "or check that the kernel is PSD."
        )

    def _lower(self, kernel: Kernel) -> Array:
        gram = np.zeros((len(self.X), len(self.X)))
        for term in terms(kernel).values():
            for rows, (block,) in self.apply(term, partial(_values, term)):
                gram[rows, : rows.stop] += block
        return gram

    def _block(self, rows: slice, kernel: Kernel) -> Array:
        block = kernel(self.X[rows], self.X[: rows.stop])
        np.fill_diagonal(block[:, rows], kernel.diag(self.X[rows]))  # k(X, Y) leaves white noise out
        return block

    def _gaps_of(self, rows: slice) -> Array:
        return np.abs(self.X[rows] - self.X[: rows.stop].T)

    def _distinct_gaps(self) -> Array | None:
        gaps = np.empty(0)
        for rows in self._blocks:
            gaps = np.union1d(gaps, self._gaps_of(rows))
            if len(gaps) > _GAPS_PER_POINT * len(self.X):
                return None
        return gaps


def round_off(lower: Array) -> float:
    """ε / λ: the relative error of the smallest eigenvalue λ of L Lᵀ, when that is scaled to a unit diagonal.

    The pivots of L cannot tell: they can all be far above λ. So λ is estimated by inverse iteration.
    """
    scale = np.sqrt(np.einsum("ij,ij->i", lower, lower))
    vector = np.random.default_rng(0).standard_normal(len(lower))
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(2):
            vector = scale * dpotrs(lower.T, scale * vector / np.linalg.norm(vector))[0]
        return _EPSILON * float(np.linalg.norm(vector))


def _values(kernel: Kernel, evaluate: Evaluate) -> list[Array]:
    return [evaluate(kernel)]


def is_stationary(kernel: Kernel) -> bool:
    """Whether the value is known to depend on |x − x′| alone. Any other kernel takes the general path."""
    if isinstance(kernel, Combination):
        return all(map(is_stationary, kernel.parts))
    if isinstance(kernel, Scaled | Power | PolynomialOf | Exp | OnColumns | Rescaled):
        return is_stationary(kernel.kernel)
    return isinstance(kernel, Radial | Periodic | Cosine | SpectralMixture | Constant)
