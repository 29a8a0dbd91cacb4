"""A kernel on systems, used on the recordings that they are fitted to."""

from typing import Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.closure import Normalized
from kernels.core.kernel import Items
from kernels.core.mapped import Mapped, as_recordings
from kernels.core.params import Integer
from kernels.core.progress import each
from kernels.core.value import declare
from kernels.systems import LDS, SubspaceKernel, Systems
from kernels.systems.fitting import MIN_STEPS, windows


class FittedSystems(Mapped):
    """k(X, X′) = k₁(fit(X), fit(X′)), where `LDS.fit` gives each recording a system.

    A recording that is too short for the lags is continued with its last step. One that never changes gets a
    system with no dynamics.

    Parameters
    ----------
    kernel : Kernel
        k₁, on systems.
    order : int, default 6
        How many states each system has, at most.
    lags : int, default 1
        How many consecutive steps make one observation.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import FittedSystems, Normalized, SubspaceKernel
    >>> t = np.arange(200)
    >>> kernel = FittedSystems(Normalized(SubspaceKernel(q=2)), order=2, lags=4)
    >>> kernel([np.sin(t / 2)], [3 * np.cos(t / 2), np.sin(2 * t)]).round(2)
    array([[1., 0.]])
    """

    kind = "trajectories"
    title = "Fitted systems"
    formula = r"k(X,X') = k_1\big(\operatorname{fit}(X),\, \operatorname{fit}(X')\big)"
    summary = "Each recording gets a linear dynamical system, and a kernel on systems compares those."

    order: int = declare(
        Integer(
            "n",
            "How many states a system has. Two make one rhythm.",
            least=1,
            most=50,
            span=(1, 16),
            label="states",
        ),
        default=6,
    )
    lags: int = declare(
        Integer("L", "How many steps make one observation.", least=1, most=200, span=(1, 30)), default=1
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_inner("systems", "FittedSystems needs a kernel on systems", "Try SubspaceKernel().")

    def map(self, X: Items, name: str) -> Systems:
        return Systems([self._fit(rows) for rows in each(as_recordings(X, name))])

    @classmethod
    def example(cls) -> Self:
        return cls(Normalized(SubspaceKernel(q=1)), order=2, lags=4)

    def _fit(self, rows: Array) -> LDS:
        if (missing := self.lags + MIN_STEPS - 1 - len(rows)) > 0:
            rows = np.pad(rows, ((0, missing), (0, 0)), "edge")
        if np.ptp(rows, axis=0).any():
            return LDS.fit(rows, self.order, lags=self.lags, noise="diagonal")
        level = windows(rows, self.lags)[0]
        return LDS(np.zeros((len(level), 1)), [[0.0]], mean=level)
