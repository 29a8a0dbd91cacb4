"""Principal angles, drawn as rays on a quarter circle."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, figure, line
from kernelscope.figures.values import Values, saved_as


def angles_figure(angles: Array) -> Figure:
    """One ray an angle, labelled in degrees. Rays that nearly coincide share the first one's label."""
    arc = np.linspace(0, np.pi / 2, 40)
    traces = [line(np.cos(arc), np.sin(arc), color="@muted", width=1, hoverinfo="skip")]
    labelled = -1.0
    for angle in angles:
        label = f" {np.degrees(angle):.0f}°" if angle - labelled > 0.09 else ""
        labelled = angle if label else labelled
        marks: dict[str, Any] = {
            "mode": "lines+markers+text",
            "text": ["", label],
            "textposition": "top right",
            "hovertemplate": f"{np.degrees(angle):.1f}°, cos² = {np.cos(angle) ** 2:.3f}<extra></extra>",
        }
        dot = {"size": [0, 8], "color": "@2", "opacity": 1}
        traces.append(
            line([0, np.cos(angle)], [0, np.sin(angle)], color="@2", width=2.5, marker=dot, **marks)
        )
    x, y = (
        axis(title, (-0.04, 1.25), tickvals=[0, 0.5, 1]) for title in ("cos θ: shared", "sin θ: not shared")
    )
    values = Values(
        "angle", np.cos(angles), np.sin(angles), np.degrees(angles), titles=("", "", "θ in degrees")
    )
    return saved_as(figure(*traces, x=x, y=y, equal=True), values)
