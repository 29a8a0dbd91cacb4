import numpy as np
import pytest
from numpy.testing import assert_allclose

from kernels import RBF, Cosine, GaussianProcess, KernelError, SpectralMixture, WhiteNoise, optimise


@pytest.mark.parametrize("columns", [1, 3])
def test_it_is_a_sum_of_fading_waves_on_any_number_of_columns(columns):
    X = np.random.default_rng(0).normal(size=(8, columns))
    mixture = SpectralMixture([2, np.inf, 0.5], [1, 3, np.inf], [1, 2, 0.5])
    assert_allclose(mixture(X), (RBF(1) * Cosine(2) + 2 * RBF(3) + 0.5 * Cosine(0.5))(X), atol=1e-14)


def test_lists_of_unequal_length_are_refused():
    with pytest.raises(KernelError, match="got 3, 2 and 2 entries"):
        SpectralMixture(periods=[1, 2, 3])


def test_the_search_finds_two_rhythms_and_forecasts_them():
    def signal(x):
        return np.sin(2 * np.pi * x / 37) + 0.5 * np.cos(2 * np.pi * x / 8.3)

    x = np.arange(150.0)
    y = signal(x) + 0.1 * np.random.default_rng(0).standard_normal(len(x))
    best = optimise(SpectralMixture() + WhiteNoise(), x, y).kernel
    assert_allclose(sorted(best.parts[0].periods), [8.3, 37], rtol=0.02)
    later = np.arange(150.0, 200)
    assert_allclose(GaussianProcess(best, x, y).predict(later).mean, signal(later), atol=0.15)
