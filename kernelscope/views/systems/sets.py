"""Two sets of points, what each spans in a base kernel's feature space, and the angles between them."""

from kernels import RBF, Kernel, Linear, Normalized, Polynomial, SetKernel
from kernels.sets.spans import Span, span
from kernelscope.board import Board, Fact, number
from kernelscope.datasets.examples import example_for
from kernelscope.datasets.examples.sets import stroke
from kernelscope.exhibits.systems.sets import angles_between
from kernelscope.figures import color
from kernelscope.figures.systems.angles import angles_figure
from kernelscope.figures.systems.sets import span_figure
from kernelscope.models.snippets import snippet
from kernelscope.views.shared.standard import Advice, redraw_button, standard_panels, wants_round_off

_SIZE = (4, 6)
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
        _span_panel(board, base, spans[i], name, color(i))
    seed = redraw_button(board)
    kernel = SetKernel(base, q)
    value = kernel([spans[0].members], [spans[1].members])[0, 0]
    caption = "Between the two spans; 0° is a shared direction."
    facts = [Fact("kernel", "k", number(value))]
    board.figure(
        "angles",
        "Principal angles",
        angles_figure(angles_between(base, *spans)),
        caption=caption,
        facts=facts,
        size=_SIZE,
    )
    family = example_for(kernel)
    gram = board.cached("systems.sets", kernel, lambda: Normalized(kernel)(family.inputs))
    board.offer_python(lambda: snippet(Normalized(kernel), family.code))
    board.name_kernel(Normalized(kernel))
    advice = Advice("Use RBF, with a shorter ℓ or a higher q.", "Lengthen ℓ or lower q.")
    standard_panels(
        board,
        gram,
        family.positions,
        family.axis,
        seed=seed,
        advice=advice,
        tail=wants_round_off(board),
        proven=True,
    )


def _base(board: Board) -> Kernel:
    match board.choice("base", "Base kernel, between points", _BASES):
        case "linear":
            return Linear()
        case "quadratic":
            return Polynomial(degree=2, offset=1)
    hint = "How far each point's influence reaches."
    return RBF(board.slider("length", "length scale", 0.5, 0.1, 2, log=True, symbol="ℓ", help=hint))


def _span_panel(board: Board, base: Kernel, members: Span, name: str, shade: str) -> None:
    board.figure(
        f"set_{name.lower()}",
        f"What set {name} spans",
        span_figure(base, members, shade),
        caption="The share of each point's features in the span.",
        facts=[Fact(f"dimension_{name.lower()}", "dimension", str(members.dimension))],
        size=_SIZE,
    )
