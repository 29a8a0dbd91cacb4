"""What a set of points spans in a base kernel's feature space."""

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernels.sets.spans import Span, cosine_tile


def angles_between(base: Kernel, first: Span, second: Span) -> Array:
    """The principal angles, smallest first."""
    cosines = np.linalg.svd(cosine_tile(base, [first], [second])[:, :, 0, 0], compute_uv=False)
    return np.arccos(cosines.clip(max=1))


def share_in_span(base: Kernel, span: Span, points: Array) -> Array:
    """For each point, the share of its feature vector's squared length that lies in the span."""
    inside, whole = np.square(base(points, span.members) @ span.basis).sum(axis=1), base.diag(points)
    return np.divide(inside, whole, out=np.ones(len(points)), where=whole > 1e-12).clip(0, 1)
