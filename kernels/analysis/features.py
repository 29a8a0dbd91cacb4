"""A few explicit features whose dot products come close to a kernel."""

import math

import numpy as np
from numpy.typing import ArrayLike

from kernels.analysis.bells import too_intricate
from kernels.analysis.density import require_vectors
from kernels.analysis.measures import spectral_law, variances
from kernels.core.arrays import Array
from kernels.core.kernel import Items, Kernel
from kernels.core.params import Integer
from kernels.core.spectrum import Spectrum
from kernels.vectors.points import as_points

_COUNT = Integer("", "", least=1, most=1_000_000, span=(1, 2))
_SEED = Integer("", "", least=0, span=(0, 1))


def fourier_features(kernel: Kernel, X: ArrayLike, count: int, seed: int = 0) -> Array:
    """φᵢ(x) = √(2σ²/D) cos(2π fᵢᵀx + bᵢ): random Fourier features, as an (N, D) array.

    Each frequency fᵢ is drawn from the kernel's spectral density, and each phase bᵢ is uniform. On average
    φ(x)ᵀφ(x′) is k(x, x′) without its white noise, and the error falls as 1/√D.

    Parameters
    ----------
    kernel : Kernel
        Any that `SpectralDensity` takes.
    X : (N, columns) or (N,) array
        The inputs.
    count : int
        D, up to a million.
    seed : int, default 0
        Fixes the waves. With the same kernel, count and seed, other inputs get the same features.

    Examples
    --------
    >>> from kernels import RBF, fourier_features
    >>> features = fourier_features(RBF(), [0, 1], count=100_000)
    >>> (features @ features.T).round(1)
    array([[1. , 0.6],
           [0.6, 1. ]])
    """
    points = as_points(X, "X")
    frequencies, phases = random_waves(kernel, points.shape[1], count, seed)
    with np.errstate(over="ignore", invalid="ignore"):
        angles = 2 * np.pi * points @ frequencies.T + phases
    if not np.isfinite(angles).all():
        raise too_intricate()
    return math.sqrt(2 / len(phases) * variances(kernel, points.shape[1])[0]) * np.cos(angles)


def random_waves(kernel: Kernel, dimensions: int, count: int, seed: int) -> tuple[Array, Array]:
    """The frequencies of `fourier_features`, one a row, and their phases."""
    count, rng = _COUNT.check(count, "count"), np.random.default_rng(_SEED.check(seed, "seed"))
    variances(require_vectors(kernel), dimensions)  # raises if the kernel does not suit the inputs
    phases = rng.uniform(0, 2 * np.pi, count)
    with np.errstate(over="ignore", invalid="ignore"):
        return spectral_law(kernel, dimensions).draw(rng, count), phases


def nystrom_features(kernel: Kernel, X: Items, landmarks: Items) -> Array:
    """φ(x) = k(x, Z) k(Z, Z)^(−½): Nyström's features for the M landmarks Z, as an (N, M) array.

    φ(x)ᵀφ(x′) is k(x, x′) without its white noise wherever x or x′ is a landmark. Directions in which
    k(Z, Z) is lost in round-off are left out, so landmarks may repeat.

    Parameters
    ----------
    kernel : Kernel
        A kernel on any kind of input.
    X : sequence of N inputs
        The inputs.
    landmarks : sequence of M inputs
        Z, often a random few of X.

    Examples
    --------
    >>> from kernels import Linear, nystrom_features
    >>> features = nystrom_features(Linear(), [1, 3], landmarks=[2])
    >>> features @ features.T
    array([[1., 3.],
           [3., 9.]])
    """
    spectrum = Spectrum(kernel(landmarks, landmarks))
    basis = spectrum.vectors[:, : spectrum.rank]
    return kernel(X, landmarks) @ (basis / np.sqrt(spectrum.values[: spectrum.rank])) @ basis.T
