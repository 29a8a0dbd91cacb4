"""Recent embeddings of one set of items, so that a new one can be turned to match."""

from collections import deque

import numpy as np

from kernels import FeatureSpace
from kernels.core.arrays import Array
from kernelscope.results.analysis import Analysis, Pose

_KEPT = 64


class EmbeddingHistory:
    """It offers the most similar picture and not simply the last, because a sweep jumps about."""

    def __init__(self) -> None:
        self._recent: deque[tuple[Array, Pose]] = deque(maxlen=_KEPT)

    def add(self, analysis: Analysis) -> None:
        self._recent.appendleft((_some_distances(analysis.space), Pose(analysis.points, analysis.clusters)))

    def closest(self, space: FeatureSpace) -> Pose | None:
        """The picture whose distances were most like those of `space`."""
        if not self._recent:
            return None
        distances = _some_distances(space)
        _, pose = min(self._recent, key=lambda each: np.abs(each[0] - distances).sum())
        return pose


def _some_distances(space: FeatureSpace) -> Array:
    step = max(1, len(space) // 24)
    return space.squared[::step, ::step].astype(np.float32)
