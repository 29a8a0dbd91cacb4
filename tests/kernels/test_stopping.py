"""Long computations say how far they are, and can be stopped at any point."""

import pickle
import threading
from functools import partial

import numpy as np
import pytest

from kernels import (
    RBF,
    FeatureSpace,
    FredholmKernel,
    Graph,
    LabelEmissionKernel,
    MarginalizedKernel,
    MartinKernel,
    NonlinearWalkKernel,
    Normalized,
    NStepWalkKernel,
    RandomWalkKernel,
    SetKernel,
    SubspaceKernel,
    Systems,
    TraceKernel,
    TrajectoryKernel,
    VertexEmissionKernel,
    kernel_kmeans,
    kernel_pca,
    lle,
)
from kernels.core import blocks
from kernels.core.progress import reporting
from kernels.systems import collection
from tests.support.families import CLASSES, inputs_for, instance
from tests.support.systems import random_system


class Stop(BaseException):
    pass


def shares_of(compute):
    seen = []
    with reporting(seen.append):
        compute()
    return np.array(seen)


def longest_jump(shares):
    return np.diff([0, *shares, 1]).max()


def stop_at(count, compute):
    """The error, whose traceback keeps the stopped frames alive as a caller's handler would."""
    left = iter(range(count, -1, -1))

    def callback(_):
        if not next(left):
            raise Stop

    with pytest.raises(Stop) as caught, reporting(callback):
        compute()
    return caught


def check_stops(compute, fresh, points=8):
    """Wherever `compute` is stopped on `fresh()` inputs, it then gives the right answer on them."""
    expected, threads = compute(fresh()), threading.active_count()
    total = len(shares_of(partial(compute, fresh())))
    for count in np.unique(np.linspace(0, total - 1, points).astype(int)):
        inputs = fresh()
        caught = stop_at(count, partial(compute, inputs))
        assert threading.active_count() == threads, caught
        np.testing.assert_array_equal(compute(inputs), expected)


def copies_of(inputs):
    return partial(pickle.loads, pickle.dumps(inputs))


def ring(size, directed=False):
    rng = np.random.default_rng(size)
    weights = np.roll(np.diag(rng.uniform(0.5, 1, size)), 1, axis=1)
    return Graph(weights if directed else weights + weights.T, labels=rng.integers(2, size=size))


@pytest.fixture
def systems(monkeypatch):
    for name, value in {"BLOCK_STATES": 9, "PANEL_BYTES": 900, "BATCH_TILES": 5}.items():
        monkeypatch.setattr(collection, name, value)
    rng = np.random.default_rng(0)
    return [random_system(rng, n=n, mean=rng.standard_normal(6)) for n in rng.integers(2, 4, 16)]


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: cls.__name__)
def test_every_kernel_counts_up_to_one_and_can_be_stopped(cls):
    kernel = instance(cls)
    fresh = copies_of(inputs_for(kernel)[:6])
    for compute in (kernel, kernel.diag, lambda X: Normalized(kernel)(X[:2], X[2:])):
        shares = shares_of(partial(compute, fresh()))
        assert shares[0] >= 0 and shares[-1] == 1 and (np.diff(shares) >= 0).all()
        check_stops(compute, fresh, points=4)


@pytest.mark.parametrize(
    ("kernel", "inputs"),
    [
        (NStepWalkKernel(100, 0.2), [ring(9)]),
        (NStepWalkKernel(100, 0.2, "vertices"), [ring(9)]),
        (MarginalizedKernel(0.01), [ring(60)]),
        (MarginalizedKernel(0.1, "none"), [ring(9, directed=True)]),
        (MarginalizedKernel(1e-4), [ring(size, directed=True) for size in range(3, 8)]),
        (RandomWalkKernel(0.999 / ring(3).spectral_radius ** 2), [ring(3) for _ in range(20)]),
        (LabelEmissionKernel(100), [ring(9)]),
        (NonlinearWalkKernel(steps=100), [ring(9)]),
        (VertexEmissionKernel(100), ring(9)),
        (SetKernel(RBF(0.1), q=2), np.random.default_rng(0).random((2, 30, 3))),
        (FredholmKernel(), np.random.default_rng(0).random((30, 12, 8))),
    ],
    ids=lambda value: repr(value) if callable(value) else "",
)
def test_long_loops_report_from_within(kernel, inputs):
    shares = shares_of(lambda: Normalized(kernel)(inputs))
    assert len(set(shares)) > 15 and longest_jump(shares) < 0.45
    check_stops(kernel, copies_of(inputs))


