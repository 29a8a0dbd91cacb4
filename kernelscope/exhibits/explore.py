"""A kernel evaluated on its example inputs."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np

from kernels import RBF, FittedSystems, Kernel, Matern, Normalized, Spectrum, SubspaceKernel, Systems
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example, example_for
from kernelscope.datasets.examples.vectors import LINE, PLANE, SIDE
from kernelscope.results.gram import SAMPLES


def past_fitting(kernel: Kernel, example: Example) -> tuple[Kernel, Any]:
    """A kernel and inputs with the example's Gram matrix. Its systems are not fitted again for each λ."""
    if isinstance(kernel, FittedSystems):
        return kernel.kernel, _example_systems(kernel.order, kernel.lags)
    return kernel, example.inputs


@lru_cache(maxsize=4)
def _example_systems(order: int, lags: int) -> Systems:
    fitting = FittedSystems(SubspaceKernel(), order, lags)
    return fitting.map(example_for(fitting).inputs, "X")


@dataclass(frozen=True)
class Evaluation:
    """A kernel on its example inputs, with all that the panels need."""

    kernel: Kernel
    example: Example
    gram: Array
    spectrum: Spectrum
    samples: Array
    normalized: bool = False

    @classmethod
    def of(cls, kernel: Kernel, example: Example, normalize: bool, seed: int) -> Self:
        """Evaluate the kernel."""
        inner, inputs = past_fitting(kernel, example)
        gram = (Normalized(inner) if normalize else inner)(inputs)
        spectrum = Spectrum(gram)
        return cls(kernel, example, gram, spectrum, spectrum.samples(SAMPLES, seed), normalize)

    @property
    def in_effect(self) -> Kernel:
        """The kernel whose Gram matrix this is."""
        return Normalized(self.kernel) if self.normalized else self.kernel

    @property
    def default_input(self) -> int:
        """The input whose profile is drawn at first. It avoids the origin, where a dot product is zero."""
        count = len(self.gram)
        if self.example is not PLANE:
            return count * 2 // 3
        stationary = np.ptp(np.diag(self.gram)) <= 1e-9 * self.gram.max()
        return count // 2 if stationary else count // 2 + 2 * len(SIDE) + 4

    def nearest_input(self, x: float, y: float) -> int:
        """The input closest to a point of the profile's axes."""
        offsets = PLANE.inputs - [x, y] if self.example is PLANE else self.example.positions[:, None] - x
        return int(np.linalg.norm(offsets, axis=1).argmin())

    def limit_profiles(self, at: int) -> dict[str, Array]:
        """For a Matérn kernel on a line, the profiles at the two ends of ν, by name."""
        if not isinstance(self.kernel, Matern) or self.example is not LINE:
            return {}
        x, scale = LINE.positions, self.kernel.length_scale
        limits = {"ν = ½": Matern(0.5, scale), "RBF": RBF(scale)}
        return {name: self.gram[at, at] * limit(x[at : at + 1], x)[0] for name, limit in limits.items()}
