"""A Gaussian process conditioned on observations."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_solve, solve_triangular
from scipy.linalg.lapack import dtrtri

from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Kernel
from kernels.core.spectrum import Spectrum
from kernels.regression.gram import BLOCK_ROWS, Pairs, round_off, terms
from kernels.vectors.points import as_points


class Prediction(NamedTuple):
    """A Gaussian process's posterior at some inputs, one entry an input.

    Attributes
    ----------
    mean : (N,) array
        The posterior mean.
    sd : (N,) array
        The standard deviation of the function itself.
    noisy_sd : (N,) array
        The standard deviation of a new observation, which includes the noise.

    Examples
    --------
    >>> from kernels import RBF, GaussianProcess, WhiteNoise
    >>> mean, sd, noisy_sd = GaussianProcess(RBF() + WhiteNoise(3), [0], [1]).predict([100])
    >>> mean, sd, noisy_sd
    (array([0.]), array([1.]), array([2.]))
    """

    mean: Array
    sd: Array
    noisy_sd: Array


class Solution:
    """K = L Lᵀ, α = K⁻¹y and log p(y) = −½ yᵀα − ½ log|K| − ½ N log 2π, for y with its mean removed."""

    def __init__(self, kernel: Kernel, pairs: Pairs, y: Array) -> None:
        self.kernel = kernel
        self.lower, self.jitter = pairs.cholesky(kernel, float(np.mean(y**2)) or 1.0)
        with np.errstate(over="ignore", invalid="ignore"):
            self.alpha: Array = cho_solve((self.lower.T, False), y, check_finite=False)
            self.data_fit = float(-y @ self.alpha / 2)
        self.complexity = float(-np.log(self.lower.diagonal()).sum())
        self.log_likelihood = self.data_fit + self.complexity - len(y) * math.log(2 * math.pi) / 2
        if not math.isfinite(self.log_likelihood):
            raise KernelError("The kernel's variance is far too small for these values of y. Raise it.")

    @cached_property
    def round_off(self) -> float:
        """About how far round-off in K moves the log likelihood."""
        return round_off(self.lower)

    def whiten(self, columns: Array) -> Array:
        """L⁻¹ times `columns`."""
        return solve_triangular(self.lower, columns, lower=True, check_finite=False)


def observations(kernel: Kernel, X: ArrayLike, y: ArrayLike, mean: float) -> tuple[Array, Array]:
    """Checked copies of X, as (N, D), and of y − mean."""
    if not isinstance(kernel, Kernel) or kernel.kind not in ("vectors", "any"):
        raise KernelError(f"Regression needs a kernel on vectors, such as RBF(), got {brief(kernel)}.")
    points, values = as_points(X, "X"), finite_array(y, "y", 1) - finite_array(mean, "mean", 0)
    if len(points) != len(values):
        raise KernelError(
            f"y must hold one value for each of the {len(points)} rows of X, got {len(values)}."
        )
    if max(np.abs(points).max(), np.abs(values).max()) > 1e100:
        raise KernelError("X or y holds a value beyond 1e100, too large to compute with. Scale it down.")
    return points.copy(), values


class GaussianProcess:
    """p(f | y) for f ~ GP(m, k): mean m + K_*ᵀK⁻¹(y − m), and covariance K_** − K_*ᵀK⁻¹K_*.

    Parameters
    ----------
    kernel : Kernel
        k, a kernel on vectors. Noise is a `WhiteNoise` term of it.
    X : (N, D) or (N,) array
        The inputs.
    y : (N,) array
        The observations.
    mean : float, default 0.0
        The constant prior mean.

    Attributes
    ----------
    log_likelihood : float
        `data_fit` (−½ yᵀK⁻¹y) + `complexity` (−½ log det K) − ½ N log 2π.
    jitter : float
        The variance that was added to the diagonal of a K that is singular to working precision; else 0.

    Examples
    --------
    >>> from kernels import RBF, GaussianProcess, WhiteNoise
    >>> process = GaussianProcess(RBF() + WhiteNoise(0.25), X=[0], y=[1])
    >>> process.predict([0, 100]).mean.round(3)
    array([0.8, 0. ])
    """

    def __init__(self, kernel: Kernel, X: ArrayLike, y: ArrayLike, mean: float = 0.0) -> None:
        self._X, self._y = observations(kernel, X, y, mean)
        self._mean = float(mean)
        self._solution = solution = Solution(kernel, Pairs(self._X), self._y)
        self.kernel = kernel
        self.log_likelihood = solution.log_likelihood
        self.data_fit = solution.data_fit
        self.complexity = solution.complexity
        self.jitter = solution.jitter

    def predict(self, X: ArrayLike) -> Prediction:
        """The posterior mean and standard deviations at each row of X."""
        part = self._predict(self.kernel, X)
        return Prediction(part.mean + self._mean, part.sd, np.hypot(part.noisy_sd, math.sqrt(self.jitter)))

    def components(self, X: ArrayLike) -> list[Prediction]:
        """The posterior of each part of a sum, in order. Their means add up to the whole, less `mean`."""
        return [self._predict(term, X) for term in terms(self.kernel).values()]

    def covariance(self, X: ArrayLike) -> Array:
        """The posterior covariance of the function, without noise, between the rows of X."""
        points = as_points(X, "X")
        explained = self._solution.whiten(self.kernel(self._X, points))
        return self.kernel(points, points.copy()) - explained.T @ explained

    def samples(self, X: ArrayLike, count: int = 1, seed: int = 0) -> Array:
        """`count` functions drawn from the posterior, one a row. They morph smoothly with the kernel."""
        mean = self.kernel(as_points(X, "X"), self._X) @ self._solution.alpha + self._mean
        return mean + Spectrum(self.covariance(X)).samples(count, seed)

    def leave_one_out(self) -> Prediction:
        """Each observation as all the others predict it, from one factorisation."""
        variance = 1 / self._precisions
        noise = self.kernel.diag(self._X) - _without_noise(self.kernel, self._X) + self.jitter
        mean = self._y - self._solution.alpha * variance + self._mean
        return Prediction(mean, np.sqrt((variance - noise).clip(min=0)), np.sqrt(variance))

    @cached_property
    def _precisions(self) -> Array:
        """The diagonal of K⁻¹."""
        inverse, _ = dtrtri(self._solution.lower.T)
        return np.einsum("ij,ij->i", inverse, inverse)

    def _predict(self, kernel: Kernel, X: ArrayLike) -> Prediction:
        points = as_points(X, "X")
        mean, explained = np.empty(len(points)), np.empty(len(points))
        for rows in blocks(len(points), 1024):
            cross = kernel(points[rows], self._X)
            mean[rows] = cross @ self._solution.alpha
            explained[rows] = np.square(self._solution.whiten(cross.T)).sum(axis=0)
        priors = _without_noise(kernel, points), kernel.diag(points)
        return Prediction(mean, *(np.sqrt((prior - explained).clip(min=0)) for prior in priors))


def _without_noise(kernel: Kernel, points: Array) -> Array:
    """k(x, x) between two separate observations at each point, which share no white noise."""
    parts = blocks(len(points), BLOCK_ROWS)
    return np.concatenate([kernel(points[rows], points[rows]).diagonal() for rows in parts])
