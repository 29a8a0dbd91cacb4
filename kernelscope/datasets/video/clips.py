"""Every motion in every look, so that neither says anything about the other."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.datasets.video.canvas import ramp
from kernelscope.datasets.video.looks import LOOKS
from kernelscope.datasets.video.motions import MOTIONS


def render(motion: str, look: str, seed: int = 0) -> Array:
    """RGB frames of shape (time, height, width, 3). Size, speed and phase differ from clip to clip."""
    import cv2

    rng = np.random.default_rng([seed, list(MOTIONS).index(motion), list(LOOKS).index(look)])
    backdrop = LOOKS[look].backdrop(rng).astype(np.uint8)
    cover, shade = MOTIONS[motion](rng)
    palette = ramp(LOOKS[look].ink, np.linspace(0, 1, 256)).astype(np.uint8)
    levels = (255 * shade).astype(np.uint8).reshape(-1, shade.shape[2])
    inks = cv2.applyColorMap(levels, palette[:, None]).reshape(*shade.shape, 3)
    layers = zip(inks, cover.astype(np.float32, copy=False), strict=True)
    return np.stack([cv2.blendLinear(ink, backdrop, share, 1 - share) for ink, share in layers])
