import gc
import weakref
from functools import partial

import numpy as np
import pytest

from kernels import (
    LDS,
    KernelError,
    MartinKernel,
    SubspaceFredholmKernel,
    SubspaceKernel,
    Systems,
    TrajectoryKernel,
)
from kernels.systems import collection
from tests.support.systems import assert_gram, random_system, subspace, summed_trajectory, table

KERNELS = [TrajectoryKernel(0.2), TrajectoryKernel(0.4, mean=1), SubspaceKernel(2), MartinKernel()]


@pytest.fixture
def systems():
    rng = np.random.default_rng(0)
    return [random_system(rng, n=n, mean=rng.standard_normal(6)) for n in rng.integers(2, 4, 23)]


@pytest.mark.parametrize("kept", [0, 3000, 1 << 30])
def test_small_blocks_panels_budgets_and_threads_change_nothing(systems, monkeypatch, kept):
    expected = [kernel(systems) for kernel in KERNELS]
    limits = {"BLOCK_STATES": 9, "PANEL_BYTES": 900, "THREADED_PAIRS": 0, "BATCH_TILES": 5}
    for name, value in (limits | {"KEPT_PRODUCT_BYTES": kept, "KEPT_TABLE_BYTES": 3 * kept}).items():
        monkeypatch.setattr(collection, name, value)
    X = Systems(systems)
    for kernel, gram in zip(2 * KERNELS, 2 * expected, strict=True):
        assert_gram(kernel(X), gram, 1e-12)
        assert_gram(np.vstack([kernel(X[:15], X), kernel(X[15:], X)]), gram, 1e-12)
    assert sum(tile.nbytes for tile in X._products.values()) <= kept
    assert sum(tile.nbytes for tiles in X._tables.values() for *_, tile in tiles) <= 3 * kept


def test_work_is_not_repeated(systems, monkeypatch):
    X = Systems(systems)
    SubspaceKernel(1, 0.3)(X)
    monkeypatch.delattr(collection, "_product")
    TrajectoryKernel(0.5)(X)
    monkeypatch.delattr(collection, "products")
    again = [
        SubspaceKernel(2, 0.3),
        SubspaceFredholmKernel(2, 0.3),
        MartinKernel(0.3),
        TrajectoryKernel(0.5, 2),
    ]
    found = [kernel(X) for kernel in again]
    monkeypatch.undo()
    for kernel, gram in zip(again, found, strict=True):
        assert_gram(gram, kernel(systems), 1e-12)


def test_a_result_can_be_overwritten_safely(systems):
    X = Systems(systems)
    for kernel in KERNELS:
        kernel(X)[:] = 0
        assert_gram(kernel(X), kernel(systems), 1e-12)


def test_nothing_outlives_the_sequence(systems):
    X = Systems(systems)
    for kernel in KERNELS:
        kernel(X)
    alive = weakref.ref(systems[0])
    systems.clear()
    del X
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("kernel", KERNELS[::2], ids=repr)
def test_unfit_inputs_are_named(systems, kernel):
    for X, Y, message in [
        ([], None, "one or more LDS"),
        (systems[0], None, "sequence"),
        ([systems[0], np.eye(2)], None, r"X\[1\] must be an LDS"),
        ([systems[0], LDS([[1]], [[0.5]])], None, r"X\[1\] has 1"),
        (systems, [LDS([[1]], [[0.5]])], "Y has 1"),
        (systems, [LDS(np.ones((6, 1)), [[-1]], continuous=True)], "both be discrete"),
    ]:
        with pytest.raises(KernelError, match=message):
            kernel(X, Y)


def awkward_systems():
    """Real and complex poles in every mixture, and two that come ever closer to a defective pair."""
    rng = np.random.default_rng(3)
    found = [random_system(rng, n=n, radius=0.95) for n in (1, 2, 3, 4, 4, 4, 5, 5, 5, 5)]
    for gap in (1e-1, 1e-2, 6e-3, 3e-3, 1e-5, 0):
        for Q in ([[0.9, 0.5], [0, 0.9 - gap]], [[0.9, 0.5], [-(gap**2), 0.9]]):
            found.append(random_system(rng, n=2, P=np.linalg.qr(rng.standard_normal((6, 2)))[0], Q=Q))
    return found


@pytest.mark.parametrize("kernel", [TrajectoryKernel(), TrajectoryKernel(start=0)], ids=repr)
def test_each_new_decay_equals_the_plain_sum(kernel):
    systems = awkward_systems()
    X = Systems(systems)
    plain = systems if kernel.start else [LDS(s.P, s.Q, s.S, s.R) for s in systems]
    for decay in (0.3, 0.02, 2):
        expected = table(partial(summed_trajectory, decay=decay), plain[::2], plain[::2])
        assert_gram(kernel.replace(decay=decay)(X)[::2, ::2], expected)
        assert_gram(kernel.replace(decay=decay)(X), kernel.replace(decay=decay)(systems, systems[:]))


@pytest.mark.parametrize("few_outputs", [0, 48])
def test_order_one_of_a_large_collection_skips_the_other_orders(monkeypatch, few_outputs):
    monkeypatch.setattr("kernels.systems.angles._FEW_OUTPUTS", few_outputs)
    systems = awkward_systems()
    bases = [subspace(system, 0.05) for system in systems]
    monkeypatch.setattr("kernels.systems.subspace._ALL_ORDERS_PAIRS", 0)
    monkeypatch.delattr("kernels.systems.angles.angle_polynomials")
    assert_gram(SubspaceKernel(1, 0.05)(systems), table(lambda a, b: np.sum((a.T @ b) ** 2), bases))
    assert_gram(SubspaceKernel(1, 0.05)(systems, systems[:]), SubspaceKernel(1, 0.05)(systems))
