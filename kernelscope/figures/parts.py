"""Traces, axes and the figure that holds them. Extra keyword arguments are Plotly's own attributes."""

import html
import math
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kernelscope.figures.values import Values, standing_for
from kernelscope.formatting import number

Figure: TypeAlias = dict[str, Any]
Trace: TypeAlias = dict[str, Any]

CATEGORIES = 20
TINTS = [[0, "@0/0.03"], [0.7, "@0/0.25"], [1, "@0/0.65"]]  # a colour scale that ink can be read on
_ROUND_NUMBERS = (1, 1.5, 2, 3, 4, 6, 8, 10)


def figure(
    *traces: Trace,
    x: str | dict[str, Any] = "",
    y: str | dict[str, Any] = "",
    legend: bool = False,
    equal: bool = False,
    **layout: Any,
) -> Figure:
    """`x` and `y` are titles or `axis(...)`. With `equal`, a unit is as long on both.

    The visitor's zoom is kept until `uirevision` changes, so set that to what is being shown.
    """
    xaxis, yaxis = (axis(given) if isinstance(given, str) else dict(given) for given in (x, y))
    if equal:
        xaxis |= {"constrain": "domain"}
        yaxis |= {"scaleanchor": "x", "constrain": "domain"}
    return {"data": list(traces), "layout": {"xaxis": xaxis, "yaxis": yaxis, "showlegend": legend, **layout}}


def axis(
    title: str = "", range: tuple[float, float] | None = None, *, log: bool = False, **more: Any
) -> dict[str, Any]:
    """An axis. `range` is in the data's units, on a log axis too."""
    result: dict[str, Any] = {"title": {"text": title}, **({"type": "log"} if log else {}), **more}
    if range is not None:
        result["range"] = [math.log10(end) if log else end for end in range]
    return result


def line(
    x: ArrayLike,
    y: ArrayLike,
    name: str = "",
    color: str = "@0",
    *,
    width: float = 2,
    dash: str = "solid",
    **more: Any,
) -> Trace:
    """A curve. NaN breaks it. Only a trace with a name is listed in the legend."""
    return _trace(x, y, name, mode="lines", line={"color": color, "width": width, "dash": dash}) | more


def points(
    x: ArrayLike, y: ArrayLike, name: str = "", color: Any = "@0", *, size: Any = 7, **more: Any
) -> Trace:
    """Markers. A `marker` argument adds to the colour and size."""
    marker = {"color": color, "size": size, **more.pop("marker", {})}
    return _trace(x, y, name, mode="markers", marker=marker) | more


def band(
    x: ArrayLike, low: ArrayLike, high: ArrayLike, name: str = "", color: str = "@0/0.2", **more: Any
) -> Trace:
    """The area between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    outline = _trace(np.concatenate([x, x[::-1]]), np.concatenate([high, low[::-1]]), name, mode="lines")
    outline |= {"fill": "toself", "fillcolor": color, "line": {"width": 0}, "hoverinfo": "skip"}
    return standing_for(outline | more, *band_values(x, low, high, name))


def band_values(x: ArrayLike, low: ArrayLike, high: ArrayLike, name: str) -> list[Values]:
    """A band's two edges, as they are saved."""
    return [Values(f"{name or 'band'}, {side}", x, y) for side, y in (("low", low), ("high", high))]


def bars(x: ArrayLike, y: ArrayLike, name: str = "", color: Any = "@0", **more: Any) -> Trace:
    """Upright bars."""
    return _trace(x, y, name, type="bar", marker={"color": color}) | more


def value_labels(values: Iterable[float]) -> Trace:
    """Add it to bars to write each one's value at its end."""
    texts = [number(value) for value in values]
    labels = {"text": texts, "textposition": "outside", "cliponaxis": False, "hoverinfo": "skip"}
    return standing_for(labels, Values(label=""))


def heatmap(
    z: ArrayLike,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    top: float | None = None,
    **more: Any,
) -> Trace:
    """Values as colour, up to ±`top`. Zero is always the background colour; a signed matrix diverges."""
    values = np.asarray(z, dtype=float)
    largest = float(np.nanmax(np.abs(values)))
    top = top or round_up(largest)
    signed = bool(np.nanmin(values) < -1e-9 * largest)
    trace = {"type": "heatmap", "z": values, "zmin": -top if signed else 0, "zmax": top, "name": ""}
    trace |= {
        "colorscale": "@diverging" if signed else "@sequential",
        "hovertemplate": "%{z:.4~g}<extra></extra>",
    }
    return trace | {name: np.asarray(at) for name, at in (("x", x), ("y", y)) if at is not None} | more


def diverging(top: float) -> Trace:
    """Add it to a heatmap for colours from −`top` to `top`, whatever the signs of its values."""
    return {"zmin": -top, "zmax": top, "colorscale": "@diverging"}


def color(index: int, opacity: float = 1) -> str:
    """The token of a category's colour."""
    return f"@{index % CATEGORIES}" + ("" if opacity == 1 else f"/{opacity}")


def round_up(value: float) -> float:
    """The next round number at or above `value`; 1 for nothing."""
    if not 1e-300 < value < 1e300:
        return value if value >= 1e300 else 1.0
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in _ROUND_NUMBERS if step * decade >= value * (1 - 1e-9))


def steady_range(*values: ArrayLike, symmetric: bool = False) -> tuple[float, float]:
    """A range from zero out to round numbers, which stays put while the values move a little.

    The browser repaints a figure several times faster while its axes are unchanged.
    """
    low = min(0.0, *(float(np.nanmin(part)) for part in values))
    high = max(0.0, *(float(np.nanmax(part)) for part in values))
    top = round_up(max(high, -low))
    if symmetric or min(high, -low) > top / 20:
        return -1.05 * top, 1.05 * top
    return (-0.05 * top, 1.05 * top) if high >= -low else (-1.05 * top, 0.05 * top)


def plain(text: object) -> str:
    """Users' text, safe in a Plotly label or hover text, where tags and %{…} would otherwise take effect."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;")


def _trace(x: ArrayLike, y: ArrayLike, name: str, **style: Any) -> Trace:
    return {
        "type": "scatter",
        "x": np.asarray(x),
        "y": np.asarray(y),
        "name": name,
        "showlegend": bool(name),
        **style,
    }
