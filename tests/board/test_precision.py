"""What is drawn is rounded, by no more than a picture can hide."""

import numpy as np
import pytest

from kernels import RBF
from kernelscope.board.precision import COARSE, FINE
from kernelscope.board.wire import pack
from tests.support.boards import read_array, unpack

rng = np.random.default_rng(0)
SMOOTH = RBF(0.7)(np.sort(rng.uniform(0, 5, 150)))
CELLS = {
    "smooth": SMOOTH,
    "tiny": 1e-12 * SMOOTH,
    "huge": -1e20 * SMOOTH[:40],
    "rough": rng.normal(size=(50, 31)),
    "nearly flat": 1 + 1e-3 * SMOOTH,
    "flat": np.full((40, 40), 0.25),
    "gaps": np.where(SMOOTH > 0.5, SMOOTH, np.nan),
    "counts": rng.integers(0, 9, (40, 40)),
}


def received(trace, key, precision):
    body, blobs = unpack(pack(trace, precision=precision, deflated=True))
    return read_array(body[key], blobs)


@pytest.mark.parametrize("precision", [FINE, COARSE])
@pytest.mark.parametrize("name", CELLS)
def test_a_heatmap_is_within_half_a_level(name, precision):
    cells = CELLS[name]
    level = (np.nanmax(cells) - np.nanmin(cells)) / precision.levels
    np.testing.assert_allclose(received({"type": "heatmap", "z": cells}, "z", precision), cells, 0, level / 2)


def test_the_cells_of_a_frame_stay_even_by_plotlys_rule():
    x = np.linspace(-4.3, 4.3, 200)
    steps = np.diff(received({"type": "heatmap", "x": x, "z": RBF()(x)}, "x", COARSE))
    np.testing.assert_allclose(steps, x[1] - x[0], rtol=0.01)


@pytest.mark.parametrize("outlier", [1e3, 1e15])
def test_an_outlier_beyond_the_colours_costs_the_rest_nothing(outlier):
    cells = SMOOTH.copy()
    cells[0, 1] = outlier
    trace = {"type": "heatmap", "z": cells, "zmin": 0, "zmax": 1}
    np.testing.assert_allclose(received(trace, "z", FINE), cells, 1e-6, 1e-4)


def test_a_smooth_matrix_takes_a_tenth_of_its_floats():
    assert len(pack({"type": "heatmap", "z": SMOOTH}, precision=FINE, deflated=True)) < 4 * SMOOTH.size / 10


def test_lines_keep_tiny_values_dates_counts_and_gaps():
    def line(values):
        return received({"y": values}, "y", COARSE)

    decay = 10.0 ** -np.linspace(0, 300, 100)
    np.testing.assert_allclose(line(decay), decay, rtol=3e-4)
    minutes = 1.7e12 + 6e4 * np.arange(100) + 0.5
    assert np.abs(line(minutes) - minutes).max() < 1e-3 * np.ptp(minutes)
    assert (line(counts := 2.0**40 + np.arange(100_000)) == counts).all()
    np.testing.assert_array_equal(line(odd := np.tile([np.nan, np.inf, 0.0, 0.25], 20)), odd)
