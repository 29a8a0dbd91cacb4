"""A measure on the frequencies of a line, as a sum of normal bells. A bell of no width is a spectral line.

The form is closed under all that kernels need: a sum joins two lists of bells, and a product convolves them.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array
from kernels.core.errors import KernelError

NEGLIGIBLE = 1e-12  # of the whole weight
_SAME_VARIANCE = 0.05  # on a log scale. Merging at this step errs by about its square over 24
_SAME_CENTRE = 1e-11  # of the farthest
_MOST_PAIRS = 2_000_000


def too_intricate() -> KernelError:
    """The error for a spectrum that cannot be held."""
    return KernelError(
        "This kernel's spectrum is too wide or too intricate to compute. Use milder length scales and "
        "variances, fewer factors, or lower powers."
    )


@dataclass(frozen=True)
class Bells:
    """Σᵢ weightᵢ N(centreᵢ, varianceᵢ)."""

    weights: Array
    centres: Array
    variances: Array

    @classmethod
    def of(cls, weights: ArrayLike, centres: ArrayLike = 0.0, variances: ArrayLike = 0.0) -> Self:
        """Negligible bells are dropped, and those of one centre and nearly one width become one."""
        w, c, v = (np.ravel(each).astype(float) for each in np.broadcast_arrays(weights, centres, variances))
        kept = w > NEGLIGIBLE * w.sum()
        w, c, v = w[kept], c[kept], v[kept]
        if not (np.isfinite(c).all() and np.isfinite(v).all()):
            raise too_intricate()
        with np.errstate(divide="ignore"):
            widths = np.rint(np.log(v) / _SAME_VARIANCE).clip(min=-1e6)
        places = np.rint(c / (np.abs(c).max(initial=0) or 1) / _SAME_CENTRE)
        _, first, groups = np.unique(places + 1j * widths, return_index=True, return_inverse=True)
        totals = np.bincount(groups, w)
        centres = np.where(places[first] == 0, 0, c[first])
        return cls(totals, centres, np.bincount(groups, w * v) / totals)

    @classmethod
    def joined(cls, parts: Iterable[tuple[float, "Bells"]]) -> Self:
        """The weighted sum of measures."""
        columns = [(weight * part.weights, part.centres, part.variances) for weight, part in parts]
        return cls.of(*(np.concatenate(column) for column in zip(*columns, strict=True)))

    def convolved(self, other: "Bells") -> "Bells":
        """The law of the sum of one frequency from each."""
        if len(self.weights) * len(other.weights) > _MOST_PAIRS:
            raise too_intricate()
        return Bells.of(
            np.outer(self.weights, other.weights),
            np.add.outer(self.centres, other.centres),
            np.add.outer(self.variances, other.variances),
        )
