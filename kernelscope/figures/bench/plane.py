"""Points with classes: among a classifier's regions, or along their kernel principal components."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, color, figure, plain, points, steady_range
from kernelscope.figures.embedding.colouring import figure_label
from kernelscope.figures.parts import Trace
from kernelscope.figures.values import Values, standing_for
from kernelscope.models.bench.outcome import Boundary
from kernelscope.models.bench.pool import Pool
from kernelscope.models.bench.study import Study

_MOST_IN_LEGEND, _MOST_SHADED = 10, 6
_RIM = {"line": {"color": "@paper", "width": 1}}
_SHAPES = ("circle", "diamond", "square", "triangle-up")  # so that colour is not all that tells classes apart


def boundary_figure(study: Study, found: Boundary, margins: bool, tested: bool, ringed: Array) -> Figure:
    """The first trace holds the training points, each with its item's number, so that they can be dragged."""
    shape = (len(found.y), len(found.x))
    chances = np.asarray(found.predictions.probabilities).T.reshape(-1, *shape)
    scores = found.predictions.scores.T.reshape(-1, *shape)
    shown, grid = study.validated, {"x": found.x, "y": found.y, "showscale": False, "name": ""}
    traces = [_dots(study, shown, study.items[shown], 8)]
    for code, chance in enumerate(chances[:_MOST_SHADED]):
        lead = chance - np.delete(chances, code, axis=0).max(axis=0)
        shades = [[0, color(code, 0)], [1, color(code, 0.45)]]
        shading = {
            "type": "heatmap",
            **grid,
            "z": lead.clip(min=0).round(3),
            "zmin": 0,
            "zmax": 1,
            "zsmooth": "best",
        } | {"colorscale": shades, "hoverinfo": "skip", "name": f"lead of {_label(study, code)}"}
        traces.append(standing_for(shading, Values(value=lead)))
    leads = (
        scores
        if len(scores) == 1
        else [own - np.delete(scores, code, axis=0).max(axis=0) for code, own in enumerate(scores)]
    )
    for code, lead in enumerate(leads):
        name = "score" if len(scores) == 1 else f"lead in score of {_label(study, code)}"
        traces.append(standing_for(_level(grid, lead, 0, 0, "@ink", "solid"), Values(name)))
    if margins and len(scores) == 1:
        traces.append(_level(grid, scores[0], -1, 1, "@muted", "dash"))
    elif margins:
        traces += [_level(grid, own, 1, 1, color(code), "dash") for code, own in enumerate(scores)]
    if margins:
        support = np.intersect1d(study.training[found.support], shown)
        traces.append(_rings(study.items[support], "support vector", "@ink", 13, 1))
    if tested:
        test = study.test[:1000]
        traces.append(
            _dots(study, test, study.items[test], 9, "-open") | {"name": "test", "showlegend": True}
        )
    traces += [_rings(study.items[ringed], "", "@bad", 19, 2.5), *_key(study)]
    x, y = (
        axis(plain(scale.name), (ends[0], ends[-1]), showgrid=False, zeroline=False)
        for scale, ends in zip(study.task.inputs, (found.x, found.y), strict=True)
    )
    return figure(*traces, x=x, y=y, legend=True, uirevision=f"{found.x[0]}{found.y[0]}")


def blank_figure(pool: Pool, classes: Sequence[str], reach: float) -> Figure:
    """Points that are too few to learn from."""
    x, y, labels = (column.tolist() for _, column in pool.columns.items())
    shades = [color(classes.index(label)) for label in labels]
    dots = points(
        [*x, np.nan],
        [*y, 0],
        "",
        [*shades, "@0"],
        size=9,
        customdata=list(range(len(x) + 1)),
        hoverinfo="none",
    )
    return figure(
        standing_for(dots, Values("points", label=[*labels, ""])),
        x=axis("x₁", (-reach, reach)),
        y=axis("x₂", (-reach, reach)),
    )


def components_figure(study: Study, items: Array, at: Array, ringed: Array) -> Figure:
    key = [] if study.in_plane or len(study.class_names) > _MOST_SHADED else _key(study)
    marks = [_dots(study, items, at, 7), _rings(at[np.isin(items, ringed)], "", "@bad", 16, 2)]
    x, y = (
        axis(title, steady_range(values, symmetric=True), showticklabels=False)
        for title, values in zip(
            ("first component", "second component") if study.in_plane else ("", ""), at.T, strict=True
        )
    )
    return figure(*marks, *key, x=x, y=y, legend=bool(key))


def _dots(study: Study, items: Array, at: Array, size: float, style: str = "") -> Trace:
    truth = study.truth[items]
    if study.question.classify:
        codes = truth.astype(int).tolist()
        marker: dict[str, Any] = {"symbol": [_SHAPES[code % len(_SHAPES)] + style for code in codes]}
        looks = {code: (color(code), _label(study, code)) for code in set(codes)}
        shades: Any = [looks[code][0] for code in codes]
        words = [f"{plain(study.names[i])}: {looks[code][1]}" for i, code in zip(items, codes, strict=True)]
    else:
        marker, shades = {"colorscale": "@time", "showscale": True}, truth
        words = [plain(study.names[i]) for i in items]
    rim = {"line": {"width": 2}} if style else _RIM
    x, y = at.T
    dots = points(
        x, y, "", shades, size=size, marker=marker | rim, customdata=items, hovertext=words, hoverinfo="text"
    )
    return standing_for(dots, Values("test" if style else "training"))


def _key(study: Study) -> list[Trace]:
    codes = range(len(study.class_names) if len(study.class_names) <= _MOST_IN_LEGEND else 0)
    return [
        points(
            [np.nan],
            [np.nan],
            _label(study, code),
            color(code),
            size=9,
            marker={"symbol": _SHAPES[code % len(_SHAPES)]},
        )
        for code in codes
    ]


def _rings(at: Array, name: str, shade: str, size: float, width: float) -> Trace:
    marker = {"symbol": "circle-open", "line": {"width": width}}
    rings = points(at[:, 0], at[:, 1], name, shade, size=size, marker=marker, hoverinfo="skip")
    return standing_for(rings, Values()) if name else rings


def _level(grid: Trace, values: Array, low: float, high: float, shade: str, dash: str) -> Trace:
    contours = {"start": low, "end": high + 0.5, "size": 2, "coloring": "none"}
    style = {"color": shade, "width": 2 if dash == "solid" else 1, "dash": dash}
    return {
        "type": "contour",
        **grid,
        "z": values,
        "autocontour": False,
        "contours": contours,
        "line": style,
    } | {
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _label(study: Study, code: int) -> str:
    return figure_label(study.class_names[code])
