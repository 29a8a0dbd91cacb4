"""The trajectory kernel: the expected, discounted inner product of two systems' outputs."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.params import Real
from kernels.core.progress import each, part
from kernels.core.value import declare
from kernels.systems.collection import (
    BLOCK_STATES,
    Block,
    Systems,
    Tiles,
    after_forms,
    block_pairs,
    each_tile,
    kept_fractions,
    own_products,
    pairwise,
    require_comparable,
)
from kernels.systems.discount import (
    DECAY,
    SystemKernel,
    by_modes,
    cross_gramians,
    discounted,
    growth,
    require_convergence,
)
from kernels.systems.fractions import Fractions
from kernels.systems.tiles import pair_sums, sandwich


def _weight(symbol: str, what: str, default: float) -> Any:
    return declare(Real(symbol, f"The weight of {what}.", least=0, span=(0, 2), quiet=True), default=default)


class TrajectoryKernel(SystemKernel):
    """k = E Σ_{t≥1} e^(−λt) y_tᵀy′_t = x₀ᵀM₁x₀′ + [tr(GᵀM₂G′) + tr(R^½ R′^½)] / (e^λ − 1), between `LDS`.

    M₂ = PᵀP′ + M₁ and M₁ = e^(−λ) QᵀM₂Q′. G = P⁺(P S Pᵀ)^½ drives both systems with the same noise among
    the observations. For continuous systems the sum is an integral from t = 0, one M with
    QᵀM + MQ′ − λM = −PᵀP′ stands for M₁ and M₂, and λ for e^λ − 1.

    Parameters
    ----------
    decay : float, default 0.1
        λ, from 0 to 100. The sum needs e^(−λ) ρ(Q) ρ(Q′) < 1, and λ > 0 if there is noise.
    start, process, sensor : float
        The weights, at least 0, of the three terms in that order. Each term is a kernel.
    mean : float, default 0.0
        The weight of a fourth term, the inner product of the mean outputs.

    Examples
    --------
    >>> from kernels import LDS, TrajectoryKernel
    >>> halving = LDS(P=[[1]], Q=[[0.5]], x0=[1])
    >>> TrajectoryKernel(decay=0)([halving]).round(4)  # 1/4 + 1/16 + …
    array([[0.3333]])
    """

    title = "Trajectory"
    formula = r"k = \mathbb{E}\sum_{t\ge 1} e^{-\lambda t}\, y_t^\top y'_t"
    summary = "Two systems are alike if, run side by side, their outputs move together."

    decay: float = declare(DECAY, default=0.1)
    start: float = _weight("w₀", "the motion that follows from the start x₀", 1.0)
    process: float = _weight("wₚ", "the motion that process noise stirs up", 1.0)
    sensor: float = _weight("wₛ", "the sensor noise", 1.0)
    mean: float = _weight("wₘ", "the product of the mean observations", 0.0)

    def evaluate(self, A: Systems, B: Systems) -> Array:
        require_comparable(A[0], B[0], "X", "Y")
        with after_forms(A, B):
            return self._sum_of_terms(A, B)

    def _sum_of_terms(self, A: Systems, B: Systems) -> Array:
        weights = self._weights(A, B)
        gram, moved = None, 0.95 if weights[:2].any() else 0
        if weights[:2].any():
            tiles = self._motion_tiles(A, B)
            key = ("motion", self.decay, bool(self.start))
            with part(0, moved):
                gram = pairwise(A, B, key, 2, tiles, lambda terms: np.tensordot(weights[:2], terms, 1))
        others = zip((_sensor_products, _mean_products), weights[2:], strict=True)
        with part(moved, 1):
            for term, weight in each((term, weight) for term, weight in others if weight):
                added = pairwise(A, B, term, 1, _tiles_of(term, A, B), lambda values: values[0])
                added *= weight
                gram = added if gram is None else np.add(gram, added, out=gram)
        return np.zeros((len(A), len(B))) if gram is None else gram

    def evaluate_diagonal(self, A: Systems) -> Array:
        values = np.zeros(len(A))
        with after_forms(A, A, pairs=len(A) * BLOCK_STATES / A[0].order):
            weights = self._weights(A, A)
            if weights[:2].any():
                motion = self._motion(A, A)
                for a, _, tile in own_products(A):
                    values[a.index] = np.einsum("t,tii->i", weights[:2], motion(a, a, tile))
        traces = [np.trace(s.R) if s.R.ndim == 2 else s.R.mean() * s.outputs for s in A]
        return values + weights[2] * np.array(traces) + weights[3] * np.array([s.mean @ s.mean for s in A])

    @classmethod
    def example(cls) -> Self:
        return cls(decay=0.2)

    def _weights(self, A: Systems, B: Systems) -> Array:
        """What multiplies the four undiscounted terms, once it is known that they are finite."""
        needed = growth(A) + growth(B) if self.start or self.process else -math.inf
        noisy = self.decay == 0 and any(
            weight and all(any(getattr(system, name).any() for system in X) for X in (A, B))
            for name, weight in (("S", self.process), ("R", self.sensor))
        )
        if noisy and needed <= 0:
            raise KernelError(
                "The sum diverges at decay=0, because noise adds as much at every step. Raise decay (λ) "
                "above 0, or set process=0 and sensor=0."
            )
        require_convergence(self.decay, needed)
        discrete = not A[0].continuous
        rate = math.expm1(self.decay) if discrete else self.decay
        total_discount = 1 / rate if rate else 0.0  # Σ e^(−λt) over t ≥ 1, or its integral
        first_discount = math.exp(-self.decay) if discrete else 1.0
        noise_weights = self.process * total_discount, self.sensor * total_discount
        return np.array([self.start * first_discount, *noise_weights, self.mean])

    def _motion_tiles(self, A: Systems, B: Systems) -> Tiles:
        yield from each_tile(self._motion(A, B), A, B)

    def _motion(self, A: Systems, B: Systems) -> Callable[[Block, Block, Array], Array]:
        """A tile's start and process terms. The discount is split so that each side is stable by itself.

        The start term is left at zero if it has no weight.
        """
        imbalance = (growth(A) - growth(B)) / 2
        left, right = discounted(A, B, (self.decay / 2 + imbalance, self.decay / 2 - imbalance))

        # The process term alone, in discrete time, has numerators that no decay changes.
        kept = kept_fractions(A) if B is A and not (self.start or A[0].continuous) else None

        def noises(a: Block, L: Array, tile: Array, b: Block, R: Array) -> Iterator[Array]:
            for g, h in zip(a.gains, b.gains, strict=False):
                yield sandwich((L @ g).swapaxes(1, 2), tile, (R @ h).swapaxes(1, 2))

        def terms(a: Block, b: Block, tile: Array) -> Array:
            found = np.zeros((2, *tile.shape[::2]))
            if kept is not None and (bases := by_modes(left[a], right[b])):
                if (a, b) not in kept:
                    first, second = bases
                    residues = sandwich(first.into, tile, second.into)
                    residues *= reduce(np.add, noises(a, first.back, tile, b, second.back))
                    kept[a, b] = Fractions.of(a.poles, residues, b.poles[:, : residues.shape[3]])
                found[1] = kept[a, b].at(math.exp(-self.decay))
                return found
            L, solved, R = cross_gramians(left[a], tile, right[b])
            if self.start:
                x, y = L @ self._first_states(a), R @ self._first_states(b)
                rows = x.swapaxes(1, 2) @ solved.reshape(*solved.shape[:2], -1)
                found[0] = pair_sums(rows.reshape(len(x), 1, len(y), -1) * y[..., 0])
            for noise in noises(a, L, tile, b, R):
                found[1] += pair_sums(np.multiply(noise, solved, out=noise))
            return found

        return terms

    def _first_states(self, block: Block) -> Array:
        """The first state of each system that counts, as a column."""
        return block.x0[..., None] if block.systems[0].continuous else block.Q @ block.x0[..., None]


def _tiles_of(term: Callable[[Block, Block], Array], A: Systems, B: Systems) -> Tiles:
    for a, b in each(block_pairs(A, B)):
        yield a, b, term(a, b)[None]


def _mean_products(a: Block, b: Block) -> Array:
    left, right = (np.array([system.mean for system in block.systems]) for block in (a, b))
    return left @ right.T


def _sensor_products(a: Block, b: Block) -> Array:
    """tr(R^½ R′^½). Entries off the diagonal count only where both are full matrices."""
    roots = [[system._sensor_root for system in block.systems] for block in (a, b)]
    m = a.systems[0].outputs
    if not any(root.ndim for side in roots for root in side):
        return m * np.outer(roots[0], roots[1])
    left, right = (np.array([_diagonal(root, m) for root in side]) for side in roots)
    values = left @ right.T
    rows, columns = ([i for i, root in enumerate(side) if root.ndim == 2] for side in roots)
    if rows and columns:
        left, right = np.array([roots[0][i] for i in rows]), np.array([roots[1][j] for j in columns])
        values[np.ix_(rows, columns)] = np.tensordot(left, right, ((1, 2), (1, 2)))
    return values


def _diagonal(root: Array, size: int) -> Array:
    if root.ndim == 0:
        return np.full(size, root)
    return root if root.ndim == 1 else np.diag(root)
