"""Kernels on one graph: two vertices are alike if what starts at them goes on alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from scipy.linalg import solve_continuous_lyapunov

from kernels.core.arrays import Array
from kernels.core.blocks import row_products
from kernels.core.kernel import Kernel
from kernels.core.params import Real
from kernels.core.progress import part
from kernels.core.value import declare
from kernels.graphs.dynamics import STEPS, TIME, check_work, diffuse, emissions
from kernels.graphs.graph import Graph, Vertex, Vertices, as_vertices, host


class VertexKernel(Kernel[Vertices, Sequence[Vertex]], abstract=True):
    """A family writes `_vertex_gram`, the kernel between all the vertices of a graph."""

    kind = "vertices"

    def _vertex_gram(self, graph: Graph) -> Array:
        raise NotImplementedError

    def prepare(self, X: Vertices, name: str) -> Sequence[Vertex]:
        return as_vertices(X, name)

    def evaluate(self, A: Sequence[Vertex], B: Sequence[Vertex]) -> Array:
        return self._vertex_gram(host(A, B))[np.ix_([a.number for a in A], [b.number for b in B])]

    def evaluate_diagonal(self, A: Sequence[Vertex]) -> Array:
        return np.diag(self._vertex_gram(host(A, A)))[[a.number for a in A]]


class DiffusionKernel(VertexKernel):
    """k(i, j) = ⟨exp(−τL̃) eᵢ, exp(−τL̃) eⱼ⟩, which on an undirected graph is exp(−2τL̃)ᵢⱼ.

    L̃ is the normalised Laplacian. The inputs are vertices of one `Graph`, or the graph for all of them.

    Parameters
    ----------
    time : float, default 1.0
        τ, from 0 to 1e6.

    Examples
    --------
    >>> from kernels import DiffusionKernel, Graph
    >>> DiffusionKernel(time=0.25)(Graph([[0, 1], [1, 0]])).round(3)  # (1 ± 1/e) / 2
    array([[0.684, 0.316],
           [0.316, 0.684]])
    """

    title = "Diffusion"
    formula = r"K = \exp(-2\tau\tilde L)"
    summary = "Put heat on each of two vertices and wait: they are alike if the two warm patches overlap."

    time: float = declare(TIME, default=1.0)

    def _vertex_gram(self, graph: Graph) -> Array:
        states = diffuse(graph, self.time, np.eye(len(graph)))
        return states.T @ states

    @classmethod
    def example(cls) -> Self:
        return cls(time=3)


class RegularizedLaplacianKernel(VertexKernel):
    """K = ∫ exp(−λt) exp(−tL̃)ᵀ exp(−tL̃) dt, which on an undirected graph is (λI + 2L̃)⁻¹.

    L̃ is the normalised Laplacian. The inputs are vertices of one `Graph`, or the graph for all of them.

    Parameters
    ----------
    decay : float, default 1.0
        λ, at least 1e-9.

    Examples
    --------
    >>> from kernels import Graph, RegularizedLaplacianKernel
    >>> RegularizedLaplacianKernel(decay=1)(Graph([[0, 1], [1, 0]])).round(6)
    array([[0.6, 0.4],
           [0.4, 0.6]])
    """

    title = "Regularised Laplacian"
    formula = r"K = \int_0^\infty e^{-\lambda t}e^{-2t\tilde L}\,dt = (\lambda I + 2\tilde L)^{-1}"
    summary = "The overlap of two warm patches, added up over all time, with later moments counting less."

    decay: float = declare(
        Real(
            "λ",
            "How quickly later moments stop counting.",
            least=1e-9,
            span=(0.005, 20),
            log=True,
            sharpens=1,
        ),
        default=1.0,
    )

    def _vertex_gram(self, graph: Graph) -> Array:
        if graph.directed:
            check_work(300 * len(graph) ** 3, "Use a smaller graph, or make it undirected")
            identity = np.eye(len(graph))
            table = solve_continuous_lyapunov(graph._laplacian.T + self.decay / 2 * identity, identity)
            return (table + table.T) / 2
        values, vectors = graph._eigenpairs
        return (vectors / (self.decay + 2 * values)) @ vectors.T

    @classmethod
    def example(cls) -> Self:
        return cls(decay=0.1)


class VertexEmissionKernel(VertexKernel):
    """k(i, j) = Σ_{t=0..n} ⟨P (W D⁻¹)ᵗ eᵢ, P (W D⁻¹)ᵗ eⱼ⟩, where P maps vertices to their labels.

    The inputs are vertices of one `Graph`, or the graph for all of them.

    Parameters
    ----------
    steps : int, default 3
        n, from 0 to 1,000.

    Examples
    --------
    >>> from kernels import Graph, VertexEmissionKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels="HOH")
    >>> VertexEmissionKernel(steps=2)(water.vertices[:1], water)
    array([[3., 0., 3.]])
    """

    title = "Label emission, from a vertex"
    formula = r"k(i,j) = \sum_{t=0}^{n} \langle P(WD^{-1})^t e_i,\ P(WD^{-1})^t e_j\rangle"
    summary = "Start a walker at each of two vertices, and count how often both see the same label at once."

    steps: int = declare(replace(STEPS, sharpens=-1), default=3)

    def _vertex_gram(self, graph: Graph) -> Array:
        check_work(2 * self.steps * len(graph._emission[0]) * len(graph) ** 2, "Lower steps")
        with part(0, 0.8):
            features = emissions(graph, self.steps).reshape(-1, len(graph)).T
        with part(0.8, 1):
            return row_products(features, features, symmetric=True)


class LabelDiffusionKernel(VertexKernel):
    """k(i, j) = ⟨P exp(−τL̃) eᵢ, P exp(−τL̃) eⱼ⟩, where P maps vertices to their labels.

    The inputs are vertices of one `Graph`, or the graph for all of them.

    Parameters
    ----------
    time : float, default 1.0
        τ, from 0 to 1e6.

    Examples
    --------
    >>> from kernels import Graph, LabelDiffusionKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels="HOH")
    >>> LabelDiffusionKernel(time=0.5)(water.vertices[:1], water).round(3)  # the two H are alike
    array([[0.518, 0.459, 0.518]])
    """

    title = "Diffusion through labels"
    formula = r"k(i,j) = \langle P e^{-\tau\tilde L} e_i,\ P e^{-\tau\tilde L} e_j\rangle"
    summary = "Only the heat on each label is seen, so distant vertices are alike if their surroundings are."

    time: float = declare(TIME, default=1.0)

    def _vertex_gram(self, graph: Graph) -> Array:
        features = graph._emission[1] @ diffuse(graph, self.time, np.eye(len(graph)))
        return features.T @ features
