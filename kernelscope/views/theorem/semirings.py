"""The theorem where nothing can be subtracted: the naive form fails, and the signed form holds."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from kernels import Semiring, Spectrum
from kernels.core.arrays import Array
from kernelscope.board import Board, Span, Text, number
from kernelscope.errors import InputError
from kernelscope.figures import Figure, axis, figure, line, points
from kernelscope.views.shared.standard import gram_panel, spectrum_panel
from kernelscope.views.theorem.editing import cells, check_entry, edited_matrix, equality_fact, set_names


class Setting(NamedTuple):
    """A semiring on the page. The top left 2 × 2 corners of A and B break the naive form."""

    title: str
    meaning: str
    A: str
    B: str
    bump: Callable[[Array], Array]  # the entries of an input, from the squared distance to its centre


SETTINGS = {
    "real": Setting(
        "Real (+, ×)",
        "adds up the weights of all routes",
        "1 1 0; 1 1 2; 0 2 1; 1 0 1",
        "1 1 2; 1 1 0; 2 0 1; 0 1 1",
        lambda squares: np.exp(-squares),
    ),
    "boolean": Setting(
        "Boolean (or, and)",
        "says whether there is any route",
        "1 1 0; 0 0 1; 1 0 1; 0 1 0",
        "1 1 1; 0 1 0; 0 0 1; 1 0 0",
        lambda squares: squares < 1,
    ),
    "tropical": Setting(
        "Tropical (min, +)",
        "is the cost of the cheapest route (type inf for no route)",
        "1 2 6; 5 4 1; 3 inf 2; 2 6 4",
        "0 1 5; 3 6 2; 4 2 inf; 5 3 1",
        lambda squares: squares,
    ),
    "log": Setting(
        "Log (log-sum-exp, +)",
        "is the log of the chance of any route (type -inf for none)",
        "0 -1 -2; -2 -1 0; -1 -3 -1; -2 0 -3",
        "-1 0 -2; -1 -2 0; 0 -2 -1; -3 -1 -1",
        lambda squares: -squares,
    ),
}
_CENTRES = np.linspace(-3, 3, 41)


def view(board: Board) -> None:
    """It opens on the smallest counterexample."""
    board.heading(
        "Without subtraction",
        "Dropping the signs of a determinant breaks the identity. Moving the negative terms across saves it.",
        r"\det{}^{+}(A^\top B) \oplus N = \det{}^{-}(A^\top B) \oplus P",
    )
    name = board.choice("semiring", "Semiring (⊕, ⊗)", {key: each.title for key, each in SETTINGS.items()})
    semiring, setting = Semiring(name), SETTINGS[name]
    board.remark(
        f"Think of routes from a column of A, through a row, to a column of B. AᵀB {setting.meaning}."
    )
    m = board.integer("rows", "rows", 2, 2, 4, symbol="m")
    n = board.integer("columns", "columns", 2, 2, 3, symbol="n")
    q = board.integer(
        "routes", "order", 2, 1, min(m, n), symbol="q", help="How many routes are taken at once."
    )
    if board.button("counterexample", "Back to the counterexample"):
        board.unset("rows", "columns", "routes", f"{name}_A", f"{name}_B")
        board.restart()
    board.remark(
        "Routes that share a row cancel in a determinant. In a permanent they stay, on one side only."
    )

    def check(value: float, matrix: str) -> None:
        if name == "boolean" and value not in (0, 1):
            raise InputError(f"Each entry of {matrix} must be 0 or 1 in the Boolean semiring.")
        if value != semiring.zero:
            check_entry(value, matrix)

    A, B = (edited_matrix(board, id, f"{name}_{id}", getattr(setting, id), check)[:m, :n] for id in "AB")
    routes = {
        (j, k): [cell for i in range(m) for cell in (("A", i, j), ("B", i, k))] for j, k in np.ndindex(n, n)
    }
    board.matrix("A", "A", cells(A, 7), editable=True, size=(3, 4))
    board.matrix("B", "B", cells(B, 7), editable=True, size=(3, 4))
    board.matrix("AB", "AᵀB", cells(semiring.product(A.T, B)), lights=routes, size=(3, 4))
    gram, spectrum = _similarity(name)
    title = "Order 1 as a similarity"
    gram_panel(
        board, gram, _CENTRES, "centre of bump", title=title, caption="AᵀB for sliding bumps.", size=(3, 6)
    )

    caption = (
        "Two routes through one row (red) spoil the naive form."
        if q > 1
        else "One route at a time: both forms hold."
    )
    board.figure("routes", "Routes", _routes_figure(A, B, semiring.zero, q), caption=caption, size=(4, 8))

    even, odd, like, unlike = semiring.binet_cauchy_terms(A, B, q)
    names = [f"{j} | {k}" for j in set_names(n, q) for k in set_names(n, q)]
    scale = float(np.abs(A).sum() * np.abs(B).sum()) ** q if name == "real" else 1.0
    naive = [semiring.add(even, odd), semiring.add(like, unlike)]
    signed = [even, unlike, odd, like, *semiring.binet_cauchy(A, B, q)]

    def table(id: str, title: str, caption: str, header: list[str], columns: list[Array]) -> None:
        values = np.array(columns).reshape(len(columns), -1).T
        agree = np.isclose(values[:, -2], values[:, -1], rtol=1e-12, atol=1e-14 * scale)
        rows = [_row(*row) for row in zip(names, values, agree, strict=True)]
        facts = [equality_fact(id, bool(agree.all()))]
        board.table(id, title, ["Columns", *header], rows, caption=caption, facts=facts, size=(5, 4))

    table(
        "naive",
        "Naive: permanents",
        "Every permutation counts as positive.",
        ["per AᵀB", "⊕ per A ⊗ per B"],
        naive,
    )
    spectrum_panel(board, spectrum, caption="Only real sums must be PSD.", size=(3, 6))
    table(
        "signed",
        "Even and odd kept apart",
        "P pairs minors of A and B with like signs, N with unlike ones.",
        ["det⁺", "N", "det⁻", "P", "det⁺ ⊕ N", "det⁻ ⊕ P"],
        signed,
    )


def _routes_figure(A: Array, B: Array, zero: float, q: int) -> Figure:
    """Columns of A, rows and columns of B in three layers, joined where an entry is not the zero."""
    m, n = A.shape
    ends, middles = ((np.arange(size) + 0.5) / size for size in (n, m))
    clashes = np.flatnonzero((np.not_equal([A, B], zero).sum(axis=2) > 1).all(axis=0))
    edges, labels = [], []
    for side, X in ((0, A), (2, B)):
        for i, j in np.argwhere(zero != X):
            shade = "@bad" if q > 1 and i == next(iter(clashes), None) else "@muted/0.6"
            edges.append(line([side, 1], [ends[j], middles[i]], color=shade, hoverinfo="skip"))
            labels.append((0.72 * side + 0.28, 0.72 * ends[j] + 0.28 * middles[i], number(X[i, j])))
    layers = [
        points([x] * len(ys), ys, color=shade, size=26, **_written(set_names(len(ys), 1), "@paper"))
        for x, ys, shade in ((0, ends, "@0"), (1, middles, "@ink"), (2, ends, "@1"))
    ]
    if labels:
        across, down, texts = zip(*labels, strict=True)
        layers.append(points(across, down, color="@paper", size=18, **_written(texts, "@ink")))
    ticks = {"tickvals": [0, 1, 2], "ticktext": ["column of A", "row", "column of B"]}
    x = axis("", (-0.35, 2.35), showgrid=False, zeroline=False) | ticks
    return figure(*edges, *layers, x=x, y=axis("", (1, 0), visible=False))


def _written(texts: Sequence[str], shade: str) -> dict[str, Any]:
    return {"mode": "markers+text", "text": list(texts), "textfont": {"color": shade}, "hoverinfo": "skip"}


def _row(name: str, values: Array, agree: bool) -> list[Text]:
    sides = [Span(number(value, 4), "strong", "@good" if agree else "@bad") for value in values[-2:]]
    return [name, *(number(value, 4) for value in values[:-2]), *sides]


@cache
def _similarity(name: str) -> tuple[Array, Spectrum]:
    bumps = SETTINGS[name].bump(np.subtract.outer(np.linspace(-6, 6, 97), _CENTRES) ** 2)
    gram = Semiring(name).product(bumps.T, bumps)
    return gram, Spectrum(gram)
