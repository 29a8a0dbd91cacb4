"""Where a model errs, and how its score depends on two parameters."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, figure, line, plain, points
from kernelscope.figures.embedding.colouring import figure_label, selectable
from kernelscope.figures.parts import TINTS
from kernelscope.figures.values import Values, guide, standing_for
from kernelscope.formatting import number
from kernelscope.models.bench.landscape import Dial
from kernelscope.models.bench.study import Study

_MOST_NUMBERED, _MOST_NAMED, _MOST_DOTS = 14, 30, 2000


def confusion_figure(names: list[str], counts: Array, chosen: tuple[int, int] | None) -> Figure:
    """Right answers and mistakes have a colour each, as deep as their share of the true class."""
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    depth = np.where(np.eye(len(counts)), shares, -np.sqrt(shares))
    labels = [figure_label(name) for name in names]
    words = [
        [f"true {true}, predicted {said}: {counts[i, j]:,}" for j, said in enumerate(labels)]
        for i, true in enumerate(labels)
    ]
    cells = {"type": "heatmap", "z": depth, "zmin": -1, "zmax": 1, "showscale": False, "xgap": 2, "ygap": 2}
    cells |= {
        "colorscale": [[0, "@bad/0.6"], [0.5, "@grid/0.3"], [1, "@0/0.55"]],
        "hovertext": words,
        "hoverinfo": "text",
    }
    down, across = np.nonzero(counts * (len(counts) <= _MOST_NUMBERED))
    texts = [f"{count:,}" for count in counts[down, across]]
    numbers = points(
        across, down, mode="text", text=texts, textfont={"color": "@ink", "size": 14}, hoverinfo="skip"
    )
    ticks = {
        "tickvals": list(range(len(names))),
        "ticktext": labels,
        "showticklabels": len(names) <= _MOST_NAMED,
    }
    plain_axis: dict[str, Any] = {"showgrid": False, "zeroline": False, "fixedrange": True, **ticks}
    classes = [plain(name) for name in names]
    return figure(
        standing_for(cells, Values("count", classes, classes, counts)),
        numbers,
        *([_outline(chosen[1], chosen[0])] if chosen else []),
        x=axis("predicted", (-0.5, len(names) - 0.5), **plain_axis),
        y=axis("true", (len(names) - 0.5, -0.5), **plain_axis),
    )


def errors_figure(study: Study, items: Array, predicted: Array) -> Figure:
    step = 1 + len(items) // _MOST_DOTS
    items, predicted = items[::step], predicted[::step]
    truth = study.truth[items]
    ends = [truth.min(), truth.max()]
    name = figure_label(study.question.target)
    return figure(
        line(ends, ends, color="@muted", width=1, dash="dot", hoverinfo="skip"),
        points(truth, predicted, color="@0/0.7", **selectable(items, study.names)),
        x=f"true {name}",
        y="predicted",
    )


def map_figure(up: Dial, across: Dial, scores: Array, classify: bool) -> Figure:
    """One cell a setting, deeper for a better score. The axes count cells."""
    known = np.where(np.isfinite(scores), scores, np.nan)
    merit = known if classify else -np.log(known.clip(min=1e-300))
    done = merit[np.isfinite(merit)]
    best, low = (done.max(), np.quantile(done, 0.15)) if done.size else (1, 0)
    texts = [_cell_text(value, classify) for value in scores.ravel()]
    cells = {
        "type": "heatmap",
        "z": merit,
        "zmin": min(low, best - 0.02),
        "zmax": best,
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
    }
    cells |= {
        "colorscale": TINTS,
        "customdata": known,
        "hoverongaps": False,
    }
    cells["hovertemplate"] = (
        "%{customdata:.1%}<extra></extra>" if classify else "%{customdata:.4~g}<extra></extra>"
    )
    down, along = np.indices(scores.shape).reshape(2, -1)
    font = {"color": "@ink", "size": 12 if classify else 10}
    numbers = points(along, down, mode="text", text=texts, textfont=font, hoverinfo="skip")
    ring = {"symbol": "circle-open", "line": {"width": 3}}
    here = points([_place(across)], [_place(up)], "the sliders", "@1", size=30, marker=ring, hoverinfo="skip")
    titles = ("", "", "score" if classify else "error")
    cells = standing_for(cells, Values("cross-validated", across.values, up.values, known, titles=titles))
    return figure(cells, numbers, guide(here), x=_cells(across), y=_cells(up), legend=True)


def _cell_text(value: float, classify: bool) -> str:
    if not np.isfinite(value):  # never empty: Plotly drops such a text, and does not bring it back
        return "·" if np.isnan(value) else "–"
    return f"{100 * value:.0f}" if classify else number(value)


def _place(dial: Dial) -> float:
    scale = np.log if dial.log and dial.value > 0 else np.asarray
    return float(np.interp(scale(dial.value), scale(dial.values), range(len(dial.values))))


def _cells(dial: Dial) -> dict[str, Any]:
    count = len(dial.values)
    ticks: dict[str, Any] = {
        "tickvals": list(range(count)),
        "ticktext": [number(value) for value in dial.values],
    }
    return axis(
        plain(dial.name), (-0.5, count - 0.5), showgrid=False, zeroline=False, fixedrange=True, **ticks
    )


def _outline(x: float, y: float) -> dict[str, Any]:
    corners = 0.48 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    return line(x + corners[0], y + corners[1], color="@1", width=3, hoverinfo="skip")
