"""A Gaussian process on many observations, summarised at a few inducing points."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.kernel import Items, Kernel
from kernels.core.progress import part
from kernels.regression.bound import SparseSolution
from kernels.regression.inducing import INDUCING, checked_inducing, inducing_inputs
from kernels.regression.posterior import Posterior, Prediction, checked


class SparseGaussianProcess(Posterior[SparseSolution]):
    """p(f | y) through m inducing points z, with Q = K_xz K_zz⁻¹ K_zx in place of K (Titsias, 2009).

    It has the methods of `GaussianProcess`, and equals it when z is all of X. Time grows as N m², and memory
    as N + m².

    Parameters
    ----------
    kernel : Kernel
        k, on any kind of input. It must hold noise, as a `WhiteNoise` term.
    X : (N, D) or (N,) array, or a sequence of N inputs
        The inputs.
    y : (N,) array
        The observations.
    mean : float, default 0.0
        The constant prior mean.
    inducing : int or inputs, default 1000
        z, or how many of X to choose for it at most, up to 5,000. Fewer are chosen if they are enough.

    Attributes
    ----------
    log_likelihood : float
        A lower bound on it: `data_fit` + `complexity` − ½ N log 2π, with Q + σₙ²I for K.
    penalty : float
        tr(K − Q) / 2σₙ², which `complexity` has had subtracted. If it is large, more points would help.
    inducing : (m, D) array or sequence
        z.
    jitter : float
        Always 0.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import RBF, SparseGaussianProcess, WhiteNoise
    >>> x = np.linspace(0, 10, 20_000)
    >>> process = SparseGaussianProcess(RBF() + WhiteNoise(0.01), x, np.sin(x))
    >>> process.predict([np.pi / 2]).mean.round(3), len(process.inducing) < 50
    (array([1.]), True)
    """

    def __init__(
        self, kernel: Kernel, X: Items, y: ArrayLike, mean: float = 0.0, *, inducing: int | Items = INDUCING
    ) -> None:
        inputs, values = checked(kernel, X, y, mean)
        choosing = 20_000 / (20_000 + len(inputs))
        with part(0, choosing):
            basis = inducing_inputs(kernel, inputs, checked_inducing(kernel, inputs, inducing))
        with part(choosing, 1):
            super().__init__(SparseSolution(kernel, inputs, values, basis), basis, values, mean)
        self.inducing: Any = basis.X
        self.penalty = self._solution.penalty

    def leave_one_out(self) -> Prediction:
        """Each observation as all the others predict it, through the same inducing points."""
        solution, found = self._solution, np.empty((3, len(self._y)))
        for rows, block in solution.blocks():
            features, noise = (
                solution.features(block.gram(self.kernel, self._basis)),
                block.noise(self.kernel),
            )
            spanned = np.square(features).sum(axis=0)
            doubt = (spanned - np.square(solution.learnt @ features).sum(axis=0)).clip(min=0)
            others = (1 - doubt / noise).clip(min=np.finfo(float).eps)  # one less the row's leverage
            variance = doubt / others + (block.signal(self.kernel) - spanned).clip(min=0)
            mean = self._y[rows] - (self._y[rows] - solution.weights @ features) / others + self._mean
            found[:, rows] = mean, np.sqrt(variance), np.sqrt(variance + noise)
        return Prediction(*found)
