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
from tests.support.families import FAMILIES, along_sliders, inputs_for

NESTED = [
    SetKernel(RBF(3), q=3),
    SetKernel(Polynomial()),
    SetDeterminantKernel(Polynomial()),
    NonlinearTrajectoryKernel(RBF(3), window=1),
]


@pytest.mark.parametrize("kernel", FAMILIES + NESTED, ids=repr)
def test_psd_along_every_slider(kernel):
    inputs = inputs_for(kernel, 20)
    for moved in along_sliders(kernel, inputs, positions=7):
        assert Spectrum(moved(inputs)).is_psd, moved
        assert Spectrum(Normalized(moved)(inputs)).is_psd, moved


@pytest.mark.parametrize("family", [SetKernel, SetDeterminantKernel])
def test_nearly_dependent_members_across_tiles(family, monkeypatch):
    monkeypatch.setattr(spans, "_GROUP_MEMBERS", 50)
    sets, kernel = np.random.default_rng(1).standard_normal((40, 4, 1)), family(RBF(8))
    gram, pair_by_pair = kernel(sets), kernel(sets, sets.copy())
    spectrum = Spectrum(gram)
    assert spectrum.values[-1] > -2 * spectrum.floor
    np.testing.assert_allclose(gram, pair_by_pair, rtol=1e-5)
    np.testing.assert_allclose(np.diag(gram), kernel.diag(sets), rtol=1e-6)


def test_an_indefinite_base_kernel_is_not_covered_up():
    class Parabola(Radial):
        def profile(self, squares):
            return np.maximum(1 - squares / 9, 0)

    sets = np.random.default_rng(2).standard_normal((30, 3, 1))
    assert not Spectrum(SetKernel(Parabola())(sets)).is_psd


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
