"""The theorem where nothing can be subtracted: the naive form fails, and the signed form holds."""

from functools import partial

import numpy as np

from kernels import Semiring
from kernels.core.arrays import Array
from kernelscope.board import Board, Span, Text
from kernelscope.exhibits.theorem.exact import binet_cauchy_terms
from kernelscope.exhibits.theorem.matrices import set_names
from kernelscope.exhibits.theorem.semirings import (
    CENTRES,
    SEMIRINGS,
    bump_similarity,
    bump_snippet,
    read_semiring_entry,
)
from kernelscope.figures.theorem.minors import routes_figure
from kernelscope.views.shared.standard import gram_panel, spectrum_panel, wants_round_off
from kernelscope.views.theorem.editing import edited_matrix, equality_fact, typed_cells


def view(board: Board) -> None:
    """It opens on the smallest counterexample."""
    board.heading(
        "Without subtraction",
        "Dropping the signs of a determinant breaks the identity. Moving the negative terms across saves it.",
        r"\det{}^{+}(A^\top B) \oplus N = \det{}^{-}(A^\top B) \oplus P",
    )
    name = board.choice("semiring", "Semiring (⊕, ⊗)", {key: each.title for key, each in SEMIRINGS.items()})
    semiring, case = Semiring(name), SEMIRINGS[name]
    board.remark(f"Think of routes from a column of A, through a row, to a column of B. AᵀB {case.meaning}.")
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

    entry = partial(read_semiring_entry, name)
    A = edited_matrix(board, "A", f"{name}_A", case.A, entry)[:m, :n]
    B = edited_matrix(board, "B", f"{name}_B", case.B, entry)[:m, :n]
    a, b = np.frompyfunc(case.element, 1, 1)([A, B])
    routes = {
        (j, k): [cell for i in range(m) for cell in (("A", i, j), ("B", i, k))] for j, k in np.ndindex(n, n)
    }
    board.matrix("A", "A", typed_cells(A), editable=True, size=(3, 4))
    board.matrix("B", "B", typed_cells(B), editable=True, size=(3, 4))
    board.matrix("AB", "AᵀB", [list(map(case.show, row)) for row in a.T @ b], lights=routes, size=(3, 4))
    gram, spectrum = bump_similarity(name)
    board.offer_python(lambda: bump_snippet(name))
    board.name_kernel(f"AᵀB in Semiring({name!r})")
    title = "Order 1 as a similarity"
    gram_panel(
        board, gram, CENTRES, "centre of bump", title=title, caption="AᵀB for sliding bumps.", size=(3, 6)
    )

    caption = (
        "Two routes through one row (red) spoil the naive form."
        if q > 1
        else "One route at a time: both forms hold."
    )
    board.figure("routes", "Routes", routes_figure(A, B, semiring.zero, q), caption=caption, size=(4, 8))

    even, odd, like, unlike = binet_cauchy_terms(a, b, q, case.element(semiring.zero))
    names = [f"{j} | {k}" for j in set_names(n, q) for k in set_names(n, q)]
    naive = [even + odd, like + unlike]
    signed = [even + unlike, odd + like, even, unlike, odd, like]

    def table(id: str, title: str, caption: str, header: list[str], columns: list[Array]) -> None:
        values = np.array(columns).reshape(len(columns), -1).T
        agree = values[:, 0] == values[:, 1]
        rows = [_row(list(map(case.show, row)), equal) for row, equal in zip(values, agree, strict=True)]
        if len(rows) > 1:
            header = ["Columns", *header]
            rows = [[sets, *row] for sets, row in zip(names, rows, strict=True)]
        facts = [equality_fact(id, bool(agree.all()))]
        board.table(id, title, header, rows, caption=caption, facts=facts, size=(5, 4))

    table(
        "naive",
        "Naive: permanents",
        "Every permutation counts as positive.",
        ["per AᵀB", "⊕ per A ⊗ per B"],
        naive,
    )
    spectrum_panel(
        board, spectrum, tail=wants_round_off(board), caption="Only real sums must be PSD.", size=(3, 6)
    )
    table(
        "signed",
        "Even and odd kept apart",
        "P pairs minors of A and B with like signs, N with unlike ones.",
        ["det⁺ ⊕ N", "det⁻ ⊕ P", "det⁺", "N", "det⁻", "P"],
        signed,
    )


def _row(texts: list[str], agree: bool) -> list[Text]:
    """The two sides that are compared come first, where long numbers cannot push them out of sight."""
    left, right, *terms = texts
    tip = "They differ beyond the digits shown." if left == right and not agree else ""
    sides = [Span(side, "strong", "@good" if agree else "@bad", tip) for side in (left, right)]
    return [*sides, *terms]
