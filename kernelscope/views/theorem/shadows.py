"""The theorem for two parallelograms in space, whose minors are the areas of their three shadows."""

import numpy as np
from scipy.spatial.transform import Rotation

from kernels import TraceKernel, compound
from kernels.core.arrays import Array
from kernels.matrices.minors import subsets
from kernelscope.board import Board, Fact, number
from kernelscope.figures import axis, figure, line, points
from kernelscope.views.theorem.shapes import parallelogram, solid, space_figure

# Two sides of a square of area 4, and the direction that it faces.
_FRAME = np.array([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]) / 3
_A = 2 * _FRAME[:, :2]
_REACH = 3.7


def second_matrix(tilt: float, spin: float, shear: float) -> Array:
    """A, sheared and spun within its plane, then tilted out of it. Angles are in degrees."""
    turn = Rotation.from_euler("zx", [spin, tilt], degrees=True).as_matrix()
    return 2 * _FRAME @ turn @ np.array([[1, shear], [0, 1], [0, 0]])


def view(board: Board) -> None:
    """Tilting changes the kernel; spinning and shearing change the entries of B but not one minor."""
    board.heading(
        "Minors are shadows",
        "Multiply the shadows of two parallelograms, wall by wall, and add: you get how well their planes line up.",
        r"\det(A^\top B) = \sum_{\text{walls}} \det A_{\text{wall}}\, \det B_{\text{wall}}"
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

    space = space_figure([*solid(_A, "A", 0), *solid(B, "B", 1)], "xyz", _REACH)
    board.figure("space", "Two parallelograms", space, caption="Drag to look around.", size=(6, 7))
    tilts = np.linspace(0, 180, 61)
    others = [second_matrix(angle, spin, shear) for angle in tilts]
    areal, entrywise = (TraceKernel(q)([_A], [*others, B])[0] for q in (2, 1))
    total = float(areas[0] @ areas[1])
    board.figure(
        "tilting",
        "The kernel as B tilts",
        figure(
            line(tilts, areal[:-1], "q = 2: areas", "@2"),
            line(tilts, entrywise[:-1], "q = 1: entries", "@muted", dash="dot"),
            points([tilt], [total], "sum over the walls", "@ink", size=11),
            x=axis("tilt φ (degrees)", (-3, 183), dtick=45),
            y=axis("k(A, B)", (-17.5, 17.5)),
            legend=True,
        ),
        caption="Order 2 sees only the plane and the area. Order 1 also sees spin and shear.",
        facts=[
            Fact("shadow_sum", "sum", number(round(total, 9))),
            Fact("order_one", "q = 1", number(round(entrywise[-1], 9))),
        ],
        size=(6, 7),
    )
    for rows, (a, b) in zip(subsets(3, 2), areas.T, strict=True):
        wall = "".join("xyz"[row] for row in rows)
        x, y = (axis(name, (-_REACH, _REACH)) for name in wall)
        board.figure(
            wall,
            f"Shadows on the {wall} wall",
            figure(parallelogram(_A[rows], "A", 0), parallelogram(B[rows], "B", 1), x=x, y=y, equal=True),
            facts=[Fact(f"product_{wall}", f"{number(a)} × {number(b)} =", number(a * b))],
            size=(4, 5),
        )
