"""The small matrices of exact numbers that a visitor types, and their text in a link."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from kernels import TraceKernel
from kernels.core.arrays import Array
from kernels.core.value import literal
from kernels.matrices.minors import subsets
from kernelscope.errors import InputError
from kernelscope.formatting import exact_text, number
from kernelscope.models.snippets import assigned, snippet
from kernelscope.readers.typed import read_exact

LARGEST = 10**6

EntryReader: TypeAlias = Callable[[str, str], Fraction | float]  # of the text and the matrix's name


def read_entry(text: str, name: str) -> Fraction | float:
    """One entry of the matrix `name`. One whose minors would not be readable is refused."""
    value = read_exact(text, f"Each entry of {name}")
    if value and not 1 / LARGEST <= abs(float(value)) <= LARGEST:
        got = number(float(value), 7)
        raise InputError(f"Each entry of {name} must be 0 or from 1e-6 to 1e6 in size, got {got}.")
    return value


def read_over(default: str, name: str, entry: EntryReader, text: str) -> Array:
    """The matrix `default`, with the one in `text` laid over its top left corner."""
    matrix = np.array([[entry(cell, name) for cell in row.split()] for row in default.split(";")], object)
    rows = [[entry(cell, name) for cell in row.split()] for row in text.split(";")]
    if len({len(row) for row in rows}) > 1 or len(rows) > len(matrix) or len(rows[0]) > matrix.shape[1]:
        raise InputError(
            f"A matrix here has up to {len(matrix)} equal rows of up to {matrix.shape[1]} entries."
        )
    matrix[: len(rows), : len(rows[0])] = rows
    return matrix


def matrix_text(matrix: Array) -> str:
    """Rows between semicolons, entries between spaces."""
    return "; ".join(" ".join(map(exact_text, row)) for row in matrix)


def shuffled(matrix: Array) -> tuple[Array, Array]:
    """Two matrices of small whole numbers, of the same shape as `matrix` and seeded by it."""
    rng = np.random.default_rng(list(matrix_text(matrix).encode()))
    A, B = rng.integers(-3, 4, (2, *matrix.shape)).astype(object) * Fraction(1)
    return A, B


def set_names(size: int, q: int) -> list[str]:
    """The index sets of a compound matrix, counted from 1."""
    return [",".join(str(i + 1) for i in chosen) for chosen in subsets(size, q)]


def pair_snippet(q: int, A: Array, B: Array) -> str:
    """The trace kernel of order q on two small matrices, which are spelt out."""
    rows = (literal(tuple(map(tuple, matrix.astype(float).tolist()))) for matrix in (A, B))
    return snippet(TraceKernel(q), *map(assigned, "AB", rows), "X = [A, B]")
