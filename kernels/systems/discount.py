"""The discount e^(−λt), folded into the systems so that every sum or integral is one Stein equation."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.params import Real
from kernels.systems.collection import Block, Systems, as_systems
from kernels.systems.lds import LDS
from kernels.systems.tiles import sandwich, stein_by_doubling, stein_by_modes

DECAY = Real(
    "λ", "How quickly later moments stop counting.", least=0, most=100, span=(0.01, 2), log=True, sharpens=-1
)

# Closer than this to divergence, round-off in the poles decides whether the sum exists.
_MARGIN = 1e-12
# The closed form loses digits as 1 / (1 − ρρ′)², and doubling only as 1 / (1 − ρρ′).
_MODAL_GAP = 1e-3


class Basis(NamedTuple):
    """Where a block's side of M₂ is found: a tile is multiplied by `into`, and the solution by `back`."""

    into: Array
    back: Array
    poles: Array


class Discounted(NamedTuple):
    """A block as stable discrete systems, whose plain sum over t ≥ 0 is the discounted sum or integral.

    Modal systems have their eigenbases, for the first and the second side of a pair. The second has only one
    of each two conjugate modes, counted twice, as the real part of the result is all that is needed.
    """

    output: Array
    Q: Array
    radius: float
    bases: tuple[Basis, Basis] | None = None


class SystemKernel(Kernel[Iterable[LDS], Systems], abstract=True):
    """A kernel on linear dynamical systems. A family declares `decay`."""

    kind = "systems"

    def prepare(self, X: Iterable[LDS], name: str) -> Systems:
        return as_systems(X, name)

    def slider_ranges(self, X: Iterable[LDS]) -> dict[str, tuple[float, float]]:
        least = 2.1 * growth(self.prepare(X, "X"))
        return {"decay": (least, least + DECAY.span[1])} if least > DECAY.span[0] else {}


def growth(systems: Sequence[LDS]) -> float:
    """The fastest rate at which an output grows: log ρ(Q), or in continuous time the largest real part.

    A discounted sum over two systems is finite if λ is above the sum of their two rates.
    """
    poles = as_systems(systems, "X")._poles
    return float(poles.real.max()) if systems[0].continuous else math.log(max(np.abs(poles).max(), 1e-20))


def require_convergence(decay: float, needed: float) -> None:
    """Refuse a decay that is not above the needed one."""
    if decay <= needed + _MARGIN:
        shown = needed if needed > _MARGIN else 0.0
        raise KernelError(
            f"The discounted sum diverges at decay={decay:g}: these systems do not fade fast enough. "
            f"Raise decay (λ) above {shown:.6g}, or stabilise the systems."
        )


def discounted(
    A: Systems, B: Systems, rates: tuple[float, float]
) -> tuple[dict[Block, Discounted], dict[Block, Discounted]]:
    """The blocks of A and of B, each side damped by e^(−rate · t).

    Continuous time becomes discrete by a Cayley transform. Both sides share its centre, which is put amid
    the poles so that the transformed systems fade quickly.
    """
    centre = None
    if A[0].continuous:
        sides = zip((A, B), rates, strict=True)
        sizes = np.concatenate([np.abs(a.poles - rate).ravel() for X, rate in sides for a in X._blocks])
        centre = math.sqrt(sizes.min() * sizes.max())
    left = {a: _damped(a, rates[0], centre) for a in A._blocks}
    return left, left if B is A else {b: _damped(b, rates[1], centre) for b in B._blocks}


def by_modes(a: Discounted, b: Discounted) -> tuple[Basis, Basis] | None:
    """The two sides' eigenbases, if the closed form in them is accurate for this pair of blocks."""
    if a.bases and b.bases and 1 - a.radius * b.radius > _MODAL_GAP:
        return a.bases[0], b.bases[1]
    return None


def cross_gramians(a: Discounted, tile: Array, b: Discounted) -> tuple[Array, Array, Array]:
    """L, X and R such that M₂ is the real part of Lᵀ X R for every pair, from their frames' products."""
    if bases := by_modes(a, b):
        left, right = bases
        return (
            left.back,
            stein_by_modes(left.poles, sandwich(left.into, tile, right.into), right.poles),
            right.back,
        )
    same_a, same_b = (np.broadcast_to(np.eye(Q.shape[1]), Q.shape) for Q in (a.Q, b.Q))
    return same_a, stein_by_doubling(a.Q, sandwich(a.output, tile, b.output), b.Q), same_b


def _damped(block: Block, rate: float, centre: float | None) -> Discounted:
    if centre is None:
        output, Q, poles = block.output, math.exp(-rate) * block.Q, math.exp(-rate) * block.poles
    else:
        identity = np.eye(block.Q.shape[1])
        resolvent = np.linalg.inv((centre + rate) * identity - block.Q)
        output, Q = math.sqrt(2 * centre) * block.output @ resolvent, 2 * centre * resolvent - identity
        poles = 2 * centre / (centre + rate - block.poles) - 1
    if not block.modal:
        return Discounted(output, Q, np.abs(poles).max())
    whole = Basis(output @ block.vectors, block.inverse, poles)
    counts = 1 + np.sign(block.poles.imag)
    kept = slice(np.count_nonzero(counts, axis=1).max())
    half = Basis(whole.into[..., kept], (counts[..., None] * whole.back)[:, kept], poles[:, kept])
    return Discounted(output, Q, np.abs(poles).max(), (whole, half))
