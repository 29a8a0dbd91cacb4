"""Independent noise on each observation."""

from dataclasses import replace

import numpy as np

from kernels.core.arrays import Array
from kernels.core.value import declare
from kernels.vectors.points import VARIANCE, VectorKernel

_NOISE = replace(VARIANCE, help="How strong the noise is.", span=(1e-4, 10))


class WhiteNoise(VectorKernel):
    """k(X) = σ² I and k(X, Y) = 0. Noise belongs to the observation, so two at one place share none."""

    title = "White noise"
    formula = r"k(x_i,x_j) = \sigma^2\, \delta_{ij}"
    summary = "Each observation is like itself and nothing else, so functions are pure static."

    variance: float = declare(_NOISE, default=1.0)

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        return np.eye(len(A)) if B is A else np.zeros((len(A), len(B)))
