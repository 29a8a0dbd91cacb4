"""The small picture of each part of a nested kernel, and the steps towards RBF."""

from typing import Any

from kernels import Kernel, Spectrum
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example
from kernelscope.figures import Figure, axis, color, figure, heatmap, line, steady_range
from kernelscope.figures.values import Values, standing_for

ANCHOR = 1.0

_MOST_PIXELS = 100


def part_figure(kernel: Kernel, example: Example, seed: int, hue: int) -> Figure:
    """Two of the kernel's functions beside its Gram matrix."""
    gram, at = kernel(example.inputs), example.positions
    samples = Spectrum(gram).samples(2, seed)
    every = slice(None, None, max(1, len(at) // _MOST_PIXELS))
    ends = float(at[0]), float(at[-1])
    curves = [
        line(at, sample, f"sample {i + 1}", color(hue, opacity), width=width)
        for i, (sample, opacity, width) in enumerate(zip(samples, (1, 0.45), (2, 1.5), strict=True))
    ]
    matrix = heatmap(gram[every, every], at[every], at[every], showscale=False, xaxis="x2", yaxis="y2")
    bare: dict[str, Any] = {
        "showgrid": False,
        "zeroline": False,
        "showticklabels": False,
        "ticks": "",
        "constrain": "domain",
    }
    return figure(
        *curves,
        standing_for(
            matrix, Values("Gram matrix", at, at, gram, titles=("", "sampled f, or other input", "k"))
        ),
        x=axis(example.axis, ends, domain=[0, 0.62], zeroline=False),
        y=axis("sampled f", steady_range(samples, symmetric=True), nticks=5),
        xaxis2=axis("Gram", ends, domain=[0.66, 1], anchor="y2", **bare),
        yaxis2=axis("", (ends[1], ends[0]), anchor="x2", scaleanchor="x2", **bare),
        uirevision=example.axis,
    )


def step_figure(kernel: Kernel, target: Kernel, at: Array) -> Figure:
    """The likeness to `ANCHOR` under one step of a derivation, and under its goal."""
    return figure(
        line(at, target([ANCHOR], at)[0], "RBF, the goal", "@muted", dash="dash", width=4),
        line(at, kernel([ANCHOR], at)[0], "this step"),
        x=axis("input x′", (-3, 3)),
        y=axis(f"k({ANCHOR:g}, x′)", (-2, 4)),
        legend=True,
    )
