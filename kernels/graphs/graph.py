"""The inputs: a graph with optional labels, and the vertices of one graph."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import ArpackError, eigs

from kernels.core.arrays import Array, finite_array, is_network
from kernels.core.errors import KernelError, brief
from kernels.graphs.networks import LABEL, WEIGHT, read_network

MAX_VERTICES = 10_000
MOST_DENSE = 1000  # for more vertices, sparse methods are used where there are any
# Caches that are large, and quicker to make again than to send to another process.
_NOT_PICKLED = {"vertices", "_with_self_loops", "_transition", "_laplacian", "_emission", "_adjacency"}

Adjacency: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix


class Graph:
    """A weighted, perhaps directed graph of up to 10,000 vertices, with optional labels.

    Parameters
    ----------
    adjacency : (n, n) array or SciPy sparse matrix
        Entry (i, j) ≥ 0 is the weight of the edge from i to j.
    labels : sequence of hashable, or None, default None
        One label a vertex. With None, a vertex is labelled by its number of outgoing edges.
    edge_labels : mapping from (i, j) to hashable, or None, default None
        The edge back from j to i shares the label, unless it has its own.

    Examples
    --------
    >>> from kernels import Graph
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels=["H", "O", "H"])
    >>> water, round(water.spectral_radius, 3)
    (<undirected Graph on 3 vertices>, 1.414)
    """

    def __init__(
        self,
        adjacency: Adjacency,
        labels: Sequence[Hashable] | Array | None = None,
        edge_labels: Mapping[tuple[int, int], Hashable] | None = None,
    ) -> None:
        self._given = _weights(adjacency)
        self._labels = None if labels is None else _vertex_labels(labels, len(self))
        self._edge_labels = {} if edge_labels is None else _edge_labels(edge_labels, self._given)

    @classmethod
    def from_networkx(
        cls,
        graph: object,
        labels: str | None = LABEL,
        edge_labels: str | None = LABEL,
        weight: str | None = WEIGHT,
    ) -> Self:
        """A networkx graph, with its vertices in order. The others name attributes, or are None to use none.

        The default attributes may be absent, but one that is named must be there. If no labels are found
        though other attributes could hold them, a warning says so. Parallel edges add up.
        """
        if not is_network(graph):
            raise KernelError(f"graph must be a networkx graph, got {brief(graph)}.")
        return cls(*read_network(graph, labels, edge_labels, weight))

    def __len__(self) -> int:
        return self._given.shape[0]

    def __repr__(self) -> str:
        return f"<{'directed' if self.directed else 'undirected'} Graph on {len(self)} vertices>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).copy().items() if name not in _NOT_PICKLED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    @property
    def adjacency(self) -> Array:
        """The weights, read-only."""
        return self._adjacency

    @property
    def sparse_adjacency(self) -> sparse.csr_array:
        """A copy of the weights, as a sparse matrix."""
        return sparse.csr_array(self._given, copy=True)

    @cached_property
    def _adjacency(self) -> Array:
        weights = self._given.toarray() if sparse.issparse(self._given) else self._given
        weights.flags.writeable = False
        return weights

    @cached_property
    def labels(self) -> tuple[Hashable, ...]:
        """One label a vertex: those given, or else "degree 2" and so on."""
        if self._labels is not None:
            return self._labels
        return tuple(f"degree {count}" for count in (self._given > 0).sum(axis=1))

    @property
    def has_labels(self) -> bool:
        """Whether the vertices were given labels. If not, `labels` holds their degrees."""
        return self._labels is not None

    @property
    def edge_labels(self) -> Mapping[tuple[int, int], Hashable]:
        """The label of each edge (i, j) that has one, read-only. An undirected edge is listed both ways."""
        return MappingProxyType(self._edge_labels)

    @cached_property
    def vertices(self) -> tuple["Vertex", ...]:
        """The inputs of a kernel on this graph. Slice them to compare some vertices with others."""
        return tuple(Vertex(self, number) for number in range(len(self)))

    @cached_property
    def directed(self) -> bool:
        """Whether some edge differs from the edge back, in weight or in label."""
        labels_differ = any(
            self._edge_labels.get((j, i)) != label for (i, j), label in self._edge_labels.items()
        )
        return labels_differ or bool((self._given != self._given.T).sum())

    @cached_property
    def spectral_radius(self) -> float:
        """ρ(W): the factor by which the number of walks grows with each step, in the long run."""
        if not self.directed:
            return _radius(self._given if len(self) > MOST_DENSE else self._adjacency, symmetric=True)
        # Chained cycles make the top eigenvalue defective, and so inexact; within a component it is simple.
        weights = self.sparse_adjacency if len(self) > MOST_DENSE else self._adjacency
        _, component = connected_components(weights > 0, connection="strong")
        members = (np.flatnonzero(component == c) for c in np.flatnonzero(np.bincount(component) > 1))
        radii = [_radius(weights[inside][:, inside], symmetric=False) for inside in members]
        return max([float(weights.diagonal().max()), *radii])

    @cached_property
    def _with_self_loops(self) -> Array:
        """The weights with a loop at each dead end, so that a walker there stays and no degree is zero."""
        in_degrees = self._adjacency.sum(axis=0)
        dead_ends = ~self._adjacency.any(axis=1)
        loop_weights = np.where(in_degrees > 0, in_degrees, 1)
        return self._adjacency + np.diag(dead_ends * loop_weights)

    def _sparse_steps(self, power: float) -> sparse.csr_array:
        """D^(power − 1) W D^−power, acting on columns: `_transition` for 1, and I − L̃ for ½."""
        weights = self.sparse_adjacency
        arriving, leaving = weights.sum(axis=0), weights.sum(axis=1)
        loops = (leaving == 0) * np.where(arriving > 0, arriving, 1)
        degrees = leaving + loops
        steps = (weights.T + sparse.diags_array(loops)) * degrees[:, None] ** (power - 1) * degrees**-power
        return sparse.csr_array(steps)

    @cached_property
    def _transition(self) -> Array:
        """W D⁻¹, acting on columns: entry (j, i) is the chance of a step from i to j."""
        return self._with_self_loops.T / self._with_self_loops.sum(axis=1)

    @cached_property
    def _laplacian(self) -> Array:
        """L̃ = I − D^−½ W D^−½, acting on columns."""
        root = np.sqrt(self._with_self_loops.sum(axis=1))
        return np.eye(len(self)) - self._with_self_loops.T / root / root[:, None]

    @cached_property
    def _eigenpairs(self) -> tuple[Array, Array]:
        """The eigenvalues and eigenvectors of an undirected graph's L̃, with its zeros made exact."""
        values, vectors = np.linalg.eigh(self._laplacian)
        return np.where(values < 4 * len(self) * np.finfo(float).eps, 0, values), vectors

    @cached_property
    def _emission(self) -> tuple[list[Hashable], Array]:
        """The distinct labels, and the 0/1 matrix P that maps vertices to them."""
        rows = {label: row for row, label in enumerate(dict.fromkeys(self.labels))}
        row_of_vertex = [rows[label] for label in self.labels]
        return list(rows), np.equal.outer(np.arange(len(rows)), row_of_vertex).astype(float)


