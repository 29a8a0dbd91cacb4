"""A stationary kernel's spectral measure: k(d) = k(0) E cos(2π fᵀd), for a random frequency f (Bochner).

The closure rules carry over. A sum of kernels mixes their laws of f, and a product adds one draw from each.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Protocol

import numpy as np
from scipy.special import gammainc, gammainccinv, gammaincinv, gammaln, ive, xlogy

from kernels.analysis.bells import NEGLIGIBLE, Bells, too_intricate
from kernels.core.arrays import Array
from kernels.core.closure import Constant, Exp, Normalized, PolynomialOf, Power, Product, Scaled, Sum
from kernels.core.errors import KernelError
from kernels.core.gaussian import GaussianOf
from kernels.core.kernel import Kernel
from kernels.core.mapped import OnColumns, Rescaled
from kernels.vectors.dot import Linear
from kernels.vectors.mixture import SpectralMixture
from kernels.vectors.noise import WhiteNoise
from kernels.vectors.periodic import Cosine, Periodic
from kernels.vectors.radial import RBF, Mahalanobis, Matern, RationalQuadratic

_MOST_HARMONICS = 20_000
_MOST_POWERS = 300
_LEAST_LOG_GAMMA = -40.0  # below this, all draws of a gamma variable count as one
_SHARP_GAMMA = 1e8  # from this shape up, a gamma variable of mean 1 is 1


class NotStationary(KernelError):
    """The kernel is not known to depend on x − x′ alone."""


class Law(Protocol):
    """The probability law of a frequency, in cycles a unit of each coordinate."""

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """Frequencies, one a row."""

    def along(self, direction: Array) -> Bells:
        """The law of a frequency's dot product with `direction`."""


@dataclass(frozen=True)
class _Normal:
    """f = z B g^(power/2), with z standard normal, and g a gamma variable of this shape and of mean 1."""

    basis: Array
    shape: float = math.inf
    power: int = 1

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        normal = rng.standard_normal((count, len(self.basis))) @ self.basis
        if self.shape >= _SHARP_GAMMA:
            return normal
        # By the inverse of its distribution, so that a draw moves smoothly with the shape.
        gamma = gammaincinv(self.shape, rng.random((count, 1))) / self.shape
        return normal * gamma.clip(min=math.exp(_LEAST_LOG_GAMMA)) ** (self.power / 2)

    def along(self, direction: Array) -> Bells:
        variance, shape = np.square(self.basis @ direction).sum(), self.shape
        if shape >= _SHARP_GAMMA:
            return Bells.of(1, 0, variance)
        # The trapezoid rule in log g, which converges geometrically.
        low = math.log(max(gammaincinv(shape, NEGLIGIBLE) / shape, math.exp(_LEAST_LOG_GAMMA)))
        high = math.log(max(gammainccinv(shape, NEGLIGIBLE) / shape, 1))
        step = min(0.4, 0.6 / math.sqrt(shape))
        logs = np.arange(low, high + step, step)
        weights = np.exp(shape * (logs - np.expm1(logs)))
        rest = gammainc(shape, shape * math.exp(low - step / 2))
        weights *= (1 - rest) / weights.sum()
        weights[0] += rest
        return Bells.of(weights, 0, variance * np.exp(self.power * logs))


@dataclass(frozen=True)
class _Harmonics:
    """f = n times a fundamental, where the whole number n takes each of `multiples` with its chance."""

    fundamental: Array
    multiples: Array
    chances: Array

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        return np.outer(rng.choice(self.multiples, count, p=self.chances), self.fundamental)

    def along(self, direction: Array) -> Bells:
        return Bells.of(self.chances, self.multiples * (self.fundamental @ direction))


@dataclass(frozen=True)
class _Mixture:
    """A draw from one of the parts."""

    parts: Sequence[Law]
    chances: Array

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        chosen = rng.choice(len(self.parts), count, p=self.chances)
        return np.array([part.draw(rng, count) for part in self.parts])[chosen, np.arange(count)]

    def along(self, direction: Array) -> Bells:
        return Bells.joined(zip(self.chances, (part.along(direction) for part in self.parts), strict=True))


@dataclass(frozen=True)
class _Convolution:
    """The sum of a draw from each part."""

    parts: Sequence[Law]

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        return np.sum([part.draw(rng, count) for part in self.parts], axis=0)

    def along(self, direction: Array) -> Bells:
        return reduce(Bells.convolved, (part.along(direction) for part in self.parts))


@dataclass(frozen=True)
class _Compound:
    """The sum of n draws from one law, where n = 0, 1, … has its chance."""

    part: Law
    chances: Array

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        terms = rng.choice(len(self.chances), count, p=self.chances)
        owners, draws = np.repeat(np.arange(count), terms), self.part.draw(rng, int(terms.sum()))
        return np.column_stack([np.bincount(owners, column, count) for column in draws.T])

    def along(self, direction: Array) -> Bells:
        one, powers = self.part.along(direction), [Bells.of(1)]
        for _ in self.chances[1:]:
            powers.append(powers[-1].convolved(one))
        return Bells.joined(zip(self.chances, powers, strict=True))


