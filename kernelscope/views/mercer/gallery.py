"""Similarities that are not kernels, each with its negative eigenvalue and the vector that shows it."""

from kernelscope.board import Board, Fact, Span, number
from kernelscope.exhibits.mercer.impostors import IMPOSTORS, evaluated, witness
from kernelscope.figures.mercer.impostors import thumbnail_figure, witness_figure
from kernelscope.figures.standard import gram_figure
from kernelscope.views.shared.standard import spectrum_panel, wants_round_off


def gallery(board: Board) -> None:
    for clicked in IMPOSTORS:
        if board.events(f"pick_{clicked}"):
            board.set("impostor", clicked)
    name = board.choice("impostor", "Similarity", {name: each.title for name, each in IMPOSTORS.items()})
    impostor, parameter = IMPOSTORS[name], IMPOSTORS[name].parameter
    board.heading(
        "Mercer's theorem",
        "One negative eigenvalue, on any inputs, and a similarity is no kernel.",
        impostor.formula,
    )
    value = board.slider(
        name,
        "",
        impostor.start,
        *parameter.span,
        log=parameter.log,
        symbol=parameter.symbol,
        help=parameter.help,
    )
    board.remark([Span("Why it tempts. ", "strong"), impostor.appeal])
    board.remark([Span("What goes wrong. ", "strong"), impostor.flaw])
    board.remark("Click a small picture to try another.")

    matrix, spectrum = evaluated(name, value)
    board.offer_python(lambda: impostor.python(value))
    board.name_kernel(impostor.describe(value))
    inputs = (None, "point number") if impostor.planar else (impostor.points[:, 0], "input x")
    board.figure(
        "gram",
        "Similarities",
        gram_figure(matrix, *inputs),
        size=(4, 8),
        caption="Symmetric, and it looks harmless.",
    )
    spectrum_panel(
        board,
        spectrum,
        tail=wants_round_off(board),
        size=(4, 8),
        caption="A kernel has no negative eigenvalue.",
    )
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
            witness_figure(impostor, vector),
            size=(4, 8),
            facts=[fact],
            caption="Σ vᵢ f(xᵢ) would have negative variance.",
        )

    for other, each in IMPOSTORS.items():
        _thumbnail(board, other, value if other == name else each.start, chosen=other == name)


def _thumbnail(board: Board, name: str, value: float, chosen: bool) -> None:
    matrix, spectrum = evaluated(name, value)
    impostor = IMPOSTORS[name]
    picture = thumbnail_figure(impostor, matrix)
    lowest = f"lowest eigenvalue {number(spectrum.values[-1])}"
    caption = Span("PSD at this setting", color="@good") if spectrum.is_psd else Span(lowest, color="@bad")
    title = Span(f"▲ {impostor.title}", color="@0") if chosen else impostor.title
    board.name_kernel(impostor.describe(value), f"pick_{name}")
    board.figure(f"pick_{name}", title, picture, click=True, size=(2, 4), caption=caption)
