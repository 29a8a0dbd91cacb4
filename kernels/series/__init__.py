"""Kernels on recordings of any length, each a (steps, channels) array."""

from kernels.series.fitted import FittedSystems
from kernels.series.trace import RawTraceKernel
from kernels.series.windows import DelayWindowKernel

__all__ = ["DelayWindowKernel", "FittedSystems", "RawTraceKernel"]
