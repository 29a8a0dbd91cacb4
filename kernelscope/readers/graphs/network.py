"""A graph with what the app shows of it: names, a class and a layout."""

from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np
from scipy import sparse

from kernels import Graph
from kernels.core.arrays import Array
from kernelscope.readers.graphs.positions import fitted, lay_out


@dataclass(frozen=True, eq=False)
class Network:
    graph: Graph
    name: str
    vertex_names: tuple[str, ...]
    group: str = ""  # its class in a collection, used for scores only
    given_positions: Array | None = None
    given_short_labels: tuple[str, ...] | None = None

    @classmethod
    def of(cls, source: nx.Graph, name: str, group: str = "") -> "Network":
        """From a simple networkx graph. The attributes read are `weight`, `label`, `name` and `position`."""
        is_labelled = any(label for _, label in source.nodes(data="label"))
        try:
            positions = np.array([position for _, position in source.nodes(data="position")], dtype=float)
        except ValueError:
            positions = np.array([np.nan])
        # A tool that has never laid a graph out puts all of it on one spot.
        placed = (np.abs(positions) < 1e100).all() and np.ptp(positions, axis=0).any()
        return cls(
            Graph.from_networkx(source, "label" if is_labelled else None),
            name,
            tuple(str(data.get("name", node)) for node, data in source.nodes(data=True)),
            group,
            positions if placed else None,
        )

    @cached_property
    def positions(self) -> Array:
        """Where to draw each vertex, within the square from −1 to 1."""
        given = self.given_positions
        return fitted(lay_out(self.graph.sparse_adjacency) if given is None else given)

    @cached_property
    def short_labels(self) -> tuple[str, ...]:
        """What to write in each vertex: its label, or in a graph without labels, its degree."""
        if self.given_short_labels is not None:
            return self.given_short_labels
        degrees = np.diff(self.graph.sparse_adjacency.indptr)
        return tuple(map(str, self.graph.labels if self.graph.has_labels else degrees))

    @property
    def edge_count(self) -> int:
        weights = self.graph.sparse_adjacency
        return int((weights if self.graph.directed else sparse.triu(weights)).nnz)

    def nearest(self, x: float, y: float) -> int:
        """The vertex drawn closest to a point."""
        return int(np.hypot(*(self.positions - (x, y)).T).argmin())
