"""The spectral mixture kernel: a sum of fading waves, each one bell in the spectral density."""

from collections.abc import Sequence

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.value import declare
from kernels.vectors.distance import squared_distances
from kernels.vectors.periodic import Cosine
from kernels.vectors.points import PERIODS, PerComponent, VectorKernel


class SpectralMixture(VectorKernel):
    """k = Σᵢ wᵢ exp(−‖d‖²/(2ℓᵢ²)) Πⱼ cos(2π dⱼ/pᵢ), d = x − x′, on the rows of an (N, D) array.

    Component i is a bell in the spectral density, with the area wᵢ, at the frequency 1/pᵢ, and with the
    standard deviation 1/(2πℓᵢ). Each list has one entry a component, and all coordinates share it.

    Parameters
    ----------
    periods : sequence of float, default (2.5, 0.7)
        pᵢ > 0. `inf` puts the bell at frequency 0, which makes the component an `RBF`.
    length_scales : sequence of float, default (2.0, 1.5)
        ℓᵢ > 0. `inf` narrows the bell to a line, which makes the component a `Cosine`.
    weights : sequence of float, default (0.7, 0.3)
        wᵢ ≥ 0. They add up to the variance.

    Examples
    --------
    >>> from kernels import SpectralMixture
    >>> SpectralMixture(periods=[2], length_scales=[2], weights=[1])([0], [0, 1, 2]).round(3)
    array([[ 1.   , -0.882,  0.607]])
    """

    title = "Spectral mixture"
    formula = (
        r"k(x,x') = \sum_i w_i \exp\left(-\frac{\|x-x'\|^2}{2\ell_i^2}\right)"
        r"\prod_j \cos\frac{2\pi (x_j-x'_j)}{p_i}"
    )
    summary = "A kernel designed by its spectrum: each bell there is a rhythm that slowly loses its beat."

    periods: Sequence[float] = declare(PERIODS, default=(2.5, 0.7))
    length_scales: Sequence[float] = declare(
        PerComponent(
            "ℓ",
            "How far each rhythm keeps its beat. Longer makes its bell narrower.",
            label="length scale",
            above=0,
            infinite=True,
            sharpens=-1,
            span=(0.1, 10),
            log=True,
            unit="input",
        ),
        default=(2.0, 1.5),
    )
    weights: Sequence[float] = declare(
        PerComponent(
            "w",
            "The variance of each rhythm: the area of its bell.",
            label="weight",
            least=0,
            span=(0.01, 10),
            log=True,
            unit="variance",
        ),
        default=(0.7, 0.3),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        sizes = len(self.periods), len(self.length_scales), len(self.weights)
        if len(set(sizes)) > 1:
            raise KernelError(
                "SpectralMixture: periods, length_scales and weights must be equally long, got "
                f"{sizes[0]}, {sizes[1]} and {sizes[2]} entries. Give all three, with one entry a component."
            )

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        gram = np.zeros((len(A), len(B)))
        for period, length_scale, weight in zip(self.periods, self.length_scales, self.weights, strict=True):
            component = weight * np.exp(-squared_distances(A, B, length_scale) / 2)
            if np.isfinite(period):
                component *= Cosine(period).evaluate_unscaled(A, B)
            gram += component
        return gram

    def evaluate_unscaled_diagonal(self, A: Array) -> Array:
        return np.full(len(A), sum(self.weights))
