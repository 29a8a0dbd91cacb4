"""Kernels on one graph: two vertices are alike if what starts at them goes on alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.linalg import solve_continuous_lyapunov
from scipy.sparse.linalg import cg

from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import row_products
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.params import Real
from kernels.core.progress import each, part
from kernels.core.value import declare
from kernels.graphs.dynamics import STEPS, TIME, check_work, diffuse, diffuse_sparsely, emissions
from kernels.graphs.graph import MOST_DENSE, Graph, Vertex, Vertices, as_graph, as_vertices, host


class VertexKernel(Kernel[Vertices, Sequence[Vertex]], abstract=True):
    """A family writes `_vertex_gram`, the kernel between all the vertices of a graph."""

    kind = "vertices"

    def _vertex_gram(self, graph: Graph) -> Array:
        raise NotImplementedError

    def _times(self, graph: Graph, values: Array) -> Array:
        return self._vertex_gram(graph) @ values

    def apply(self, graph: Graph, values: ArrayLike) -> Array:
        """K times `values`, which have a row for each vertex. The built-in families never form K for this."""
        graph, columns = as_graph(graph, "graph"), finite_array(values, "values", 2)
        if len(columns) != len(graph):
            raise KernelError(
                f"values needs a row for each of {len(graph):,} vertices, got {len(columns):,}."
            )
        return self._times(graph, columns)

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

    def _times(self, graph: Graph, values: Array) -> Array:
        return _there_and_back(graph, self.time, values, sparse.eye_array(len(graph)))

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

    def _times(self, graph: Graph, values: Array) -> Array:
        if graph.directed:
            if len(graph) > MOST_DENSE:
                raise KernelError(
                    f"With one-way edges this takes up to {MOST_DENSE:,} vertices, got {len(graph):,}. "
                    "Use DiffusionKernel, or make the graph undirected."
                )
            return super()._times(graph, values)
        inverse = (self.decay + 2) * sparse.eye_array(len(graph)) - 2 * graph._sparse_steps(0.5)
        return np.transpose([cg(inverse, column, rtol=1e-11)[0] for column in each(list(values.T))])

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

    def _times(self, graph: Graph, values: Array) -> Array:
        steps, emission, seen = graph._sparse_steps(1), _sparse_emission(graph), []
        check_work(1e4 * self.steps * emission.shape[0] * max(values.shape[1], 100), "Lower steps")
        with part(0, 0.5):
            for _ in each(range(self.steps + 1)):
                seen.append(emission @ values)
                values = steps @ values
        total = np.zeros_like(values)
        with part(0.5, 1):
            for labels in each(seen[::-1]):
                total = steps.T @ total + emission.T @ labels
        return total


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

    def _times(self, graph: Graph, values: Array) -> Array:
        return _there_and_back(graph, self.time, values, _sparse_emission(graph))


def _there_and_back(graph: Graph, time: float, values: Array, emission: sparse.sparray) -> Array:
    """FᵀF times the values, for F = P exp(−τL̃)."""
    steps = graph._sparse_steps(0.5)
    with part(0, 0.5):
        seen = emission @ diffuse_sparsely(steps, time, values)
    with part(0.5, 1):
        return diffuse_sparsely(steps.T, time, emission.T @ seen)


def _sparse_emission(graph: Graph) -> sparse.csr_array:
    rows: dict[object, int] = {}
    row_of_vertex = [rows.setdefault(label, len(rows)) for label in graph.labels]
    return sparse.csr_array((np.ones(len(graph)), (row_of_vertex, np.arange(len(graph)))))
