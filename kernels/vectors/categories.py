"""A kernel on columns that name a category."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.params import Reals
from kernels.core.value import declare
from kernels.vectors.points import VARIANCE, VectorKernel


class CategoryKernel(VectorKernel):
    """k = σ² exp(−Σⱼ γⱼ [xⱼ ≠ x′ⱼ]). Each coordinate is the code of a category, and only equality counts.

    Parameters
    ----------
    gamma : float or sequence of float, default 1.0
        γ > 0, one for all columns or one for each. Near 0 a column is ignored; when it is large, different
        categories have nothing in common.
    variance : float, default 1.0
        σ² ≥ 0.

    Examples
    --------
    >>> from kernels import CategoryKernel
    >>> CategoryKernel(gamma=1)([[0, 0]], [[0, 0], [0, 7], [1, 2]]).round(3)
    array([[1.   , 0.368, 0.135]])
    """

    title = "Categories"
    formula = r"k(x,x') = \sigma^2 \exp\big(-\sum\nolimits_j \gamma_j\, [x_j \ne x'_j]\big)"
    summary = "Each column names a category, and inputs are alike as far as their categories are the same."

    gamma: float | Sequence[float] = declare(
        Reals(
            "γ",
            "How much a different category counts.",
            above=0,
            single=True,
            span=(0.01, 10),
            log=True,
            sharpens=1,
            label="contrast",
        ),
        default=1.0,
    )
    variance: float = declare(VARIANCE, default=1.0)

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        exponent = np.zeros((len(A), len(B)))
        for a, b, gamma in zip(A.T, B.T, np.broadcast_to(self.gamma, A.shape[1]), strict=True):
            exponent -= gamma * (a[:, None] != b)
        return np.exp(exponent)

    @classmethod
    def example(cls) -> Self:
        return cls([1.5, 0.3])
