"""Spectral densities against a numerical Fourier transform, closed forms, and the kernel itself."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.integrate import quad
from scipy.special import k0

from kernels import RBF, KernelError, Matern, Periodic, RationalQuadratic, SpectralDensity, parse
from tests.support.families import FAMILIES, along_sliders, inputs_for

FADING = [
    "RBF(0.7, variance=2)",
    "Matern(0.2)",
    "Matern(0.5, 2)",
    "Matern(3.7, 0.4)",
    "Matern(400)",
    "Matern(inf)",
    "RationalQuadratic(0.4, alpha=0.05)",
    "RationalQuadratic(0.6, alpha=2)",
    "SpectralMixture([2.5, 0.7, inf], [2, 1.5, 0.3], [0.7, 0.3, 1])",
    "3 * RBF(2) + Matern(1.5, 0.2)",
    "RBF(2) * Periodic(1, 1.2)",
    "Matern(0.5) * RationalQuadratic() * Cosine(0.8)",
    "Normalized(2 * Matern(2.5)) ** 3",
    "Rescaled(RBF(), [5], [0.3])",
    "GaussianOf(Linear(variance=2), gamma=3)",
]
LASTING = [
    "Constant(2)",
    "Cosine(0.7)",
    "Periodic(2, 0.1)",
    "Periodic(2, inf)",
    "Periodic(1) * Cosine(0.37) + Cosine(0.5) * Cosine(0.5)",
    "Exp(Cosine(2))",
    "GaussianOf(Periodic(1.3), gamma=3)",
    "PolynomialOf(2 * Cosine(), [1, 0, 2])",
    "RBF(inf)",
]
F = np.array([0.05, 0.21, 0.4, 1, 1.43, 3])


def transform(profile, frequency):
    """4 ∫₀^∞ k(d) cos(2π f d) dd, by QUADPACK's rules for oscillating integrands."""
    wave = {"weight": "cos", "wvar": 2 * np.pi * frequency, "limit": 200, "epsabs": 1e-7}
    return 4 * (quad(profile, 0, 12, **wave)[0] + quad(profile, 12, np.inf, **wave)[0])


@pytest.mark.parametrize("text", FADING)
def test_the_density_is_the_fourier_transform(text):
    kernel = parse(text)
    spectrum = SpectralDensity(kernel)
    expected = [transform(lambda d: kernel([0], [d])[0, 0], f) for f in F[::2]]
    assert_allclose(spectrum(F[::2]), expected, rtol=3e-4, atol=2e-5)
    assert not spectrum.line_frequencies.size and not spectrum.noise
    assert spectrum.area_below(1e30) == pytest.approx(kernel.diag([0])[0])


def test_closed_forms():
    assert_allclose(SpectralDensity(RBF(0.3))(F), 2 * stats.norm(scale=1 / (0.6 * np.pi)).pdf(F))
    student = stats.t(df=2 * 1.3, scale=1 / (2 * np.pi * 0.7))
    matern = SpectralDensity(Matern(1.3, 0.7))
    assert_allclose(matern(F), 2 * student.pdf(F), rtol=1e-6)
    assert_allclose(matern.area_below(F), 2 * student.cdf(F) - 1, rtol=1e-6)
    assert matern.bandwidth(0.9) == pytest.approx(student.ppf(0.95))
    assert_allclose(SpectralDensity(RationalQuadratic(alpha=0.5))(F), 4 * k0(2 * np.pi * F), atol=1e-6)


@pytest.mark.parametrize("text", LASTING)
def test_lines_add_up_to_the_kernel(text):
    kernel, d = parse(text), np.linspace(0, 20, 301)
    spectrum = SpectralDensity(kernel)
    waves = np.cos(2 * np.pi * np.outer(d, spectrum.line_frequencies))
    assert_allclose(waves @ spectrum.line_variances, kernel(d, [0])[:, 0], atol=1e-8)
    assert (np.diff(spectrum.line_frequencies) > 1e-6).all() and not spectrum(F).any()


def test_a_periodic_kernel_has_the_lines_of_its_fourier_series():
    kernel = Periodic(2, 0.6)
    series = np.fft.rfft(kernel([0], np.arange(64) / 32)[0]).real / 32
    spectrum = SpectralDensity(kernel)
    assert_allclose(spectrum.line_frequencies[:8], np.arange(8) / 2)
    assert_allclose(spectrum.line_variances[:8], [series[0] / 2, *series[1:8]])
    assert SpectralDensity(parse("Cosine(4)")).bandwidth(0.5) == pytest.approx(0.25)


def test_a_density_lines_and_noise_are_told_apart():
    spectrum = SpectralDensity(parse("Exp(RBF()) + WhiteNoise(0.3) * RBF(variance=2)"))
    assert (spectrum.variance, spectrum.noise) == pytest.approx((np.e, 0.6))
    assert_allclose([*spectrum.line_frequencies, *spectrum.line_variances], [0, 1])
    expected = [transform(lambda d: np.expm1(np.exp(-d * d / 2)), f) for f in F]
    assert_allclose(spectrum(F), expected, atol=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        "Matern(1.5, [0.5, inf])",
        "Mahalanobis([[1, 0.85], [0.85, 2]], 0.5)",
        "RBF(2) * Periodic(1, [1, 2])",
        "OnColumns(RBF(0.3), [1]) + SpectralMixture()",
        "GaussianOf(Linear([[1, 0.6], [0.6, 0.5]]))",
    ],
)
def test_a_kernel_on_the_plane_is_read_along_a_line(text):
    kernel, step = parse(text), np.array([0.6, -0.8])
    expected = [transform(lambda d: kernel([[0, 0]], [d * step])[0, 0], f) for f in F[1:4]]
    assert_allclose(SpectralDensity(kernel, step)(F[1:4]), expected, atol=1e-5)


@pytest.mark.parametrize("kernel", FAMILIES, ids=lambda kernel: type(kernel).__name__)
def test_every_stationary_family_has_one_and_no_other(kernel):
    inputs = inputs_for(kernel)
    on_points = kernel.kind in ("vectors", "any") and type(kernel).__name__ != "CategoryKernel"
    if not (on_points and np.allclose(kernel(inputs), kernel(inputs + 0.37))):
        with pytest.raises(KernelError):
            SpectralDensity(kernel, np.ones(inputs.shape[1] if on_points else 1))
        return
    for varied in along_sliders(kernel, inputs, 3):
        spectrum = SpectralDensity(varied, np.ones(inputs.shape[1]))
        whole = spectrum.area_below(1e30) + spectrum.line_variances.sum() + spectrum.noise
        assert whole == pytest.approx(varied.diag(inputs)[0])


def test_a_subclass_is_not_taken_for_its_parent():
    class Boxy(RBF):
        def profile(self, squares):
            return 1 / (1 + squares)

    with pytest.raises(KernelError, match="Boxy has no known spectral density"):
        SpectralDensity(Boxy())


@pytest.mark.parametrize(
    "text",
    ["Periodic(1, 1e-9)", "RBF(1e-300)", "GaussianOf(RBF(), 1e9)", "(Matern(0.3) * Periodic(1, 0.1)) ** 50"],
)
def test_what_cannot_be_held_is_refused(text):
    with pytest.raises(KernelError, match="too wide or too intricate"):
        SpectralDensity(parse(text))


def test_the_zero_kernel_has_nothing():
    spectrum = SpectralDensity(parse("RBF(variance=0) + 0 * Cosine()"))
    assert not spectrum(F).any() and not spectrum.line_variances.size and spectrum.bandwidth(0.9) == 0
