import numpy as np
import pytest
import scipy.linalg

from kernels import (
    RBF,
    DeterminantKernel,
    KernelError,
    Linear,
    NGramKernel,
    NonlinearTrajectoryKernel,
    Normalized,
    QRKernel,
    SetDeterminantKernel,
    SetKernel,
    Spectrum,
    SubspaceKernel,
    TraceKernel,
    TrajectoryKernel,
)
from kernels.sets import spans
from tests.support.systems import assert_gram, random_system, table


def projector(features):
    basis = scipy.linalg.orth(features.T)
    return basis @ basis.T


@pytest.mark.parametrize("q", [1, 2, 3, 5])
def test_is_the_trace_kernel_of_projectors_on_explicit_features(q, monkeypatch):
    monkeypatch.setattr(spans, "_GROUP_MEMBERS", 20)
    rng = np.random.default_rng(0)
    sets = [rng.standard_normal((size, 3)) for size in (1, 2, 3, 4, 4, 9)]
    features = [np.einsum("ni,nj->nij", each, each).reshape(len(each), -1) for each in sets]
    expected, kernel = TraceKernel(q)([projector(each) for each in features]), SetKernel(Linear() ** 2, q)
    np.testing.assert_allclose(kernel(sets), expected, atol=1e-9)
    np.testing.assert_allclose(kernel(sets[:2], sets), expected[:2], atol=1e-9)
    np.testing.assert_allclose(kernel.diag(sets), np.diag(expected), atol=1e-9)


def test_wolf_and_shashuas_ratio_of_determinants():
    sets, base = np.random.default_rng(1).standard_normal((5, 4, 2)), RBF(0.8)
    det = np.linalg.det
    expected = table(lambda a, b: det(base(a, b)) ** 2 / det(base(a)) / det(base(b)), sets)
    assert_gram(SetDeterminantKernel(base)(sets), expected)
    assert_gram(SetKernel(base, 4)(sets), expected)
    assert SetDeterminantKernel(base)([sets[0][:3]], sets).max() == 0


def test_order_and_repeats_do_not_matter():
    a, b = np.random.default_rng(2).standard_normal((2, 4, 2))
    values = SetKernel(RBF(), 2)([a, a[::-1], np.vstack([a, a[:2]]), a.tolist()], [b])
    np.testing.assert_allclose(values, values[0, 0])


def test_rank_keeps_the_principal_directions():
    sets = np.random.default_rng(3).standard_normal((4, 9, 5))
    assert_gram(
        SetKernel(q=2, rank=3)(sets), TraceKernel(2)([projector(np.linalg.svd(s)[2][:3]) for s in sets])
    )


def test_members_of_any_kind():
    words = [{"aa", "bb"}, ["aaaa", "cc"], ("dd",)]
    np.testing.assert_allclose(
        SetKernel(NGramKernel(2))(words), [[2, 1, 0], [1, 2, 0], [0, 0, 1]], atol=1e-12
    )
    rng = np.random.default_rng(4)
    a, b, c = (random_system(rng) for _ in range(3))
    assert SetKernel(TrajectoryKernel())([[a, b]], [[c, b, a]])[0, 0] == pytest.approx(2)


def test_qr_kernel_is_a_squared_determinant_a_set_kernel_and_a_normalised_determinant_kernel():
    X = np.random.default_rng(5).standard_normal((6, 7, 3))
    expected = table(lambda a, b: np.linalg.det(np.linalg.qr(a)[0].T @ np.linalg.qr(b)[0]) ** 2, X)
    assert_gram(QRKernel()(X), expected)
    assert_gram(SetDeterminantKernel()(X.swapaxes(1, 2)), expected)
    assert_gram((Normalized(DeterminantKernel(3)) ** 2)(X), expected)
    assert_gram(QRKernel()(np.concatenate([X, X[:, :, :1]], axis=2), X), expected)


def test_the_printed_qr_kernel_is_zero_and_the_absolute_determinant_is_not_psd():
    bases = np.linalg.qr(np.random.default_rng(6).standard_normal((40, 3, 2)))[0]
    assert np.abs(table(lambda a, b: np.linalg.det(a @ b.T), bases)).max() < 1e-14
    assert not Spectrum(np.abs(table(lambda a, b: np.linalg.det(a.T @ b), bases))).is_psd
    assert Spectrum(QRKernel()(bases)).is_psd


def test_linear_windows_give_the_subspace_kernel():
    rng = np.random.default_rng(7)
    X = [random_system(rng, m=3, n=2, radius=0.7) for _ in range(4)]
    recordings = [system.simulate(steps) for system, steps in zip(X, (70, 75, 80, 90), strict=True)]
    for q in (1, 2):
        assert_gram(NonlinearTrajectoryKernel(Linear(), 50, q)(recordings), SubspaceKernel(q, 0)(X), 1e-8)


def test_nonlinear_features_tell_chaos_from_its_own_shuffle():
    rng = np.random.default_rng(8)
    steps = [rng.uniform(0.1, 0.9, 2)]
    for _ in range(200):
        steps.append(4 * steps[-1] * (1 - steps[-1]))
    first, second = np.array(steps).T
    recordings = [second, rng.permutation(first)]
    same, shuffled = Normalized(NonlinearTrajectoryKernel(RBF(0.2), 3, rank=6))([first], recordings)[0]
    assert same > 2 * shuffled
    np.testing.assert_allclose(Normalized(NonlinearTrajectoryKernel(Linear(), 3))([first], recordings), 1)


@pytest.mark.parametrize(
    ("kernel", "X", "message"),
    [
        (SetKernel(), [[[1, 2]], []], r"X\[1\] must be a set"),
        (SetKernel(), [["text"]], r"base kernel cannot take X\[0\]"),
        (SetKernel(), [[[1, 2]], [[1, 2, 3]]], "rectangular"),
        (SetKernel(), [np.zeros((5000, 1))], "may have 2,000"),
        (NonlinearTrajectoryKernel(window=5), [[1, 2, 3]], "Lower window"),
        (NonlinearTrajectoryKernel(window=1), [np.eye(2), np.eye(3)], "equally many channels"),
    ],
)
def test_bad_inputs_are_named(kernel, X, message):
    with pytest.raises(KernelError, match=message):
        kernel(X)
