"""networkx graphs as inputs."""

import networkx as nx
import numpy as np
import pytest

from kernels import (
    DiffusionKernel,
    GaussianProcess,
    Graph,
    KernelError,
    OnAttributes,
    WeisfeilerLehmanKernel,
    WhiteNoise,
)
from tests.support.families import FAMILIES


def molecule(elements, name="element"):
    graph = nx.path_graph(len(elements))
    nx.set_node_attributes(graph, dict(enumerate(elements)), name)
    return graph


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_the_weights_are_those_of_networkx(kind):
    rng, graph = np.random.default_rng(0), kind()
    graph.add_nodes_from("edcbaz")
    graph.add_weighted_edges_from([(*rng.choice([*"abcde"], 2), rng.integers(4)) for _ in range(20)], "cost")
    assert np.array_equal(
        Graph.from_networkx(graph, weight="cost").adjacency, nx.to_numpy_array(graph, weight="cost")
    )
    assert np.array_equal(
        Graph.from_networkx(graph, None, weight=None).adjacency, nx.to_numpy_array(graph, weight=None)
    )


@pytest.mark.parametrize("kernel", [each for each in FAMILIES if each.kind == "graphs"], ids=repr)
def test_every_kernel_between_graphs_takes_them(kernel):
    words = ["COC", "CCN", "OCCN"]
    expected = kernel([Graph(nx.to_numpy_array(nx.path_graph(len(word))), [*word]) for word in words])
    assert kernel([molecule(word, "label") for word in words]) == pytest.approx(expected)
    assert OnAttributes(kernel, "element")([molecule(word) for word in words]) == pytest.approx(expected)


def test_edges_have_labels_and_a_process_takes_a_graphs_vertices():
    graph = nx.MultiGraph([("a", "b", {"bond": "="}), ("b", "c", {"bond": "x"}), ("c", "b", {"bond": "-"})])
    found = Graph.from_networkx(graph, edge_labels="bond")
    assert (found.edge_labels[1, 0], found.edge_labels[1, 2], found.directed) == ("=", ("-", "x"), False)
    process = GaussianProcess(DiffusionKernel() + WhiteNoise(1e-6), nx.path_graph("abc"), [1, 2, 4])
    assert process.predict(nx.path_graph("abc")).mean == pytest.approx([1, 2, 4], abs=1e-3)


def test_labels_are_not_ignored_in_silence(recwarn):
    Graph.from_networkx(molecule("CO"), labels=None)
    Graph.from_networkx(nx.random_geometric_graph(5, 0.5, seed=0))  # positions are no labels
    assert not recwarn
    with pytest.warns(UserWarning, match="labels='element'"):
        WeisfeilerLehmanKernel()([molecule("CO")])
    with pytest.warns(UserWarning, match="edge_labels='bond'"):
        WeisfeilerLehmanKernel()([nx.Graph([(0, 1, {"bond": 2})])])


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda graph: Graph.from_networkx(graph, "atom"), "no attribute 'atom'.* among: 'element', None"),
        (lambda graph: Graph.from_networkx(graph, "element", "bond"), "No edge has the attribute 'bond'"),
        (lambda graph: Graph.from_networkx(nx.Graph([(0, 1, {"weight": "x"})])), "Make it a number"),
        (lambda graph: Graph.from_networkx(nx.Graph()), "at least one vertex"),
        (Graph, "use Graph.from_networkx"),
        (WeisfeilerLehmanKernel(), "Put it in a list"),
    ],
)
def test_a_mistake_is_named(use, words):
    with pytest.raises(KernelError, match=words):
        use(molecule("CO"))
