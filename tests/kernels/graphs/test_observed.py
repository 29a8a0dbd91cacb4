from itertools import combinations
from math import factorial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import block_diag

from kernels import (
    Discount,
    Graph,
    GraphDiffusionKernel,
    KernelError,
    LabelDiffusionKernel,
    LabelEmissionKernel,
    NonlinearWalkKernel,
    Normalized,
    Spectrum,
    VertexEmissionKernel,
    WalkDeterminantKernel,
    WalkFredholmKernel,
    WalkTraceKernel,
)
from tests.support.graphs import emission, mixed, pairwise, transition

GRAPHS = mixed()


def trajectory(graph, steps):
    states = [np.linalg.matrix_power(transition(graph), t).mean(axis=1) for t in range(steps + 1)]
    return emission(graph) @ np.transpose(states)


def compound(M, q):
    subsets = list(combinations(range(len(M)), q))
    return np.array([[np.linalg.det(M[np.ix_(rows, columns)]) for columns in subsets] for rows in subsets])


def on_products(function, steps):
    return pairwise(lambda Y, Z: function(Y.T @ Z), [trajectory(graph, steps) for graph in GRAPHS])


@pytest.mark.parametrize("starts", ["all", "same label"])
@pytest.mark.parametrize(
    ("between", "within"),
    [
        (LabelEmissionKernel(4), VertexEmissionKernel(4)),
        (GraphDiffusionKernel(0.8), LabelDiffusionKernel(0.8)),
    ],
)
def test_kernels_between_graphs_average_those_on_a_graph_over_starts(between, within, starts):
    def average(a, b):
        union = Graph(block_diag(a.adjacency, b.adjacency), a.labels + b.labels)
        counted = np.equal.outer(a.labels, b.labels) | (starts == "all")
        return (within(union)[: len(a), len(a) :] * counted).mean()

    assert_allclose(between.replace(starts=starts)(GRAPHS), pairwise(average, GRAPHS), atol=1e-13)


@pytest.mark.parametrize("q", [1, 2, 3])
def test_order_q_against_minors(q):
    expected = on_products(lambda M: np.trace(compound(M, q)), 3)
    assert_allclose(WalkTraceKernel(q, steps=3)(GRAPHS), expected, atol=1e-13)


@pytest.mark.parametrize(("q", "steps"), [(1, 1), (2, 1), (1, 2)])
def test_determinant_against_minors(q, steps):
    expected = on_products(lambda M: np.linalg.det(compound(M, q)), steps)
    assert expected.max() > 1e-6
    assert_allclose(WalkDeterminantKernel(q, steps)(GRAPHS), expected, atol=1e-15)


def test_fredholm_against_minors_and_the_determinant():
    series = on_products(lambda M: sum(5**q / factorial(q) * np.trace(compound(M, q)) for q in (1, 2, 3)), 2)
    assert_allclose(WalkFredholmKernel(5, 2)(GRAPHS), series, atol=1e-12)
    classical = on_products(lambda M: np.linalg.det(np.eye(3) + 5 * M), 2)
    assert_allclose(WalkFredholmKernel(5, 2, form="determinant")(GRAPHS), classical)


def test_time_weights():
    expected = on_products(lambda M: np.diag(M) @ np.exp(-0.5 * np.arange(4)), 3)
    assert_allclose(WalkTraceKernel(1, 3, S=Discount(0.5))(GRAPHS), expected)


def test_label_emission_is_the_special_case():
    expected = LabelEmissionKernel(3)(GRAPHS)
    assert_allclose(WalkTraceKernel(q=1, steps=3)(GRAPHS), expected)
    assert_allclose(WalkFredholmKernel(mu=1e-9, steps=3)(GRAPHS) * 1e9, expected, rtol=1e-7)
    for gain in (0, 1e-5):
        assert_allclose(NonlinearWalkKernel(gain, steps=3)(GRAPHS), expected)


def test_the_top_order_is_the_determinant():
    assert_allclose(WalkTraceKernel(3, 2)(GRAPHS), WalkDeterminantKernel(1, 2)(GRAPHS), atol=1e-16)


def test_nonlinear_walk_against_a_simulation_of_each_start():
    def mean_trajectory(graph):
        seen = np.zeros((4, 3))
        for x in np.eye(len(graph)):
            for t in range(4):
                seen[t] += emission(graph) @ x / len(graph)
                x = np.tanh(2.5 * transition(graph) @ x) / 2.5
        return seen

    expected = pairwise(np.vdot, [mean_trajectory(graph) for graph in GRAPHS])
    assert_allclose(NonlinearWalkKernel(2.5, 3)(GRAPHS), expected)


@pytest.mark.parametrize(
    "kernel",
    [LabelEmissionKernel(), WalkTraceKernel(3), WalkDeterminantKernel(), WalkFredholmKernel()],
    ids=repr,
)
def test_a_value_does_not_depend_on_the_labels_of_other_graphs(kernel):
    graphs = [Graph(graph.adjacency) for graph in GRAPHS]
    gram = kernel(graphs)
    assert_allclose(pairwise(lambda a, b: kernel([a], [b])[0, 0], graphs), gram, atol=1e-14)
    assert_allclose(kernel.diag(graphs), np.diag(gram), atol=1e-14)


def test_a_walk_that_spans_no_volume_stays_zero_when_normalised():
    gram = Normalized(WalkDeterminantKernel(steps=2))(GRAPHS)
    spans_volume = [np.linalg.matrix_rank(trajectory(graph, 2)) == 3 for graph in GRAPHS]
    assert_allclose(np.diag(gram), spans_volume)
    assert Spectrum(gram).is_psd


def test_order_past_the_trajectory_is_refused():
    with pytest.raises(KernelError, match=r"q must be at most steps \+ 1 = 3"):
        WalkTraceKernel(q=4, steps=2)(GRAPHS)
