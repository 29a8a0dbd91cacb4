"""Pick a known kernel, and watch q, S, T and the inputs of the general one take their values."""

import numpy as np

from kernels import Spectrum
from kernelscope.board import Board, Fact, Frame, Span, Text, number
from kernelscope.board.content import Tone
from kernelscope.board.panels import FOLDED
from kernelscope.exhibits.theorem.known_kernels import CASES, SECTIONS, evaluated
from kernelscope.figures.theorem.one_kernel import difference_figure, matrix_figure, weight_figure
from kernelscope.models.snippets import snippet
from kernelscope.results.gram import SAMPLES
from kernelscope.views.shared.standard import (
    gram_panel,
    redraw_button,
    samples_panel,
    spectrum_panel,
    wants_round_off,
)

TOLERANCE = 1e-10
_FIRST_STEPS = 12


def view(board: Board) -> None:
    """The top row is the recipe; the bottom row is the evidence."""
    titles = {name: case.title for name, case in CASES.items()}
    sections = {name: section for section, cases in SECTIONS.items() for name in cases}
    name = board.choice("known", "Known kernel", titles, "diffusion", sections=sections)
    case = CASES[name]
    board.heading(
        "One kernel",
        "Many kernels with names of their own are one formula, with different q, S, T and inputs.",
        rf"\textstyle {case.formula} \;=\; \operatorname{{tr}} C_q(S A^\top T B)",
    )
    values = []
    if parameter := case.parameter:
        symbol, label, default, low, high = parameter
        if isinstance(low, int):
            values = [float(board.integer(name, label, int(default), low, int(high), symbol=symbol))]
        else:
            values = [board.slider(name, label, default, low, high, symbol=symbol)]
    recipe, gram = evaluated(name, *(int(v) if v.is_integer() else v for v in values))
    board.offer_python(lambda: snippet(recipe.known.kernel, recipe.known.code))
    board.name_kernel(f"{recipe.known.kernel}, as the general kernel of order {recipe.general.q}")
    board.name_kernel(recipe.known.kernel, "known")
    count, m, n = recipe.matrices.shape
    shown = board.integer("input", "input to draw", count // 3, 0, count - 1)
    lower = board.choice(
        "below",
        "Beside the two Gram matrices",
        {
            "nothing": "Nothing",
            "spectrum": "Spectrum",
            "samples": "Samples",
            "difference": "Their difference",
        },
        style="menu",
    )
    seed = redraw_button(board) if lower == "samples" else 0

    q = recipe.general.q
    words = {"S": case.S, "T": case.T, "A": case.inputs}
    lines: list[Text] = [Span(f"q = {q}", "big")]
    for symbol, text in words.items():
        lines.append([Span(f"{symbol}  ", "strong"), text])
    board.prose("recipe", "The recipe", lines, size=(3, 6))
    rows, columns = (min(size, _FIRST_STEPS) if case.endless else size for size in (m, n))
    for symbol, weight, size, drawn, title, weighed in (
        ("S", recipe.general.S, n, columns, case.columns, "columns"),
        ("T", recipe.general.T, m, rows, case.rows, "rows"),
    ):
        caption = f"Weighs the {weighed}." + (f" First {drawn} of {size}." if drawn < size else "")
        board.figure(symbol, symbol, weight_figure(weight, size, drawn, title), caption=caption, size=(3, 6))
    picture = matrix_figure(recipe.matrices[shown, :rows, :columns], case.columns, case.rows)
    where = f"{m} × {n}; {recipe.axis}: {number(recipe.positions[shown])}."
    board.figure("A", "One input A", picture, caption=where, size=(3, 6))

    errors = recipe.relative_errors(gram)
    largest = float(np.abs(errors).max())
    tone: Tone = "good" if largest < TOLERANCE else "bad"
    tip = f"The two matrices differ by at most {number(largest, 1)} of the largest value."
    agree = Fact("agree", "", "equal" if tone == "good" else "not equal", tone, tip)
    half = (6, 6) if lower == "nothing" else (4, 6)
    for id, title, caption, matrix, facts in (
        ("known", case.title, "Computed its own way.", recipe.known.gram, []),
        ("gram", "The general kernel", "Computed from q, S, T and the inputs.", gram, [agree]),
    ):
        frame: Frame = {"caption": caption, "facts": facts, "size": half}
        gram_panel(board, matrix, recipe.positions, recipe.axis, id=id, title=title, **frame)
    if lower == "spectrum":
        spectrum_panel(board, Spectrum(gram), tail=wants_round_off(board), proven=True, size=(4, 6))
    elif lower == "samples":
        samples_panel(
            board, Spectrum(gram).samples(SAMPLES, seed), recipe.positions, recipe.axis, size=(4, 6)
        )
    else:
        board.figure(
            "difference",
            "Their difference",
            difference_figure(errors, recipe.positions, recipe.axis),
            caption="As a share of the largest value.",
            facts=[Fact("difference", "at most", number(largest, 1), tone)],
            size=(4, 6) if lower == "difference" else FOLDED,
        )
