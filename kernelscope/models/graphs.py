"""A collection of graphs under a kernel: the one that was asked for, or the best that is quick enough."""

from collections.abc import Sequence

from kernels import Graph, Kernel, LabelEmissionKernel, Normalized, RandomWalkKernel
from kernels.graphs.walks import weight_limit
from kernelscope.formatting import counted, distinct_names, rounded
from kernelscope.readers.graphs.network import Network
from kernelscope.results import Items
from kernelscope.results.compared import Compared
from kernelscope.results.gram import feature_space

LABELLED_WALK = RandomWalkKernel(weight=0.02, labels="vertices")

_QUICK_WORK = 5e9  # multiplications in one step of a labelled walk on all pairs; some 15 take seconds
_MOST_FEATURES = 5e6  # of all the graphs together, at one time


def walks_are_dear(graphs: Sequence[Graph]) -> bool:
    """Whether comparing these by labelled walks would take more than a few seconds."""
    sizes = [len(graph) for graph in graphs]
    return sum(size * (100 + size) for size in sizes) * sum(sizes) / 2 > _QUICK_WORK


def affordable_kernel(graphs: Sequence[Graph]) -> tuple[Kernel, str]:
    """The kernel to start with, and if it is not the usual one, a sentence on why."""
    if not walks_are_dear(graphs):
        return LABELLED_WALK, ""
    labels = len({label for graph in graphs for label in graph.labels})
    kernel: Kernel = LabelEmissionKernel(starts="same label")
    if len(graphs) * labels**2 > _MOST_FEATURES:
        kernel = LabelEmissionKernel()
    if max(len(graphs), *map(len, graphs)) * labels > _MOST_FEATURES:
        kernel = LABELLED_WALK.replace(labels="none")
    used = "the labels are ignored" if isinstance(kernel, RandomWalkKernel) else f"“{kernel.title}” is used"
    size = f"{counted(len(graphs), 'graph')} with {sum(map(len, graphs)):,} vertices in all"
    return kernel, f"A labelled random walk would be slow on {size}, so {used}."


def within_limit(kernel: Kernel, graphs: list[Graph]) -> Kernel:
    """A random walk whose sum would diverge on these graphs gets half of the largest weight."""
    if isinstance(kernel, RandomWalkKernel) and kernel.weight >= (limit := weight_limit(graphs)) * (1 - 1e-9):
        return kernel.replace(weight=rounded(limit / 2))
    return kernel


def graph_space(networks: Sequence[Network], kernel: Kernel | None = None) -> Compared:
    """A `kernel` is used as it is. With none, the page's first choice is, normalised."""
    graphs, note = [network.graph for network in networks], ""
    if kernel is None:
        kernel, note = affordable_kernel(graphs)
        kernel = Normalized(within_limit(kernel, graphs))
    notes = [note] if note else []
    return Compared(graph_items(networks), feature_space(kernel, graphs), {"kernel": repr(kernel)}, notes)


def graph_items(networks: Sequence[Network]) -> Items:
    """A name that repeats is numbered."""
    names = distinct_names([network.name for network in networks])
    groups = [network.group for network in networks]
    return Items(names, groups if any(groups) else None, noun="graph")
