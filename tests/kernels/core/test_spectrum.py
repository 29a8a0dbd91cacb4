import numpy as np
import pytest

from kernels import RBF, Linear, Spectrum

X = np.linspace(-3, 3, 120)


def test_rank_and_verdict():
    assert Spectrum(np.diag([2.0, 2, 2, 0])).effective_rank == pytest.approx(3)
    assert Spectrum(Linear()(X)).rank == 1
    assert Spectrum(np.zeros((3, 3))).effective_rank == 0
    assert Spectrum(RBF(5)(X)).is_psd
    assert not Spectrum(RBF(5)(X) - 1e-6 * np.eye(len(X))).is_psd


def test_samples_have_the_gram_matrix_as_covariance():
    gram = RBF()(X[::10])
    np.testing.assert_allclose(np.cov(Spectrum(gram).samples(40_000).T), gram, atol=0.03)


def test_samples_morph_smoothly_and_redraw():
    frames = np.array([Spectrum(RBF(scale)(X)).samples(3) for scale in np.geomspace(0.3, 3, 100)])
    assert np.abs(np.diff(frames, axis=0)).max() < 0.1
    assert np.abs(Spectrum(RBF(3)(X)).samples(3, seed=1) - frames[-1]).max() > 0.5
