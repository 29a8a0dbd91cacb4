"""The subspace kernel's scores on labelled clips, at every λ and q."""

from dataclasses import replace

import numpy as np

from kernels import FeatureSpace, SubspaceKernel
from kernels.core.arrays import Array
from kernelscope.progress import Progress
from kernelscope.results import neighbour_accuracy
from kernelscope.results.scores import precision
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.settings import Settings

DECAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0)
MEASURES = {"ranking": ("Whole class", precision), "nearest": ("Nearest only", neighbour_accuracy)}


def score_grids(clip_set: ClipSet, settings: Settings, progress: Progress) -> dict[str, Array]:
    """For each measure, one row an order q and one column a decay λ."""
    labels = [clip.label for clip in clip_set.clips]
    scores = {name: np.empty((settings.order, len(DECAYS))) for name in MEASURES}
    for column, decay in enumerate(DECAYS):
        for row in range(settings.order):
            progress((column + row / settings.order) / len(DECAYS), f"Scoring λ = {decay:g}")
            result = clip_set.compare(replace(settings, kernel=SubspaceKernel(q=row + 1, decay=decay)))
            space = FeatureSpace(result.gram, result.distances)
            for name, (_, measure) in MEASURES.items():
                scores[name][row, column] = measure(space, labels)
    return scores
