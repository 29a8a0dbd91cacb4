"""A kernel on networkx graphs that says which of their attributes count."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Items
from kernels.core.mapped import Mapped
from kernels.core.params import Spec
from kernels.core.value import declare
from kernels.graphs.graph import Graph, as_graphs
from kernels.graphs.networks import LABEL, WEIGHT
from kernels.graphs.subtrees import WeisfeilerLehmanKernel


@dataclass(frozen=True)
class Attribute(Spec):
    """Declares the name of an attribute, or None. It is not searched, and gets no control."""

    def check(self, value: object, name: str) -> str | None:
        if not isinstance(value, str | None):
            raise KernelError(f"{name} must be the name of an attribute, or None, got {brief(value)}.")
        return value


class OnAttributes(Mapped):
    """k(G, G′) = k₁(f(G), f(G′)), where f is `Graph.from_networkx` with these attributes.

    A `Graph` or an adjacency matrix has no attributes, and stays as it is.

    Parameters
    ----------
    kernel : Kernel
        k₁, between graphs.
    labels, edge_labels, weight : str or None, default "label", "label" and "weight"
        As for `Graph.from_networkx`.

    Examples
    --------
    >>> import networkx as nx
    >>> from kernels import OnAttributes, WeisfeilerLehmanKernel
    >>> water = nx.path_graph(3)
    >>> nx.set_node_attributes(water, {0: "H", 1: "O", 2: "H"}, "element")
    >>> OnAttributes(WeisfeilerLehmanKernel(rounds=0), labels="element")([water])
    array([[5.]])
    """

    kind = "graphs"

    labels: str | None = declare(Attribute("labels", "What labels a vertex."), default=LABEL)
    edge_labels: str | None = declare(Attribute("edges", "What labels an edge.", quiet=True), default=LABEL)
    weight: str | None = declare(Attribute("weight", "What weighs an edge.", quiet=True), default=WEIGHT)

    def __post_init__(self) -> None:
        super().__post_init__()
        cure = "For the vertices of one graph, use Graph.from_networkx."
        self._require_inner("graphs", "OnAttributes needs a kernel between graphs", cure)

    def map(self, X: Items, name: str) -> list[Graph]:
        named = {"labels": self.labels, "edge_labels": self.edge_labels, "weight": self.weight}
        return as_graphs(X, name, partial(Graph.from_networkx, **named))

    @classmethod
    def example(cls) -> Self:
        return cls(WeisfeilerLehmanKernel())
