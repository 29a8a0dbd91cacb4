"""What the eigenvalues of a Gram matrix say, and Gaussian-process samples drawn from them."""

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array, finite_array
from kernels.core.errors import KernelError

# Entries carry the round-off of their own computation, so a verdict needs more room than the eigensolver's.
_VERDICT_MARGIN = 100


class Spectrum:
    """K = U Λ Uᵀ: the eigenvalues of a Gram matrix, its PSD verdict, and samples from N(0, K).

    `values` holds the eigenvalues from the largest down, and `vectors` the matching columns.

    Parameters
    ----------
    gram : (N, N) array
        K. Its symmetric part is used.

    Examples
    --------
    >>> from kernels import Spectrum
    >>> spectrum = Spectrum([[1, 2], [2, 1]])
    >>> spectrum.values.round(6), spectrum.is_psd
    (array([ 3., -1.]), False)
    """

    def __init__(self, gram: ArrayLike) -> None:
        matrix = finite_array(gram, "gram", 2)
        if matrix.shape[0] != matrix.shape[1] or not matrix.size:
            raise KernelError(f"gram must be a square matrix, got shape {matrix.shape}.")
        values, vectors = np.linalg.eigh(matrix / 2 + matrix.T / 2)
        self.values: Array = values[::-1]
        self.vectors: Array = np.ascontiguousarray(vectors[:, ::-1])

    @property
    def floor(self) -> float:
        """N ε max|λ|: an eigenvalue smaller than this cannot be told from zero."""
        return float(len(self.values) * np.finfo(float).eps * np.abs(self.values).max())

    @property
    def is_psd(self) -> bool:
        """Whether no eigenvalue is more negative than round-off explains (100 times the floor)."""
        underflow = len(self.values) * np.finfo(float).smallest_subnormal
        return bool(self.values[-1] >= -_VERDICT_MARGIN * max(self.floor, underflow))

    @property
    def rank(self) -> int:
        """How many eigenvalues stand above the floor."""
        return int((self.values > self.floor).sum())

    @property
    def effective_rank(self) -> float:
        """exp of the entropy of the eigenvalues' shares: r for r equal ones, 0 for the zero matrix."""
        if not self.rank:
            return 0.0
        shares = self.values[: self.rank] / self.values[0]
        shares /= shares.sum()
        return float(np.exp(-shares @ np.log(shares)))

    def samples(self, count: int = 1, seed: int = 0) -> Array:
        """`count` draws from N(0, K), one a row.

        They are the symmetric root of K times noise fixed by `seed`. Unlike a Cholesky factor, that root
        always exists; unlike U Λ^½, it changes smoothly with K, so samples morph as a parameter moves.
        """
        noise = np.random.default_rng(seed).standard_normal((count, len(self.values)))
        basis = self.vectors[:, : self.rank]
        return (noise @ basis * np.sqrt(self.values[: self.rank])) @ basis.T
