"""Kernels on and between graphs, as trace kernels: the inputs are trajectories, and S weighs time."""

from functools import cache

import numpy as np
from scipy.linalg import expm
from scipy.sparse.csgraph import laplacian

from kernels import (
    DiffusionKernel,
    Discount,
    Graph,
    Kernel,
    RandomWalkKernel,
    RegularizedLaplacianKernel,
    Snapshot,
    TraceKernel,
    VertexEmissionKernel,
    Window,
)
from kernels.core.arrays import Array
from kernelscope.exhibits.theorem.known_kernels.case import Case, CaseParameter, Known, Recipe

_SIZE, _STEPS = 15, 12
_NUMBERS = np.arange(_SIZE)
_GAPS = np.abs(_NUMBERS[:, None] - _NUMBERS)
# Three cliques in a chain.
_CHAIN = Graph(
    (_GAPS == 1) | ((_NUMBERS[:, None] // 5 == _NUMBERS // 5) & (_GAPS > 0)), list("AAABABBCBBACAAC")
)
_CHAIN_CODE = f"""\
numbers = np.arange({_SIZE})  # three cliques in a chain
gaps = np.abs(numbers[:, None] - numbers)
edges = (gaps == 1) | ((numbers[:, None] // 5 == numbers // 5) & (gaps > 0))
X = Graph(edges, labels=list({"".join(map(str, _CHAIN.labels))!r})).vertices"""


@cache
def _heat(times: tuple[float, ...]) -> Array:
    """exp(−tL̃) eᵢ by starting vertex, vertex and time."""
    generator = laplacian(np.array(_CHAIN.adjacency), normed=True)
    return np.array([expm(-time * generator) for time in times]).T


def _on_vertices(kernel: Kernel, general: TraceKernel, matrices: Array) -> Recipe:
    known = Known.of(kernel, _CHAIN.vertices, _CHAIN_CODE)
    return Recipe(known, general, matrices, _NUMBERS, "starting vertex")


def _diffusion(time: int) -> Recipe:
    return _on_vertices(DiffusionKernel(time), TraceKernel(S=Snapshot(time)), _heat(tuple(range(_STEPS + 1))))


def _regularized(decay: float) -> Recipe:
    """The integral over time is the trapezoid rule in u, where t = exp(u − exp(−u))."""
    u, step = np.linspace(-3.4, 6, 48, retstep=True)
    times = np.exp(u - np.exp(-u))
    general = TraceKernel(S=step * times * (1 + np.exp(-u)) * np.exp(-decay * times))
    return _on_vertices(RegularizedLaplacianKernel(decay), general, _heat(tuple(times)))


def _emission(steps: int) -> Recipe:
    P = np.equal.outer(list("ABC"), np.array(_CHAIN.labels))
    walk = _CHAIN.adjacency / _CHAIN.adjacency.sum(axis=0)
    matrices = np.array([P @ np.linalg.matrix_power(walk, t) for t in range(_STEPS + 1)]).T
    return _on_vertices(VertexEmissionKernel(steps), TraceKernel(S=Window(0, steps + 1)), matrices)


def _random_walk(weight: float) -> Recipe:
    paths = [np.eye(size, k=1) + np.eye(size, k=-1) for size in range(2, 14)]
    counts = np.array([[[np.linalg.matrix_power(W, t).sum() for t in range(64)]] for W in paths])
    general = TraceKernel(S=Discount(-np.log(weight)))
    code = "X = [np.eye(size, k=1) + np.eye(size, k=-1) for size in range(2, 14)]  # paths"
    return Recipe(
        Known.of(RandomWalkKernel(weight), paths, code),
        general,
        counts,
        np.arange(2.0, 14),
        "vertices in the path",
    )


CASES = {
    "diffusion": Case(
        "Diffusion",
        r"\exp(-2\tau\tilde L)_{ij}",
        _diffusion,
        "heat spreading from one vertex",
        "vertex",
        "time",
        S="a snapshot at time τ",
        parameter=CaseParameter("τ", "time", 2, 0, _STEPS),
    ),
    "laplacian": Case(
        "Regularised Laplacian",
        r"(\lambda I + 2\tilde L)^{-1}_{ij}",
        _regularized,
        "heat spreading from one vertex",
        "vertex",
        "moment, ever further apart",
        S="exp(−λt) times the time step",
        parameter=CaseParameter("λ", "decay", 0.2, 0.1, 3.0),
    ),
    "emission": Case(
        "Label emission",
        r"\sum_{t=0}^{n} \langle P(WD^{-1})^t e_i,\ P(WD^{-1})^t e_j\rangle",
        _emission,
        "the chance that a walker sees each label",
        "label",
        "step",
        S="a window on steps 0 to n",
        parameter=CaseParameter("n", "steps", 3, 0, _STEPS),
    ),
    "walk": Case(
        "Random walk",
        r"1^\top (I - w\, W \otimes W')^{-1} 1",
        _random_walk,
        "a graph's count of walks of each length",
        "row",
        "walk length",
        S="the discount wᵗ",
        parameter=CaseParameter("w", "weight", 0.12, 0.01, 0.16),
        endless=True,
    ),
}
