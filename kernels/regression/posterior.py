"""A Gaussian process conditioned on observations."""

import math
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_solve, solve_triangular
from scipy.linalg.lapack import dtrtri

from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Items, Kernel
from kernels.core.spectrum import Spectrum
from kernels.regression.gram import Pairs, round_off, terms
from kernels.regression.inputs import Inputs

_POINTS_AT_ONCE, _ITEMS_AT_ONCE = 1024, 4096
_ROWS_AT_ONCE = 128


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


class Solved(Protocol):
    """A kernel conditioned on observations, exactly or through inducing points."""

    kernel: Kernel
    alpha: Array
    log_likelihood: float
    data_fit: float
    complexity: float
    jitter: float

    @property
    def round_off(self) -> float: ...

    def whiten(self, columns: Array) -> Array: ...


AnySolution = TypeVar("AnySolution", bound=Solved)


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
        """L⁻¹ times `columns`. In blocks, most of that is matrix products, which let other threads run."""
        solved = np.empty(columns.shape)
        for rows in blocks(len(columns), _ROWS_AT_ONCE):
            left = columns[rows] - self.lower[rows, : rows.start] @ solved[: rows.start]
            solved[rows] = solve_triangular(self.lower[rows, rows], left, lower=True, check_finite=False)
        return solved


def checked(kernel: Kernel, X: Items, y: ArrayLike, mean: float) -> tuple[Inputs, Array]:
    """Checked copies of X and of y − mean."""
    if not isinstance(kernel, Kernel):
        raise KernelError(f"Regression needs a kernel, such as RBF(), got {brief(kernel)}.")
    inputs, values = Inputs.of(kernel, X), finite_array(y, "y", 1) - finite_array(mean, "mean", 0)
    if len(inputs) != len(values):
        raise KernelError(
            f"y must hold one value for each of the {len(inputs)} rows of X, got {len(values)}."
        )
    if max(np.abs(inputs.X).max() if inputs.are_points else 0, np.abs(values).max()) > 1e100:
        raise KernelError("X or y holds a value beyond 1e100, too large to compute with. Scale it down.")
    return inputs, values


def observations(kernel: Kernel, X: Items, y: ArrayLike, mean: float) -> tuple[Array, Array]:
    """Checked copies of X, as (N, D) if it holds points, and of y − mean."""
    inputs, values = checked(kernel, X, y, mean)
    return inputs.X, values


class Posterior(Generic[AnySolution]):
    """What follows from a solution whose mean is a sum of kernels, one at each input of the `basis`."""

    def __init__(self, solution: AnySolution, basis: Inputs, y: Array, mean: float) -> None:
        self._solution, self._basis, self._y, self._mean = solution, basis, y, float(mean)
        self.kernel = solution.kernel
        self.log_likelihood = solution.log_likelihood
        self.data_fit = solution.data_fit
        self.complexity = solution.complexity
        self.jitter = solution.jitter

    def predict(self, X: Items) -> Prediction:
        """The posterior mean and standard deviations at each of X."""
        part = self._predict(self.kernel, Inputs.of(self.kernel, X))
        return Prediction(part.mean + self._mean, part.sd, np.hypot(part.noisy_sd, math.sqrt(self.jitter)))

    def components(self, X: Items) -> list[Prediction]:
        """The posterior of each part of a sum, in order. Their means add up to the whole, less `mean`."""
        inputs = Inputs.of(self.kernel, X)
        return [self._predict(term, inputs) for term in terms(self.kernel).values()]

    def covariance(self, X: Items) -> Array:
        """The posterior covariance of the function, without noise, between the inputs X."""
        inputs = Inputs.of(self.kernel, X)
        explained = self._solution.whiten(inputs.gram(self.kernel, self._basis).T)
        return inputs.signal_gram(self.kernel) - explained.T @ explained

    def samples(self, X: Items, count: int = 1, seed: int = 0) -> Array:
        """`count` functions drawn from the posterior, one a row. They morph smoothly with the kernel."""
        inputs = Inputs.of(self.kernel, X)
        mean = inputs.gram(self.kernel, self._basis) @ self._solution.alpha + self._mean
        return mean + Spectrum(self.covariance(inputs)).samples(count, seed)

    def _predict(self, kernel: Kernel, inputs: Inputs) -> Prediction:
        found = np.empty((3, len(inputs)))
        for rows, block in inputs.in_blocks(_POINTS_AT_ONCE if inputs.are_points else _ITEMS_AT_ONCE):
            cross = block.gram(kernel, self._basis)
            left = block.signal(kernel) - np.square(self._solution.whiten(cross.T)).sum(axis=0)
            found[0, rows] = cross @ self._solution.alpha
            found[1:, rows] = np.sqrt(np.clip([left, left + block.noise(kernel)], 0, None))
        return Prediction(*found)


class GaussianProcess(Posterior[Solution]):
    """p(f | y) for f ~ GP(m, k): mean m + K_*ᵀK⁻¹(y − m), and covariance K_** − K_*ᵀK⁻¹K_*.

    Parameters
    ----------
    kernel : Kernel
        k, on any kind of input. Noise is a `WhiteNoise` term of it.
    X : (N, D) or (N,) array, or a sequence of N inputs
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

    def __init__(self, kernel: Kernel, X: Items, y: ArrayLike, mean: float = 0.0) -> None:
        inputs, values = checked(kernel, X, y, mean)
        super().__init__(Solution(kernel, Pairs(inputs), values), inputs, values, mean)

    def leave_one_out(self) -> Prediction:
        """Each observation as all the others predict it, from one factorisation."""
        variance = 1 / self._precisions
        noise = self._basis.noise(self.kernel) + self.jitter
        mean = self._y - self._solution.alpha * variance + self._mean
        return Prediction(mean, np.sqrt((variance - noise).clip(min=0)), np.sqrt(variance))

    @cached_property
    def _precisions(self) -> Array:
        """The diagonal of K⁻¹."""
        inverse, _ = dtrtri(self._solution.lower.T)
        return np.einsum("ij,ij->i", inverse, inverse)
