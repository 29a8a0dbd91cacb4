"""What goes to another process and back behaves as it did."""

import pickle

import numpy as np
import pytest

from kernels import (
    LDS,
    RBF,
    DiffusionKernel,
    FeatureSpace,
    GaussianProcess,
    Graph,
    KernelError,
    MarginalizedKernel,
    Spectrum,
    SubspaceKernel,
    Systems,
    TrajectoryKernel,
    WhiteNoise,
    lle,
    optimise,
)
from kernels.systems import collection
from tests.support.families import CLASSES, inputs_for, instance, random_settings


@pytest.fixture(params=[4, 5], ids="protocol {}".format)
def copied(request):
    return lambda value: pickle.loads(pickle.dumps(value, request.param))  # noqa: S301


@pytest.fixture
def systems():
    rng = np.random.default_rng(0)
    return Systems(LDS.fit(rng.standard_normal((20, 1500)), 3, noise="diagonal") for _ in range(30))


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: cls.__name__)
def test_kernels_and_their_inputs(cls, copied):
    kernel = instance(cls)
    inputs = inputs_for(kernel)
    gram = kernel(inputs)
    np.testing.assert_allclose(copied(kernel)(copied(inputs)), gram, atol=1e-12 * gram.max())
    for varied in (kernel, *random_settings(kernel, inputs)):
        again = copied(varied)
        assert (again, hash(again), repr(again)) == (varied, hash(varied), repr(varied))


def test_a_graph_stays_read_only_and_keeps_its_labels(copied):
    graph = Graph([[0, 1, 0], [1, 0, 2], [0, 2, 0]], "HOH", {(0, 1): "single"})
    vertices = copied(graph.vertices)
    again = vertices[0].graph
    assert again.vertices == vertices
    assert (again.labels, again.edge_labels) == (graph.labels, graph.edge_labels)
    assert not again.adjacency.flags.writeable
    assert MarginalizedKernel()([again]) == MarginalizedKernel()([graph])


def test_a_graph_carries_only_the_work_that_is_slow_to_repeat(copied, monkeypatch):
    graph = Graph(1 - np.eye(100))
    gram = DiffusionKernel()(graph)
    assert len(pickle.dumps(graph)) < 2.1 * graph.adjacency.nbytes
    monkeypatch.delattr(np.linalg, "eigh")
    np.testing.assert_array_equal(DiffusionKernel()(copied(graph)), gram)


def test_a_system_stays_read_only(systems, copied):
    again = copied(systems[0])
    assert not any(getattr(again, name).flags.writeable for name in ("P", "Q", "S", "R", "x0", "mean"))
    np.testing.assert_array_equal(again.simulate(4, seed=0), systems[0].simulate(4, seed=0))


def test_systems_carry_their_work(systems, copied, monkeypatch):
    first = TrajectoryKernel(0.2)(systems)
    again = copied(systems)
    monkeypatch.delattr(collection, "_product")
    for kernel in (TrajectoryKernel(0.5), SubspaceKernel(2)):
        np.testing.assert_array_equal(kernel(again), kernel(systems))
    monkeypatch.delattr(collection, "products")
    np.testing.assert_array_equal(TrajectoryKernel(0.2)(again), first)


def test_systems_hold_no_large_array_twice(systems):
    TrajectoryKernel(0.2)(systems)
    least = sum(s.P.nbytes + s.mean.nbytes + s.R.nbytes for s in systems) + 8 * (3 * len(systems)) ** 2
    assert len(pickle.dumps(systems)) < 1.06 * least


def test_results(copied):
    x = np.linspace(0, 5, 12)
    kernel = RBF() + WhiteNoise(0.1)
    space, spectrum = FeatureSpace(kernel(x)), Spectrum(kernel(x))
    process, best = GaussianProcess(kernel, x, np.sin(x)), optimise(kernel, x, np.sin(x), restarts=0)
    for value, use in [
        (space, lambda space: lle(space).points),
        (spectrum, lambda spectrum: spectrum.samples(2)),
        (process, lambda process: [*process.predict(x), *process.leave_one_out()]),
    ]:
        unused, expected = copied(value), use(value)
        for again in (unused, copied(value)):
            np.testing.assert_allclose(use(again), expected, atol=1e-12)
    assert copied(best) == best
    error = copied(KernelError("Lower q."))
    assert (type(error), str(error)) == (KernelError, "Lower q.")
