"""Listing every minor, beside the eigenvalue route: the work, the time and the accuracy."""

from kernels import TraceKernel
from kernels.matrices.minors import minor_count
from kernels.matrices.symmetric import ORDER
from kernelscope.board import Board, Fact, Span, number
from kernelscope.board.panels import FOLDED
from kernelscope.exhibits.theorem.cost import duration, eigenvalue_work, listing_work, race, race_snippet
from kernelscope.figures.theorem.cost import accuracy_figure, work_figure
from kernelscope.views.shared.diagnostics import diagnostics

LARGEST = 50


def view(board: Board) -> None:
    """Both routes on two seeded random n × n matrices."""
    board.heading(
        "Why the theorem pays",
        "A matrix has astronomically many minors, yet their dot product takes only the eigenvalues of AᵀB.",
        r"\langle C_q(A), C_q(B)\rangle = \operatorname{tr} C_q(A^\top B) = e_q(\lambda_1, \dots, \lambda_n)",
    )
    n = board.integer("size", "size", 10, 2, LARGEST, symbol="n", help="A and B are random n × n matrices.")
    q = board.integer("order", "order", 4, 1, n, symbol="q", help=ORDER.help)
    board.remark(
        "Both routes run now, on the machine that serves this page. Brute force is estimated once it is slow."
    )
    with diagnostics(board):
        accuracy = board.toggle("accuracy", "Show the round-off of each route")
    brute, quick = race(n, q)
    board.offer_python(lambda: race_snippet(n, q))
    board.name_kernel(TraceKernel(q))
    board.figure(
        "work",
        "Work at each order",
        work_figure(n, q),
        caption="About ⅔q³ for each minor, against 12n³ for the product and its eigenvalues.",
        facts=[Fact("minors", "minors in each matrix", number(float(minor_count(n, n, q))))],
        size=(6 if accuracy else 12, 9),
    )
    board.figure(
        "accuracy",
        "From eigenvalues to the kernel",
        accuracy_figure(n),
        caption="For n eigenvalues from 1 down to 0.0001, against exact fractions.",
        size=(6, 9) if accuracy else FOLDED,
    )
    board.table(
        "race",
        "The same number, two ways",
        ["Route", "k(A, B)", "Operations", "Time"],
        [
            [
                name,
                Span("too slow to run", "muted") if timing.value is None else number(timing.value, 10),
                number(operations),
                duration(timing),
            ]
            for name, timing, operations in (
                ("List every minor", brute, listing_work(n, q)),
                ("Eigenvalues, which give every order at once", quick, eigenvalue_work(n)),
            )
        ],
        facts=[
            Fact("brute_time", "brute force", duration(brute), folded=True),  # the table has them
            Fact("eigenvalue_time", "eigenvalues", duration(quick), folded=True),
        ],
        size=(12, 3),
    )
