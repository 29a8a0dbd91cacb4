"""Three ways to stand in for a kernel with a few features, and how far each is from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import norm

from kernels import Kernel, MercerExpansion, fourier_features, nystrom_features
from kernels.analysis.density import has_density
from kernels.analysis.features import random_waves
from kernels.core.arrays import Array
from kernelscope.exhibits.mercer.features import GRID

MOST_APPROXIMATING = 1000
LEAST_ERROR = 1e-4  # that is shown
METHODS = {"fourier": "Random Fourier", "nystrom": "Nyström", "mercer": "Mercer's best"}
COUNTS = np.array(
    [1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64, 100, 128, 150, len(GRID), 250, 400, 640, MOST_APPROXIMATING]
)


@dataclass(frozen=True)
class Approximations:
    """On `GRID`. The random choices are made once, so a higher count adds features to those of a lower."""

    kernel: Kernel
    seed: int

    @cached_property
    def gram(self) -> Array:
        """Without white noise, which belongs to no feature."""
        return self.kernel(GRID, GRID)

    @cached_property
    def methods(self) -> list[str]:
        """Only a stationary kernel has Fourier features."""
        return [name for name in METHODS if name != "fourier" or has_density(self.kernel, 1)]

    @cached_property
    def _errors(self) -> dict[str, Array]:
        return {name: np.array(list(self._errors_of(name))) for name in self.methods}

    def _errors_of(self, method: str) -> Iterator[float]:
        """At `COUNTS`. Except with Fourier features, it only falls, and they cannot outnumber the inputs."""
        for count in COUNTS:
            yield (error := self.error(self.rebuilt(method, count)))
            if method != "fourier" and (error < LEAST_ERROR or count == len(GRID)):
                return

    def curve(self, method: str, count: int, error: float) -> tuple[Array, Array]:
        """Counts and the method's errors at them, with one more such pair put in its place."""
        errors = self._errors[method]
        if count > COUNTS[len(errors) - 1] or count in COUNTS:
            return COUNTS[: len(errors)], errors
        place = COUNTS.searchsorted(count)
        return np.insert(COUNTS[: len(errors)], place, count), np.insert(errors, place, error)

    def rebuilt(self, method: str, count: int) -> Array:
        """The dot products of so many features."""
        if method == "mercer":
            return self._expansion.truncated(count)
        if method == "nystrom":
            features = nystrom_features(self.kernel, GRID, self.landmarks(count))
        else:
            features = self._waves[:, :count] * np.sqrt(MOST_APPROXIMATING / count)
        return features @ features.T

    def error(self, rebuilt: Array) -> float:
        """‖K − K̂‖ / ‖K‖ in Frobenius's norm, in which Mercer's features are the best of their number."""
        return float(norm((self.gram - rebuilt).ravel()) / self._size) if self._size else 0.0

    def landmarks(self, count: int) -> Array:
        """A random choice of the inputs."""
        return np.random.default_rng(self.seed).permutation(GRID)[:count]

    def frequencies(self, count: int) -> Array:
        """Those of the Fourier features, without their signs."""
        return np.abs(random_waves(self.kernel, 1, MOST_APPROXIMATING, self.seed)[0][:count, 0])

    @cached_property
    def _size(self) -> float:
        return float(norm(self.gram.ravel()))  # SciPy's norm of a vector does not overflow

    @cached_property
    def _waves(self) -> Array:
        return fourier_features(self.kernel, GRID, MOST_APPROXIMATING, self.seed)

    @cached_property
    def _expansion(self) -> MercerExpansion:
        return MercerExpansion(self.gram)
