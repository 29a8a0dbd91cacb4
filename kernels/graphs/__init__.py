"""Kernels on the vertices of a graph, and between graphs."""

from kernels.graphs.attributes import OnAttributes
from kernels.graphs.graph import Graph
from kernels.graphs.observed import GraphDiffusionKernel, LabelEmissionKernel, NonlinearWalkKernel
from kernels.graphs.subtrees import WeisfeilerLehmanKernel
from kernels.graphs.trajectories import WalkDeterminantKernel, WalkFredholmKernel, WalkTraceKernel
from kernels.graphs.vertices import (
    DiffusionKernel,
    LabelDiffusionKernel,
    RegularizedLaplacianKernel,
    VertexEmissionKernel,
)
from kernels.graphs.walks import MarginalizedKernel, NStepWalkKernel, RandomWalkKernel

__all__ = [
    "DiffusionKernel",
    "Graph",
    "GraphDiffusionKernel",
    "LabelDiffusionKernel",
    "LabelEmissionKernel",
    "MarginalizedKernel",
    "NStepWalkKernel",
    "NonlinearWalkKernel",
    "OnAttributes",
    "RandomWalkKernel",
    "RegularizedLaplacianKernel",
    "VertexEmissionKernel",
    "WalkDeterminantKernel",
    "WalkFredholmKernel",
    "WalkTraceKernel",
    "WeisfeilerLehmanKernel",
]
