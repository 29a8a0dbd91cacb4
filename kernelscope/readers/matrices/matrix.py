"""A symmetric matrix, what its entries mean, and how exact they are."""

from dataclasses import dataclass

import numpy as np

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.reading import Reading

KINDS = {"gram": "Similarities (a Gram matrix)", "distance": "Distances", "squared": "Squared distances"}

_JUDGED_ITEMS = 120
_MOST_DIGITS = 13  # with more, rounding is lost in the round-off of the eigenvalues


@dataclass(frozen=True, eq=False)
class Pairwise:
    """No two names are equal, and a label is "" where there is none."""

    values: Array
    kind: str  # one of KINDS
    names: list[str]
    labels: list[str]
    error: Array | None = None  # how far rounding may have moved each entry

    def __len__(self) -> int:
        return len(self.values)


def centred_gram(squared: Array) -> Array:
    """−HDH/2: the dot products of points about their mean, from their squared distances D."""
    means = squared.mean(axis=0)
    return (np.add.outer(means, means) - means.mean() - squared) / 2


def rounding_error(values: Array, reading: Reading) -> Array:
    """Half a unit in the last place that the numbers were written to. NaN stands for a blank."""
    sizes = np.abs(np.nan_to_num(values, posinf=0, neginf=0))
    some = sizes.ravel()[:: sizes.size // 20_000 * 2 + 1]
    some = np.append(some[some > 1e-290], sizes.max() or 1)
    decimals, digits = _places(some), _places(some / _leading_unit(some))
    errors = {}
    if decimals is not None:
        errors[counted(decimals, "decimal")] = np.full_like(sizes, 10.0**-decimals / 2)
    if digits is not None and decimals != 0:
        errors[counted(digits + 1, "significant digit")] = _leading_unit(sizes) * 10.0**-digits / 2
    single = some.clip(max=1e38).astype(np.float32)
    if decimals != 0 and (digits in (7, 8) or (not errors and np.array_equal(some, single))):
        errors = {"single precision": np.full_like(sizes, sizes.max() * np.finfo(np.float32).eps)}
    # Whole numbers and tenths are more often counted or typed than rounded.
    if not errors or not reading.confirm("rounded", "The numbers are rounded", decimals not in (0, 1)):
        return np.zeros_like(sizes)
    precision = max(errors, key=lambda name: np.median(errors[name][::7]))
    reading.note(f"The numbers have {precision}. The verdict allows for that rounding.", "rounded")
    return errors[precision]


def interpreted(values: Array, error: Array, reading: Reading) -> tuple[Array, str]:
    """The matrix with a diagonal that fits its kind, and that kind. The diagonal may be blank."""
    blank = np.isnan(values.diagonal())
    values = np.nan_to_num(values)
    kind = _choose_kind(values, error, bool(blank.all()), reading)
    if kind == "gram":
        if blank.any():
            top = max(np.abs(values).max(), 1)
            values[blank, blank] = top
            reading.doubt(f"Blanks on the diagonal were taken as {top:g}. The spectrum depends on that.")
        return values, kind
    if values.min() < -1e-6 * values.max():
        raise InputError(f"A distance cannot be negative, and one is {values.min():g}. Choose similarities.")
    if blank.any():
        reading.note("Blanks on the diagonal were taken as 0.")
    if values.diagonal().any():
        reading.note(f"The diagonal, which reaches {np.abs(values.diagonal()).max():.3g}, was set to 0.")
    np.fill_diagonal(values, 0)
    return values.clip(min=0), kind


def _choose_kind(values: Array, error: Array, no_diagonal: bool, reading: Reading) -> str:
    diagonal, top = values.diagonal(), values.max()
    is_zero = np.abs(diagonal).max() <= 1e-3 * top
    is_least = top > 0 and bool((diagonal <= values.min(axis=1)).all() and diagonal.max() < top / 2)
    guess, say = "distance", reading.doubt
    if values.min() < -1e-6 * top or not (top and (is_zero or is_least)):
        guess, why = "gram", "The numbers cannot be distances, so they were read as a Gram matrix."
        say = reading.doubt if is_zero else reading.note
    elif not is_zero:
        why = "The diagonal is not zero, but it is the least of each row, so these were read as distances."
    elif (values == 0).sum() - len(values) > values.size / 2:
        why = "The numbers were read as distances, but so many are 0 that they may be a graph's edges."
    elif _are_squares(values, error):
        guess = "squared"
        why = "The numbers break the triangle inequality, and were read as squared distances, which they fit."
    elif no_diagonal and top <= 1:
        why = "There is no diagonal. The numbers were read as distances, but may be similarities."
    else:
        why, say = "The diagonal is zero, so the numbers were read as distances, not squared.", reading.note
    if (kind := reading.choose("entries", "The numbers are", KINDS, guess)) == guess:
        say(why, "entries")
    return kind


def _are_squares(values: Array, error: Array) -> bool:
    """Whether, among a spread of items, they are no distances, while their roots are Euclidean ones."""
    some = slice(None, None, len(values) // _JUDGED_ITEMS + 1)
    part = values[some, some] / values.max()
    slack = error.max() / values.max() + 1e-9
    shortest = (part[:, :, None] + part[None]).min(axis=1)
    if (part - shortest).max() <= 3 * slack + 0.01:
        return False
    return bool(np.linalg.eigvalsh(centred_gram(part))[0] >= -2 * slack * np.sqrt(len(part)))


def _leading_unit(sizes: Array) -> Array:
    """100 for 345, and 0.01 for 0.0345."""
    return 10.0 ** np.floor(np.log10(sizes.clip(min=1e-300)))


def _places(sizes: Array) -> int | None:
    """The fewest decimals that write all these numbers."""
    room = _MOST_DIGITS - max(int(np.log10(sizes.max())), 0)
    fitting = (n for n in range(room) if np.allclose(sizes.round(n), sizes, rtol=2e-15, atol=0))
    return next(fitting, None)
