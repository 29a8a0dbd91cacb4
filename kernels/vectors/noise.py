"""Independent noise on each observation."""

from dataclasses import replace

import numpy as np

from kernels.core.arrays import Array
from kernels.core.closure import Constant
from kernels.core.kernel import Items
from kernels.core.value import declare
from kernels.vectors.points import VARIANCE, VectorKernel

_NOISE = replace(VARIANCE, help="How strong the noise is.", span=(1e-4, 10))


class WhiteNoise(VectorKernel):
    """k(X) = σ² I and k(X, Y) = 0. Noise belongs to an observation, so two at one place share none.

    It takes inputs of any kind.

    Parameters
    ----------
    variance : float, default 1.0
        σ² ≥ 0.

    Examples
    --------
    >>> from kernels import WhiteNoise
    >>> WhiteNoise(0.5)([7, 7])
    array([[0.5, 0. ],
           [0. , 0.5]])
    """

    kind = "any"
    title = "White noise"
    formula = r"k(x_i,x_j) = \sigma^2\, \delta_{ij}"
    summary = "Each observation is like itself and nothing else, so functions are pure static."

    variance: float = declare(_NOISE, default=1.0)

    def prepare(self, X: Items, name: str) -> Array:
        return np.zeros((len(Constant().prepare(X, name)), 1))

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        return np.eye(len(A)) if B is A else np.zeros((len(A), len(B)))
