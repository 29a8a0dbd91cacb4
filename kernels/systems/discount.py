"""The discount e^(−λt), folded into the systems so that every sum or integral is one Stein equation."""

import math
from collections.abc import Sequence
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
# The closed form for blocks loses digits as 1 / (1 − ρρ′)², and doubling only as 1 / (1 − ρρ′).
_MODAL_GAP = 1e-3


class Discounted(NamedTuple):
    """A block as stable discrete systems, whose plain sum over t ≥ 0 is the discounted sum or integral."""

    output: Array | None  # None is the identity
    Q: Array
    radius: float
    modal: bool

    @property
    def output_matrices(self) -> Array:
        return np.broadcast_to(np.eye(self.Q.shape[1]), self.Q.shape) if self.output is None else self.output


class SystemKernel(Kernel, abstract=True):
    """A kernel on linear dynamical systems. A family declares `decay`."""

    kind = "systems"

    def prepare(self, X: object, name: str) -> Systems:
        return as_systems(X, name)

    def slider_ranges(self, X: object) -> dict[str, tuple[float, float]]:
        least = 2.1 * growth(self.prepare(X, "X"))
        return {"decay": (least, least + DECAY.span[1])} if least > DECAY.span[0] else {}


def growth(systems: Sequence[LDS]) -> float:
    """The fastest rate at which an output grows: log ρ(Q), or in continuous time the largest real part.

    A discounted sum over two systems is finite if λ is above the sum of their two rates.
    """
    poles = np.concatenate([system._canonical.poles for system in systems])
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


def by_modes(a: Discounted, b: Discounted) -> bool:
    """Whether the closed form for modal systems is accurate for this pair of blocks."""
    return a.modal and b.modal and 1 - a.radius * b.radius > _MODAL_GAP


def cross_gramians(a: Discounted, tile: Array, b: Discounted) -> Array:
    """M₂ for every pair, from the tile of products of their frames."""
    if a.output is not None or b.output is not None:
        tile = np.ascontiguousarray(sandwich(a.output_matrices, tile, b.output_matrices))
    return (stein_by_modes if by_modes(a, b) else stein_by_doubling)(a.Q, tile, b.Q)


def _damped(block: Block, rate: float, centre: float | None) -> Discounted:
    if centre is None:
        factor = math.exp(-rate)
        radius = factor * np.abs(block.poles).max()
        return Discounted(None if block.modal else block.output, factor * block.Q, radius, block.modal)
    identity = np.eye(block.Q.shape[1])
    resolvent = np.linalg.inv((centre + rate) * identity - block.Q)
    radius = np.abs(2 * centre / (centre + rate - block.poles) - 1).max()
    output = math.sqrt(2 * centre) * block.output @ resolvent
    return Discounted(output, 2 * centre * resolvent - identity, radius, block.modal)
