"""The panels that every kernel gets, and the advice that goes with them."""

from collections.abc import Sequence
from typing import NamedTuple, Unpack

from kernels import Kernel, Spectrum
from kernels.core.arrays import Array
from kernels.core.params import Real
from kernelscope.board import Board, Fact, Frame, Size, Span, Text, number
from kernelscope.errors import InputError
from kernelscope.figures.standard import gram_figure, samples_figure, spectrum_figure
from kernelscope.results.gram import SAMPLES, degeneracy, spread_of
from kernelscope.views.shared.diagnostics import diagnostic, diagnostics

_FLAT = "Nearly constant: all inputs look alike."
_ROUND_OFF = 1e-11
_DIAGONAL = "Nearly the identity: no two inputs look alike."


class Advice(NamedTuple):
    """What to move when the Gram matrix is nearly constant, and when it is nearly the identity."""

    if_constant: str
    if_identity: str


NO_ADVICE = Advice("", "")


def advice_for(kernel: Kernel) -> Advice:
    """Which of this kernel's parameters to move, and which way."""
    reals = [parameter.spec for parameter in kernel.parameters() if isinstance(parameter.spec, Real)]
    for spec in reals:
        if spec.sharpens:
            up, down = f"Raise {spec.symbol}.", f"Lower {spec.symbol}."
            return Advice(up, down) if spec.sharpens > 0 else Advice(down, up)
    others = [spec.symbol for spec in reals if spec.unit != "variance"]  # a variance only rescales the matrix
    sentence = f"Move {others[0]}, or choose another kernel." if others else "Choose another kernel."
    return Advice(sentence, sentence)


def redraw_button(
    board: Board,
    key: str = "seed",
    *,
    label: str = "Redraw samples",
    help: str = "Draw other functions from the same kernel.",
) -> int:
    """The seed of the sampled functions, and a button that moves on to the next."""
    seed, _ = board.parsed(key, "0", _seed)
    if board.button(f"{key}:redraw", label, help=help):
        seed += 1
        board.set(key, seed)
    return seed


def wants_round_off(board: Board) -> bool:
    """Whether spectra go all the way down to round-off: a toggle that is folded away, below the rest."""
    with diagnostics(board):
        return board.toggle("round_off", "Show eigenvalues down to round-off")


def gap_fact(name: str, label: str, gap: float, size: float, tip: str = "") -> Fact:
    """A difference between numbers of about this `size`. If it is mere round-off, that is left to the tip."""
    if gap > _ROUND_OFF * size:
        return Fact(name, label, number(gap), tip=tip)
    return Fact(name, label, "0", "good", f"{tip} Round-off leaves {number(gap, 2)}.".strip())


def standard_panels(
    board: Board,
    gram: Array,
    positions: Array | None = None,
    axis: str = "input",
    *,
    names: Sequence[str] | None = None,
    seed: int = 0,
    sizes: tuple[Size, Size, Size] = ((4, 6), (4, 6), (4, 6)),
    advice: Advice = NO_ADVICE,
    tail: bool = True,
    proven: bool = False,
) -> Spectrum:
    """The panels "gram", "spectrum" and "samples", in that order."""
    spectrum = Spectrum(gram)
    gram_panel(board, gram, positions, axis, names=names, advice=advice, size=sizes[0])
    spectrum_panel(board, spectrum, tail=tail, proven=proven, size=sizes[1])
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
    advice: Advice = NO_ADVICE,
    id: str = "gram",
    title: str = "Gram matrix",
    click: bool = False,
    spaced: bool = False,
    **frame: Unpack[Frame],
) -> None:
    """The Gram matrix. If it tells the inputs apart too little or too much, the caption gives `advice`."""
    frame["caption"] = diagnosis(gram, advice) or frame.get("caption", "How alike each pair of inputs is.")
    board.figure(id, title, gram_figure(gram, positions, axis, names, spaced=spaced), click=click, **frame)


def verdict(spectrum: Spectrum, name: str = "psd") -> Fact:
    """Whether a matrix is PSD, with the evidence on hover."""
    tip = f"The smallest eigenvalue is {number(spectrum.values[-1])}; round-off is {number(spectrum.floor)}."
    return Fact(name, "", "PSD", "good", tip) if spectrum.is_psd else Fact(name, "", "not PSD", "bad", tip)


def spectrum_panel(
    board: Board,
    spectrum: Spectrum,
    *,
    id: str = "spectrum",
    title: str = "Spectrum",
    tail: bool = True,
    proven: bool = False,
    **frame: Unpack[Frame],
) -> None:
    """The eigenvalues, with the facts `effective_rank` and `psd` (prefixed by any other `id`).

    Without `tail`, the axis ends where they stop mattering. If the kernel is `proven` to be PSD, the
    verdict is a diagnostic.
    """
    prefix = "" if id == "spectrum" else f"{id}_"
    rank = f"About how many features carry the matrix. {spectrum.rank} eigenvalues stand above round-off."
    psd = verdict(spectrum, f"{prefix}psd")
    facts = [
        Fact(f"{prefix}effective_rank", "effective rank", f"{spectrum.effective_rank:.1f}", tip=rank),
        diagnostic(board, psd) if proven else psd,
    ]
    frame.setdefault("caption", "How much each of the kernel's features matters.")
    frame["facts"] = facts
    board.figure(id, title, spectrum_figure(spectrum, tail=tail), **frame)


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
    **frame: Unpack[Frame],
) -> None:
    """Draws from the Gaussian process, one a row of `samples`. `spread` is `spread_of` their Gram matrix."""
    frame.setdefault("caption", "Random functions that this kernel finds typical.")
    board.figure(id, title, samples_figure(samples, positions, axis, names, spread), **frame)


def diagnosis(gram: Array, advice: Advice = NO_ADVICE) -> Text:
    """A warning with what to move, if the matrix tells the inputs apart too little or too much."""
    warnings = {
        "zero": "All zero: these settings leave no feature. Lower the order or widen the weights.",
        "constant": f"{_FLAT} {advice.if_constant or 'Shorten the scale or raise the order.'}",
        "identity": f"{_DIAGONAL} {advice.if_identity or 'Lengthen the scale or lower the order.'}",
    }
    fault = degeneracy(gram)
    return Span(warnings[fault], color="@warn") if fault else ""


def _seed(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError("The seed must be a whole number of up to nine digits.")
    return int(text)
