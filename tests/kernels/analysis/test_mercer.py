import numpy as np
import pytest

from kernels import RBF, KernelError, Matern, MercerExpansion, Periodic


def test_brownian_motion_has_its_known_sines():
    x = (np.arange(400) + 0.5) / 400
    expansion = MercerExpansion(np.minimum.outer(x, x), np.ones(400))
    frequencies = (np.arange(5) + 0.5) * np.pi
    np.testing.assert_allclose(expansion.values[:5], frequencies**-2, rtol=1e-3)
    np.testing.assert_allclose(
        expansion.functions[:, :5], 2**0.5 * np.sin(np.outer(x, frequencies)), atol=1e-6
    )


def test_rbf_under_a_bell_curve_has_geometric_eigenvalues():
    x = np.linspace(-9, 9, 200)
    ratio = (3 - 5**0.5) / 2  # for a unit length scale and a standard normal density
    values = MercerExpansion(RBF()(x), np.exp(-(x**2) / 2)).values
    np.testing.assert_allclose(values[:8], (1 - ratio) * ratio ** np.arange(8), rtol=1e-8)


@pytest.mark.parametrize("family", [RBF, Matern, Periodic])
def test_eigenfunctions_do_not_flip_as_a_slider_moves(family):
    x = np.linspace(-3, 3, 120, endpoint=False)  # whole periods, where eigenvalues come in equal pairs
    steps = [
        MercerExpansion(family(length_scale=scale)(x), np.ones(120)).functions[:, :7]
        for scale in np.geomspace(0.3, 2, 25)
    ]
    assert np.abs(np.diff(steps, axis=0)).max() < 0.3


@pytest.mark.parametrize("density", [[1, 1], [1, 0, 1], [1, -1, 1]])
def test_a_density_must_be_positive_at_each_input(density):
    with pytest.raises(KernelError, match="3 numbers above 0"):
        MercerExpansion(np.eye(3), density)


@pytest.mark.parametrize("method", ["features", "truncated", "variance_share"])
@pytest.mark.parametrize("count", [-1, 1.5])
def test_a_count_of_features_is_a_whole_number(method, count):
    with pytest.raises(KernelError, match="count must be a whole number"):
        getattr(MercerExpansion(np.eye(3)), method)(count)