class Vertex(NamedTuple):
    """One vertex of a graph."""

    graph: Graph
    number: int


# The inputs of a kernel between graphs, and of a kernel on the vertices of one.
Graphs: TypeAlias = Sequence[Graph | Adjacency] | Array
Vertices: TypeAlias = Sequence[Vertex] | Graph | Adjacency


def as_graphs(X: Any, name: str, convert: Callable[[Any], Graph] = Graph.from_networkx) -> list[Graph]:
    """A sequence of graphs or adjacency matrices, as graphs. `convert` is for those of networkx."""
    expected = f"{name} must be a sequence of one or more graphs or adjacency matrices"
    is_matrix = sparse.issparse(X) or (isinstance(X, np.ndarray) and X.ndim == 2)
    if isinstance(X, Graph) or is_network(X) or is_matrix:
        raise KernelError(f"{expected}, got a single one. Put it in a list.")
    if getattr(X, "ndim", 0) == 1:  # such as a column of a DataFrame
        X = list(X)
    if isinstance(X, str) or not isinstance(X, Sequence | np.ndarray) or not np.iterable(X) or not len(X):
        raise KernelError(f"{expected}, got {brief(X)}.")
    return [as_graph(item, f"{name}[{i}]", convert) for i, item in enumerate(X)]


def as_vertices(X: Any, name: str) -> Sequence[Vertex]:
    """Vertices of one graph. A graph or an adjacency matrix stands for all of its vertices."""
    if isinstance(X, list | tuple) and X and all(isinstance(item, Vertex) for item in X):
        return X
    return as_graph(X, name).vertices


