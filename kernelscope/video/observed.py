"""A kernel on recordings, used on what is observed in clips."""

from typing import Any

import numpy as np

from kernels import Choice, Mapped, declare
from kernels.core.arrays import Array
from kernels.core.progress import each
from kernelscope.video.held import as_clips
from kernelscope.video.observations import OBSERVATIONS

MOTION = tuple(name for name in OBSERVATIONS if name != "pixels")


class Observed(Mapped):
    """k(V, V′) = k₁(o(V), o(V′)), where o turns a clip into a recording with one step a frame.

    A clip is an array of shape (frames, height, width) or (frames, height, width, 3), or the path of a video.

    Parameters
    ----------
    kernel : Kernel
        k₁, on trajectories.
    observation : {"motion", "spectrum", "flow", "layout", "pixels"}, default "motion"
        o, as in docs/video-method.md. "motion" is the next three side by side.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import RawTraceKernel
    >>> from kernelscope import Observed
    >>> waves = [np.sin(np.indices((30, 48, 64)).sum(axis=0) / length) for length in (3, 9)]
    >>> Observed(RawTraceKernel(), "pixels")(waves).shape
    (2, 2)
    """

    kind = "clips"

    observation: str = declare(
        Choice("o", "What is observed in each frame.", options=("motion", *MOTION, "pixels")),
        default="motion",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        cure = "Try FittedSystems(SubspaceKernel())."
        self._require_inner("trajectories", "Observed needs a kernel on trajectories", cure)

    def map(self, X: Any, name: str) -> list[Array]:
        names = MOTION if self.observation == "motion" else (self.observation,)
        return [np.hstack([clip.observe(one) for one in names]) for clip in each(as_clips(X, name))]
