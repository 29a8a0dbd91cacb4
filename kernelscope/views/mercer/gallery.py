"""Similarities that are not kernels, each with its negative eigenvalue and the vector that shows it."""

from functools import lru_cache

import numpy as np

from kernels import Spectrum
from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Span, number
from kernelscope.exhibits.impostors import IMPOSTORS, SIDE, Impostor, witness
from kernelscope.figures import Figure, axis, bars, figure, heatmap, steady_range
from kernelscope.figures.standard import gram_figure
from kernelscope.views.shared.standard import spectrum_panel


def gallery(board: Board) -> None:
    for clicked in IMPOSTORS:
        if board.events(f"pick_{clicked}"):
            board.set("impostor", clicked)
    name = board.choice("impostor", "Similarity", {name: each.title for name, each in IMPOSTORS.items()})
    impostor, dial = IMPOSTORS[name], IMPOSTORS[name].dial
    board.heading(
        "Mercer's theorem",
        "One negative eigenvalue, on any inputs, and a similarity is no kernel.",
        impostor.formula,
    )
    value = board.slider(
        name, "", impostor.start, *dial.span, log=dial.log, symbol=dial.symbol, help=dial.help
    )
    board.remark([Span("Why it tempts. ", "strong"), impostor.lure])
    board.remark([Span("What goes wrong. ", "strong"), impostor.cure])
    board.remark("Click a small picture to try another.")

    matrix, spectrum = _examined(name, value)
    inputs = (None, "point number") if impostor.planar else (impostor.points[:, 0], "input x")
    board.figure(
        "gram",
        "Similarities",
        gram_figure(matrix, *inputs),
        size=(4, 8),
        caption="Symmetric, and it looks harmless.",
    )
    spectrum_panel(board, spectrum, size=(4, 8), caption="A kernel has no negative eigenvalue.")
    if spectrum.is_psd:
        board.prose(
            "witness",
            "Witness v",
            ["There is none at this setting: no weighted sum of these inputs has a negative variance."],
            size=(4, 8),
        )
    else:
        vector = witness(spectrum)
        fact = Fact(
            "witness_variance", "vᵀKv", number(vector @ matrix @ vector), "bad", "The smallest eigenvalue."
        )
        board.figure(
            "witness",
            "Witness v",
            _witness_figure(impostor, vector),
            size=(4, 8),
            facts=[fact],
            caption="Σ vᵢ f(xᵢ) would have negative variance.",
        )

    for other, each in IMPOSTORS.items():
        _thumbnail(board, other, value if other == name else each.start, chosen=other == name)


def _thumbnail(board: Board, name: str, value: float, chosen: bool) -> None:
    matrix, spectrum = _examined(name, value)
    impostor, middle = IMPOSTORS[name], len(matrix) // 2
    shown = matrix[middle].reshape(len(SIDE), -1) if impostor.planar else matrix
    hidden = axis(visible=False)
    picture = figure(
        heatmap(shown[::-1], top=1, showscale=False, hoverinfo="none", hovertemplate=""),
        x=hidden,
        y=hidden,
        equal=True,
        margin=dict.fromkeys("lrtb", 4),
    )
    lowest = f"lowest eigenvalue {number(spectrum.values[-1])}"
    caption = Span("PSD at this setting", color="@good") if spectrum.is_psd else Span(lowest, color="@bad")
    title = Span(f"▲ {impostor.title}", color="@0") if chosen else impostor.title
    board.figure(f"pick_{name}", title, picture, click=True, size=(2, 4), caption=caption)


@lru_cache(maxsize=16)
def _examined(name: str, value: float) -> tuple[Array, Spectrum]:
    matrix = IMPOSTORS[name].similarity(IMPOSTORS[name].points, value)
    return matrix, Spectrum(matrix)


def _witness_figure(impostor: Impostor, vector: Array) -> Figure:
    if impostor.planar:
        return figure(heatmap(vector.reshape(len(SIDE), -1), SIDE, SIDE), x="x₁", y="x₂", equal=True)
    weights = bars(impostor.points[:, 0], vector, color=np.where(vector > 0, "@0", "@1").tolist())
    return figure(
        weights,
        x=axis("input x", (-3.1, 3.1), zeroline=False),
        y=axis("weight v", steady_range(vector, symmetric=True)),
    )
