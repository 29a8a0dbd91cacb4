"""Plotly figures as plain dicts, which cost nothing to build and need no validation.

Colours are tokens that the browser resolves for the light or the dark theme: "@0" to "@19" (categories, of
which the first ten are colour-blind-safe), "@ink", "@muted", "@grid", "@paper", "@good" and "@bad", each with
an optional opacity as in "@0/0.2"; and the scales "@sequential", "@diverging" and "@time".
"""

from kernelscope.figures.parts import (
    Figure,
    axis,
    band,
    bars,
    color,
    diverging,
    figure,
    heatmap,
    line,
    plain,
    points,
    round_up,
    steady_range,
)

__all__ = [
    "Figure",
    "axis",
    "band",
    "bars",
    "color",
    "diverging",
    "figure",
    "heatmap",
    "line",
    "plain",
    "points",
    "round_up",
    "steady_range",
]
