"""Kernels on sets and on observed trajectories, through the angles between their spans."""

from kernels.sets.angles import SetDeterminantKernel, SetKernel
from kernels.sets.trajectories import NonlinearTrajectoryKernel, QRKernel

__all__ = ["NonlinearTrajectoryKernel", "QRKernel", "SetDeterminantKernel", "SetKernel"]
