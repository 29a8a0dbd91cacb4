"""How far a vertex's likeness spreads over its graph."""

import numpy as np
from scipy.sparse.csgraph import shortest_path

from kernels import Graph, Kernel, Spectrum
from kernels.core.arrays import Array
from kernels.core.kernel import normalize
from kernels.core.progress import part
from kernels.graphs.vertices import VertexKernel

NEAREST = 100  # the vertices of a large graph that its Gram matrix is shown for
_LANCZOS_STEPS = 30


def perplexity(likeness: Array) -> float:
    """Over about how many vertices the positive values are spread: the exponential of their entropy."""
    shares = likeness[likeness > 0] / likeness[likeness > 0].sum()
    return float(np.exp(-shares @ np.log(shares)))


def hops_from(graph: Graph, vertex: int) -> Array:
    """The fewest edges to each vertex, whatever their direction; ∞ where there is no path."""
    return shortest_path(graph.sparse_adjacency, directed=False, unweighted=True, indices=vertex)


def gram_and_spectrum(kernel: Kernel, graph: Graph, normalized: bool) -> tuple[Array, Spectrum]:
    """Of a kernel on the vertices of one graph."""
    gram = normalize(kernel(graph)) if normalized else kernel(graph)
    return gram, Spectrum(gram)


def neighbourhood(kernel: VertexKernel, graph: Graph, vertex: int) -> tuple[Array, Array, Array]:
    """Of a large graph: each vertex's likeness to one, those nearest to it, and their Gram matrix."""
    near = np.argsort(hops_from(graph, vertex), kind="stable")[:NEAREST]
    columns = kernel.apply(graph, np.equal.outer(np.arange(len(graph)), near).astype(float))
    return columns[:, 0], near, (columns[near] + columns[near].T) / 2


def sparse_sample(kernel: VertexKernel, graph: Graph, seed: int) -> Array:
    """Close to what `Spectrum.samples` gives: the root of K times noise, by Lanczos iteration."""
    noise = np.random.default_rng(seed).standard_normal((len(graph), 1))
    basis, images = noise / np.linalg.norm(noise), noise[:, :0]
    for step in range(_LANCZOS_STEPS):
        with part(step / _LANCZOS_STEPS, (step + 1) / _LANCZOS_STEPS):
            images = np.hstack([images, kernel.apply(graph, basis[:, -1:])])
        basis = np.hstack([basis, np.linalg.qr(np.hstack([basis, images[:, -1:]]))[0][:, -1:]])
    values, vectors = np.linalg.eigh(basis[:, :-1].T @ images)
    directions = basis[:, :-1] @ vectors
    return directions @ (np.sqrt(values.clip(min=0)) * (noise[:, 0] @ directions))
