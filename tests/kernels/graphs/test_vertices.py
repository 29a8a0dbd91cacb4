import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import quad_vec, solve_ivp
from scipy.linalg import expm
from scipy.sparse.csgraph import laplacian as scipy_laplacian

from kernels import (
    DiffusionKernel,
    Discount,
    Graph,
    KernelError,
    LabelDiffusionKernel,
    RegularizedLaplacianKernel,
    Snapshot,
    TraceKernel,
    VertexEmissionKernel,
    Window,
)
from tests.support.graphs import emission, laplacian, mixed, random_graph, transition, undirected

each_graph = pytest.mark.parametrize("graph", mixed(), ids=repr)


@pytest.mark.parametrize("graph", undirected()[:5], ids=repr)
def test_closed_forms_on_undirected_graphs(graph):
    L = scipy_laplacian(graph.adjacency, normed=True)
    assert_allclose(DiffusionKernel(0.7)(graph), expm(-1.4 * L), atol=1e-13)
    inverse = np.linalg.inv(0.3 * np.eye(len(L)) + 2 * L)
    assert_allclose(RegularizedLaplacianKernel(0.3)(graph), inverse, atol=1e-13)


@each_graph
def test_diffusion_is_the_inner_product_of_simulated_states(graph):
    L, n = laplacian(graph), len(graph)
    run = solve_ivp(
        lambda _, x: -(L @ x.reshape(n, n)).ravel(), (0, 1.3), np.eye(n).ravel(), rtol=1e-10, atol=1e-12
    )
    states = run.y[:, -1].reshape(n, n)
    assert_allclose(DiffusionKernel(1.3)(graph), states.T @ states, atol=1e-8)
    seen = emission(graph) @ states
    assert_allclose(LabelDiffusionKernel(1.3)(graph), seen.T @ seen, atol=1e-8)


@each_graph
def test_regularised_laplacian_is_diffusion_discounted_over_all_time(graph):
    integral, _ = quad_vec(lambda t: np.exp(-0.8 * t) * DiffusionKernel(t)(graph), 0, 50)
    assert_allclose(RegularizedLaplacianKernel(0.8)(graph), integral, atol=1e-8)


def test_printed_forms_are_not_kernels_on_a_directed_graph():
    graph = mixed()[-1]
    printed = expm(-2 * laplacian(graph))
    assert not np.allclose(printed, printed.T)
    for kernel in (DiffusionKernel(1), RegularizedLaplacianKernel(1)):
        assert np.linalg.eigvalsh(kernel(graph.vertices, list(graph.vertices))).min() > 0


def test_time_weights_of_the_trace_kernel_pick_the_graph_kernel():
    graph, tick = random_graph(5, 6, weighted=True), 0.01
    states = np.array([expm(-tick * t * laplacian(graph)) for t in range(900)]).transpose(2, 1, 0)
    assert_allclose(TraceKernel(S=Snapshot(150))(states), DiffusionKernel(1.5)(graph), atol=1e-12)
    trapezoid = tick * (TraceKernel(S=Discount(2 * tick))(states) - np.eye(6) / 2)
    assert_allclose(trapezoid, RegularizedLaplacianKernel(2)(graph), atol=1e-4)
    seen = np.array([emission(graph) @ np.linalg.matrix_power(transition(graph), t) for t in range(9)])
    assert_allclose(TraceKernel(S=Window(0, 4))(seen.transpose(2, 1, 0)), VertexEmissionKernel(3)(graph))


@each_graph
def test_emission_counts_how_often_simulated_walkers_agree(graph):
    rng, runs = np.random.default_rng(0), 4000
    thresholds, labels = transition(graph).T.cumsum(axis=1), np.array(graph.labels)
    at = np.broadcast_to(np.arange(len(graph))[:, None], (2, len(graph), runs))
    agreed = 0
    for _ in range(4):
        agreed += (labels[at[0]][:, None] == labels[at[1]]).mean(axis=2)
        at = (rng.random(at.shape)[..., None] > thresholds[at]).sum(axis=-1)
    assert_allclose(VertexEmissionKernel(3)(graph), agreed, atol=0.07)


def test_distinct_labels_give_plain_diffusion():
    graph = Graph(random_graph(6, 7).adjacency, range(7))
    assert_allclose(LabelDiffusionKernel(2)(graph), DiffusionKernel(2)(graph), atol=1e-14)


def test_heat_stays_in_its_component_however_long_it_spreads():
    gram = DiffusionKernel(1e6)(undirected()[3])
    assert_allclose(gram[:2, :2], 0.5)
    assert_allclose(gram[:2, 2:], 0, atol=1e-14)
    assert gram[5, 5] == pytest.approx(1)


@each_graph
def test_the_unit_of_the_weights_does_not_matter(graph):
    assert_allclose(DiffusionKernel()(1000 * graph.adjacency), DiffusionKernel()(graph), atol=1e-12)


def test_some_vertices_against_others():
    graph, kernel = random_graph(7, 6), DiffusionKernel()
    gram = kernel(graph.adjacency.tolist())
    assert_allclose(kernel(graph.vertices[:2], graph.vertices[::-1]), gram[:2, ::-1])
    assert_allclose(kernel.diag(graph.vertices[3:]), np.diag(gram)[3:])
    with pytest.raises(KernelError, match="one graph"):
        kernel(graph, random_graph(8, 6))


@each_graph
@pytest.mark.parametrize(
    "kernel",
    [
        DiffusionKernel(30),
        RegularizedLaplacianKernel(0.1),
        VertexEmissionKernel(4),
        LabelDiffusionKernel(0.3),
    ],
    ids=repr,
)
def test_apply_is_the_gram_matrix_times_the_values(kernel, graph):
    values = np.random.default_rng(0).standard_normal((len(graph), 3))
    assert_allclose(kernel.apply(graph, values), kernel(graph) @ values, atol=1e-9)
    with pytest.raises(KernelError, match="a row for each"):
        kernel.apply(graph, np.ones((len(graph) + 1, 1)))
