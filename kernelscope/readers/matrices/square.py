"""From the numbers as they stand, which may be a triangle or asymmetric, to a symmetric matrix."""

from collections.abc import Sequence

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.reading import Reading

_HALVES = {"mean": "The mean of both", "lower": "The lower triangle", "upper": "The upper triangle"}
_LARGEST = 1e100


def triangle_side(values: Array) -> str:
    """ "lower" or "upper" if the other half is blank, or else ""."""
    filled = ~np.isnan(values)
    above, below = np.triu(filled, 1).any(), np.tril(filled, -1).any()
    return "" if above == below else "upper" if above else "lower"


def as_square(values: Array, reading: Reading, lacks_diagonal: bool = False) -> Array:
    """A triangle gets the blank row or column that it lacks. `lacks_diagonal` says that its names show so."""
    rows, columns = values.shape
    is_ragged = np.array_equal((~np.isnan(values)).sum(axis=1), columns - np.arange(rows))
    if is_ragged and rows >= columns > 1 and np.isnan(values[1, -1]):  # an upper triangle, pushed to the left
        values = np.array([np.roll(row, i) for i, row in enumerate(values)])
        values = np.pad(values, ((0, 0), (rows - columns, 0)), constant_values=np.nan)
    side = triangle_side(values)
    if side and (side, values.shape[1] - rows) in (("lower", -1), ("upper", 1)):
        size = max(values.shape)
        return np.pad(values, ((0, size - rows), (0, size - values.shape[1])), constant_values=np.nan)
    if values.shape[1] != rows:
        raise InputError(
            f"It has {counted(rows, 'row')} and {counted(columns, 'column')} of numbers, but a Gram or "
            "distance matrix has a row and a column for each item. Save it so, or check its header."
        )
    edge = values.diagonal()
    if not side or np.isnan(edge).any():
        return values
    bounds = np.sqrt(np.abs(edge))
    is_diagonal = np.ptp(edge) == 0 or not (np.abs(values) > 1.01 * np.outer(bounds, bounds)).any()
    if reading.confirm("diagonal", "The triangle has the diagonal", is_diagonal and not lacks_diagonal):
        return values
    say = reading.note if lacks_diagonal else reading.doubt
    say(f"The triangle was taken to lack the diagonal, so there are {rows + 1:,} items.", "diagonal")
    return np.pad(values, ((1, 0), (0, 1)) if side == "lower" else ((0, 1), (1, 0)), constant_values=np.nan)


def symmetric(values: Array, error: Array, names: Sequence[str], reading: Reading) -> Array:
    """Only the diagonal may stay blank."""

    def pair(flags: Array) -> tuple[int, int, str]:
        i, j = divmod(int(flags.argmax()), len(values))
        return i, j, f"{brief(names[i])} and {brief(names[j])}"

    if (huge := np.abs(values) > _LARGEST).any():
        i, j, which = pair(huge)
        raise InputError(f"The entry for {which} is {values[i, j]:g}. Put a number below {_LARGEST:g} there.")
    blank = np.isnan(values) & ~np.eye(len(values), dtype=bool)
    if (lost := blank & blank.T).any():
        count = counted(int(lost.sum()) // 2, "pair")
        raise InputError(f"There is no number for {count}, first {pair(lost)[2]}. Fill in every pair.")
    if side := triangle_side(values):
        reading.note(f"Only the {side} triangle is given. It was mirrored.")
    elif blank.any():
        reading.note(f"Filled {counted(int(blank.sum()), 'blank')} from across the diagonal.")
    values = np.where(blank, values.T, values)
    gaps = np.nan_to_num(np.abs(values - values.T))
    if gaps.max() <= 1e-12 * np.nanmax(np.abs(values)):
        return (values + values.T) / 2
    guess = "lower" if not np.triu(values, 1).any() else "upper" if not np.tril(values, -1).any() else "mean"
    half = reading.choose("triangle", "Where the halves differ, use", _HALVES, guess)
    (i, j, which), used = pair(gaps), f"{_HALVES[half]} was used."
    if half == guess != "mean":
        reading.note(f"The {half} triangle was mirrored, as the other is all zeros.", "triangle")
    elif (gaps <= 1.001 * (error + error.T)).all():
        reading.note(f"The halves differ by rounding, {gaps.max():.2g} at most. {used}", "triangle")
    else:
        say = reading.note if "triangle" in reading.told else reading.doubt
        found = f"{which} have {values[i, j]:.8g} one way and {values[j, i]:.8g} the other"
        say(f"The matrix is not symmetric: {found}, the widest gap. {used}", "triangle")
    if half == "mean":
        return (values + values.T) / 2
    kept = np.tril(values if half == "lower" else values.T)
    return kept + np.tril(kept, -1).T
