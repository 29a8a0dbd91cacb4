"""One sentence turning into another, a word at a time."""

from functools import cache

import numpy as np

from kernels import Kernel
from kernelscope.datasets.examples import Example
from kernelscope.figures import axis, figure, points

BEFORE = "the old grey cat sleeps all day on a warm mat by our door"
AFTER = "two big red ships sailed far north in the cold wind from that port"
AXIS = "words replaced"


def example(kernel: Kernel) -> Example:
    """The same texts for every kernel on strings."""
    return _changing_sentence()


@cache
def _changing_sentence() -> Example:
    old, new = BEFORE.split(), AFTER.split()
    counts = np.arange(len(old) + 1)
    texts = [" ".join(new[:count] + old[count:]) for count in counts]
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
        y=axis(AXIS, (len(old) + 2, -2), tickvals=shown, showgrid=False, zeroline=False),
    )
    return Example(texts, counts.astype(float), AXIS, "Inputs: one sentence turning into another", drawing)
