"""The spectrum's axis fits what a page is there to show."""

import numpy as np
import pytest

from kernels import Spectrum
from kernelscope.board import render
from kernelscope.figures.standard import spectrum_figure
from kernelscope.views import view_of


def heights(figure, trace=0):
    """Where the dots stand, from 0 at the bottom of the axis to 1 at its top."""
    low, high = figure["layout"]["yaxis"]["range"]
    return (np.log10(figure["data"][trace]["y"]) - low) / (high - low)


def shown(page, **settings):
    return render(view_of(page), settings).panels["spectrum"].figure


def names(figure):
    return [trace["name"] for trace in figure["data"]]


@pytest.mark.parametrize(("time", "gap"), [(2, 0.08), (10, 0.4)])
def test_three_communities_show_a_gap(time, gap):
    at = heights(shown("graphs", on=f"DiffusionKernel(time={time})"))
    assert at[2] - at[3] > gap


@pytest.mark.parametrize(
    ("page", "settings"), [("strings", {}), ("explore", {"kernel": "Matern(nu=0.5)"})], ids=["texts", "rough"]
)
def test_no_room_goes_to_round_off_that_nothing_reaches(page, settings):
    figure = shown(page, **settings)
    assert np.ptp(heights(figure)) > 0.4 and names(figure) == ["eigenvalue"]


def test_fast_decay_is_followed_into_round_off_on_request():
    assert "round-off" in names(shown("explore", round_off="1"))
    assert "round-off" not in names(shown("explore"))


@pytest.mark.parametrize("tail", [True, False])
@pytest.mark.parametrize("scale", [1e-250, 1, 1e300])
@pytest.mark.parametrize("values", [[0, 0], [1], [1, 1, 1], [5, 1, 0], [1, 1e-7], [1, 0.5, -1e-9], [-2, -1]])
def test_every_dot_is_on_the_axis_and_a_negative_one_at_its_size(values, scale, tail):
    figure = spectrum_figure(Spectrum(scale * np.diag(values)), tail=tail)
    assert ((heights(figure) > 0) & (heights(figure) < 1)).all()
    if min(values) < 0:
        assert figure["data"][1]["y"][-1] == pytest.approx(-scale * min(values), rel=1e-9, abs=0)
