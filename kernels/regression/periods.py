"""Likely periods of a series. The likelihood has a narrow peak at each, which random starts would miss."""

import numpy as np

from kernels.core.arrays import Array

_OVERSAMPLING = 8
_MOST_CELLS = 2**17
_FEWEST_CYCLES = 2
_ODDS_AGAINST_CHANCE = 300


def spacing(x: Array) -> float:
    """The usual gap between neighbouring distinct values; 1 if there is only one value."""
    gaps = np.diff(np.unique(x))
    return float(np.median(gaps)) if gaps.size else 1.0


def detrended(x: Array, y: Array) -> Array:
    """y less the cubic in x that fits it best, or the line if there are few points."""
    trend = np.polynomial.legendre.legvander(
        2 * (x - x.min()) / (np.ptp(x) or 1) - 1, 3 if len(x) > 30 else 1
    )
    return y - trend @ np.linalg.lstsq(trend, y)[0]


def likely_periods(x: Array, y: Array, count: int = 4) -> dict[float, bool]:
    """The periodogram's highest and most prominent peaks, each with whether it is significant."""
    distinct, extent = len(np.unique(x)), float(np.ptp(x))
    if distinct < 8:
        return {}
    t = (x - x.min()) / extent
    # Uneven inputs are dropped into fine cells, so that one FFT serves them too.
    steps = min(extent / spacing(x), _MOST_CELLS / 4)
    cells = round(4 * steps)
    binned = np.bincount(np.rint(t * cells).astype(int), detrended(x, y))
    power = np.abs(np.fft.rfft(binned, _OVERSAMPLING * cells))[: int(_OVERSAMPLING * steps / 2) + 2] ** 2
    peaks = 1 + np.flatnonzero((power[1:-1] > power[:-2]) & (power[1:-1] >= power[2:]))
    peaks = peaks[(peaks >= _FEWEST_CYCLES * _OVERSAMPLING) & (power[peaks] > 1e-200)]
    peaks = peaks[np.argsort(-power[peaks])][:200]
    # A wandering series has most of its power at low frequencies, where a small season would be lost.
    background = np.array([np.median(power[peak // 2 : 3 * peak // 2]) for peak in peaks])
    prominent = peaks[np.argsort(background / power[peaks])]
    # The power of noise is exponentially distributed, so its largest value grows as the log of their number.
    significant = peaks[power[peaks] > background * np.log2(_ODDS_AGAINST_CHANCE * steps)]
    ranked = dict.fromkeys(np.column_stack([prominent, peaks]).ravel().tolist())
    return {extent * _OVERSAMPLING / peak: peak in significant for peak in list(ranked)[:count]}
