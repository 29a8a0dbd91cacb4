"""Read a networkx graph through its methods, so that networkx itself need not be installed."""

import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from numbers import Real as Number
from typing import Any

import numpy as np
from scipy import sparse

from kernels.core.errors import KernelError, brief

LABEL, WEIGHT = "label", "weight"  # the attributes that are read unless others are named


def read_network(
    graph: Any, labels: str | None, edge_labels: str | None, weight: str | None
) -> tuple[sparse.csr_array, list[Hashable] | None, dict[tuple[int, int], Hashable]]:
    """The arguments of its `Graph`."""
    # Through `iter`, as asking the view for its length walks the whole graph.
    nodes, edges = dict(graph.nodes(data=True)), list(iter(graph.edges(data=True)))
    on_edges = [attributes for _, _, attributes in edges]
    for option, name, usual in (("edge_labels", edge_labels, LABEL), ("weight", weight, WEIGHT)):
        if name not in (None, usual) and edges and not any(name in each for each in on_edges):
            raise KernelError(f"No edge has the attribute {name!r}. {_choices(option, on_edges)}")
    found = _vertex_labels(nodes, labels)
    if labels == LABEL and found is None:
        _warn_of_unused("vertices", "labels", nodes.values(), ())
        if edge_labels == LABEL and not any(LABEL in each for each in on_edges):
            _warn_of_unused("edges", "edge_labels", on_edges, (weight,))

    number = {node: i for i, node in enumerate(nodes)}
    starts, ends = (np.array([number[edge[side]] for edge in edges], dtype=np.int32) for side in (0, 1))
    sizes = [attributes.get(weight, 1) for attributes in on_edges]
    for odd in (kind for kind in set(map(type, sizes)) if not issubclass(kind, Number | np.bool_)):
        a, b, attributes = next(edge for edge, size in zip(edges, sizes, strict=True) if type(size) is odd)
        raise KernelError(
            f"The edge from {brief(a)} to {brief(b)} has the {weight} {brief(attributes[weight])}. "
            "Make it a number, or pass weight=None."
        )
    adjacency = sparse.csr_array((np.array(sizes, float), (starts, ends)), shape=(len(nodes), len(nodes)))
    if not graph.is_directed():
        adjacency += (sparse.triu(adjacency, 1) + sparse.tril(adjacency, -1)).T

    bonds: dict[tuple[int, int], list[Hashable]] = defaultdict(list)
    for (a, b, attributes), size in zip(edges, sizes, strict=True):
        if size and attributes.get(edge_labels) is not None:
            pair = number[a], number[b]
            for way in {pair} if graph.is_directed() else {pair, pair[::-1]}:
                bonds[way].append(attributes[edge_labels])
    joined = {way: tuple(sorted(each, key=repr)) if each[1:] else each[0] for way, each in bonds.items()}
    return adjacency, found, joined


def _vertex_labels(nodes: Mapping[Hashable, Mapping[Any, Any]], name: str | None) -> list[Hashable] | None:
    lacking = [node for node, attributes in nodes.items() if name not in attributes]
    if lacking and name not in (None, LABEL):
        raise KernelError(
            f"The vertex {brief(lacking[0])} has no attribute {name!r}. {_choices('labels', nodes.values())}"
        )
    return None if len(lacking) == len(nodes) else [each.get(name, "") for each in nodes.values()]


def _usable(holders: Iterable[Mapping[Any, Any]]) -> list[Any]:
    """The attributes whose values are words or numbers."""
    pairs = (pair for attributes in holders for pair in attributes.items())
    return list(dict.fromkeys(name for name, value in pairs if isinstance(value, str | Number)))


def _choices(option: str, holders: Iterable[Mapping[Any, Any]]) -> str:
    return f"Set it, or choose {option} among: {', '.join(map(brief, [*_usable(holders)[:10], None]))}."


def _warn_of_unused(
    what: str, option: str, holders: Iterable[Mapping[Any, Any]], used: tuple[str | None, ...]
) -> None:
    if unused := [name for name in _usable(holders) if name not in used]:
        warnings.warn(
            f"A graph's {what} have no attribute {LABEL!r}, and {brief(unused)} is not used. Name the one "
            f"that holds their labels, as in Graph.from_networkx(graph, {option}={unused[0]!r}) or "
            f"OnAttributes(kernel, {option}={unused[0]!r}), or pass {option}=None there.",
            stacklevel=1,
        )
