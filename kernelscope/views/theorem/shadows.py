"""The theorem for two parallelograms in space, whose minors are the areas of their three shadows."""

from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from kernels import TraceKernel, compound
from kernels.core.arrays import Array
from kernels.matrices.minors import subsets
from kernelscope.board import Board, Fact, Span, number
from kernelscope.figures import axis, color, figure, line, points
from kernelscope.figures.shapes import parallelogram, solid, space_figure

# Two sides of a square of area 4, and the direction that it faces.
_FRAME = np.array([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]) / 3
_A = 2 * _FRAME[:, :2]
_REACH = 1.9


def second_matrix(tilt: float, spin: float, shear: float) -> Array:
    """A, sheared and spun within its plane, then tilted out of it. Angles are in degrees."""
    turn = Rotation.from_euler("zx", [spin, tilt], degrees=True).as_matrix()
    return 2 * _FRAME @ turn @ np.array([[1, shear], [0, 1], [0, 0]])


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
    areas = compound([_A, B], 2)[..., 0].round(12)

    shapes = [
        trace for i, X in enumerate((_A, B)) for trace in (*solid(X, "AB"[i], i, centred=True), *_cast(X, i))
    ]
    space = space_figure(shapes, "xyz", _REACH)
    board.figure(
        "space", "Two parallelograms and their shadows", space, caption="Drag to look around.", size=(6, 12)
    )
    tilts = np.linspace(0, 180, 61)
    others = [second_matrix(angle, spin, shear) for angle in tilts]
    areal, entrywise = (TraceKernel(q)([_A], [*others, B])[0] for q in (2, 1))
    total = float(areas[0] @ areas[1])
    for rows, (a, b) in zip(subsets(3, 2), areas.T, strict=True):
        wall = "".join("xyz"[row] for row in rows)
        x, y = (axis(name, (-_REACH, _REACH)) for name in wall)
        flat = (parallelogram(X[rows], "AB"[i], i, centred=True) for i, X in enumerate((_A, B)))
        board.figure(
            wall,
            f"The {wall} wall",
            figure(*flat, x=x, y=y, equal=True),
            caption=["Areas: ", Span(number(a), "strong", "@0"), " × ", Span(number(b), "strong", "@1")],
            facts=[Fact(f"product_{wall}", "product", number(a * b))],
            size=(3, 6),
        )
    board.figure(
        "tilting",
        "The kernel",
        figure(
            line(tilts, areal[:-1], "q = 2", "@2"),
            line(tilts, entrywise[:-1], "q = 1", "@muted", dash="dot"),
            points([tilt], [total], color="@ink", size=11),
            x=axis("tilt φ (degrees)", (-6, 186), dtick=45),
            y=axis("k(A, B)", (-17.5, 17.5)),
            legend=True,
        ),
        caption="Only q = 1 feels spin and shear.",
        facts=[Fact("shadow_sum", "sum", number(round(total, 9)))],
        size=(3, 6),
    )


def _cast(columns: Array, index: int) -> list[dict[str, Any]]:
    """The three shadows, on the far walls of the room."""
    traces = []
    for wall in range(3):
        flat = columns * (np.arange(3) != wall)[:, None]
        for trace in solid(flat, "", index, centred=True):
            trace["xyz"[wall]] = trace["xyz"[wall]] - (0.99 - index / 100) * _REACH
            style = (
                {"opacity": 0.12}
                if trace["type"] == "mesh3d"
                else {"opacity": 0.6, "line": {"color": color(index), "width": 2}}
            )
            traces.append(trace | style | {"showlegend": False, "hoverinfo": "skip"})
    return traces
