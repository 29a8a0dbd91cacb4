"""The kernel space of a Gram or distance matrix, and whether it is PSD."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from kernels import FeatureSpace, Spectrum
from kernels.core.arrays import Array
from kernelscope.formatting import counted, number
from kernelscope.readers.matrices import Pairwise
from kernelscope.readers.matrices.matrix import centred_gram
from kernelscope.results.compared import Compared
from kernelscope.results.items import Items

Verdict: TypeAlias = Literal["PSD", "PSD within rounding", "not PSD"]

# Independent rounding errors move an eigenvalue by about 1.2 times the norm of a row of their bounds.
# Errors that repeat, as on a grid of inputs, move it further.
_USUAL_SHIFT = 3


class Examined(NamedTuple):
    """`spectrum` is of the matrix as the file gives it, whatever was mended for `compared`."""

    spectrum: Spectrum
    verdict: Verdict
    compared: Compared


def matrix_space(matrix: Pairwise) -> Compared:
    """The first note gives the verdict."""
    return examine(matrix).compared


def examine(matrix: Pairwise) -> Examined:
    """Distances stand for the Gram matrix of points about their mean, which is PSD if they are Euclidean."""
    values, error = matrix.values, np.zeros((1, 1)) if matrix.error is None else matrix.error
    gram, distances, notes = values, None, []
    if matrix.kind == "distance":
        gram, distances, error = centred_gram(values**2), values, error * (values + error / 2)
    elif matrix.kind == "squared":
        gram, distances, error = centred_gram(values), np.sqrt(values), error / 2
    spectrum = Spectrum(gram)
    verdict, reason = _judge(spectrum, error, matrix.kind)
    if distances is not None:
        notes.append("The Gram matrix is −HD²H/2, for the distances D and the centring matrix H.")
    usable = gram
    if verdict == "not PSD":
        usable = (spectrum.vectors * spectrum.values.clip(min=0)) @ spectrum.vectors.T
        usable = (usable + usable.T) / 2
        what = "The embedding and the exported Gram matrix have"
        if distances is not None:
            what = "The embedding uses the distances as given. The exported Gram matrix has"
        notes.append(f"{what} the negative eigenvalues set to 0.")
    items = Items(matrix.names, matrix.labels if any(matrix.labels) else None)
    settings = {
        "kernel": "precomputed",
        "entries": matrix.kind,
        "verdict": verdict,
        "lowest_eigenvalue": float(spectrum.values[-1]),
    }
    compared = Compared(items, FeatureSpace(usable, distances), settings, [reason, *notes])
    return Examined(spectrum, verdict, compared)


def _judge(spectrum: Spectrum, error: Array, kind: str) -> tuple[Verdict, str]:
    """`error` bounds the rounding of each entry, so no eigenvalue has moved by more than a row's sum."""
    subject, quality = ("The matrix is", "PSD") if kind == "gram" else ("The distances are", "Euclidean")
    yes, no = f"{subject} {quality}", f"{subject} not {quality}"
    if spectrum.is_psd:
        return "PSD", f"{yes}: no eigenvalue is negative beyond round-off."
    lowest, worst = spectrum.values[-1], error.sum(axis=1).max()
    usual = min(worst, _USUAL_SHIFT * np.linalg.norm(error, axis=1).max())
    if -lowest <= usual:
        found = f"the lowest eigenvalue is {number(lowest)}, and rounding can explain {number(-usual)}"
        return "PSD within rounding", f"{yes} within the file's rounding: {found}."
    negative = spectrum.values[spectrum.values < -max(spectrum.floor, usual)]
    share = 100 * -negative.sum() / np.abs(spectrum.values).sum()
    found = f"{counted(len(negative), 'negative eigenvalue')}, down to {number(lowest)}"
    unsure = " Rounding is unlikely to be the cause; save more digits to be sure." if -lowest <= worst else ""
    return "not PSD", f"{no}: {found}, with {number(share)}% of the spectrum's weight.{unsure}"
