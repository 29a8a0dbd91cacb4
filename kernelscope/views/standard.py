"""`standard_panels`, as views outside this package import it."""

from collections.abc import Sequence

from kernels import Spectrum
from kernels.core.arrays import Array
from kernelscope.board import Board, Size
from kernelscope.views.shared import standard


def standard_panels(
    board: Board,
    gram: Array,
    positions: Array | None = None,
    axis: str = "input",
    *,
    names: Sequence[str] | None = None,
    seed: int = 0,
    sizes: tuple[Size, Size, Size] = ((4, 6), (4, 6), (4, 6)),
    cures: tuple[str, str] = ("", ""),
) -> Spectrum:
    """The panels "gram", "spectrum" and "samples", in that order. Returns the spectrum.

    Parameters
    ----------
    board : Board
    gram : (N, N) array
    positions : (N,) array, optional
        Where each input lies along the axes; by default 1, 2, …
    axis : str
        The title of those axes.
    names : list of str, optional
        What to call each input, if they are discrete.
    seed : int
        Of the sampled functions.
    sizes : three (columns, rows)
        Of the panels, in twelfths.
    cures : two str
        What to move when the matrix is nearly constant, and when it is nearly the identity.

    Examples
    --------
    >>> from kernelscope.board import render
    >>> import numpy as np
    >>> render(lambda board: standard_panels(board, np.eye(3))).facts
    {'effective_rank': '3.0', 'psd': 'PSD'}
    """
    advice = standard.Advice(*cures)
    return standard.standard_panels(
        board, gram, positions, axis, names=names, seed=seed, sizes=sizes, advice=advice
    )
