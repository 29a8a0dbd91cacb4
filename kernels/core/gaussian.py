"""The Gaussian of the distance that any kernel defines."""

from typing import Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.closure import Wrapper
from kernels.core.params import Real
from kernels.core.progress import part
from kernels.core.value import declare


class GaussianOf(Wrapper[object]):
    """k(x, x′) = exp(−γ d²), where d² = k₁(x, x) + k₁(x′, x′) − 2 k₁(x, x′) is the distance in k₁'s space.

    It is PSD whenever k₁ is. Of the linear kernel it is the RBF, with γ = 1 / 2ℓ².

    Parameters
    ----------
    kernel : Kernel
        k₁.
    gamma : float, default 1.0
        γ > 0. One over a typical d² is a good start.

    Examples
    --------
    >>> from kernels import GaussianOf, Linear
    >>> GaussianOf(Linear(), gamma=0.5)([0], [1]).round(4)
    array([[0.6065]])
    """

    title = "Gaussian of a kernel's distance"
    formula = r"k = \exp\big(-\gamma\, \|\phi_1(x) - \phi_1(x')\|^2\big)"
    summary = "RBF on the features of any other kernel: inputs are alike if those features are close."

    gamma: float = declare(
        Real(
            "γ",
            "How quickly likeness falls with distance.",
            above=0,
            span=(0.01, 100),
            log=True,
            sharpens=1,
            label="sharpness",
        ),
        default=1.0,
    )

    def of_values(self, gram: Array, rows: Array, columns: Array) -> Array:
        """The Gram matrix, from the inner kernel's and from its diagonal on each side."""
        return np.exp(-self.gamma * (rows[:, None] + columns - 2 * gram).clip(min=0))

    def evaluate(self, A: object, B: object) -> Array:
        if B is A:
            gram = self.kernel.evaluate(A, B)
            return self.of_values(gram, gram.diagonal(), gram.diagonal())
        with part(0, 0.8):
            gram = self.kernel.evaluate(A, B)
        with part(0.8, 0.9):
            rows = self.kernel.evaluate_diagonal(A)
        with part(0.9, 1):
            return self.of_values(gram, rows, self.kernel.evaluate_diagonal(B))

    def evaluate_diagonal(self, A: object) -> Array:
        return np.ones(len(self.kernel.evaluate_diagonal(A)))

    @classmethod
    def example(cls) -> Self:
        from kernels.vectors import Polynomial  # which builds on this package

        return cls(Polynomial(degree=2, offset=0.2), gamma=0.3)


def median_square(gram: Array, least: float) -> float:
    """The median of the squared distances above `least`, in the kernel's space; 1 if there is none."""
    squares = (gram.diagonal()[:, None] + gram.diagonal() - 2 * gram)[np.triu_indices(len(gram), 1)]
    apart = squares[squares > least]
    return float(np.median(apart)) if apart.size else 1.0
