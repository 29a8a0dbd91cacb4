"""Mercer's expansion k(x, x′) = Σ λᵢ eᵢ(x) eᵢ(x′), by quadrature on a grid."""

import numpy as np
from numpy.typing import ArrayLike

from kernels.analysis.space import square_matrix
from kernels.core.arrays import Array, finite_array
from kernels.core.errors import KernelError
from kernels.core.params import Integer
from kernels.core.spectrum import Spectrum

_TIED = 1e-7  # eigenvalues this close, relatively, share an eigenspace
_VISIBLE = 0.05  # of a vector's largest entry
_COUNT = Integer("", "", least=0, span=(0, 1))


class MercerExpansion:
    """k(x, x′) = Σᵢ λᵢ eᵢ(x) eᵢ(x′), where ∫ k(x, x′) eᵢ(x′) p(x′) dx′ = λᵢ eᵢ(x), solved by quadrature.

    `values` holds the λᵢ that stand above round-off, from the largest down. The columns of `functions` hold
    the eᵢ at the inputs, and are orthonormal under p.

    Parameters
    ----------
    gram : (N, N) array
        The Gram matrix on an even grid, or on a sample of inputs.
    density : (N,) array, optional
        The weight p of each input, up to a factor. By default all are equal.

    Examples
    --------
    >>> from kernels import MercerExpansion, Polynomial
    >>> gram = Polynomial(degree=2)([-2, -1, 0, 1, 2])
    >>> expansion = MercerExpansion(gram)
    >>> len(expansion.values), float(abs(expansion.truncated(3) - gram).max().round(9))
    (3, 0.0)
    """

    def __init__(self, gram: ArrayLike, density: ArrayLike | None = None) -> None:
        matrix = square_matrix(gram)
        weights = np.ones(len(matrix)) if density is None else finite_array(density, "density", 1)
        if len(weights) != len(matrix) or not (weights > 0).all():
            raise KernelError(f"density must hold {len(matrix)} numbers above 0, one for each input.")
        roots = np.sqrt(weights / weights.sum())
        spectrum = Spectrum(matrix * np.outer(roots, roots))
        self.values: Array = spectrum.values[: spectrum.rank]
        vectors = oriented(_break_ties(self.values, spectrum.vectors[:, : spectrum.rank]))
        self.functions: Array = vectors / roots[:, None]

    def features(self, count: int) -> Array:
        """φᵢ = √λᵢ eᵢ for the first `count` terms, one a column."""
        count = _COUNT.check(count, "count")
        return self.functions[:, :count] * np.sqrt(self.values[:count])

    def truncated(self, count: int) -> Array:
        """The Gram matrix of the first `count` features."""
        features = self.features(count)
        return features @ features.T

    def variance_share(self, count: int) -> float:
        """The part of the average variance that the first `count` features carry."""
        count = _COUNT.check(count, "count")
        return float(self.values[:count].sum() / self.values.sum()) if len(self.values) else 1.0

    def features_needed(self, share: float) -> int:
        """The fewest features that carry this `share` of the variance."""
        before_each = np.cumsum(self.values) - self.values
        return int((before_each < share * self.values.sum()).sum())


def oriented(vectors: Array) -> Array:
    """Each column signed so that its first visible lobe points up, which stops curves from flipping."""
    sizes = np.abs(vectors)
    first = (sizes >= _VISIBLE * sizes.max(axis=0)).argmax(axis=0)
    return vectors * np.sign(vectors[first, np.arange(vectors.shape[1])])


def _break_ties(values: Array, vectors: Array) -> Array:
    """Any basis of a shared eigenspace is right, and round-off would pick one. Order it by position."""
    position = np.linspace(0, 1, len(vectors))[:, None] ** 2
    starts = np.flatnonzero(values[1:] < values[:-1] * (1 - _TIED)) + 1
    return np.hstack(
        [
            block @ np.linalg.eigh(block.T @ (position * block))[1] if block.shape[1] > 1 else block
            for block in np.split(vectors, starts, axis=1)
        ]
    )
