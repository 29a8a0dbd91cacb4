"""A graph as a dynamical system: where walkers and heat are after some time. States are columns."""

import numpy as np
from scipy import sparse
from scipy.linalg import expm
from scipy.special import gammaln, xlogy

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.params import Integer, Real
from kernels.core.progress import each, part, report
from kernels.graphs.graph import Graph

TIME = Real("τ", "How long the heat has spread.", least=0, most=1e6, span=(0.05, 50), log=True, sharpens=-1)
STEPS = Integer(
    "n", "How many steps the walk takes after its start.", least=0, most=1000, span=(0, 12), sharpens=1
)

# The most multiplications allowed, which take about a minute on one core.
MAX_WORK = 1e12


def check_work(work: float, advice: str) -> None:
    """Refuse a computation before it starts, if it would run for many minutes."""
    if work > MAX_WORK:
        raise KernelError(
            f"This needs about {work:.0e} operations, past the limit of {MAX_WORK:.0e}. {advice}."
        )


def diffuse(graph: Graph, time: float, starts: Array) -> Array:
    """exp(−τL̃) x for each column x of `starts`."""
    if graph.directed:
        return expm(-time * graph._laplacian) @ starts
    values, vectors = graph._eigenpairs
    report(0.6)
    return (vectors * np.exp(-time * values)) @ (vectors.T @ starts)


def diffuse_sparsely(steps: sparse.sparray, time: float, starts: Array) -> Array:
    """exp(−τ(I − S)) x, as the mean of Sᵏx over a Poisson number k of `steps`. No term cancels another."""
    counts = np.arange(int(time + 9 * np.sqrt(time)) + 12)
    check_work(50 * len(counts) * (steps.nnz + 5 * len(starts)) * max(starts.shape[1], 100), "Lower time")
    total, state = np.zeros_like(starts), starts
    for chance in each(np.exp(xlogy(counts, time) - time - gammaln(counts + 1)).tolist()):
        total += chance * state
        state = steps @ state
    return total


def emissions(graph: Graph, steps: int) -> Array:
    """P (W D⁻¹)ᵗ for t = 0 … steps: the chance of each label, by time, label and starting vertex."""
    observed = [graph._emission[1]]
    if (steps + 1) * observed[0].size > 1e8:
        raise KernelError(
            f"{steps} steps on {len(graph):,} vertices with {len(observed[0]):,} labels would fill the "
            "memory. Lower steps, or use fewer distinct labels."
        )
    for done in range(steps):
        report(done / steps)
        observed.append(observed[-1] @ graph._transition)
    return np.array(observed)


def saturating_emissions(graph: Graph, steps: int, gain: float) -> Array:
    """The same for x ← tanh(g W D⁻¹x) / g, run from each starting vertex on its own."""
    if gain < 1e-9:  # tanh(gx)/g is x to the last digit
        return emissions(graph, steps)
    with part(0, 0):
        state, observed = np.eye(len(graph)), emissions(graph, steps)
    for time in range(1, steps + 1):
        report((time - 1) / steps)
        state = np.tanh(gain * (graph._transition @ state)) / gain
        observed[time] = graph._emission[1] @ state
    return observed
