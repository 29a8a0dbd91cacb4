"""The Gram matrix of clips: an average, over observations, of kernels with a unit diagonal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kernels import Kernel, MartinKernel, Normalized, Systems
from kernels.core.arrays import Array
from kernels.core.progress import each
from kernelscope.video.settings import Settings

# Mean observations are never negative, so their cosines all lie near 1. exp(c (cos − 1)) is a Gaussian
# kernel of their directions, and this c spreads it about as widely as the kernels on systems.
SHARPNESS = 4


class Comparison(NamedTuple):
    gram: Array
    distances: Array  # not squared
    notes: list[str]


def compare(A: Sequence[Systems], B: Sequence[Systems], settings: Settings) -> Comparison:
    """Clips with clips, given the systems of each side for each observation."""
    gram, squared = np.zeros((2, len(A[0]), len(B[0])))
    for a, b in each(list(zip(A, B, strict=True))):
        for share, part, gaps in _terms(a, b, settings):
            gram += share / len(A) * part
            squared += share / len(A) * gaps
    if A is B:  # a clip without dynamics has a zero row, yet is still like itself
        np.fill_diagonal(gram, 1)
        np.fill_diagonal(squared, 0)
    notes = (
        _notes(A) if settings.mean < 1 else ["Only the mean counts here, so the kernel and λ change nothing."]
    )
    return Comparison(gram, np.sqrt(squared.clip(min=0)), notes)


def dynamics_kernel(settings: Settings) -> Kernel:
    """The kernel on systems, before it is normalised."""
    kernel = settings.kernel
    while isinstance(kernel, Normalized):
        kernel = kernel.kernel
    return kernel


def _terms(a: Systems, b: Systems, settings: Settings) -> Iterator[tuple[float, Array, Array]]:
    """The share, the Gram matrix and the squared distances of the dynamics, then of the means."""
    other = None if b is a else b
    if settings.mean < 1:
        kernel = dynamics_kernel(settings)
        part = Normalized(kernel)(a, other)
        # Martin's values are too near zero to tell a neighbour from a stranger; their logarithms can.
        gaps = kernel.squared_distances(a, other) if isinstance(kernel, MartinKernel) else 2 - 2 * part
        yield 1 - settings.mean, part, gaps
    if settings.mean > 0:
        left = _unit_means(a)
        part = np.exp(SHARPNESS * (left @ (left if other is None else _unit_means(other)).T - 1))
        yield settings.mean, part, 2 - 2 * part


def _unit_means(systems: Systems) -> Array:
    means = np.array([system.mean for system in systems])
    return means / np.linalg.norm(means, axis=1, keepdims=True).clip(min=1e-300)


def _notes(systems: Sequence[Systems]) -> list[str]:
    unstable = sum(system.stabilised for fitted in systems for system in fitted)
    total = sum(map(len, systems))
    note = f"{unstable:,} of {total:,} fitted systems were unstable or nearly so; their poles were pulled in."
    return [note] if unstable else []
