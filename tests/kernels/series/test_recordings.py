"""Recordings of unequal length and several channels, against the definitions."""

import numpy as np
import pytest

from kernels import (
    RBF,
    DelayWindowKernel,
    FittedSystems,
    KernelError,
    OnColumns,
    RawTraceKernel,
    Spectrum,
    parse,
)
from tests.kernels import definitions

_RNG = np.random.default_rng(0)
RECORDINGS = [_RNG.normal([0, 1], 0.5, (steps, 2)) for steps in (1, 2, 7, 20)] + [np.full((9, 2), 0.1)]
FAMILIES = [RawTraceKernel(), DelayWindowKernel(), FittedSystems.example()]


@pytest.mark.parametrize("of", ["values", "differences", "spectrum"])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("steps", [1, 6, 33])
def test_the_raw_trace(of, standardize, steps):
    kernel = RawTraceKernel(steps, of, 1.5, standardize)
    expected = definitions.gram(kernel, RECORDINGS, RECORDINGS)
    np.testing.assert_allclose(kernel(RECORDINGS), expected, atol=1e-12)


@pytest.mark.parametrize("windows", ["raw", "centred", "standardised"])
def test_random_features_approach_the_exact_mean_over_windows(windows):
    kernel = DelayWindowKernel(3, 2, 0.6, windows)
    expected = definitions.gram(kernel, RECORDINGS, RECORDINGS)
    for features in (512, 100_000):
        assert np.abs(kernel.replace(features=features)(RECORDINGS) - expected).max() < 3 / features**0.5


def test_a_long_recording_loses_no_window_between_blocks():
    long, short = np.linspace(0, 3, 2500), np.array([0.0, 1.0, 3.0])
    gram = DelayWindowKernel(1, features=4096)([long], [short])
    assert gram[0, 0] == pytest.approx(RBF()(long, short).mean(), abs=0.03)


@pytest.mark.parametrize("inner", ["SubspaceKernel(q=1)", "TrajectoryKernel(mean=1)", "MartinKernel()"])
@pytest.mark.parametrize("lags", [1, 5])
def test_short_and_flat_recordings_get_systems(inner, lags):
    kernel = FittedSystems(parse(inner), order=3, lags=lags)
    gram = kernel(RECORDINGS)
    assert Spectrum(gram).is_psd and gram[3, 3] > 0
    np.testing.assert_allclose(kernel(RECORDINGS[:2], RECORDINGS[2:]), gram[:2, 2:], atol=1e-9)


@pytest.mark.parametrize("kernel", FAMILIES, ids=repr)
def test_channels_can_be_chosen(kernel):
    second = [rows[:, 1] for rows in RECORDINGS]
    np.testing.assert_allclose(OnColumns(kernel, [1])(RECORDINGS), kernel(second))
    with pytest.raises(KernelError, match="column 2 is asked for"):
        OnColumns(kernel, [2])(RECORDINGS)


@pytest.mark.parametrize("kernel", FAMILIES, ids=repr)
@pytest.mark.parametrize(
    ("X", "Y", "message"),
    [
        ([RECORDINGS[3], np.arange(9)], None, "equally many channels"),
        ([RECORDINGS[3]], [np.arange(9)], "equally many|must match"),
        ([[]], None, "one or more steps"),
        ([[1, np.nan]], None, "NaN"),
        ([], None, "one or more recordings"),
    ],
)
def test_bad_recordings_are_named(kernel, X, Y, message):
    with pytest.raises(KernelError, match=message):
        kernel(X, Y)
