"""How good a fit is: the likelihood and its two parts, the errors on unseen rows, and which inputs count."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Size, Span, Text, number
from kernelscope.figures import axis, bars, figure, line, plain, points, steady_range
from kernelscope.formatting import counted, cut_end
from kernelscope.models.fit import Fit

_NAME_LENGTH = 20
_ABOUT_EQUAL = 0.85  # starting length scales are rounded, which alone parts the inputs by up to a tenth


def likelihood_facts(fit: Fit) -> list[Fact]:
    return [Fact("log_likelihood", "log likelihood", number(fit.process.log_likelihood, 4))]


def likelihood_panel(board: Board, fit: Fit, size: Size) -> None:
    gp = fit.process
    constant = gp.log_likelihood - gp.data_fit - gp.complexity
    values = np.array([gp.data_fit, gp.complexity, constant, gp.log_likelihood])
    names = ["data fit", "complexity", "constant", "their sum"]
    trace = _labelled_bars(values, names, ["@1", "@2", "@muted", "@0"])
    low, high = steady_range(values, symmetric=True)
    plot = figure(
        trace, x=axis("log probability: higher is better", (1.45 * low, 1.45 * high)), y=_names_axis()
    )
    caption = "Missing the data costs fit; being flexible costs complexity."
    board.figure("likelihood", "Likelihood", plot, size=size, caption=caption, facts=likelihood_facts(fit))


def error_panel(board: Board, fit: Fit, size: Size) -> None:
    y, predicted = fit.data.y, fit.unseen.mean
    traces, facts, covered = [], [], []
    for fact, name, rows, colour in (
        ("loo", "leave-one-out", ~fit.held, "@0"),
        ("held_out", "held-out", fit.held, "@1"),
    ):
        if rows.any():
            score = fit.score(rows)
            dot = 7 if len(y) <= 200 else 4
            traces.append(
                points(
                    y[rows], predicted[rows], name, colour, size=dot, hovertemplate="%{x:.5~g} → %{y:.5~g}"
                )
            )
            facts.append(
                Fact(
                    f"{fact}_error",
                    name,
                    number(score.error),
                    tip="Root-mean-square error, in the data's units.",
                )
            )
            covered.append(f"{score.covered:.0%}")
    extent = float(np.ptp(y)) or abs(float(y[0])) or 1.0
    ends = (y.min() - extent / 6, y.max() + extent / 6)
    heights = ends if ends[0] <= predicted.min() and predicted.max() <= ends[1] else None
    diagonal = line(ends, ends, color="@muted", width=1, dash="dot", hoverinfo="skip")
    x = axis(f"observed {plain(fit.data.target)}", ends, zeroline=False)
    plot = figure(diagonal, *traces, x=x, y=axis("predicted", heights, zeroline=False), uirevision=str(ends))
    caption = f"Each row predicted without it. In the 95% band: {' and '.join(covered)}."
    board.figure("errors", "Error", plot, size=size, caption=caption, facts=facts)


def data_panel(board: Board, fit: Fit, notes: list[str], size: Size) -> None:
    held = int(fit.held.sum())
    count = len(fit.data) - held
    rows = f"{counted(count, 'row')} fitted" + (f", {held:,} held out." if held else ".")
    paragraphs: list[Text] = [Span(rows, "strong"), *notes]
    paragraphs += [
        f"The kernel sees {scale.meaning}." for scale in fit.data.inputs if scale.origin or scale.unit
    ]
    paragraphs.append(Span(f"The prior mean is {number(fit.problem.mean, 4)}.", "muted"))
    dropped = [Fact("dropped", "dropped", f"{fit.data.dropped:,}", "warn")] if fit.data.dropped else []
    board.prose("about", "Data", paragraphs, size=size, facts=dropped)


def relevance(fit: Fit) -> Array | None:
    """How many length scales each input spans, in the first part that gives each its own."""
    lengths: dict[str, list[float]] = {}
    for path, spec, value in fit.kernel.parameters():
        owner, _, index = path.rpartition(".")
        if index.isdigit() and getattr(spec, "unit", "") == "input":
            lengths.setdefault(owner, []).append(value)
    if len(fit.data.inputs) == 1 or not lengths:
        return None
    return np.ptp(fit.data.X, axis=0) / np.maximum(next(iter(lengths.values())), 1e-200)


def relevance_panel(board: Board, fit: Fit, spans: Array, size: Size) -> None:
    names = [scale.name for scale in fit.data.inputs]
    short = [plain(cut_end(name, _NAME_LENGTH)) for name in names]
    trace = _labelled_bars(spans, list(range(len(names))), "@0")
    y = _names_axis() | {"tickvals": list(range(len(names))), "ticktext": short}
    plot = figure(trace, x=axis("range ÷ length scale", (0, 1.25 * steady_range(spans)[1])), y=y)
    level = spans.min() >= _ABOUT_EQUAL * spans.max()
    facts = [
        Fact("least_relevant", "least", "about equal" if level else names[spans.argmin()][:_NAME_LENGTH])
    ]
    board.figure(
        "relevance", "Relevance", plot, size=size, caption="An input near zero is ignored.", facts=facts
    )


def _labelled_bars(values: Array, names: list, colours: object) -> dict:
    labels: dict = {
        "text": [number(value) for value in values],
        "textposition": "outside",
        "cliponaxis": False,
    }
    return bars(values, names, color=colours, orientation="h", hoverinfo="skip", **labels)


def _names_axis() -> dict:
    return axis(autorange="reversed", automargin=True, showgrid=False, zeroline=False)
