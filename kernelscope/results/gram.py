"""What a Gram matrix says at a glance."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from kernels import FeatureSpace, Kernel, Spectrum
from kernels.core.arrays import Array
from kernels.core.kernel import normalize

SAMPLES = 3  # sampled functions in a picture


def feature_space(kernel: Kernel, inputs: Sequence[Any]) -> FeatureSpace:
    return FeatureSpace(kernel(inputs))


def spread_of(gram: Array) -> float:
    """The typical standard deviation of a sampled value."""
    return float(np.sqrt(np.abs(np.diag(gram)).mean()))


def degeneracy(gram: Array) -> Literal["zero", "constant", "identity"] | None:
    """How the matrix fails to tell similar inputs from different ones, if it does."""
    if not gram.any():
        return "zero"
    if len(gram) < 2:
        return None
    cosines = normalize(gram)
    if cosines.min() > 0.98:
        return "constant"
    np.fill_diagonal(cosines, 0)
    nearest = np.abs(cosines).max(axis=1)
    return "identity" if np.quantile(nearest, 0.9) < 0.05 else None


def extended_sample(gram: Array, spectrum: Spectrum, some: Array, seed: int) -> Array:
    """A draw from the Gaussian process at `some` items, of the given `spectrum`, and its mean elsewhere."""
    sample = spectrum.samples(1, seed)[0]
    if len(some) == len(gram):
        return sample
    basis = spectrum.vectors[:, : spectrum.rank]
    return gram[:, some] @ (basis @ (sample @ basis / spectrum.values[: spectrum.rank]))
