"""A graph with what the app shows of it: names, a class and a layout."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np

from kernels import Graph
from kernels.core.arrays import Array
from kernelscope.figures.graph_layout import fitted, lay_out


@dataclass(frozen=True, eq=False)
class Network:
    graph: Graph
    name: str
    vertex_names: tuple[str, ...]
    group: str = ""  # its class in a collection, used for scores only
    given_positions: Array | None = None

    @classmethod
    def of(cls, source: nx.Graph, name: str, group: str = "") -> "Network":
        """From a simple networkx graph. The attributes read are `weight`, `label`, `name` and `position`."""
        weights = nx.to_numpy_array(source)
        number = {node: i for i, node in enumerate(source)}
        bonds: dict[tuple[int, int], Hashable] = {
            (number[a], number[b]): label
            for a, b, label in source.edges(data="label")
            if label is not None and weights[number[a], number[b]]
        }
        labels = [label for _, label in source.nodes(data="label", default="")]
        positions = [position for _, position in source.nodes(data="position")]
        return cls(
            Graph(weights, labels if any(labels) else None, bonds),
            name,
            tuple(str(data.get("name", node)) for node, data in source.nodes(data=True)),
            group,
            None if any(position is None for position in positions) else np.array(positions, dtype=float),
        )

    @cached_property
    def positions(self) -> Array:
        """Where to draw each vertex, within the square from −1 to 1."""
        given = self.given_positions
        return fitted(lay_out(self.graph.adjacency) if given is None else given)

    @property
    def edge_count(self) -> int:
        weights = self.graph.adjacency
        return int(np.count_nonzero(weights if self.graph.directed else np.triu(weights)))

    def nearest(self, x: float, y: float) -> int:
        """The vertex drawn closest to a point."""
        return int(np.hypot(*(self.positions - (x, y)).T).argmin())
