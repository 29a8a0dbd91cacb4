"""Kernels of the principal angles between two systems' observability subspaces."""

import math
from collections.abc import Callable, Iterable
from typing import Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.value import declare
from kernels.matrices.symmetric import FORM, MU, ORDER, fredholm
from kernels.systems.angles import angle_tiles, projection_tiles, whitened
from kernels.systems.collection import Systems, after_forms, pairwise
from kernels.systems.discount import DECAY, SystemKernel
from kernels.systems.lds import LDS

# Up to this many pairs, order 1 is found together with all the others, so that a new q costs nothing.
_ALL_ORDERS_PAIRS = 500_000


class AngleKernel(SystemKernel, abstract=True):
    """A function of the cos²θ. `_reduce` takes Martin's d² and then e₀, e₁, … along the first axis."""

    def _reduce(self, numbers: Array) -> Array:
        raise NotImplementedError

    def evaluate(self, A: Systems, B: Systems) -> Array:
        return self._pairwise(A, B, self._reduce)

    def evaluate_diagonal(self, A: Systems) -> Array:
        sizes = np.zeros(len(A), dtype=int)
        with after_forms(A, A, pairs=len(A)):
            for block, white in whitened(A, A, vars(self)["decay"])[0].items():
                sizes[block.index] = white.dimensions
        e = [[float(math.comb(size, q)) for size in sizes] for q in range(sizes.max() + 1)]
        return self._reduce(np.array([np.zeros(len(A)), *e]))

    def _pairwise(self, A: Systems, B: Systems, reduce: Callable[[Array], Array]) -> Array:
        decay = vars(self)["decay"]
        with after_forms(A, B):
            depth = 2 + max(block.Q.shape[1] for X in (A, B) for block in X._blocks)
            return pairwise(A, B, ("angles", decay), depth, angle_tiles(A, B, decay), reduce)


class SubspaceKernel(AngleKernel):
    """k = e_q(cos²θ₁, …, cos²θₙ), over the principal angles between the observability subspaces of two `LDS`.

    A system's subspace holds every discounted trajectory that it can make without noise. This is the
    order-q trace kernel of the two projectors.

    Parameters
    ----------
    q : int, default 1
        The order. 1 gives the projection kernel, n gives Martin's, and any higher order gives 0.
    decay : float, default 0.1
        The discount λ, from 0 to 100, with e^(−λ) ρ(Q)² < 1 for every system.

    Examples
    --------
    >>> from kernels import LDS, SubspaceKernel
    >>> a, b = (LDS(P=[[1]], Q=[[pole]]) for pole in (0.0, 0.6))
    >>> SubspaceKernel(q=1, decay=0)([a], [b]).round(6)  # 1 − 0.6²
    array([[0.64]])
    """

    title = "Subspace"
    formula = r"k = e_q(\cos^2\theta_1,\dots,\cos^2\theta_n)"
    summary = "Two systems are alike if they can make the same motions, wherever they start."

    q: int = declare(ORDER, default=1)
    decay: float = declare(DECAY, default=0.1)

    def evaluate(self, A: Systems, B: Systems) -> Array:
        if self.q > 1 or len(A) * len(B) <= _ALL_ORDERS_PAIRS:
            return super().evaluate(A, B)
        with after_forms(A, B):
            return pairwise(A, B, None, 1, projection_tiles(A, B, self.decay), lambda sums: sums[0])

    def _reduce(self, numbers: Array) -> Array:
        return numbers[self.q + 1] if self.q + 1 < len(numbers) else np.zeros(numbers.shape[1:])

    def slider_ranges(self, X: Iterable[LDS]) -> dict[str, tuple[float, float]]:
        return super().slider_ranges(X) | {"q": (1, max(system.order for system in self.prepare(X, "X")))}

    @classmethod
    def example(cls) -> Self:
        return cls(decay=0.2)


class SubspaceFredholmKernel(AngleKernel):
    """k = Σ_{q≥1} μ^q/q! · e_q(cos²θ), or Π (1 + μ cos²θᵢ): every order of `SubspaceKernel` at once.

    Parameters
    ----------
    mu : float, default 1.0
        μ > 0. Large values favour the high orders.
    decay : float, default 0.1
        The discount λ, from 0 to 100, with e^(−λ) ρ(Q)² < 1 for every system.
    form : {"series", "determinant"}, default "series"
        The first formula or the second. They are different functions.

    Examples
    --------
    >>> from kernels import LDS, SubspaceFredholmKernel
    >>> a, b = (LDS(P=[[1]], Q=[[pole]]) for pole in (0.0, 0.6))
    >>> SubspaceFredholmKernel(mu=2, decay=0, form="determinant")([a], [b]).round(6)
    array([[2.28]])
    """

    title = "Subspace Fredholm"
    formula = r"k = \sum_{q\ge 1} \frac{\mu^q}{q!}\, e_q(\cos^2\theta)"
    summary = "Every order of the subspace kernel at once: μ moves the weight from one shared motion to all."

    mu: float = declare(MU, default=1.0)
    decay: float = declare(DECAY, default=0.1)
    form: str = declare(FORM, default="series")

    def _reduce(self, numbers: Array) -> Array:
        return fredholm(np.moveaxis(numbers[1:], 0, -1), self.mu, self.form)

    @classmethod
    def example(cls) -> Self:
        return cls(decay=0.2)


class MartinKernel(AngleKernel):
    """k = Π cos²θᵢ = exp(−d²), where d is Martin's distance between two `LDS`.

    Between subspaces of different dimensions, the missing angles are right angles. The values are often too
    near zero to rank neighbours; `squared_distances` still does.

    Parameters
    ----------
    decay : float, default 0.0
        The discount λ, from 0 to 100, with e^(−λ) ρ(Q)² < 1. Martin's own kernel has 0.

    Examples
    --------
    >>> from kernels import LDS, MartinKernel
    >>> a, b = (LDS(P=[[1]], Q=[[pole]]) for pole in (0.0, 0.6))
    >>> MartinKernel()([a], [b]).round(6)
    array([[0.64]])
    """

    title = "Martin"
    formula = r"k = \prod_i \cos^2\theta_i"
    summary = "Two systems are alike only if every motion of one is nearly a motion of the other."

    decay: float = declare(DECAY, default=0.0)

    def squared_distances(self, X: Iterable[LDS], Y: Iterable[LDS] | None = None) -> Array:
        """d² = −Σ log cos²θᵢ, summed in logs, so that it still ranks pairs whose kernel has underflowed.

        A right angle adds about 72, which is as far as floating point can tell, so d² is always finite.
        """
        A = self.prepare(X, "X")
        B = A if Y is None or Y is X else self.prepare(Y, "Y")
        return self._pairwise(A, B, lambda numbers: numbers[0])

    def _reduce(self, numbers: Array) -> Array:
        return np.exp(-numbers[0])

    @classmethod
    def example(cls) -> Self:
        return cls(decay=0.2)