def test_the_parts_of_a_composite_share_the_range_and_a_constant_takes_none():
    walk, graphs = NStepWalkKernel(50, 0.2, "vertices"), [ring(5), ring(6)]
    for kernel in (walk + 1, walk + walk, Normalized(2 * walk * walk + 1)):
        for shares in (shares_of(partial(kernel, graphs)), shares_of(partial(kernel, graphs, graphs[:1]))):
            assert longest_jump(shares) < 0.05
            assert 0.3 < np.median(shares) < 0.7


@pytest.mark.parametrize("threaded", [0, 10**9])
@pytest.mark.parametrize("kept", [0, 1 << 30])
def test_systems_report_and_keep_sound_caches(systems, monkeypatch, threaded, kept):
    monkeypatch.setattr(collection, "THREADED_PAIRS", threaded)
    monkeypatch.setattr(collection, "KEPT_TABLE_BYTES", kept)
    fresh = copies_of(Systems(systems))
    for compute in (TrajectoryKernel(0.2, mean=1), MartinKernel(0.1).squared_distances):
        check_stops(compute, fresh, points=12)
        assert longest_jump(shares_of(partial(compute, fresh()))) < 0.2
    X = fresh()
    SubspaceKernel(decay=0.3)(X)
    for kernel in (SubspaceKernel(decay=0.4), TrajectoryKernel(0.4)):
        assert longest_jump(shares_of(partial(kernel, X))) < 0.2


def test_the_callback_runs_in_the_callers_thread(systems, monkeypatch):
    monkeypatch.setattr(collection, "THREADED_PAIRS", 0)
    threads = set()
    with reporting(lambda _: threads.add(threading.current_thread())):
        SubspaceKernel(2)(systems)
    assert threads == {threading.current_thread()}


@pytest.mark.parametrize(
    "compute", [kernel_pca, lambda space: lle(space, 8).points, lambda space: kernel_kmeans(space, 6)]
)
def test_analysis_reports_and_can_be_stopped(compute):
    gram = RBF()(np.random.default_rng(0).standard_normal((520, 2)))
    shares = shares_of(partial(compute, FeatureSpace(gram)))
    assert len(set(shares)) > 4 and shares[-1] == 1
    check_stops(compute, partial(FeatureSpace, gram), points=5)


@pytest.mark.parametrize(
    ("kernel", "inputs"),
    [
        (LabelEmissionKernel(5), [ring(size) for size in range(3, 12)]),
        (NStepWalkKernel(5), [ring(size) for size in range(3, 12)]),
        (VertexEmissionKernel(5), ring(9).vertices),
        (TraceKernel(4), np.random.default_rng(0).random((9, 12, 8))),
        (TraceKernel(4), np.random.default_rng(0).random((9, 12, 8)) * np.logspace(0, -9, 8)),
    ],
    ids=lambda value: repr(value) if callable(value) else "",
)
def test_cutting_large_products_and_stacks_into_pieces_changes_nothing(kernel, inputs, monkeypatch):
    expected, whole = kernel(inputs), len(shares_of(partial(kernel, inputs)))
    for name, value in {"PRODUCT_WORK": 1, "LEAST_SIDE": 2, "STACK_WORK": 1}.items():
        monkeypatch.setattr(blocks, name, value)
    assert len(shares_of(partial(kernel, inputs))) > whole
    np.testing.assert_allclose(kernel(inputs), expected, rtol=1e-13)
    np.testing.assert_allclose(kernel(inputs[:4], inputs[4:]), expected[:4, 4:], rtol=1e-7)
