"""What a fitted system has kept of its clip, as movies."""

from typing import NamedTuple

import numpy as np

from kernels import LDS
from kernels.core.arrays import Array
from kernelscope.video import limits
from kernelscope.video.clip import Clip
from kernelscope.video.observations import OBSERVATIONS
from kernelscope.video.picture import RATE
from kernelscope.video.previews import grey_movie


class Replay(NamedTuple):
    """MP4 files on one grey scale. A saved model has no video, so it can only synthesise."""

    observed: bytes | None
    reconstruction: bytes | None  # the observations, as nearly as the states can show them
    synthesis: bytes  # new footage: the system run from its start, driven by random process noise
    poles: Array
    explained: float  # the states' share of the variation about the mean


def replay(clip: Clip, observation: str, order: int, seed: int = 0) -> Replay:
    """A clip's observation beside its system's reconstruction and synthesis."""
    system = clip.system(observation, order)
    rows = clip.observe(observation) if clip.has_video else None
    steps = round(min(clip.duration, limits.LONGEST_CLIP) * RATE) if rows is None else len(rows)
    noiseless = LDS(system.P, system.Q, system.S, 0, system.x0, system.mean)
    synthesis = noiseless.simulate(max(steps, 1), seed=seed)
    white = 1.0 if observation == "pixels" else float((synthesis if rows is None else rows).max()) or 1.0

    def movie(values: Array) -> bytes:
        frames = values.reshape(-1, *OBSERVATIONS[observation].shape) / white
        true_shape = clip.footage.shape[1:] if observation == "pixels" and clip.has_video else None
        return grey_movie(frames, true_shape)

    if rows is None:
        shown = float(np.sum((synthesis - system.mean) ** 2)) / len(synthesis)
        explained = shown / (shown + float(system.R) * system.outputs or 1)
        return Replay(None, None, movie(synthesis), system.poles, explained)
    rebuilt = system.reconstruct(rows)
    explained = 1 - float(np.sum((rows - rebuilt) ** 2) / (np.sum((rows - system.mean) ** 2) or 1))
    return Replay(movie(rows), movie(rebuilt), movie(synthesis), system.poles, explained)
