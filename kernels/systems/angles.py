"""Principal angles between observability subspaces: the singular values of the whitened cross Gramian."""

import math
from typing import NamedTuple, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.progress import report
from kernels.systems.collection import (
    Block,
    Systems,
    Tiles,
    block_pairs,
    each_tile,
    products,
    require_comparable,
)
from kernels.systems.discount import (
    Discounted,
    by_modes,
    cross_gramians,
    discounted,
    growth,
    require_convergence,
)
from kernels.systems.lds import LDS
from kernels.systems.tiles import angle_polynomials, pair_sums, real_sandwich, squarings, stein_by_modes

# The cos² of an angle that round-off cannot tell from a right angle.
_RIGHT_ANGLE = np.finfo(float).eps ** 2
_FEW_OUTPUTS = 48


class Whitened(NamedTuple):
    """A discounted block, with the state basis in which each system's own Gramian is the identity."""

    plain: Discounted
    basis: Array
    white: Discounted  # the block in that basis
    dimensions: Array  # of the subspaces


def whitened(A: Systems, B: Systems, decay: float) -> tuple[dict[Block, Whitened], dict[Block, Whitened]]:
    """The blocks of A and of B. Each system's sum with itself must converge."""
    require_comparable(A[0], B[0], "X", "Y")
    require_convergence(decay, 2 * max(growth(A), growth(B)))
    left, right = discounted(A, B, (decay / 2, decay / 2))
    first = {a: _whiten(a, plain) for a, plain in left.items()}
    return first, first if B is A else {b: _whiten(b, plain) for b, plain in right.items()}


def angle_tiles(A: Systems, B: Systems, decay: float) -> Tiles:
    """Martin's d², then e₀, e₁, … of the cos²θ, for every pair."""
    left, right = whitened(A, B, decay)

    def numbers(a: Block, b: Block, tile: Array) -> Array:
        e, factors = angle_polynomials(_cosines(left[a], tile, right[b]).transpose(1, 3, 0, 2).copy())
        rows, columns = left[a].dimensions[:, None], right[b].dimensions
        shared = np.arange(len(factors))[:, None, None] < np.minimum(rows, columns)
        logs = np.log(np.maximum(factors, _RIGHT_ANGLE)).sum(axis=0, where=shared)
        distances = np.maximum(-logs - math.log(_RIGHT_ANGLE) * np.abs(rows - columns), 0)
        if a is b:
            np.fill_diagonal(distances, 0)
        return np.concatenate([distances[None], e])

    yield from each_tile(numbers, A, B)


def projection_tiles(A: Systems, B: Systems, decay: float) -> Tiles:
    """Σ cos²θ alone, which needs no factorisation."""
    left, right = whitened(A, B, decay)
    if A[0].outputs > _FEW_OUTPUTS:
        yield from each_tile(lambda a, b, tile: _square_sums(_cosines(left[a], tile, right[b])), A, B)
        return
    # Frames this short are cheaper to put in the eigenbases than their products are.
    frames = {block: block.frames() for block in {*left, *right}}
    rows = {a: _ModalFrames.of(frames[a], white, 0) for a, white in left.items() if a.modal}
    columns = {b: _ModalFrames.of(frames[b], white, 1) for b, white in right.items() if b.modal}

    def sums(a: Block, b: Block, _: Array) -> Array:
        if not by_modes(left[a].plain, right[b].plain):
            return _square_sums(_cosines(left[a], np.tensordot(frames[a], frames[b], (2, 2)), right[b]))
        first, second = rows[a], columns[b]
        solved = stein_by_modes(first.poles, np.tensordot(first.frames, second.frames, (2, 2)), second.poles)
        return _square_sums(real_sandwich(first.back, solved, second.back))

    yield from each_tile(sums, A, B, ((a, b, np.empty(0)) for a, b in block_pairs(A, B)))


class _ModalFrames(NamedTuple):
    """A block's frames in its eigenbasis for one side of a pair, and the way on to the white basis."""

    frames: Array
    poles: Array
    back: Array

    @classmethod
    def of(cls, frames: Array, white: Whitened, side: int) -> Self:
        assert white.plain.bases
        basis = white.plain.bases[side]
        return cls(basis.into.swapaxes(1, 2) @ frames, basis.poles, basis.back @ white.basis)


def _square_sums(cosines: Array) -> Array:
    return pair_sums(np.square(cosines, out=cosines))[None]


def principal_angles(first: LDS, second: LDS, decay: float = 0.0) -> Array:
    """The angles between two systems' observability subspaces, in radians, from the smallest up."""
    A, B = Systems([first]), Systems([second])
    left, right = whitened(A, B, decay)
    ((a, b, tile),) = products(A, B)
    cosines = np.linalg.svd(_cosines(left[a], tile, right[b])[0, :, 0], compute_uv=False)
    return np.arccos(cosines[: min(left[a].dimensions[0], right[b].dimensions[0])].clip(max=1))


def _cosines(a: Whitened, tile: Array, b: Whitened) -> Array:
    if by_modes(a.plain, b.plain):
        left, solved, right = cross_gramians(a.plain, tile, b.plain)
        return real_sandwich(left @ a.basis, solved, right @ b.basis)
    return cross_gramians(a.white, tile, b.white)[1]


def _whiten(block: Block, plain: Discounted) -> Whitened:
    report(0)
    Q, output = plain.Q, plain.output
    if block.modal:
        gramian = output.swapaxes(1, 2) @ output
        for power in squarings(Q):
            gramian = gramian + power.swapaxes(1, 2) @ gramian @ power
            if np.abs(power).max() < 1e-10:
                break
        root = np.linalg.cholesky(gramian).swapaxes(1, 2)
        basis, dimensions = np.linalg.inv(root), np.full(len(Q), Q.shape[1])
    else:
        # Such a Gramian can be nearly singular, so only its square root is ever formed.
        root = np.concatenate([output, np.zeros_like(Q)], axis=1)
        for power in squarings(Q):
            root = np.asarray(np.linalg.qr(np.concatenate([root, root @ power], axis=1), mode="r"))
            if np.abs(power).max() < 1e-16:
                break
        _, values, rows = np.linalg.svd(root)
        keep = values > 1e-11 * values[:, :1]
        root = (values * keep)[..., None] * rows
        basis, dimensions = rows.swapaxes(1, 2) / np.where(keep, values, np.inf)[:, None], keep.sum(axis=1)
    white = Discounted(output @ basis, root @ Q @ basis, plain.radius)
    return Whitened(plain, basis, white, dimensions)
