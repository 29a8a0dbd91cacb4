"""The inputs that a nested kernel is drawn on, and the small picture of each part."""

from functools import lru_cache
from typing import Any

from kernels import Kernel, Spectrum
from kernels.vectors.points import dimension
from kernelscope.datasets.examples import Example, example_for
from kernelscope.datasets.examples.vectors import LINE
from kernelscope.figures import Figure, axis, color, figure, heatmap, line, steady_range

_MOST_PIXELS = 100


def inputs_for(kernel: Kernel) -> Example:
    """The example of the kernel's kind. Every picture here is a curve, so a space is cut along a line."""
    coordinates = dimension(kernel) or 1
    return _diagonal(coordinates) if coordinates > 1 else example_for(kernel)


@lru_cache(maxsize=4)
def _diagonal(coordinates: int) -> Example:
    return Example(LINE.inputs.repeat(coordinates, axis=1), LINE.positions, "t, at x = (t, …, t)")


def part_figure(kernel: Kernel, example: Example, seed: int, hue: int) -> Figure:
    """Two of the kernel's functions beside its Gram matrix."""
    gram, at = kernel(example.inputs), example.positions
    samples = Spectrum(gram).samples(2, seed)
    every = slice(None, None, max(1, len(at) // _MOST_PIXELS))
    ends = float(at[0]), float(at[-1])
    curves = [
        line(at, sample, color=color(hue, opacity), width=width)
        for sample, opacity, width in zip(samples, (1, 0.45), (2, 1.5), strict=True)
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
        matrix,
        x=axis(example.axis, ends, domain=[0, 0.62], zeroline=False),
        y=axis("sampled f", steady_range(samples, symmetric=True), nticks=5),
        xaxis2=axis("Gram", ends, domain=[0.66, 1], anchor="y2", **bare),
        yaxis2=axis("", (ends[1], ends[0]), anchor="x2", scaleanchor="x2", **bare),
        uirevision=example.axis,
    )
