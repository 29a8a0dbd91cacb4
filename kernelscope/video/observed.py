"""A kernel on recordings, used on what is observed in clips."""

from typing import Any

import numpy as np

from kernels import Choice, KernelError, Mapped, declare
from kernels.core.arrays import Array
from kernels.core.progress import each
from kernelscope.video.clip import Clip
from kernelscope.video.observations import OBSERVATIONS

MOTION = tuple(name for name in OBSERVATIONS if name != "pixels")
_FEWEST_FRAMES, _FEWEST_PIXELS = 4, 16


class Observed(Mapped):
    """k(V, V′) = k₁(o(V), o(V′)), where o turns a clip into a recording with one step a frame.

    A clip is a grey uint8 array of shape (frames, height, width), as `read_clips` gives it.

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
    >>> white = np.full((10, 48, 64), 255, np.uint8)
    >>> Observed(RawTraceKernel(), "pixels")([white]).round()
    array([[3072.]])
    """

    kind = "clips"

    observation: str = declare(
        Choice("o", "What is observed in each frame.", options=("motion", *MOTION, "pixels")),
        default="motion",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kernel.kind not in ("trajectories", "any"):
            raise KernelError(
                f"Observed needs a kernel on trajectories, got one on {self.kernel.kind}. "
                "Try FittedSystems(SubspaceKernel())."
            )

    def map(self, X: Any, name: str) -> list[Array]:
        names = MOTION if self.observation == "motion" else (self.observation,)
        return [np.hstack([clip.observe(one) for one in names]) for clip in each(as_clips(X, name))]


def as_clips(X: Any, name: str = "X") -> list[Clip]:
    """Frames as clips, which keep what has been observed in them."""
    return [item if isinstance(item, Clip) else _clip(item, f"{name}[{i}]") for i, item in enumerate(X)]


def _clip(item: Any, name: str) -> Clip:
    frames = np.asarray(item)
    large = frames.ndim == 3 and len(frames) >= _FEWEST_FRAMES and min(frames.shape[1:]) >= _FEWEST_PIXELS
    if frames.dtype != np.uint8 or not large:
        raise KernelError(
            f"{name} must be {_FEWEST_FRAMES} or more grey uint8 frames of {_FEWEST_PIXELS} pixels a side or "
            f"more, got {frames.dtype} of shape {frames.shape}. Use the items of read_clips."
        )
    return Clip(name, name, "", name, 0, 0, b"", frames)