def spectral_law(kernel: Kernel, dimensions: int) -> Law:
    """The law of f. The kernel must suit points with this many coordinates."""
    with np.errstate(over="ignore", invalid="ignore"):
        return _law(kernel, np.eye(dimensions))


def variances(kernel: Kernel, dimensions: int) -> tuple[float, float]:
    """k(x, x) without its white noise, and with it."""
    origin = np.zeros((1, dimensions))
    return float(kernel(origin, origin)[0, 0]), float(kernel.diag(origin)[0])


def _law(kernel: Any, axes: Array) -> Law:
    """The kernel sees the coordinates `axes @ x`. A subclass may compute anything, so types must be exact."""
    family, size = type(kernel), len(axes)
    if family in (RBF, Matern, RationalQuadratic, Mahalanobis):
        return _radial(kernel, axes)
    if family in (Constant, WhiteNoise):
        return _Normal(0 * axes)
    if family is Cosine:
        return _cosines(kernel.period, axes)
    if family is Periodic:
        scales = np.broadcast_to(kernel.length_scale, size)
        return _Convolution([_harmonics(*each) for each in zip(axes / kernel.period, scales, strict=True)])
    if family is SpectralMixture:
        components = [
            _Convolution([_Normal(axes / (2 * np.pi * scale)), _cosines(period, axes)])
            for period, scale in zip(kernel.periods, kernel.length_scales, strict=True)
        ]
        return _Mixture(components, _chances(kernel.weights))
    if family is Sum:
        laws = [_law(part, axes) for part in kernel.parts]
        return _Mixture(laws, _chances([variances(part, size)[0] for part in kernel.parts]))
    if family is Product:
        return _Convolution([_law(part, axes) for part in kernel.parts])
    if family in (Scaled, Normalized):
        return _law(kernel.kernel, axes)
    if family is OnColumns:
        return _law(kernel.kernel, axes[list(kernel.columns)])
    if family is Rescaled:
        return _law(kernel.kernel, axes / np.array(kernel.spread)[:, None])
    if family is GaussianOf and type(kernel.kernel) is Linear:
        values, vectors = np.linalg.eigh(np.array(kernel.kernel.A or np.eye(size)))
        lengths = np.sqrt(2 * kernel.gamma * kernel.kernel.variance * values.clip(min=0))
        return _Normal((vectors * lengths).T @ axes / (2 * np.pi))
    if family in (Power, PolynomialOf, Exp, GaussianOf):
        return _Compound(_law(kernel.kernel, axes), _powers(kernel, variances(kernel.kernel, size)[0]))
    raise NotStationary(
        f"{family.__name__} has no known spectral density. That takes a kernel that depends on x − x′ alone, "
        "such as RBF, Matern, Periodic, or sums and products of those."
    )


def _radial(kernel: Any, axes: Array) -> Law:
    """Matérn and the rational quadratic are mixtures of RBF kernels, over a gamma law of ℓ² or of 1/ℓ²."""
    if getattr(kernel, "covariance", None) is not None:
        axes = np.linalg.solve(np.linalg.cholesky(kernel.covariance), axes)
    basis = axes / (2 * np.pi * np.reshape(kernel.length_scale, (-1, 1)))
    if isinstance(kernel, Matern):
        return _Normal(basis, kernel.nu, power=-1)
    return _Normal(basis, getattr(kernel, "alpha", math.inf))


def _cosines(period: float, axes: Array) -> Law:
    return _Convolution([_Harmonics(axis / period, np.array([-1, 1]), np.full(2, 0.5)) for axis in axes])


def _harmonics(fundamental: Array, length_scale: float) -> Law:
    """exp(z cos θ − z) = Σₙ e⁻ᶻ Iₙ(z) cos nθ over all whole n, with z = 1/ℓ²."""
    highest = 8 / length_scale + 10
    if highest > _MOST_HARMONICS:
        raise too_intricate()
    multiples = np.arange(-int(highest), int(highest) + 1)
    return _Harmonics(fundamental, multiples, _chances(ive(np.abs(multiples), length_scale**-2.0)))


def _powers(kernel: Kernel, inner_variance: float) -> Array:
    """The share of the variance that each power of the inner kernel carries."""
    if isinstance(kernel, Power):
        chances = np.append(np.zeros(kernel.exponent), 1)
    elif isinstance(kernel, PolynomialOf):
        chances = _chances(kernel.coefficients * inner_variance ** np.arange(len(kernel.coefficients)))
    else:  # exp(c k) for some c, whose series gives Poisson's law
        mean = inner_variance * (2 * kernel.gamma if isinstance(kernel, GaussianOf) else 1)
        if mean > _MOST_POWERS:
            raise too_intricate()
        n = np.arange(int(mean + 8 * math.sqrt(mean)) + 10)
        chances = _chances(np.exp(xlogy(n, mean) - mean - gammaln(n + 1)))
    return chances[: np.flatnonzero(chances > NEGLIGIBLE)[-1] + 1]


def _chances(weights: Sequence[float] | Array) -> Array:
    """Weights that add up to 1. If all are 0 then so is the kernel, and any law will do."""
    shares = np.array(weights, dtype=float)
    return shares / shares.sum() if shares.any() else np.full(len(shares), 1 / len(shares))
