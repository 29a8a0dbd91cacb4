"""Multichannel time series: read from a long table, fitted with systems and compared."""

from kernelscope.series.models import KERNELS, LAGS, ORDER, Fitted, fit_all, space_of
from kernelscope.series.reading import Recordings, Roles, guess_roles, read_recordings

__all__ = [
    "KERNELS",
    "LAGS",
    "ORDER",
    "Fitted",
    "Recordings",
    "Roles",
    "fit_all",
    "guess_roles",
    "read_recordings",
    "space_of",
]
