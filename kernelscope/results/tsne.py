"""t-SNE (van der Maaten and Hinton) in a kernel's feature space.

The repulsion is exact. For the few thousand items that a Gram matrix can have, matrix products in single
precision find it several times faster than scikit-learn's tree approximates it.
"""

import numpy as np
from scipy import sparse

from kernels import FeatureSpace, kernel_pca
from kernels.analysis.space import nearest
from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.progress import each, part

_FEW = 200  # items, all of which attract one another
_EARLY_STEPS, _LATE_STEPS = 80, 170
_MOMENTUM, _LONGEST_STEP = 0.8, 5
_TILE_SIDE = 256


def tsne(space: FeatureSpace, neighbours: int) -> Array:
    """t-SNE with perplexity `neighbours`, started from kernel PCA so that it is repeatable."""
    size = len(space)
    perplexity = min(neighbours, (size - 1) / 2)
    with part(0, 0.1):
        start = kernel_pca(space) / space.diameter
        near = nearest(space.squared, size - 1 if size <= _FEW else min(size - 1, 3 * neighbours + 1))
        affinities = _affinities(space.squared, near, perplexity)
    points = (1e-4 * start / (start[:, 0].std() or 1)).astype(np.float32)
    with part(0.1, 0.4):
        points = _descend(points, affinities, 4 if size <= _FEW else 12, _EARLY_STEPS)
    with part(0.4, 1):
        return _descend(points, affinities, 1, _LATE_STEPS).astype(float)


def _affinities(squared: Array, near: Array, perplexity: float) -> sparse.csr_array:
    """The joint probabilities p, above the diagonal. Each item's Gaussian is sized by bisection."""
    size, count = near.shape
    gaps = np.take_along_axis(squared, near, axis=1)
    gaps -= gaps[:, :1]
    gaps /= gaps.mean(axis=1, keepdims=True).clip(min=1e-300)
    log_precision = np.zeros((size, 1))
    for step in 16 / 2 ** np.arange(20):
        exponents = np.minimum(np.exp(log_precision) * gaps, 50)
        shares = np.exp(-exponents)
        total = shares.sum(axis=1, keepdims=True)
        shares /= total
        entropy = np.log(total) + (shares * exponents).sum(axis=1, keepdims=True)
        log_precision += np.where(entropy > np.log(perplexity), step, -step)
    conditional = sparse.csr_array(
        (shares.ravel(), (np.arange(size).repeat(count), near.ravel())), (size, size)
    )
    return sparse.triu((conditional + conditional.T) / (2 * size), format="csr").astype(np.float32)


def _descend(points: Array, affinities: sparse.csr_array, exaggeration: int, steps: int) -> Array:
    """Gradient descent with momentum and a gain for each coordinate, at openTSNE's learning rate."""
    rate = len(points) / exaggeration
    velocity, gains = np.zeros_like(points), np.ones_like(points)
    pulls = affinities.copy()
    rows, columns = (index.astype(np.intp) for index in affinities.tocoo().coords)
    for _ in each(range(steps)):
        places = points.view(np.complex64).ravel()
        offsets = places.take(rows) - places.take(columns)
        pulls.data = affinities.data / (1 + offsets.real**2 + offsets.imag**2)
        padded = np.column_stack([points, np.ones(len(points), np.float32)])
        sums = exaggeration * (pulls @ padded + pulls.T @ padded) - _repulsion(padded)
        gradient = sums[:, 2:] * points - sums[:, :2]
        gains = np.where(velocity * gradient < 0, gains + 0.2, 0.8 * gains).clip(min=0.01)
        velocity = _MOMENTUM * velocity - rate * gains * gradient
        velocity /= np.maximum(np.hypot(*velocity.T) / _LONGEST_STEP, 1)[:, None]
        points = points + velocity
        points -= points.mean(axis=0)
    return points


def _repulsion(padded: Array) -> Array:
    """Σⱼ wᵢⱼ² (yⱼ, 1) / Σ w over all pairs, with wᵢⱼ = 1 / (1 + ‖yᵢ − yⱼ‖²), from the rows (yᵢ, 1)."""
    lengths = (padded[:, :2] ** 2).sum(axis=1)
    left = np.column_stack([padded, lengths + 1])
    right = np.array([*(-2 * padded[:, :2].T), lengths, padded[:, 2]])
    sums = np.zeros_like(padded)
    parts = blocks(len(padded), _TILE_SIDE)
    for place, i in enumerate(parts):
        for j in parts[place:]:
            weights = left[i] @ right[:, j]
            np.reciprocal(np.square(weights, out=weights), out=weights)
            if i == j:
                np.fill_diagonal(weights, 0)
            else:
                sums[j] += weights.T @ padded[i]
            sums[i] += weights @ padded[j]
    # Σ w = Σ w² (1 + ‖yᵢ − yⱼ‖²), which these sums already give.
    total = (1 + 2 * lengths.astype(float)) @ sums[:, 2] - 2 * np.vdot(
        padded[:, :2].astype(float), sums[:, :2]
    )
    return sums / np.float32(total)
