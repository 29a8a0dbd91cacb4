"""The numbers of a picture as bytes that compress well. `assets/board/numbers.js` reads them.

Only what is drawn is rounded. Saved files are made on the server, from the numbers themselves.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from kernels.core.arrays import Array

_FEWEST_TO_ROUND = 64  # numbers in an array
_FEWEST_CELLS = 1024  # of a heatmap


class Precision(NamedTuple):
    """The fewest `levels` in a heatmap's range, and the `bits` kept of any other number."""

    levels: int
    bits: int


FINE = Precision(5000, 24)  # for a picture at rest, where a hover reads the numbers
COARSE = Precision(500, 13)  # for frames, which only go by


class Encoded(NamedTuple):
    content: bytes
    details: dict[str, Any]  # what the reader needs to know


def as_floats(array: Array, precision: Precision | None) -> Encoded:
    """With no `precision`, a vector keeps every digit."""
    short = array.ndim == 2 and 1e-25 < np.abs(array).max() < 1e35
    if precision and array.size >= _FEWEST_TO_ROUND:
        array = rounded(array, precision.bits)
        with np.errstate(over="ignore", under="ignore"):
            short = short or np.array_equal(array.astype("f4"), array, equal_nan=True)
    array = array.astype("<f4" if short else "<f8")
    return Encoded(_planes(array), {"form": array.dtype.name, "shape": array.shape})


def as_levels(cells: Array, coloured: float, precision: Precision) -> Encoded | None:
    """A heatmap in whole steps of a power of ten, or None if it is small or has gaps.

    `coloured` is the length of its colour scale. Each step count is stored as its difference from what its
    three neighbours above and to the left predict, which in a smooth picture is nearly nothing.
    """
    if cells.size < _FEWEST_CELLS:
        return None
    low, high = float(cells.min()), float(cells.max())
    if not 1e-25 < (span := min(high - low, coloured)) < 1e30:
        return None
    exponent = math.floor(math.log10(span / precision.levels))
    if not max(-low, high) / 10.0**exponent < 2**27:
        return None
    steps = np.rint(cells * 10.0**-exponent).astype("<i4")
    errors = np.diff(np.diff(steps, axis=0, prepend=np.int32(0)), axis=1, prepend=np.int32(0))
    if symmetric := np.array_equal(errors, errors.T):
        errors = errors[np.tri(len(errors), dtype=bool)]
    natural = (errors << 1) ^ (errors >> 31)  # 0, −1, 1, −2… become 0, 1, 2, 3…
    whole = natural.astype(np.min_scalar_type(natural.max()).newbyteorder("<"))
    details = {"form": "levels", "shape": cells.shape, "exponent": exponent, "symmetric": symmetric}
    return Encoded(_planes(whole), details)


def rounded(numbers: Array, bits: int) -> Array:
    """To so many bits of each number, and nearly as many of their range, which for dates is the finer."""
    numbers = numbers.astype(float)
    finite = numbers[np.isfinite(numbers)]
    if not finite.size or (largest := np.abs(finite).max()) > 1e300:
        return numbers
    spread = np.ptp(finite)
    if not spread or np.array_equal(finite, np.round(finite)):  # counts and indices must stay exact
        return numbers
    bits += max(0, math.floor(math.log2(largest / spread)) - 1)
    fraction, exponent = np.frexp(numbers)
    result: Array = np.ldexp(np.round(np.ldexp(fraction, bits)), exponent - bits)
    return result


def _planes(array: Array) -> bytes:
    """The first bytes of all the numbers, then the second, and so on: such runs compress far better."""
    return np.ascontiguousarray(array).reshape(-1, 1).view("u1").T.tobytes()
