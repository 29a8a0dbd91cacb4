"""Checks that turn what a caller passed into finite float arrays."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kernels.core.errors import KernelError, brief

Array: TypeAlias = NDArray[Any]


def finite_array(value: object, name: str, *ndims: int) -> Array:
    """`value` as a float64 array with one of the given numbers of axes (any, if none is given)."""
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "biufO":
            raise TypeError
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise KernelError(
            f"{name} must be a rectangular array of real numbers, got {brief(value)}."
        ) from None
    if ndims and array.ndim not in ndims:
        expected = " or ".join(map(str, ndims))
        raise KernelError(f"{name} must have {expected} axes, got shape {array.shape}.")
    if not np.isfinite(array).all():
        raise KernelError(f"{name} holds NaN or infinity. Remove or fill those entries.")
    return array


def is_network(value: object) -> bool:
    """Whether it is a networkx graph, going by its methods."""
    return not isinstance(value, type) and hasattr(value, "is_multigraph") and hasattr(value, "nodes")


def are_numbers(X: Any) -> bool:
    """Whether these are numbers, or rows of them. To numpy, a networkx graph is a row of its vertices."""
    try:
        if is_network(X) or is_network(next(iter(X), None)):
            return False
        array = np.asarray(X)
        if array.dtype.kind == "O" and any(isinstance(entry, str) for entry in array.flat):
            return False
        return array.dtype.kind in "biufO" and array.astype(float).ndim <= 2
    except (TypeError, ValueError, OverflowError):
        return False


def psd_matrix(value: object, name: str) -> Array:
    """`value` as a symmetric positive semi-definite matrix, judged up to round-off."""
    matrix = finite_array(value, name, 2)
    if matrix.shape[0] != matrix.shape[1] or not matrix.size:
        raise KernelError(f"{name} must be a square matrix, got shape {matrix.shape}.")
    tolerance = 1e-10 * np.abs(matrix).max()
    skew = np.abs(matrix - matrix.T)
    if skew.max() > tolerance:
        i, j = np.unravel_index(skew.argmax(), skew.shape)
        raise KernelError(
            f"{name} must be symmetric, but row {i + 1}, column {j + 1} is {matrix[i, j]:g} "
            f"and row {j + 1}, column {i + 1} is {matrix[j, i]:g}. Make them equal."
        )
    lowest = np.linalg.eigvalsh(matrix)[0]
    if lowest < -tolerance:
        raise KernelError(
            f"{name} must be positive semi-definite (PSD), but it has the eigenvalue {lowest:.3g}. "
            "Raise its diagonal or shrink the other entries."
        )
    return matrix / 2 + matrix.T / 2


def psd_root(matrix: Array) -> Array:
    """The symmetric square root of a PSD matrix, or of each in a stack."""
    values, vectors = np.linalg.eigh(matrix)
    return (vectors * np.sqrt(values.clip(min=0))[..., None, :]) @ np.swapaxes(vectors, -1, -2)
