"""Two sets of points, what each spans in a base kernel's feature space, and the angles between them."""

import numpy as np

from kernels import RBF, Kernel, Linear, Normalized, Polynomial, SetKernel
from kernels.sets.spans import Span, cosine_tile, span
from kernelscope.board import Board, Fact, number
from kernelscope.datasets.examples import example_for
from kernelscope.datasets.examples.sets import stroke
from kernelscope.datasets.examples.vectors import square_grid
from kernelscope.figures import axis, color, figure, heatmap, points
from kernelscope.figures.angles import fan
from kernelscope.views.shared.standard import Advice, redraw_button, standard_panels

_SIZE = (4, 6)
_SIDE = np.linspace(-2.6, 2.6, 53)
_GRID = square_grid(_SIDE)
_BASES = {"rbf": "RBF", "quadratic": "Quadratic", "linear": "Linear"}


def view(board: Board) -> None:
    board.heading("Kernels on sets", SetKernel.summary, SetKernel.formula)
    base = _base(board)
    q = board.integer("q", "order", 1, 1, 6, symbol="q", help="How many directions must be shared at once.")
    spans = []
    for i, (name, start) in enumerate((("A", 90), ("B", 240))):
        with board.group(f"Set {name}", color=color(i)):
            bend = board.slider(f"bend_{name.lower()}", "bend (degrees)", start, -300, 300)
        spans.append(span(base, stroke(bend), 0, name))
        _reach_panel(board, base, spans[i], name, color(i))
    seed = redraw_button(board)
    kernel = SetKernel(base, q)
    cosines = np.linalg.svd(cosine_tile(base, spans[:1], spans[1:])[:, :, 0, 0], compute_uv=False)
    value = kernel([spans[0].members], [spans[1].members])[0, 0]
    caption = "Between the two spans; 0° is a shared direction."
    facts = [Fact("kernel", "k", number(value))]
    board.figure(
        "angles",
        "Principal angles",
        fan(np.arccos(cosines.clip(max=1))),
        caption=caption,
        facts=facts,
        size=_SIZE,
    )
    family = example_for(kernel)
    gram = board.cached("systems.sets", kernel, lambda: Normalized(kernel)(family.inputs))
    advice = Advice("Use RBF, with a shorter ℓ or a higher q.", "Lengthen ℓ or lower q.")
    standard_panels(board, gram, family.positions, family.axis, seed=seed, advice=advice)


def _base(board: Board) -> Kernel:
    match board.choice("base", "Base kernel, between points", _BASES):
        case "linear":
            return Linear()
        case "quadratic":
            return Polynomial(degree=2, offset=1)
    hint = "How far each point's influence reaches."
    return RBF(board.slider("length", "length scale", 0.5, 0.1, 2, log=True, symbol="ℓ", help=hint))


def _reach_panel(board: Board, base: Kernel, members: Span, name: str, paint: str) -> None:
    """For every point of the plane, the share of its feature vector that lies in the set's span."""
    inside, whole = np.square(base(_GRID, members.members) @ members.basis).sum(axis=1), base.diag(_GRID)
    share = np.divide(inside, whole, out=np.ones(len(_GRID)), where=whole > 1e-12).clip(0, 1)
    shade = heatmap(share.reshape(len(_SIDE), -1), _SIDE, _SIDE, top=1, zsmooth="best")
    rim = {"line": {"color": "@paper", "width": 2}}
    dots = points(
        members.members[:, 0], members.members[:, 1], color=paint, size=11, marker=rim, hoverinfo="skip"
    )
    x, y = (axis(title, (_SIDE[0], _SIDE[-1]), showgrid=False, zeroline=False) for title in ("x₁", "x₂"))
    board.figure(
        f"set_{name.lower()}",
        f"What set {name} spans",
        figure(shade, dots, x=x, y=y, equal=True),
        caption="The share of each point's features in the span.",
        facts=[Fact(f"dimension_{name.lower()}", "dimension", str(members.dimension))],
        size=_SIZE,
    )
