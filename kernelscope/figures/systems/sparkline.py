"""A recording as a thumbnail."""

from dataclasses import replace

import numpy as np

from kernels.core.arrays import Array
from kernelscope.formatting import data_uri
from kernelscope.readers.series import Recordings
from kernelscope.results.compared import Compared

_STROKES = ("#2a78c2", "#d9730d", "#1a9974")
_MOST_STEPS = 120


def pictured(compared: Compared, recordings: Recordings) -> Compared:
    """With a sparkline for each series."""
    values = dict(zip(recordings.names, recordings.values, strict=True))
    pictures = [sparkline(values[name]) for name in compared.items.names]
    return compared._replace(items=replace(compared.items, thumbnails=pictures))


def sparkline(values: Array) -> str:
    """The start of the first three channels, one above another, as an SVG data URI."""
    shown = values[:_MOST_STEPS, : len(_STROKES)]
    shown = shown - (shown.max(axis=0) + shown.min(axis=0)) / 2
    lane = 90 / shown.shape[1]
    heights = lane * (np.arange(shown.shape[1]) + 0.5 - 0.45 * shown / (np.abs(shown).max() or 1))
    across = np.linspace(3, 117, len(shown))
    lines = "".join(
        f'<polyline stroke="{stroke}" points="{" ".join(map("{:.1f},{:.1f}".format, across, ys))}"/>'
        for stroke, ys in zip(_STROKES, heights.T, strict=False)
    )
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 90" width="120" height="90">'
        f'<rect width="120" height="90" fill="#fbfbf9"/><g fill="none" stroke-width="1.4">{lines}</g></svg>'
    )
    return data_uri(svg.encode(), "image/svg+xml")
