"""The spectral density of a stationary kernel along a line."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from kernels.analysis.bells import Bells
from kernels.analysis.measures import NotStationary, spectral_law, variances
from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Kernel

_BELLS_AT_ONCE = 512


class SpectralDensity:
    """k(d) = ∫₀^∞ S(f) cos(2π f d) df + Σᵢ aᵢ cos(2π fᵢ d): how a kernel's variance is spread over frequency.

    Call it for S at frequencies f ≥ 0, in cycles a unit. The part of a kernel that never fades has lines
    instead, at `line_frequencies` fᵢ with `line_variances` aᵢ. Area and lines add up to `variance`. White
    noise is spread evenly over all frequencies, so its variance is kept apart, as `noise`.

    Parameters
    ----------
    kernel : Kernel
        A stationary family of this library, or any sum, product, power or exponential of such.
    direction : sequence of D floats, default (1.0,)
        For points with D coordinates, the step x − x′ that counts as d = 1.

    Examples
    --------
    >>> from kernels import RBF, Cosine, SpectralDensity
    >>> spectrum = SpectralDensity(RBF() + 3 * Cosine(period=2))
    >>> spectrum([0, 0.25]).round(3), spectrum.line_frequencies, spectrum.line_variances
    (array([5.013, 1.46 ]), array([0.5]), array([3.]))
    """

    def __init__(self, kernel: Kernel, direction: ArrayLike = (1.0,)) -> None:
        step = finite_array(direction, "direction", 1)
        if not step.any():
            raise KernelError(f"direction must have a coordinate that is not 0, got {brief(direction)}.")
        self.variance, total = variances(require_vectors(kernel), len(step))
        self.noise = total - self.variance if total > self.variance * (1 + 1e-12) else 0.0
        with np.errstate(over="ignore", invalid="ignore"):
            bells = spectral_law(kernel, len(step)).along(step)
        bells = Bells.of(self.variance * bells.weights, np.abs(bells.centres), bells.variances)
        wide = bells.variances > 0
        self.line_frequencies: Array = bells.centres[~wide]
        self.line_variances: Array = bells.weights[~wide]
        self._weights, self._centres = bells.weights[wide], bells.centres[wide]
        self._widths = np.sqrt(bells.variances[wide])

    def __call__(self, frequencies: ArrayLike) -> Array:
        """S at each frequency."""
        heights = self._weights / (math.sqrt(2 * math.pi) * self._widths)
        return self._summed(frequencies, heights, lambda z: np.exp(-z * z / 2))

    def area_below(self, frequencies: ArrayLike) -> Array:
        """The integral of S from 0 to each frequency. It leaves the lines out."""
        return self._summed(frequencies, self._weights, lambda z: ndtr(z) - 0.5)

    def bandwidth(self, share: float) -> float:
        """The lowest frequency that has this `share` of the variance at or below it, lines included."""
        if not 0 < share < 1:
            raise KernelError(f"share must be a number between 0 and 1, got {brief(share)}.")

        def holds(frequency: float) -> bool:
            lines = self.line_variances[self.line_frequencies <= frequency].sum()
            return bool(lines + self.area_below([frequency])[0] >= share * self.variance)

        if holds(0):
            return 0.0
        low, high = -700.0, 700.0  # logarithms
        for _ in range(42):
            middle = (low + high) / 2
            low, high = (low, middle) if holds(math.exp(middle)) else (middle, high)
        return math.exp(high)

    def _summed(self, frequencies: ArrayLike, weights: Array, shape: Callable[[Array], Array]) -> Array:
        """Each bell counts with its mirror image, which folds the negative frequencies over."""
        given = np.abs(finite_array(frequencies, "frequencies", 0, 1))
        f, total = given[..., None], np.zeros(given.shape)
        with np.errstate(over="ignore"):
            for some in blocks(len(weights), _BELLS_AT_ONCE):
                centres, widths = self._centres[some], self._widths[some]
                total += (shape((f - centres) / widths) + shape((f + centres) / widths)) @ weights[some]
        return total


def has_density(kernel: Kernel, dimensions: int) -> bool:
    """Whether the kernel is known to be stationary. Its spectrum may yet be too intricate to compute."""
    try:
        spectral_law(require_vectors(kernel), dimensions)
    except KernelError as problem:
        return not isinstance(problem, NotStationary)
    return True


def require_vectors(kernel: Kernel) -> Kernel:
    """The kernel, unless it is one for which frequencies have no meaning."""
    if not isinstance(kernel, Kernel) or kernel.kind not in ("vectors", "any"):
        raise NotStationary(f"Frequencies need a kernel on vectors, such as RBF(), got {brief(kernel)}.")
    return kernel
