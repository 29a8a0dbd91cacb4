"""Mercer's expansion k(x, x′) = Σ λᵢ eᵢ(x) eᵢ(x′), by quadrature on a grid."""

from dataclasses import dataclass

import numpy as np

from kernels import Spectrum
from kernels.core.arrays import Array

_TIED = 1e-7  # eigenvalues this close, relatively, share an eigenspace
_VISIBLE = 0.05  # of a vector's largest entry


@dataclass(frozen=True)
class Expansion:
    """The terms that stand above round-off. The columns of `functions` are orthonormal under the weights."""

    values: Array
    functions: Array

    def features(self, count: int) -> Array:
        """φᵢ = √λᵢ eᵢ for the first `count` terms, one a column."""
        return self.functions[:, :count] * np.sqrt(self.values[:count])

    def rebuilt(self, count: int) -> Array:
        """The Gram matrix of the first `count` features."""
        features = self.features(count)
        return features @ features.T

    def share(self, count: int) -> float:
        """The part of the average variance that the first `count` features carry."""
        return float(self.values[:count].sum() / self.values.sum()) if len(self.values) else 1.0

    def needed(self, share: float) -> int:
        """The fewest features that carry this part of the variance."""
        return int((np.cumsum(self.values) - self.values < share * self.values.sum()).sum())


def expand(gram: Array, density: Array) -> Expansion:
    """Solve ∫ k(x, x′) e(x′) p(x′) dx′ = λ e(x) on an even grid, where p is proportional to `density`."""
    roots = np.sqrt(density / density.sum())
    spectrum = Spectrum(gram * np.outer(roots, roots))
    values = spectrum.values[: spectrum.rank]
    vectors = oriented(_untied(values, spectrum.vectors[:, : spectrum.rank]))
    return Expansion(values, vectors / roots[:, None])


def oriented(vectors: Array) -> Array:
    """Each column signed so that its first visible lobe points up, which stops curves from flipping."""
    sizes = np.abs(vectors)
    first = (sizes >= _VISIBLE * sizes.max(axis=0)).argmax(axis=0)
    return vectors * np.sign(vectors[first, np.arange(vectors.shape[1])])


def _untied(values: Array, vectors: Array) -> Array:
    """Any basis of a shared eigenspace is right, and round-off would pick one. Order it by position."""
    position = np.linspace(0, 1, len(vectors))[:, None] ** 2
    starts = np.flatnonzero(values[1:] < values[:-1] * (1 - _TIED)) + 1
    return np.hstack(
        [
            block @ np.linalg.eigh(block.T @ (position * block))[1] if block.shape[1] > 1 else block
            for block in np.split(vectors, starts, axis=1)
        ]
    )
