"""The mean embedding of a recording's delay windows, by random Fourier features."""

from functools import lru_cache
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.params import Choice, Integer, Real
from kernels.core.progress import each
from kernels.core.value import declare
from kernels.series.trace import FeatureKernel, standardized

_WINDOWS_AT_ONCE = 1024


class DelayWindowKernel(FeatureKernel):
    """k(X, X′) = the mean of exp(−|w − w′|² / 2ℓ²n) over all windows w of X and w′ of X′.

    A window is `taps` steps, `spacing` apart, of every channel: n numbers in all. The RBF between windows is
    taken by D seeded random features, so the cost is linear in the length. The result is PSD for any D, and
    within about 1/√D of the mean. A recording shorter than a window is continued with its last step.

    Parameters
    ----------
    taps : int, default 8
        How many steps make one window, up to 200.
    spacing : int, default 1
        How far apart they are.
    length_scale : float, default 1.0
        ℓ > 0, in the units of the values.
    windows : {"raw", "centred", "standardised"}, default "raw"
        Whether each channel of each window keeps its level and size, loses its level, or loses both.
    features : int, default 512
        D, up to 100,000.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import DelayWindowKernel, Normalized
    >>> t = np.arange(300)
    >>> Normalized(DelayWindowKernel(length_scale=0.3))([np.sin(t / 3)], [np.cos(t / 3), np.sin(t)]).round(1)
    array([[1., 0.]])
    """

    title = "Mean over delay windows"
    formula = r"k(X,X') = \operatorname{mean}_{s,t}\, \exp\big(-\|w_s - w'_t\|^2 / 2\ell^2 n\big)"
    summary = "Two recordings are alike if the same short shapes turn up in both, wherever they do."

    taps: int = declare(
        Integer("w", "How many steps make one window.", least=1, most=200, span=(1, 24), sharpens=1),
        default=8,
    )
    spacing: int = declare(
        Integer("τ", "How far apart a window's steps are.", least=1, most=10_000, span=(1, 32)), default=1
    )
    length_scale: float = declare(
        Real(
            "ℓ",
            "How far two windows may differ and be alike.",
            above=0,
            span=(0.03, 5),
            log=True,
            sharpens=-1,
        ),
        default=1.0,
    )
    windows: str = declare(
        Choice("w", "Whether a window keeps its level and size.", options=("raw", "centred", "standardised")),
        default="raw",
    )
    features: int = declare(
        Integer(
            "D",
            "More random features are slower and closer.",
            least=2,
            most=100_000,
            span=(16, 2048),
            quiet=True,
        ),
        default=512,
    )

    @classmethod
    def example(cls) -> Self:
        return cls(taps=4, length_scale=0.25)

    def _features(self, recordings: list[Array]) -> Array:
        size = self.taps * recordings[0].shape[1]
        frequencies = _frequencies(size, (self.features + 1) // 2)
        return np.array(
            [self._mean_waves(rows, frequencies) for rows in each(recordings, map(len, recordings))]
        )

    def _mean_waves(self, rows: Array, frequencies: Array) -> Array:
        span = (self.taps - 1) * self.spacing + 1
        if len(rows) < span:
            rows = np.pad(rows, ((0, span - len(rows)), (0, 0)), "edge")
        every = sliding_window_view(rows, span, axis=0)[..., :: self.spacing]
        total = np.zeros((2, frequencies.shape[1]))
        for some in blocks(len(every), _WINDOWS_AT_ONCE):
            windows = every[some]
            if self.windows == "standardised":
                windows = standardized(windows, axis=2)
            elif self.windows == "centred":
                windows = windows - windows.mean(axis=2, keepdims=True)
            # Single precision is ten times quicker, and its error is far below that of the random features.
            phases = (windows.reshape(len(windows), -1) / self.length_scale).astype(np.float32) @ frequencies
            total += np.cos(phases).sum(axis=0), np.sin(phases).sum(axis=0)
        return total / (len(every) * np.sqrt(frequencies.shape[1]))


@lru_cache(maxsize=4)
def _frequencies(size: int, count: int) -> Array:
    return (np.random.default_rng(0).standard_normal((size, count)) / np.sqrt(size)).astype(np.float32)
