"""Likely periods of a series. The likelihood has a narrow peak at each, which random starts would miss."""

import numpy as np

from kernels.core.arrays import Array

_OVERSAMPLING = 8
_MOST_CELLS = 2**17
_FEWEST_CYCLES = 2


def spacing(x: Array) -> float:
    """The usual gap between neighbouring distinct values; 1 if there is only one value."""
    gaps = np.diff(np.unique(x))
    return float(np.median(gaps)) if gaps.size else 1.0


def likely_periods(x: Array, y: Array, count: int = 4) -> list[float]:
    """Peaks of the periodogram, after a slow trend is removed: the highest, and those that stand out most."""
    distinct, extent = len(np.unique(x)), float(np.ptp(x))
    if distinct < 8:
        return []
    t = (x - x.min()) / extent
    trend = np.polynomial.legendre.legvander(2 * t - 1, 3 if distinct > 30 else 1)
    residual = y - trend @ np.linalg.lstsq(trend, y)[0]
    # Uneven inputs are dropped into fine cells, so that one FFT serves them too.
    steps = min(extent / spacing(x), _MOST_CELLS / 4)
    cells = round(4 * steps)
    binned = np.bincount(np.rint(t * cells).astype(int), residual)
    power = np.abs(np.fft.rfft(binned, _OVERSAMPLING * cells))[: int(_OVERSAMPLING * steps / 2) + 2] ** 2
    peaks = 1 + np.flatnonzero((power[1:-1] > power[:-2]) & (power[1:-1] >= power[2:]))
    peaks = peaks[peaks >= _FEWEST_CYCLES * _OVERSAMPLING]
    peaks = peaks[np.argsort(-power[peaks])][:200]
    # A wandering series has most of its power at low frequencies, where a small season would be lost.
    around = np.array([np.median(power[peak // 2 : 3 * peak // 2]) for peak in peaks])
    standing = peaks[np.argsort(around / power[peaks])]
    ranked = dict.fromkeys(np.column_stack([standing, peaks]).ravel().tolist())
    return [extent * _OVERSAMPLING / peak for peak in list(ranked)[:count]]
