import numpy as np
import pytest

from kernels import Systems, TrajectoryKernel
from kernelscope.board import Event, Upload, render
from kernelscope.datasets.series import demo_csv
from kernelscope.exhibits.systems.oscillators import Pole, Simulation, expected_sum, kernel_against_decay
from kernelscope.views import view_of
from kernelscope.views.systems import view


@pytest.mark.parametrize("continuous", [False, True])
@pytest.mark.parametrize("frequency", [0, 0.7, 3.14])
def test_the_running_sums_reach_the_closed_form(continuous, frequency):
    a, b = (pole.system(0.1, 0.05, continuous) for pole in (Pole(0.95, 0.5), Pole(0.8, frequency)))
    simulation, closed = Simulation.of(a, b, 400, 0), TrajectoryKernel(0.3)([a], [b])[0, 0]
    times, expected = expected_sum(a, b, 0.3, closed)
    assert times[-1] == 40 and expected[-1] == pytest.approx(closed, abs=1e-4)
    mean, error = simulation.simulated_sum(0.3)
    assert (np.abs(mean - expected) <= 4 * error + 0.01).all()
    sums = simulation.running_sum(simulation.noisy.prod(axis=0), 0.3)[:, -1]
    assert abs(sums.mean() - closed) < 4 * sums.std() / np.sqrt(400)


@pytest.mark.parametrize("time", ["discrete", "continuous"])
@pytest.mark.parametrize(
    "settings",
    [
        {"radius_a": "1.05", "radius_b": "1.05", "frequency_b": "0.5"},
        {"radius_a": "1.15", "radius_b": "1.15", "frequency_b": "0.5", "decay": "0.27953"},
        {"radius_a": "1.05", "radius_b": "1.05"},
        {"decay": "0.01"},
    ],
)
def test_near_divergence_the_drawn_sum_still_reaches_k(settings, time):
    panels = render(view, settings | {"time": time}).panels
    figure, (*_, curve, dot) = panels["sum"].figure, panels["decay"].figure["data"]
    assert curve["x"][0] <= dot["x"][0] + 1e-12
    expected, limit = (next(t for t in figure["data"] if t["name"] == name) for name in ("expected", "k"))
    assert expected["y"][-1] == pytest.approx(limit["y"][0], abs=0.025 * np.abs(expected["y"]).max())
    assert figure["layout"]["xaxis"]["range"][1] == expected["x"][-1]


def test_dragging_one_pole_onto_the_other_closes_the_angles():
    target = Pole(0.95, 0.5).point(continuous=False)
    board = render(view, events=[Event("poles", "move", target.real, target.imag, 2, 1)])
    assert board.link == {"radius_b": "0.95", "frequency_b": "0.5"}
    assert (board.facts["subspace"], board.facts["martin"]) == ("2.00", "1")


def test_divergence_is_shown_with_its_limit():
    facts = render(view, {"radius_a": "1.1", "radius_b": "1.1"}).facts
    assert (facts["kernel"], facts["least_decay"]) == ("diverges", "0.191")
    assert render(view, {"radius_a": "1.1", "radius_b": "1.1", "decay": "0.2"}).facts["kernel"] != "diverges"


def test_linear_features_cannot_tell_the_sets_apart():
    assert render(view, {"view": "sets", "base": "linear"}).facts["kernel"] == "2"


def test_an_upload_survives_a_bad_file_and_wrong_columns():
    memory, settings = {}, {"view": "series", "show": "scores"}
    board = render(view, settings, memory=memory, uploads={"series": [Upload("a.csv", demo_csv())]})
    assert board.link["data"].startswith("upload-") and int(board.facts["nearest_neighbour"][:-1]) > 90
    again = render(view, board.settings, memory=memory, uploads={"series": [Upload("b.csv", b"")]})
    assert "empty" in again.notices[0]["text"] and again.facts == board.facts
    assert list(render(view, board.settings, memory=memory, edits={"role.x": "series"}).panels) == ["import"]
    assert "a link cannot hold" in render(view, board.link, from_link=True).notices[0]["text"]


def test_a_table_on_the_tune_page_does_not_make_the_series_be_fitted_again():
    memory = {}
    board = render(view, {"view": "series"}, memory=memory, uploads={"series": [Upload("a.csv", demo_csv())]})
    fitted = memory["series.fitted"]
    render(view_of("tune"), memory=memory, uploads={"table": [Upload("b.csv", b"x,y\n1,2\n2,3\n3,5\n")]})
    render(view, board.settings, memory=memory)
    assert memory["series.fitted"] is fitted


@pytest.mark.parametrize(
    ("old", "roles"),
    [
        ({"use_4": "0"}, {"role.y": "unused"}),
        ({"column_label": ""}, {"role.label": "unused"}),
        ({"column_time": "", "use_2": "0"}, {"role.step": "unused"}),
        (
            {"column_series": "label", "column_label": ""},
            {"role.label": "series", "role.series": "unused"},
        ),
    ],
)
def test_settings_from_before_the_import_sheet_keep_their_meaning(old, roles):
    memory = {}
    board = render(view, {"view": "series"}, memory=memory, uploads={"series": [Upload("a.csv", demo_csv())]})
    link = render(view, board.settings | old, memory=memory).link
    assert {key: text for key, text in link.items() if key.startswith("role.")} == roles
    assert not old.keys() & link.keys()


@pytest.mark.parametrize("continuous", [False, True])
@pytest.mark.parametrize("radius", [0.6, 1.0, 1.08])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_the_curve_against_decay_is_the_kernel(continuous, radius, noise):
    poles = (Pole(radius, 0.4), Pole(1.0, 0.7))
    systems = [Systems([pole.system(noise, noise / 2, continuous)]) for pole in poles]
    decays, values = kernel_against_decay(systems, 1e-4)
    assert values == pytest.approx([TrajectoryKernel(each)(*systems)[0, 0] for each in decays], rel=1e-7)
