"""A few eigenvectors from one end of a symmetric matrix, without paying for the rest."""

from collections.abc import Callable
from itertools import count as count_up

import numpy as np
from scipy.linalg import cho_factor, eigh
from scipy.linalg.blas import dtrsv
from scipy.sparse.linalg import LinearOperator, eigsh

from kernels.core.arrays import Array
from kernels.core.progress import part, report

_DENSE_LARGEST, _DENSE_SMALLEST = 500, 200  # up to these sizes, all the eigenvectors are found


def largest(matrix: Array, count: int) -> tuple[Array, Array]:
    """The `count` largest eigenvalues, from the largest down, and their vectors."""
    size = len(matrix)
    if size <= max(_DENSE_LARGEST, 8 * count):
        values, vectors = eigh(matrix, driver="evd")
    else:
        operator = _reporting_operator(size, matrix.dot)
        values, vectors = eigsh(operator, count, which="LA", v0=_start(size), ncv=3 * count + 20, tol=1e-9)
    return values[::-1][:count], vectors[:, ::-1][:, :count]


def smallest(matrix: Array, count: int) -> Array:
    """The vectors of a PSD matrix's `count` smallest eigenvalues. The matrix is overwritten."""
    size = len(matrix)
    if size <= _DENSE_SMALLEST:
        return eigh(matrix, driver="evd")[1][:, :count]
    matrix[np.diag_indices(size)] += 1e-13 * np.trace(matrix)
    factor, _ = cho_factor(matrix.T, lower=True, overwrite_a=True, check_finite=False)

    def solve(vector: Array) -> Array:  # for one vector, far quicker than `cho_solve`
        return dtrsv(factor, dtrsv(factor, vector, lower=1), lower=1, trans=1)

    inverse = _reporting_operator(size, solve)
    with part(0.4, 1):
        return eigsh(inverse, count, which="LA", v0=_start(size), ncv=count + 10, tol=1e-10)[1][:, ::-1]


def _reporting_operator(size: int, multiply: Callable[[Array], Array]) -> LinearOperator:
    """The number of products that the solver will ask for is unknown, so half is reported after 15."""
    calls = count_up()

    def counted(vector: Array) -> Array:
        report(1 - 15 / (15 + next(calls)))
        return multiply(vector)

    return LinearOperator((size, size), counted, dtype=float)


def _start(size: int) -> Array:
    return np.random.default_rng(0).standard_normal(size)
