"""t-SNE in a kernel's feature space."""

import numpy as np

from kernels import FeatureSpace, kernel_pca
from kernels.core.arrays import Array


def tsne(space: FeatureSpace, neighbours: int) -> Array:
    """t-SNE with perplexity `neighbours`, started from kernel PCA so that it is repeatable."""
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    squared, start = space.squared, kernel_pca(space) / space.diameter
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
