"""The pieces of a film in order of time, linked to the embedding."""

from collections.abc import Sequence

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Size
from kernelscope.figures import axis, figure
from kernelscope.figures.embedding import rings
from kernelscope.video.clip import Clip
from kernelscope.views.shared.embedding import EmbeddingView


def film_times(clips: Sequence[Clip]) -> Array | None:
    """When each clip starts, with the files laid end to end; None unless some file was cut."""
    ends: dict[str, float] = {}
    for clip in clips:
        ends[clip.source] = max(ends.get(clip.source, 0), clip.start + clip.duration)
    if len(ends) == len(clips):
        return None
    offsets = dict(zip(ends, np.cumsum([0, *ends.values()]), strict=False))
    return np.array([offsets[clip.source] + clip.start for clip in clips])


def timeline_panel(study: EmbeddingView, times: Array, size: Size) -> None:
    at = np.column_stack([times, study.analysis.clusters])
    dots = study.colouring.dots(at, study.items.names, 10 if len(at) <= 100 else 7, key=False)
    count = study.analysis.cluster_count
    rows = axis("cluster", (count - 0.2, -0.8), zeroline=False, dtick=1 + count // 5)
    marks = rings(at, study.chosen, study.neighbours)
    drawing = figure(*dots, *marks, x=axis("time (s)", zeroline=False), y=rows, uirevision=len(at))
    study.board.figure("timeline", "Timeline", drawing, click=True, size=size)
