"""The inputs of the Mercer expansion, and a random function built from its features."""

import numpy as np

from kernels import MercerExpansion
from kernels.core.arrays import Array

GRID = np.linspace(-3, 3, 160)
GRID_CODE = "X = np.linspace(-3, 3, 160)"
MOST_FEATURES = 40
DENSITIES = {"even": np.ones_like(GRID), "bell": np.exp(-(GRID**2) / 2)}


def random_function(expansion: MercerExpansion, count: int, seed: int) -> tuple[Array, Array]:
    """A draw from the Gaussian process, and its part in the first `count` features.

    By Karhunen-Loève, it is the sum of the features with independent normal weights.
    """
    features = expansion.features(len(GRID))
    terms = features * np.random.default_rng(seed).standard_normal(len(GRID))[: features.shape[1]]
    return terms.sum(axis=1), terms[:, :count].sum(axis=1)
