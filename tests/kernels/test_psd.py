"""Along every slider, Gram matrices are PSD to round-off; a kernel that is not PSD is still found out."""

import numpy as np
import pytest

from kernels import (
    RBF,
    Bump,
    Linear,
    Modulated,
    NonlinearTrajectoryKernel,
    Normalized,
    Polynomial,
    Radial,
    SetDeterminantKernel,
    SetKernel,
    Spectrum,
)
from kernels.sets import spans
from kernelscope.datasets.examples import example_for
from tests.kernels import precise
from tests.support.families import FAMILIES, along_sliders, inputs_for, random_settings

NESTED = [
    SetKernel(RBF(3), q=3),
    SetKernel(Polynomial()),
    SetDeterminantKernel(Polynomial()),
    NonlinearTrajectoryKernel(RBF(3), window=1),
]


@pytest.mark.parametrize("kernel", FAMILIES + NESTED, ids=repr)
@pytest.mark.parametrize("source", ["explore", "seeded"])
def test_psd_along_every_slider(kernel, source):
    inputs = example_for(kernel).inputs if source == "explore" else inputs_for(kernel, 20)
    for moved in [*along_sliders(kernel, inputs, positions=7), *random_settings(kernel, inputs, count=4)]:
        assert Spectrum(moved(inputs)).is_psd, moved
        assert Spectrum(Normalized(moved)(inputs)).is_psd, moved


@pytest.mark.parametrize("family", [SetKernel, SetDeterminantKernel])
def test_set_kernels_on_the_explore_page(family):
    sets = example_for(family()).inputs
    for length_scale in [6.1, *np.geomspace(1, 10, 20)]:
        assert Spectrum(family(RBF(length_scale))(sets)).is_psd, length_scale


def test_the_correction_is_no_larger_than_the_error_that_it_corrects():
    """The reference is det(K_AB)² / (det K_AA det K_BB), to 60 digits."""
    sets = example_for(SetKernel()).inputs
    kernel, first = SetDeterminantKernel(RBF(3)), sets[0]

    def determinant(A, B):
        return precise.eliminate(precise.radial_gram(RBF(3), A, B))[0].prod()

    with precise.digits():
        own = determinant(first, first)
        exact = [float(determinant(first, B) ** 2 / own / determinant(B, B)) for B in sets]
    corrected, plain = kernel(sets), kernel(sets, sets.copy())
    assert not np.array_equal(corrected, plain)
    assert np.abs(corrected[0] - exact).max() < 1e-9


@pytest.mark.parametrize("family", [SetKernel, SetDeterminantKernel])
def test_nearly_dependent_members_across_tiles(family, monkeypatch):
    monkeypatch.setattr(spans, "_GROUP_MEMBERS", 50)
    sets, kernel = np.random.default_rng(1).standard_normal((40, 4, 1)), family(RBF(8))
    gram, pair_by_pair = kernel(sets), kernel(sets, sets.copy())
    spectrum = Spectrum(gram)
    assert spectrum.values[-1] > -2 * spectrum.floor
    np.testing.assert_allclose(gram, pair_by_pair, rtol=1e-5)
    np.testing.assert_allclose(np.diag(gram), kernel.diag(sets), rtol=1e-6)


@pytest.mark.parametrize("family", [SetKernel, SetDeterminantKernel])
def test_an_indefinite_base_kernel_is_not_covered_up(family):
    class Parabola(Radial):
        def profile(self, squares):
            return np.maximum(1 - squares / 9, 0)

    class NearlyGaussian(Radial):
        def profile(self, squares):
            return np.exp(-(squares**1.001) / 18)  # PSD only for powers up to 1

    sets = np.random.default_rng(2).standard_normal((30, 3, 1))
    assert not Spectrum(family(Parabola())(sets)).is_psd
    assert not Spectrum(family(NearlyGaussian())(example_for(family()).inputs)).is_psd


@pytest.mark.parametrize("width", [0.06, 0.104])
def test_normalising_values_that_underflow(width):
    x, kernel = np.linspace(-3, 3, 200), Modulated(RBF(), Bump(width=width))
    for composed in (kernel, kernel + kernel, kernel * RBF()):
        gram = Normalized(composed)(x)
        assert Spectrum(gram).is_psd
        np.testing.assert_allclose(np.diag(gram), Normalized(composed).diag(x))
    inside = x[np.abs(x) < 38 * width]  # f is above zero here, though its square is not
    np.testing.assert_allclose(Normalized(kernel)(inside), RBF()(inside))


def test_a_matrix_of_subnormal_values():
    assert Spectrum(Linear()(1e-160 * np.linspace(1, 2, 30))).is_psd
    assert not Spectrum(1e-310 * np.array([[1, 2], [2, 1]])).is_psd
