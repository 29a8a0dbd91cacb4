"""The example texts."""

import numpy as np

from kernelscope.datasets.examples import strings
from kernelscope.figures import Figure, axis, figure, points
from kernelscope.figures.values import Values, saved_as


def sentences() -> Figure:
    """Five of the texts, with the new words in bold."""
    old, new = strings.BEFORE.split(), strings.AFTER.split()
    shown = [0, 4, 7, 10, len(old)]
    lines = [f"<b>{' '.join(new[:count])}</b> {' '.join(old[count:])}" for count in shown]
    drawing = figure(
        points(
            np.zeros(len(shown)),
            shown,
            mode="text",
            text=lines,
            textposition="middle right",
            textfont={"size": 14},
            hoverinfo="skip",
        ),
        x=axis("", (0, 1), visible=False),
        y=axis(strings.AXIS, (len(old) + 2, -2), tickvals=shown, showgrid=False, zeroline=False),
    )
    return saved_as(drawing, Values("text", y=shown, label=[each.strip() for each in lines]))
