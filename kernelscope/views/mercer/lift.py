"""The quadratic kernel lifts two rings into 3-D, where a plane separates them."""

from kernelscope.board import Board, Fact
from kernelscope.exhibits.mercer.rings import (
    OUTER_RADIUS,
    QUADRATIC,
    best_plane,
    kernel_trick_error,
    lifted,
    rings_snippet,
    sheet_grid,
    two_rings,
)
from kernelscope.figures.mercer.rings import lifted_figure, rings_figure
from kernelscope.views.shared.standard import gap_fact

_CONE = "Lifted, the sheet rolls up into a cone, and a plane can cut off its tip."


def lift(board: Board) -> None:
    board.heading(
        "Mercer's theorem",
        "No line parts two rings. Among the quadratic kernel's three features, a plane does.",
        r"(x^\top x')^2 = \varphi(x)^\top\varphi(x'),\quad \varphi(x) = (x_1^2,\ \sqrt2\,x_1x_2,\ x_2^2)",
    )
    amount = board.slider("lift", "lift", 1, 0, 1, help="0 leaves the points flat; 1 puts them at φ(x).")
    with board.group("The rings"):
        radius = board.slider("radius", "inner radius", 0.7, 0.1, OUTER_RADIUS)
        scatter = board.slider("scatter", "scatter", 0.07, 0, 0.4)
        shift = board.slider(
            "shift",
            "off centre",
            0,
            0,
            2,
            help="φ gives x and −x the same features, so the origin must be in the middle.",
        )
    flat, sides = two_rings(radius, scatter, shift)
    board.offer_python(lambda: rings_snippet(radius, scatter, shift))
    board.name_kernel(QUADRATIC)
    raised = lifted(flat, amount)
    plane = best_plane(raised, sides)
    right = plane.accuracy(raised, sides)

    fact = Fact("separated", "on the correct side", f"{right:.0%}", "good" if right == 1 else "warn")
    board.figure(
        "rings",
        "The inputs",
        rings_figure(flat, sides, shift, amount, plane),
        size=(5, 8),
        caption="The curve is where the plane cuts the lifted sheet.",
    )
    board.figure(
        "lifted",
        "The features",
        lifted_figure(raised, sides, lifted(sheet_grid(shift), amount), amount, plane),
        size=(7, 12),
        facts=[fact],
        caption=f"{_CONE if amount else 'Not lifted yet: the sheet is flat.'} Drag to turn.",
    )
    gap = kernel_trick_error(flat)
    trick = [
        "Finding the plane takes only dot products of features, and (xᵀx′)² gives those without any lifting.",
        "That is what lets RBF, with infinitely many features, do the same.",
    ]
    fact = gap_fact("trick_gap", "φᵀφ′ − k =", gap, 1, "The largest difference over all pairs of points.")
    board.prose("trick", "The kernel trick", trick, size=(5, 4), facts=[fact])
