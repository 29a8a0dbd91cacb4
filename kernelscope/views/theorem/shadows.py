"""The theorem for two parallelograms in space, whose minors are the areas of their three shadows."""

from kernels import TraceKernel
from kernelscope.board import Board, Fact, Span, number
from kernelscope.exhibits.theorem.matrices import pair_snippet
from kernelscope.exhibits.theorem.shadows import FIRST_MATRIX, second_matrix, shadow_areas
from kernelscope.figures.theorem.shadows import room_figure, tilt_figure, wall_figure


def view(board: Board) -> None:
    """Tilting changes the kernel; spinning and shearing change the entries of B but not one minor."""
    board.heading(
        "Minors are shadows",
        "Multiply two shapes' shadows wall by wall, and add: the sum says how well their planes line up.",
        r"\det(A^\top B) = \textstyle\sum_{\text{walls}} \det A_{\text{wall}}\, \det B_{\text{wall}}"
        r" = \text{area}_A\, \text{area}_B \cos\varphi",
    )
    tilt = board.slider(
        "tilt", "tilt", 50, 0, 180, symbol="φ", help="The angle between the two planes, in degrees."
    )
    spin = board.slider("spin", "spin", 30, 0, 360, help="Turns B within its own plane, in degrees.")
    shear = board.slider("shear", "shear", 0, -0.5, 0.5, help="Slants B and keeps its area.")
    board.remark("Each parallelogram is spanned by the two columns of a 3 × 2 matrix, and has the area 4.")
    board.remark("A dashed shadow is seen from behind, so its area counts as negative.")
    B = second_matrix(tilt, spin, shear)
    board.offer_python(lambda: pair_snippet(2, FIRST_MATRIX, B))
    board.name_kernel(TraceKernel(2))
    areas = shadow_areas(B)
    board.figure(
        "space",
        "Two parallelograms and their shadows",
        room_figure(B),
        caption="Drag to look around.",
        size=(6, 12),
    )
    total = float(areas[0] @ areas[1])
    for wall, (a, b) in zip(("xy", "xz", "yz"), areas.T, strict=True):
        board.figure(
            wall,
            f"The {wall} wall",
            wall_figure(B, wall),
            caption=["Areas: ", Span(number(a), "strong", "@0"), " × ", Span(number(b), "strong", "@1")],
            facts=[Fact(f"product_{wall}", "product", number(a * b))],
            size=(3, 6),
        )
    board.figure(
        "tilting",
        "The kernel",
        tilt_figure(tilt, spin, shear, total),
        caption="Only q = 1 feels spin and shear.",
        facts=[Fact("shadow_sum", "sum", number(round(total, 9)))],
        size=(3, 6),
    )