def host(A: Sequence[Vertex], B: Sequence[Vertex]) -> Graph:
    """The one graph that all these vertices belong to."""
    first = A[0].graph
    for other in {vertex.graph for vertex in (*A, *B)} - {first}:
        if other.labels != first.labels or not np.array_equal(other.adjacency, first.adjacency):
            raise KernelError(
                "The vertices must all belong to one graph. To compare whole graphs, use a kernel between "
                "graphs, such as RandomWalkKernel."
            )
    return first


def as_graph(item: Any, name: str, convert: Callable[[Any], Graph] = Graph.from_networkx) -> Graph:
    """A graph or an adjacency matrix, as a graph."""
    try:
        return item if isinstance(item, Graph) else convert(item) if is_network(item) else Graph(item)
    except KernelError as error:
        raise KernelError(f"{name}: {error}") from None


def _radius(weights: Any, symmetric: bool) -> float:
    """Of a matrix whose largest eigenvalue is not defective."""
    if (size := weights.shape[0]) > MOST_DENSE:
        weights = sparse.csr_array(weights)
        try:
            top = eigs(weights, 1, which="LR", v0=np.ones(size), ncv=40, tol=1e-10, maxiter=60)[0]
            return float(top.real[0])
        except ArpackError:  # as on a long path, where the largest degree is a close bound
            return float(min(weights.sum(axis=0).max(), weights.sum(axis=1).max()))
    full = weights.toarray() if sparse.issparse(weights) else weights
    return float(np.linalg.eigvalsh(full)[-1] if symmetric else np.abs(np.linalg.eigvals(full)).max())


def _weights(adjacency: Any) -> Any:
    """A copy, which is sparse if the original is."""
    if is_network(adjacency):
        raise KernelError("adjacency must be a matrix. For a networkx graph, use Graph.from_networkx.")
    if (size := max(getattr(adjacency, "shape", ()), default=0)) > MAX_VERTICES:
        raise _too_large(size)
    if sparse.issparse(adjacency) and adjacency.ndim == 2:
        weights = sparse.csr_array(adjacency, copy=True)
        weights.sum_duplicates()
        weights.data = np.array(finite_array(weights.data, "adjacency", 1) if weights.nnz else [])
        weights.eliminate_zeros()
    else:
        weights = np.array(finite_array(adjacency, "adjacency", 2))
    if weights.shape[0] != weights.shape[1] or not weights.shape[0]:
        raise KernelError(f"adjacency must be square, with at least one vertex, got shape {weights.shape}.")
    if weights.shape[0] > MAX_VERTICES:
        raise _too_large(weights.shape[0])
    if weights.min() < 0:
        i, j = np.unravel_index(weights.argmin(), weights.shape)
        raise KernelError(
            f"adjacency[{i}, {j}] is {weights[i, j]:g}, but a walk needs edge weights of at least 0. "
            "Drop that edge or use its absolute value."
        )
    if weights.max() > 1e100:
        raise KernelError(f"adjacency holds the weight {weights.max():g}. Scale the weights below 1e100.")
    return weights


def _too_large(size: int) -> KernelError:
    return KernelError(f"A graph may have up to {MAX_VERTICES:,} vertices, got {size:,}. Use a part of it.")


def _vertex_labels(labels: Any, size: int) -> tuple[Hashable, ...]:
    given = labels.tolist() if isinstance(labels, np.ndarray) else labels
    if not (isinstance(given, Sequence) and len(given) == size and all(map(_is_label, given))):
        raise KernelError(f"labels must be {size} words or numbers, one a vertex, got {brief(labels)}.")
    return tuple(given)


def _edge_labels(given: Any, weights: Array) -> dict[tuple[int, int], Hashable]:
    if not isinstance(given, Mapping) or not all(map(_is_label, given.values())):
        raise KernelError(f"edge_labels must map pairs (i, j) to words or numbers, got {brief(given)}.")
    edges = set(map(tuple, np.transpose(weights.nonzero()).tolist())) if given else set()
    for pair in given:
        if pair not in edges:
            raise KernelError(f"edge_labels names {brief(pair)}, which is not an edge of the graph.")
    forward = {(int(i), int(j)): label for (i, j), label in given.items()}
    backward = {(j, i): label for (i, j), label in forward.items() if (j, i) in edges}
    return backward | forward


def _is_label(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return bool(value == value)  # NaN would match nothing, not even itself
