"""Kernels on observed trajectories, which need no fitted system."""

from typing import Any, Self

import numpy as np

from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import blocks, from_tiles
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.params import Integer
from kernels.core.value import declare
from kernels.matrices.stack import Matrices, matrix_stack, thin_svd
from kernels.matrices.symmetric import ORDER
from kernels.sets.angles import RANK, SpanKernel
from kernels.sets.spans import Sets, listed, product_value
from kernels.systems.fitting import windows
from kernels.vectors import RBF

_TILE_COLUMNS = 1000


class QRKernel(Kernel[Matrices, Array]):
    """k(X, X′) = det(Q_XᵀQ_X′)², where X = Q_X R_X: the product of the cos²θ between the column spaces.

    An input is a tall matrix, such as a trajectory with one observation a column. The sign of the
    determinant depends on the QR routine and its absolute value is not PSD, so it is squared.

    Examples
    --------
    >>> from kernels import QRKernel
    >>> QRKernel()([[[1], [0]]], [[[3], [4]]]).round(6)
    array([[0.36]])
    """

    kind = "matrices"
    title = "QR trajectory"
    formula = r"k(X,X') = \det(Q_X^\top Q_{X'})^2,\quad X = Q_X R_X"
    summary = "Two trajectories, one observation a column, are alike if they stay in the same subspace."

    def prepare(self, X: Matrices, name: str) -> Array:
        # The SVD gives the same span as QR, and also the right one when columns are dependent.
        bases, values, _ = thin_svd(matrix_stack(X, name))
        return bases * (values > 1e-12 * values[:, :1])[:, None]

    def evaluate(self, A: Array, B: Array) -> Array:
        if A.shape[1] != B.shape[1]:
            raise KernelError(f"X and Y must have equally many rows, got {A.shape[1]} and {B.shape[1]}.")
        size = max(1, _TILE_COLUMNS // max(A.shape[2], B.shape[2]))
        rows, columns = blocks(len(A), size), blocks(len(B), size)
        return from_tiles(rows, columns, lambda i, j: _squared_determinants(A[i], B[j]), symmetric=B is A)

    def evaluate_diagonal(self, A: Array) -> Array:
        return np.ones(len(A))


class NonlinearTrajectoryKernel(SpanKernel):
    """k = e_q(cos²θ) between the spans of two trajectories' windows in the feature space of `kernel`.

    A trajectory has one time step a row. With the linear kernel and a noise-free linear system, the windows
    span its observability subspace over that horizon.

    Parameters
    ----------
    kernel : Kernel, default Linear()
        The kernel between windows, on vectors.
    window : int, default 4
        How many consecutive rows are joined into one window.
    q : int, default 1
        The order of the elementary symmetric polynomial e_q, at least 1.
    rank : int, default 0
        How many leading principal directions of each span are kept. 0 keeps them all.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import NonlinearTrajectoryKernel
    >>> t = np.arange(40)
    >>> NonlinearTrajectoryKernel(window=4)([np.sin(t)], [5 * np.cos(t)]).round(6)  # the same plane
    array([[2.]])
    """

    kind = "trajectories"
    title = "Nonlinear trajectory"
    formula = (
        r"k = e_q(\cos^2\theta),\quad \theta = \angle\big(\{\phi(y_{t..t+w})\},\ \{\phi(y'_{t..t+w})\}\big)"
    )
    summary = "Two recordings are alike if they are made of the same short stretches, in any order."

    window: int = declare(
        Integer("w", "How many time steps make one stretch.", least=1, span=(1, 10)), default=4
    )
    q: int = declare(ORDER, default=1)
    rank: int = declare(RANK, default=0)

    def _sets(self, X: Sets, name: str) -> list[Any]:
        sets = []
        for i, each in enumerate(listed(X, name, "recording")):
            rows = finite_array(each, f"{name}[{i}]", 1, 2).reshape(len(each), -1)
            if len(rows) < self.window:
                raise KernelError(
                    f"{name}[{i}] has {len(rows)} time steps, fewer than window={self.window}. Lower window."
                )
            sets.append(windows(rows, self.window))
            if sets[i].shape[1] != sets[0].shape[1]:
                raise KernelError(f"{name}[{i}] and {name}[0] must have equally many channels (columns).")
        return sets

    @classmethod
    def example(cls) -> Self:
        return cls(RBF(1.0), rank=5)


def _squared_determinants(A: Array, B: Array) -> Array:
    cosines = np.tensordot(A, B, (1, 1)).transpose(1, 3, 0, 2)
    return product_value(cosines, A.any(axis=1).sum(axis=1), B.any(axis=1).sum(axis=1))
