"""The poles of a clip, a film along time, and the score at every λ and q."""

from collections.abc import Sequence

import numpy as np

from kernels import SubspaceKernel
from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, figure, heatmap, line, points
from kernelscope.figures.embedding.colouring import Colouring
from kernelscope.figures.embedding.layout import rings
from kernelscope.figures.parts import TINTS
from kernelscope.figures.values import Values, standing_for
from kernelscope.results import Analysis
from kernelscope.video.picture import RATE
from kernelscope.video.score_map import DECAYS
from kernelscope.video.settings import Settings


def poles_figure(poles: Array) -> Figure:
    """The eigenvalues of Q, in the unit circle."""
    circle = np.exp(1j * np.linspace(0, 2 * np.pi, 121))
    hover = [f"size {abs(z):.2f}, {abs(np.angle(z)) * RATE / (2 * np.pi):.2f} cycles a second" for z in poles]
    return figure(
        line(
            circle.real,
            circle.imag,
            color="@muted",
            width=1,
            fill="toself",
            fillcolor="@0/0.06",
            hoverinfo="skip",
        ),
        points(poles.real, poles.imag, size=11, hovertext=hover, hoverinfo="text"),
        x=axis("real part", (-1.1, 1.1)),
        y=axis("imaginary part", (-1.1, 1.1)),
        equal=True,
    )


def timeline_figure(
    times: Array, analysis: Analysis, names: Sequence[str], colouring: Colouring, chosen: Array, near: Array
) -> Figure:
    """The pieces of a film in order of time, one row a cluster, with the `chosen` and those `near` ringed."""
    at = np.column_stack([times, analysis.clusters])
    dots = colouring.dots(at, names, 10 if len(at) <= 100 else 7, key=False)
    count = analysis.cluster_count
    rows = axis("cluster", (count - 0.2, -0.8), zeroline=False, dtick=1 + count // 5)
    return figure(
        *dots, *rings(at, chosen, near), x=axis("time (s)", zeroline=False), y=rows, uirevision=len(at)
    )


def score_map_figure(scores: Array, settings: Settings) -> Figure:
    """One cell for each q and λ, with the present kernel's outlined."""
    columns, orders = np.arange(len(DECAYS)), np.arange(1, settings.order + 1)
    cells = heatmap(scores, columns, orders, showscale=False, xgap=1, ygap=1, colorscale=TINTS)
    cells |= {"zmin": min(scores.min(), scores.max() - 0.1), "zmax": scores.max()}
    cells["hovertemplate"] = "λ = %{x}, q = %{y}: %{z:.1%}<extra></extra>"
    down, along = np.indices(scores.shape).reshape(2, -1)
    texts = [f"{score:.0%}" for score in scores.ravel()]
    numbers = points(along, down + 1, mode="text", text=texts, textfont={"color": "@ink"}, hoverinfo="skip")
    traces = [standing_for(cells, Values("score", x=DECAYS)), numbers]
    if isinstance(kernel := settings.kernel, SubspaceKernel):
        column = np.abs(np.log(DECAYS) - np.log(max(kernel.decay, DECAYS[0]))).argmin()
        x, y = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * 0.48 + [[column], [kernel.q]]
        traces.append(line(x, y, color="@1", width=4, hoverinfo="skip"))
    fixed = {"showgrid": False, "zeroline": False, "fixedrange": True}
    return figure(
        *traces,
        x=axis(
            "decay λ",
            (-0.5, len(DECAYS) - 0.5),
            tickvals=columns,
            ticktext=[f"{d:g}" for d in DECAYS],
            **fixed,
        ),
        y=axis("order q", (0.5, settings.order + 0.5), dtick=1, **fixed),
    )
