"""Matrices made ready for a Binet-Cauchy kernel: checked, weighted and factored once each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dgejsv

from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import pieces
from kernels.core.errors import KernelError, brief
from kernels.core.progress import part, report
from kernels.core.weights import Weights, weight_array
from kernels.matrices.operators import grids_of, require_one_grid
from kernels.matrices.symmetric import log_elementary_symmetric

# Matrices or integral operators of one shape, as a sequence or an (N, m, n) array.
Matrices: TypeAlias = Sequence[ArrayLike] | Array

EPSILON = np.finfo(float).eps


class Factors(NamedTuple):
    """Z = U Σ Vᵀ for each matrix, with det V = 1. `logs` holds log σ², from the largest down."""

    U: Array
    logs: Array
    V: Array


@dataclass(frozen=True, eq=False)
class Stack:
    """Z = T^½ A S^½ for each input A, so that Z_AᵀZ_B has the non-zero eigenvalues of S AᵀT B.

    Directions of no weight are dropped, and a wide Z is transposed; neither changes a sum over minors.
    """

    matrices: Array
    shape: tuple[int, int]  # of the inputs as they were given
    grids: frozenset[tuple[Any, ...]] = frozenset()  # of those that were operators

    def __len__(self) -> int:
        return len(self.matrices)

    def __getitem__(self, part: slice) -> "Stack":
        return Stack(self.matrices[part], self.shape, self.grids)

    @property
    def width(self) -> int:
        """The highest order at which a minor can differ from zero."""
        return self.matrices.shape[2]

    @cached_property
    def factors(self) -> Factors:
        U, values, Vt = thin_svd(self.matrices)
        V = Vt.transpose(0, 2, 1)
        if self.width:
            graded = np.flatnonzero(values[:, -1] < 1e-5 * values[:, 0])
            for i, rank in zip(graded, _ranks(self.matrices[graded]), strict=True):
                if values[i, rank - 1] < 1e-5 * values[i, 0] and rank > 1:
                    report(0)
                    U[i], values[i], V[i] = _jacobi_svd(self.matrices[i])
                values[i, rank:] = 0
            signs = np.sign(np.linalg.det(V))[:, None]
            U[:, :, -1] *= signs
            V[:, :, -1] *= signs
        with np.errstate(divide="ignore"):
            return Factors(U, 2 * np.log(values), V)

    @cached_property
    def log_orders(self) -> Array:
        """log tr C_q(ZᵀZ) for q = 0 … width: each input's squared length at each order."""
        return log_elementary_symmetric(self.factors.logs)


def matrix_stack(inputs: Matrices, name: str) -> Array:
    """The inputs as one (N, m, n) array."""
    if isinstance(inputs, list | tuple):
        require_one_grid(grids_of(inputs))
        each = [finite_array(matrix, f"{name}[{i}]", 2) for i, matrix in enumerate(inputs)]
        for i, matrix in enumerate(each):
            if matrix.shape != each[0].shape:
                raise KernelError(
                    f"The matrices must share one shape, but {name}[0] is {each[0].shape} and {name}[{i}] "
                    f"is {matrix.shape}. Crop them, or pad them with zeros."
                )
        inputs = each
    stack = finite_array(inputs, name)
    if stack.ndim != 3 or not stack.size:
        raise KernelError(
            f"{name} must be a sequence of one or more matrices, got shape {brief(stack.shape)}. "
            "For a single matrix A, pass [A]."
        )
    return stack


def thin_svd(matrices: Array) -> tuple[Array, Array, Array]:
    """U, the singular values and Vᵀ of each matrix in a stack."""
    with part(0, 0):
        found = [np.linalg.svd(piece, full_matrices=False) for piece in pieces(matrices)]
    U, values, Vt = found[0] if len(found) == 1 else map(np.concatenate, zip(*found, strict=True))
    return U, values, Vt


def weighted(matrices: Array, S: Weights, T: Weights, owner: str) -> Stack:
    """Fold the column weight S and the row weight T into the matrices."""
    _, m, n = matrices.shape
    with np.errstate(over="ignore", invalid="ignore"):
        Z = _times_root(matrices, weight_array(S, n, f"{owner}: S")).transpose(0, 2, 1)
        Z = _times_root(Z, weight_array(T, m, f"{owner}: T")).transpose(0, 2, 1)
    if np.abs(Z).max(initial=0) > 1e300 or not np.isfinite(Z).all():
        raise KernelError(
            f"{owner}: the weighted matrices are too large for floating point. Scale them down."
        )
    return Stack(Z if Z.shape[1] >= Z.shape[2] else Z.transpose(0, 2, 1), (m, n))


def _times_root(matrices: Array, weight: Array) -> Array:
    """A L, where L Lᵀ is the weight and L has no more columns than the weight's rank."""
    diagonal = weight if weight.ndim == 1 else np.diag(weight)
    kept = diagonal > 0
    scale = np.sqrt(diagonal[kept])
    scaled = matrices[..., kept] * scale
    if weight.ndim == 1 or not kept.any():
        return scaled
    values, vectors = np.linalg.eigh(weight[np.ix_(kept, kept)] / scale / scale[:, None])
    nonzero = values > 4 * len(values) * EPSILON * values[-1]
    return scaled @ (vectors[:, nonzero] * np.sqrt(values[nonzero]))


def _ranks(matrices: Array) -> Array:
    """Ranks after equilibrating rows and columns, so that a small weight is not taken for zero."""
    for axis in (1, 2):
        size = np.abs(matrices).max(axis=axis, keepdims=True)
        matrices = matrices / np.where(size > 0, size, 1)
    if not len(matrices):
        return np.zeros(0, dtype=int)
    with part(0, 0):
        return np.concatenate([np.linalg.matrix_rank(piece) for piece in pieces(matrices)])


def _jacobi_svd(matrix: Array) -> tuple[Array, Array, Array]:
    """An SVD that keeps the digits of small singular values when rows or columns differ widely in size."""
    values, U, V, work, _, _ = dgejsv(matrix, joba=2, jobr=0, jobp=0)
    return U, values * (work[0] / work[1]), V
