"""Built-in graphs. A family takes a size, which it meets as nearly as its shape allows, and a seed."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np

from kernelscope.datasets.graphs.molecules import molecule
from kernelscope.readers.graphs.network import Network


class Family(NamedTuple):
    title: str
    build: Callable[[int, int], nx.Graph]
    sized: bool = True


def on_circle(graph: nx.Graph) -> nx.Graph:
    """The graph with its vertices placed round a circle, in order."""
    nx.set_node_attributes(graph, nx.circular_layout(graph), "position")
    return graph


def _grid(size: int, _: int) -> nx.Graph:
    rows = max(2, round(math.sqrt(size / 1.3)))
    graph = nx.grid_2d_graph(max(2, round(size / rows)), rows)
    nx.set_node_attributes(graph, {node: node for node in graph}, "position")
    return graph


def _groups(size: int, seed: int, count: int, bridge: float | None) -> nx.Graph:
    """Close-knit groups in a row, each joined to the next by one edge of weight `bridge`, or by none."""
    groups = np.array_split(np.arange(max(size, 2 * count)), count)
    graph = nx.Graph()
    for index, members in enumerate(groups):
        inner = nx.gnp_random_graph(len(members), min(0.5, 3 / len(members)), seed + index)
        nx.add_cycle(inner, range(len(members)))
        for place, (x, y) in nx.circular_layout(inner).items():
            inner.nodes[place]["position"] = (2.5 * index - x, y + 1.5 * (index % 2) * (count > 2))
        graph.update(nx.relabel_nodes(inner, dict(enumerate(members.tolist()))))
    if bridge is not None:
        graph.add_edges_from(((int(a[len(a) // 2]), int(b[0])) for a, b in pairwise(groups)), weight=bridge)
    return graph


def _path(size: int, _: int) -> nx.Graph:
    graph = nx.path_graph(size)
    turns = np.linspace(-2.2, 2.2, size)  # bent into a horseshoe, so that a long one still fits
    nx.set_node_attributes(
        graph, dict(enumerate(np.column_stack([np.sin(turns), np.cos(turns)]))), "position"
    )
    return graph


def _wheel(size: int, _: int) -> nx.Graph:
    graph = nx.wheel_graph(size)
    nx.set_node_attributes(graph, nx.shell_layout(graph, [[0], range(1, size)]), "position")
    return graph


def _one_way(size: int, _: int) -> nx.Graph:
    graph = nx.cycle_graph(size, nx.DiGraph)
    graph.add_edge(size // 2, 0)
    return on_circle(graph)


def _karate(*_: int) -> nx.Graph:
    club = nx.karate_club_graph()
    nx.set_node_attributes(club, dict(club.nodes(data="club")), "label")
    return club


def _molecule(title: str, formula: str) -> Family:
    return Family(title, lambda *_: molecule(formula), sized=False)


FAMILIES = {
    "communities": Family("Three communities", lambda n, seed: _groups(n, seed, 3, 1)),
    "grid": Family("Grid", _grid),
    "path": Family("Path", _path),
    "ring": Family("Ring", lambda n, _: on_circle(nx.cycle_graph(n))),
    "star": Family("Star", lambda n, _: nx.star_graph(n - 1)),
    "wheel": Family("Wheel", _wheel),
    "tree": Family("Binary tree", lambda n, _: nx.full_rary_tree(2, n)),
    "complete": Family("Complete", lambda n, _: on_circle(nx.complete_graph(n))),
    "small-world": Family(
        "Small world", lambda n, seed: on_circle(nx.watts_strogatz_graph(n, min(4, n - 1), 0.1, seed))
    ),
    "hubs": Family("Hubs", lambda n, seed: nx.barabasi_albert_graph(n, 2, seed)),
    "random": Family("Random", lambda n, seed: nx.gnm_random_graph(n, 2 * n - 4, seed)),
    "one-way": Family("One-way ring (directed)", _one_way),
    "weak-bridge": Family("Weak bridge (weighted)", lambda n, seed: _groups(n, seed, 2, 0.1)),
    "islands": Family("Islands (disconnected)", lambda n, seed: _groups(n, seed, 3, None)),
    "single": Family("A single vertex", lambda *_: nx.empty_graph(1), sized=False),
    "karate": Family("Karate club (Zachary, 1977)", _karate, sized=False),
    "ethanol": _molecule("Ethanol", "CCO"),
    "acetic-acid": _molecule("Acetic acid", "CC(=O)O"),
    "glycine": _molecule("Glycine", "NCC(=O)O"),
    "alanine": _molecule("Alanine", "CC(N)C(=O)O"),
    "caffeine": _molecule("Caffeine", "CN1C=NC2=C1C(=O)N(C)C(=O)N2C"),
}


def built(family: str, size: int, seed: int = 0, group: str = "") -> Network:
    """A member of a family, with its vertices numbered from 1."""
    title, build, sized = FAMILIES[family]
    graph = nx.convert_node_labels_to_integers(build(size, seed), first_label=1)
    return Network.of(graph, f"{title.partition(' (')[0]} of {len(graph)}" if sized else title, group)


member = lru_cache(maxsize=64)(built)
