"""The app's drawings as ordinary Plotly figures, for use away from a board."""

import re
from typing import Any

import numpy as np
import plotly.graph_objects as go

from kernelscope.figures.parts import Figure
from kernelscope.palette import Palette, ThemeName, palette

_COLOUR_ATTRIBUTE = re.compile(r"color(s|scale|way)?$")
_LATEX = re.compile(r"\$.*\$", re.DOTALL)
# Each cell of a matrix needs its own hover text, which for more rows would outweigh the numbers many times.
_MOST_NAMED_ROWS = 200


def as_plotly(figure: Figure, theme: ThemeName = "light") -> go.Figure:
    """A figure of the app's, with its colour tokens resolved. It shares nothing with `figure`."""
    colours = palette(theme)
    data = [_with_hover_names(trace) for trace in _resolved(figure["data"], colours)]
    layout = _resolved({"template": _template(colours), **figure["layout"]}, colours)
    return go.Figure(data, layout)


def _resolved(value: Any, colours: Palette, is_colour: bool = False) -> Any:
    """Tokens are looked for in colour attributes alone, never in labels."""
    if isinstance(value, dict):
        return {
            key: _resolved(item, colours, bool(_COLOUR_ATTRIBUTE.search(key))) for key, item in value.items()
        }
    if isinstance(value, np.ndarray) and is_colour and value.dtype.kind in "UO":
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return [_resolved(item, colours, is_colour) for item in value]
    if not isinstance(value, str):
        return value
    # On a page with MathJax, Plotly takes what stands between dollar signs for LaTeX. No drawing means that.
    return colours.resolve(value) if is_colour else _LATEX.sub(_without_dollars, value)


def _without_dollars(match: re.Match[str]) -> str:
    return match[0].replace("$", "&#36;")


def _with_hover_names(trace: dict[str, Any]) -> dict[str, Any]:
    """Spell out the pairs of names that a board makes from `meta.names`."""
    names = trace.pop("meta", {}).get("names")
    if not names:
        return trace
    if len(names) > _MOST_NAMED_ROWS:
        return trace | {"hovertemplate": trace["hovertemplate"].replace("%{text}", "%{y}<br>%{x}")}
    return trace | {"text": [[f"{row}<br>{column}" for column in names] for row in names]}


def _template(colours: Palette) -> dict[str, Any]:
    """A board's look, with Plotly's own sizes, as there is no board to fit."""
    axis = {
        "gridcolor": "@grid",
        "linecolor": "@grid",
        "zerolinecolor": "@muted/0.45",
        "exponentformat": "power",
        "automargin": True,
    }
    wall = {"gridcolor": "@grid", "zerolinecolor": "@muted", "showbackground": False}
    colorbar = {"thickness": 12, "outlinewidth": 0, "exponentformat": "power"}
    return {
        "layout": {
            "font": {"color": "@ink"},
            "paper_bgcolor": "@paper",
            "plot_bgcolor": "@paper",
            "colorway": colours.categories,
            "margin": {"l": 60, "r": 20, "t": 50, "b": 50},
            "xaxis": axis,
            "yaxis": axis,
            "scene": {"xaxis": wall, "yaxis": wall, "zaxis": wall},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "hovermode": "closest",
        },
        "data": {"heatmap": [{"colorbar": colorbar}], "scatter": [{"marker": {"colorbar": colorbar}}]},
    }
