"""The panels that every kernel gets, and the advice that goes with them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kernels import Kernel, Spectrum
from kernels.core.arrays import Array
from kernels.core.kernel import normalize
from kernels.core.params import Real
from kernelscope.board import Board, Fact, Span, Text, number
from kernelscope.board.board import Size
from kernelscope.errors import InputError
from kernelscope.figures.standard import gram_figure, samples_figure, spectrum_figure

SAMPLES = 3

_FLAT = "Nearly constant: all inputs look alike."
_DIAGONAL = "Nearly the identity: no two inputs look alike."


def cures_for(kernel: Kernel) -> tuple[str, str]:
    """Which of this kernel's parameters to move, and which way, as `gram_panel` takes it."""
    for _, spec, _ in kernel.parameters():
        if isinstance(spec, Real) and spec.sharpens:
            up, down = f"Raise {spec.symbol}.", f"Lower {spec.symbol}."
            return (up, down) if spec.sharpens > 0 else (down, up)
    # A variance only rescales the matrix.
    others = [p.spec.symbol for p in kernel.parameters() if getattr(p.spec, "unit", "variance") != "variance"]
    advice = f"Move {others[0]}, or choose another kernel." if others else "Choose another kernel."
    return advice, advice


def redraw_button(board: Board, key: str = "seed") -> int:
    """The seed of the sampled functions, and a button that moves on to the next."""
    seed, _ = board.parsed(key, "0", _seed)
    if board.button(f"{key}:redraw", "Redraw samples", help="Draw other functions from the same kernel."):
        seed += 1
        board.set(key, seed)
    return seed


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
    """The panels "gram", "spectrum" and "samples", in that order. `cures` is as for `gram_panel`."""
    spectrum = Spectrum(gram)
    gram_panel(board, gram, positions, axis, names=names, cures=cures, size=sizes[0])
    spectrum_panel(board, spectrum, size=sizes[1])
    samples_panel(
        board,
        spectrum.samples(SAMPLES, seed),
        positions,
        axis,
        names=names,
        spread=spread_of(gram),
        size=sizes[2],
    )
    return spectrum


def gram_panel(
    board: Board,
    gram: Array,
    positions: Array | None = None,
    axis: str = "input",
    *,
    names: Sequence[str] | None = None,
    cures: tuple[str, str] = ("", ""),
    id: str = "gram",
    title: str = "Gram matrix",
    **frame: Any,
) -> None:
    """`cures` says what to move when the matrix is nearly constant, and when it is nearly the identity."""
    frame["caption"] = diagnosis(gram, cures) or frame.get("caption", "How alike each pair of inputs is.")
    board.figure(id, title, gram_figure(gram, positions, axis, names), **frame)


def verdict(spectrum: Spectrum, name: str = "psd") -> Fact:
    """Whether a matrix is PSD, with the evidence on hover."""
    tip = f"The smallest eigenvalue is {number(spectrum.values[-1])}; round-off is {number(spectrum.floor)}."
    return Fact(name, "", "PSD", "good", tip) if spectrum.is_psd else Fact(name, "", "not PSD", "bad", tip)


def spectrum_panel(
    board: Board, spectrum: Spectrum, *, id: str = "spectrum", title: str = "Spectrum", **frame: Any
) -> None:
    """The eigenvalues, with the facts `effective_rank` and `psd` (prefixed by any other `id`)."""
    prefix = "" if id == "spectrum" else f"{id}_"
    rank = f"About how many features carry the matrix. {spectrum.rank} eigenvalues stand above round-off."
    facts = [
        Fact(f"{prefix}effective_rank", "effective rank", f"{spectrum.effective_rank:.1f}", tip=rank),
        verdict(spectrum, f"{prefix}psd"),
    ]
    frame.setdefault("caption", "How much each of the kernel's features matters.")
    board.figure(id, title, spectrum_figure(spectrum), facts=facts, **frame)


def samples_panel(
    board: Board,
    samples: Array,
    positions: Array | None = None,
    axis: str = "input",
    *,
    names: Sequence[str] | None = None,
    spread: float = 0,
    id: str = "samples",
    title: str = "Sampled functions",
    **frame: Any,
) -> None:
    """Draws from the Gaussian process, one a row of `samples`. `spread` is `spread_of` their Gram matrix."""
    frame.setdefault("caption", "Random functions that this kernel finds typical.")
    board.figure(id, title, samples_figure(samples, positions, axis, names, spread), **frame)


def spread_of(gram: Array) -> float:
    """The typical standard deviation of a sampled value."""
    return float(np.sqrt(np.abs(np.diag(gram)).mean()))


def diagnosis(gram: Array, cures: tuple[str, str] = ("", "")) -> Text:
    """A warning with what to move, if the matrix tells the inputs apart too little or too much."""
    if not gram.any():
        return Span(
            "All zero: these settings leave no feature. Lower the order or widen the weights.", color="@warn"
        )
    if len(gram) < 2:
        return ""
    cosines = normalize(gram)
    if cosines.min() > 0.98:
        return Span(f"{_FLAT} {cures[0] or 'Shorten the scale or raise the order.'}", color="@warn")
    np.fill_diagonal(cosines, 0)
    if np.quantile(np.abs(cosines).max(axis=1), 0.9) < 0.05:
        return Span(f"{_DIAGONAL} {cures[1] or 'Lengthen the scale or lower the order.'}", color="@warn")
    return ""


def _seed(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError("The seed must be a whole number of up to nine digits.")
    return int(text)
