import numpy as np
import pytest
from scipy.spatial.distance import pdist

from kernels import NStepWalkKernel
from kernelscope.datasets.graphs.families import FAMILIES, member
from kernelscope.exhibits.product_graph import common_walks, product_of
from kernelscope.figures.graph_layout import lay_out


@pytest.mark.parametrize("size", [3, 20])
@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_has_a_layout_with_no_vertex_on_another(family, size):
    positions = member(family, size).positions
    assert np.abs(positions).max() <= 1
    assert pdist(positions).min(initial=1) > 0.02


def test_components_and_large_graphs_are_laid_out_apart():
    weights = np.zeros((140, 140))
    weights[:130, :130] = np.eye(130, k=1)
    weights[135, 136] = 1
    assert pdist(lay_out(weights)).min() > 0.01


def test_caffeine():
    caffeine = member("caffeine", 0)
    assert "".join(sorted(caffeine.graph.labels)) == "CCCCCCCCNNNNOO"
    assert caffeine.edge_count == 15
    assert list(caffeine.graph.edge_labels.values()).count("double") == 2 * 4


@pytest.mark.parametrize("labels", ["none", "vertices", "both"])
def test_listed_walks_are_walks_on_both_graphs_and_their_count_is_the_kernels(labels):
    first, second = member("glycine", 0), member("alanine", 0)
    product = product_of(first, second, labels)
    count, walks = common_walks(product, 3)
    up_to = [NStepWalkKernel(steps, 1, labels)([first.graph], [second.graph])[0, 0] for steps in (2, 3)]
    assert count == up_to[1] - up_to[0]
    assert walks
    for walk in walks:
        for network, route in zip((first, second), product.pairs[walk].T, strict=True):
            assert network.graph.adjacency[route[:-1], route[1:]].all()
