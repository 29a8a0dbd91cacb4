"""The standard figures on someone's own inputs: along a line, over a plane, or item by item."""

from dataclasses import replace

import numpy as np

from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example
from kernelscope.datasets.examples.vectors import PLANE
from kernelscope.exhibits.explore import Evaluation
from kernelscope.exhibits.own_inputs import OwnInputs
from kernelscope.figures.explore import profile_figure, surface_figure
from kernelscope.figures.parts import Figure, Trace, axis, diverging, figure, heatmap, plain, points, round_up
from kernelscope.figures.standard import gram_figure, samples_figure
from kernelscope.results.gram import spread_of

_MOST_MARKED = 40


def own_gram_figure(gram: Array, example: Example, compact: bool = False) -> Figure:
    """Its rows are in the order of the inputs. If `compact`, names stand beside the rows alone."""
    drawn = gram_figure(gram, example.positions, plain(example.axis), example.names, spaced=True)
    if compact and example.names is not None:
        drawn["layout"]["xaxis"]["showticklabels"] = False
        drawn["layout"]["margin"] = {"b": 12}
    return drawn


def own_samples_figure(shown: Evaluation) -> Figure:
    """Three sampled functions; over a plane, one."""
    example, spread = shown.example, spread_of(shown.gram)
    if example is PLANE:
        return surface_figure(shown.samples[0], spread)
    if _coordinates(example) == 2:
        return _scatter(example, shown.samples[0], diverging(round_up(3 * spread)), "f")
    example, order = _along_axis(example)
    drawn = samples_figure(shown.samples[:, order], example.positions, example.axis, example.names, spread)
    return _marked(drawn, example, shown.gram)


def own_profile_figure(shown: Evaluation, at: int) -> Figure:
    """How alike every input is to input number `at`."""
    if not isinstance(shown.example, OwnInputs):
        return profile_figure(shown, at)
    if _coordinates(shown.example) == 2:
        drawn = _scatter(shown.example, shown.gram[at], heatmap([shown.gram[at]]), "k")
        x, y = (drawn["data"][0][side][at : at + 1] for side in "xy")
        ring = {"symbol": "circle-open", "line": {"width": 2.5}}
        drawn["data"].append(points(x, y, color="@ink", size=17, marker=ring, hoverinfo="skip"))
        return drawn
    example, order = _along_axis(shown.example)
    in_order = replace(shown, example=example, gram=shown.gram[np.ix_(order, order)])
    return _marked(profile_figure(in_order, int(np.flatnonzero(order == at)[0])), example, shown.gram)


def _coordinates(example: Example) -> int:
    return len(example.columns) if isinstance(example, OwnInputs) else 0


def _along_axis(example: Example) -> tuple[Example, Array]:
    """The inputs as they stand from left to right, and that order. Numbers stand at their values."""
    if not isinstance(example, OwnInputs) or example.points is None:
        return replace(example, axis=plain(example.axis)), np.arange(len(example.positions))
    order = np.argsort(example.points[:, 0], kind="stable")
    return replace(
        example, positions=example.points[order, 0], axis=plain(example.columns[0]), names=None
    ), order


def _marked(drawn: Figure, example: Example, gram: Array) -> Figure:
    """Mark few inputs, so that a line is not taken for values between them."""
    if not isinstance(example, OwnInputs):
        return drawn
    at, are_items = example.positions, example.points is None
    for trace in drawn["data"]:
        if "line" in trace and (are_items or len(at) <= _MOST_MARKED):
            trace["mode"] = "lines+markers"
            trace["marker"] = {"color": trace["line"]["color"], "size": 6 if len(at) <= _MOST_MARKED else 4}
            if are_items:
                trace["line"]["width"] = 0.7
            if example.names is not None:
                trace["hovertext"] = [plain(name) for name in example.names]
    margin = (at[-1] - at[0]) / 40 or 0.5
    x = drawn["layout"]["xaxis"] | {"range": [at[0] - margin, at[-1] + margin]}
    if example.names is not None:
        named = own_gram_figure(gram, example)["layout"]["xaxis"]
        x |= {key: named[key] for key in ("tickvals", "ticktext", "automargin", "title")}
    drawn["layout"]["xaxis"] = x
    return drawn


def _scatter(example: Example, values: Array, scale: Trace, symbol: str) -> Figure:
    """Points of a plane, in the colours of the heatmap `scale`."""
    assert isinstance(example, OwnInputs) and example.points is not None
    marker = {
        "cmin": scale["zmin"],
        "cmax": scale["zmax"],
        "colorscale": scale["colorscale"],
        "showscale": True,
    }
    marker |= {"line": {"color": "@muted/0.6", "width": 0.6}}
    trace = points(example.points[:, 0], example.points[:, 1], color=values, size=10, marker=marker)
    trace["hovertemplate"] = f"{symbol} = %{{marker.color:.4~g}}<extra></extra>"
    if example.names is not None:
        trace |= {"text": [plain(name) for name in example.names]}
        trace["hovertemplate"] = "%{text}<br>" + trace["hovertemplate"]
    x, y = (axis(plain(title), zeroline=False) for title in example.columns)
    return figure(trace, x=x, y=y, uirevision="own plane")
