"""Two small matrices to edit, their compounds, and both sides of the identity."""

from functools import partial
from itertools import product

import numpy as np

from kernels import TraceKernel
from kernels.core.arrays import Array
from kernels.matrices.minors import subsets
from kernels.matrices.symmetric import ORDER
from kernelscope.board import Board, Fact
from kernelscope.errors import InputError
from kernelscope.exhibits.theorem.exact import exact_compound
from kernelscope.exhibits.theorem.matrices import matrix_text, pair_snippet, set_names, shuffled
from kernelscope.figures.theorem.minors import terms_figure
from kernelscope.figures.theorem.shapes import MEASURES, spanned_figure
from kernelscope.formatting import exact_number
from kernelscope.views.theorem.editing import edited_matrix, equality_fact, result_cells, typed_cells

DEFAULTS = {"A": "3 1 0; 1 2 1; 0 1 2; 1 0 1; 2 -1 1", "B": "1 -2 1; 2 2 0; -1 0 2; 0 1 1; 1 1 -2"}

Lights = dict[tuple[int, int], list[tuple[str, int, int]]]


def view(board: Board) -> None:
    """Each compound stands under its matrix."""
    board.heading(
        "The Binet-Cauchy identity",
        "Multiply and then take minors, or take minors and then multiply: the result is the same.",
        r"C_q(A^\top B) = C_q(A)^\top\, C_q(B)",
    )
    m = board.integer("m", "rows", 4, 2, 5, symbol="m")
    n = board.integer("n", "columns", 3, 2, 3, symbol="n")
    q = board.integer("q", "order", 2, 1, min(m, n), symbol="q", help=ORDER.help)
    A, B = (matrix[:m, :n] for matrix in _matrices(board))
    board.remark("A minor is the determinant of q rows and q columns. The compound matrix lists them all.")
    board.remark("Type in A or B. Point at a minor to see where it comes from; click it to draw it.")

    rows, columns = subsets(m, q).tolist(), subsets(n, q).tolist()
    i, j, k = _picked(board, len(rows), len(columns))
    M, Ca, Cb = A.T @ B, exact_compound(A, q), exact_compound(B, q)
    left, right = exact_compound(M, q), Ca.T @ Cb
    board.offer_python(lambda: pair_snippet(q, A, B))
    board.name_kernel(TraceKernel(q))
    C, row_sets, column_sets = "C" + "₁₂₃"[q - 1], set_names(m, q), set_names(n, q)

    for id, X, down, across in (("A", A, rows[i], j), ("B", B, rows[i], k), ("AB", M, columns[j], k)):
        board.matrix(
            id,
            "AᵀB" if X is M else id,
            result_cells(X) if X is M else typed_cells(X),
            rows=set_names(len(X), 1),
            columns=set_names(n, 1) if len(X) < 5 else (),  # five rows fill the panel
            editable=X is not M,
            marked=list(product(down, columns[across])),
            size=(3, 4),
        )
    board.figure(
        "shape",
        f"A minor is a signed {MEASURES[q - 1]}",
        spanned_figure(A[np.ix_(rows[i], columns[j])], B[np.ix_(rows[i], columns[k])], rows[i]),
        facts=[Fact("minor_a", "A", exact_number(Ca[i, j])), Fact("minor_b", "B", exact_number(Cb[i, k]))],
        size=(3, 6),
    )
    for name, minors, chosen in (("A", Ca, j), ("B", Cb, k)):
        board.matrix(
            f"C{name}",
            f"{C}({name})",
            result_cells(minors),
            caption=f"Every {q} × {q} minor of {name}.",
            rows=row_sets,
            columns=column_sets,
            click=True,
            lights=_sources(name, rows, columns),
            marked=[(i, chosen)],
            size=(3, 8),
        )
    equal = equality_fact("identity", np.array_equal(left, right))
    trace = Fact(
        "trace", "trace", exact_number(np.trace(left)), tip="The trace kernel k(A, B) of this order."
    )
    side = partial(
        board.matrix, rows=column_sets, columns=column_sets, click=True, marked=[(j, k)], size=(3, 4)
    )
    side("left", f"{C}(AᵀB)", result_cells(left), lights=_sources("AB", columns, columns), facts=[trace])
    board.figure(
        "terms",
        "Term by term",
        terms_figure(row_sets, Ca[:, j] * Cb[:, k], i),
        caption="They add up to the marked entry.",
        facts=[Fact("entry", "sum", exact_number(right[j, k]))],
        size=(3, 6),
    )
    side(
        "right",
        f"{C}(A)ᵀ{C}(B)",
        result_cells(right),
        lights=_factors(len(rows), len(columns)),
        facts=[equal],
    )


def _matrices(board: Board) -> tuple[Array, Array]:
    A, B = (edited_matrix(board, name, name, default) for name, default in DEFAULTS.items())
    if board.button("shuffle", "Shuffle", help="Fill both matrices with other small whole numbers."):
        A, B = shuffled(A)
    if board.button("copy", "B = A", help="Then each diagonal entry is a sum of squares."):
        B = A.copy()
    if board.pressed("shuffle") or board.pressed("copy"):
        board.set("A", matrix_text(A))
        board.set("B", matrix_text(B))
    return A, B


def _picked(board: Board, rows: int, columns: int) -> tuple[int, int, int]:
    """The chosen set of rows, and the sets of columns of A and of B."""
    pick, _ = board.parsed("pick", "0,0,0", _read_pick)
    for panel, places in (("CA", (0, 1)), ("CB", (0, 2)), ("left", (1, 2)), ("right", (1, 2))):
        for event in board.events(panel):
            match event.key:
                case [int(down), int(across)] if down >= 0 and across >= 0:
                    pick[places[0]], pick[places[1]] = down, across
                    board.set("pick", ",".join(map(str, pick)))
    return min(pick[0], rows - 1), min(pick[1], columns - 1), min(pick[2], columns - 1)


def _read_pick(text: str) -> list[int]:
    parts = text.split(",")
    if len(parts) != 3 or not all(part in tuple("0123456789") for part in parts):
        raise InputError("The marked minor is three digits, such as 0,1,2.")
    return [int(part) for part in parts]


def _sources(panel: str, rows: list[list[int]], columns: list[list[int]]) -> Lights:
    """For each minor, the cells of its submatrix."""
    return {
        (i, j): [(panel, r, c) for r, c in product(down, across)]
        for (i, down), (j, across) in product(enumerate(rows), enumerate(columns))
    }


def _factors(rows: int, columns: int) -> Lights:
    """For each entry of the product, the two columns of minors behind it, and its twin on the other side."""
    return {
        (j, k): [("left", j, k), *(cell for i in range(rows) for cell in (("CA", i, j), ("CB", i, k)))]
        for j, k in product(range(columns), repeat=2)
    }
