"""Kernel PCA and t-SNE, from squared distances."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.results.eigen import largest


def kernel_pca(squared: Array) -> Array:
    """The two directions in feature space along which the items vary most."""
    if len(squared) < 2:
        return np.zeros((len(squared), 2))
    centred = squared - squared.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    centred *= -0.5
    values, vectors = largest(centred, 2)
    return vectors * np.sqrt(values.clip(min=0))


def tsne(squared: Array, neighbours: int) -> Array:
    """t-SNE with perplexity `neighbours`, started from kernel PCA so that it is repeatable."""
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    start = kernel_pca(squared)
    small = len(squared) <= 200
    model = TSNE(
        perplexity=min(neighbours, (len(squared) - 1) / 2),
        metric="precomputed",
        init=1e-4 * start / (start[:, 0].std() or 1),
        method="exact" if small else "barnes_hut",
        early_exaggeration=4 if small else 12,
        learning_rate=max(len(squared) / 16, 5) if small else "auto",
        max_iter=400 if small else 600,
        random_state=0,
    )
    with threadpool_limits(1, user_api="openmp"):  # its threads spin when visitors share the cores
        return model.fit_transform(np.sqrt(squared)).astype(float)
