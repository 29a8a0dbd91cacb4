"""How good a fit is: the parts of its likelihood, its errors, and which inputs count."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, bars, figure, line, plain, points, steady_range
from kernelscope.figures.parts import value_labels
from kernelscope.figures.values import Values, standing_for
from kernelscope.formatting import number
from kernelscope.models.curve import sampled
from kernelscope.models.fit import Fit
from kernelscope.models.scores import Score


def likelihood_figure(fit: Fit) -> Figure:
    """The three terms of the log likelihood, and their sum."""
    gp = fit.process
    constant = gp.log_likelihood - gp.data_fit - gp.complexity
    values = np.array([gp.data_fit, gp.complexity, constant, gp.log_likelihood])
    names = ["data fit", "complexity", "constant", "their sum"]
    trace = bars(values, names, color=["@1", "@2", "@muted", "@0"], orientation="h") | value_labels(values)
    low, high = steady_range(values, symmetric=True)
    return figure(
        trace, x=axis("log probability: higher is better", (1.45 * low, 1.45 * high)), y=_names_axis()
    )


def error_figure(fit: Fit, scores: Mapping[str, Score]) -> Figure:
    """Each row's prediction without it, against its observed value. `scores` has the fitted rows' first."""
    shown = sampled(fit.data)
    y, predicted, held = fit.data.y[shown], fit.predicted[shown], fit.held[shown]
    style: dict[str, Any] = {
        "size": 7 if len(y) <= 200 else 4,
        "hovertemplate": "%{x:.5~g} → %{y:.5~g}<extra></extra>",
    }
    traces = [
        points(y[rows], predicted[rows], _summary(name, score), shade, **style)
        for (name, score), rows, shade in zip(scores.items(), (~held, held), ("@0", "@1"), strict=False)
    ]
    extent = float(np.ptp(y)) or abs(float(y[0])) or 1.0
    ends = (y.min() - extent / 6, y.max() + extent / 6)
    heights = ends if ends[0] <= predicted.min() and predicted.max() <= ends[1] else None
    diagonal = line(ends, ends, color="@muted", width=1, dash="dot", hoverinfo="skip")
    x = axis(f"observed {plain(fit.data.target)}", ends, zeroline=False)
    up = axis("predicted", heights, zeroline=False)
    return figure(diagonal, *traces, x=x, y=up, legend=True, uirevision=str(ends))


def _summary(name: str, score: Score) -> str:
    spread = "?" if score.uncertainty is None else number(score.uncertainty, 2)
    baseline = f"{score.baseline}: {number(score.baseline_error)}"
    return f"{name} {number(score.error)} ± {spread} ({baseline}), {score.covered:.0%} in band"


def relevance_figure(names: list[str], spans: Array) -> Figure:
    """How many length scales each input spans."""
    rows = list(range(len(names)))
    trace = bars(spans, rows, orientation="h") | value_labels(spans)
    trace = standing_for(
        trace, Values("relevance", y=[plain(name) for name in names], label="", titles=("", "input", ""))
    )
    y = _names_axis() | {"tickvals": rows, "ticktext": [plain(name) for name in names]}
    return figure(trace, x=axis("range ÷ length scale", (0, 1.25 * steady_range(spans)[1])), y=y)


def _names_axis() -> dict[str, Any]:
    return axis(autorange="reversed", automargin=True, showgrid=False, zeroline=False)
