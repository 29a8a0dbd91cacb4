"""Kernels on linear dynamical systems."""

from kernels.systems.collection import Systems
from kernels.systems.lds import LDS
from kernels.systems.subspace import MartinKernel, SubspaceFredholmKernel, SubspaceKernel
from kernels.systems.trajectory import TrajectoryKernel

__all__ = ["LDS", "MartinKernel", "SubspaceFredholmKernel", "SubspaceKernel", "Systems", "TrajectoryKernel"]
