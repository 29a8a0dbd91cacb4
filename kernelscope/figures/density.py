"""A spectral density as an area, and spectral lines as stems."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.exhibits.density import Densities
from kernelscope.figures.parts import Figure, axis, color, figure, line, points, steady_range
from kernelscope.figures.values import Values, standing_for

_DENSITY, _LINES = "density", "variance of a line"


def density_figure(densities: Densities, drawn: Array | None = None) -> Figure:
    """A density and lines have different units, so together they get an axis each.

    `drawn` are frequencies to mark along the bottom.
    """
    curves = list(densities.curves.items())
    areas = [curve.density for _, curve in curves if curve.density is not None]
    heights = [curve.line_variances for _, curve in curves if curve.line_variances.size]
    both = bool(areas and heights)
    traces = []
    for i, (name, curve) in enumerate(curves):
        if curve.density is not None:
            area = line(densities.frequencies, curve.density, name, color(i))
            traces.append(area | {"fill": "tozeroy", "fillcolor": color(i, 0.15)})
        if curve.line_variances.size:
            stems = points(curve.line_frequencies, curve.line_variances, name and f"{name}: lines", color(i))
            stems["error_y"] = {
                "type": "percent",
                "symmetric": False,
                "value": 0,
                "valueminus": 100,
                "width": 0,
                "color": color(i),
            }
            stems = standing_for(stems, Values(f"{name} {_LINES}".strip()))
            traces.append(stems | {"yaxis": "y2" if both else "y"})
    if drawn is not None:
        ticks = {"symbol": "line-ns-open"}
        marks = points(drawn, np.zeros(len(drawn)), "drawn", "@1", size=14, marker=ticks)
        traces.append(standing_for(marks, Values(y="")))
    top = densities.top
    picture = figure(
        *traces,
        x=axis("frequency, in cycles per unit", (-top / 50, top), zeroline=False),
        y=axis(_DENSITY if areas else _LINES, steady_range(*areas or heights)),
        legend=len(curves) > 1,
        uirevision="density",
    )
    if both:
        second = axis(_LINES, steady_range(*heights), overlaying="y", side="right", showgrid=False)
        picture["layout"]["yaxis2"] = second | {"zeroline": False, "automargin": True, "tickmode": "auto"}
    return picture
