from itertools import groupby

import numpy as np
import pytest
from numpy.testing import assert_allclose

from kernels import FittedSystems, SubspaceKernel, parse
from kernelscope.board import render
from kernelscope.datasets.examples import example_for
from kernelscope.exhibits.explore import Evaluation
from kernelscope.views import view_of
from tests.support.boards import assert_presentable, control


def keys(page, text, **edits):
    return {control["key"] for control in render(view_of(page), {"kernel": text}, edits=edits).controls}


@pytest.mark.parametrize("page", ["explore", "compose"])
@pytest.mark.parametrize("family", ["SetKernel", "SetDeterminantKernel", "NonlinearTrajectoryKernel"])
def test_a_variance_that_cancels_gets_no_slider(page, family):
    kernel = parse(f"{family}(RBF(0.6), rank=3)")
    inputs = example_for(kernel).inputs[::8]
    assert_allclose(kernel.replace({"kernel.variance": 4})(inputs), kernel(inputs), atol=1e-6)
    shown = keys(page, repr(kernel))
    assert "kernel:kernel.length_scale" in shown and "kernel:kernel.variance" not in shown


def test_variances_that_weigh_the_parts_of_a_base_kernel_keep_their_sliders():
    shown = keys("explore", "2 * SetKernel(RBF() + Linear())")
    assert {"kernel:scale", "kernel:kernel.kernel.parts.0.variance"} <= shown


@pytest.mark.parametrize("page", ["explore", "compose"])
@pytest.mark.parametrize("form", ["identity", "discount", "diagonal", "matrix"])
def test_a_weight_keeps_its_controls_in_every_form(page, form):
    assert "kernel:S:form" in keys(page, "TraceKernel(S=Window(0, 2))", **{"kernel:S:form": form})


@pytest.mark.parametrize(("typed", "columns"), [("1", (1,)), ("0,1", (0, 1)), ("[1, 0]", (1, 0))])
def test_columns_are_typed_as_a_list(typed, columns):
    board = render(view_of("explore"), {"kernel": "OnColumns(RBF())"}, edits={"kernel:columns": typed})
    assert parse(board.link["kernel"]).columns == columns


@pytest.mark.parametrize("typed", ["", "age", "-1", "0.5", "inf"])
def test_bad_columns_are_refused_under_their_box(typed):
    board = render(view_of("explore"), {"kernel": "OnColumns(RBF())"}, edits={"kernel:columns": typed})
    (box,) = (control for control in board.controls if control["key"] == "kernel:columns")
    assert box["error"] and parse(board.link["kernel"]).columns == (0,)


def test_a_centre_and_a_spread_get_no_control():
    shown = keys("explore", "Rescaled(RBF(), [1], [2])")
    assert "kernel:kernel.length_scale" in shown and not {"kernel:centre", "kernel:spread"} & shown


def test_categories_are_shown_on_inputs_that_share_some():
    kernel = parse("CategoryKernel([1, 2])")
    assert len(set(kernel(example_for(kernel).inputs).ravel())) == 4


def test_the_menu_starts_with_the_common_families_and_has_each_heading_once():
    options = control(render(view_of("explore")), "family:pick")["options"]
    headings = [heading for heading, _ in groupby(option.section for option in options)]
    assert len(headings) == len(set(headings)) and headings[0] == "Common"
    assert [option.value for option in options[:4]] == ["RBF", "Matern", "Periodic", "Linear"]


def density(page, text, **settings):
    board = render(view_of(page), {"kernel": text, "density": "1"} | settings)
    assert_presentable(board)
    return board.panels["density"]["figure"]["data"]


@pytest.mark.parametrize("page", ["explore", "compose"])
def test_the_drawn_density_and_lines_give_the_kernel_back(page):
    text, d = "RBF(2) * Cosine(1.2) + 0.5 * Periodic(4, 1.5)", np.linspace(0, 3, 7)
    area, lines = density(page, text)
    step = area["x"][1] - area["x"][0]
    weights, frequencies = np.r_[step * area["y"], lines["y"]], np.r_[area["x"], lines["x"]]
    waves = np.cos(2 * np.pi * np.outer(d, frequencies))
    assert_allclose(waves @ weights, parse(text)([0], d)[0], atol=2e-3)


def test_the_density_follows_normalising_pinning_and_the_plane():
    now, pinned = density("explore", "RBF(1, variance=5)", normalize="1", pinned="RBF(0.5, variance=2)")
    assert (now["y"][0], pinned["y"][0]) == pytest.approx(np.sqrt(8 * np.pi) * np.array([1, 0.5]), rel=1e-3)
    assert len(density("explore", "RBF()", pinned="Linear()")) == 1
    first, second = density("explore", "RBF([1, 2])")
    assert second["y"][0] == pytest.approx(2 * first["y"][0], rel=0.01)


def test_white_noise_is_flat():
    (area,) = density("explore", "WhiteNoise(3)")
    assert_allclose(area["y"], 3 * 2 * 6 / 199)


@pytest.mark.parametrize(
    "text", ["RBF(variance=0)", "RBF(1e-9)", "RBF(1e200)", "Cosine(1e-5)", "Matern(1e-3)"]
)
def test_extreme_kernels_are_drawn(text):
    assert density("explore", text)


@pytest.mark.parametrize("text", ["Linear()", "Modulated(RBF())", "CategoryKernel([1, 2])", "NGramKernel()"])
def test_no_density_is_offered_for_other_kernels(text):
    assert "density" not in keys("explore", text) | keys("compose", text)


def test_a_spectrum_that_cannot_be_held_says_so_and_the_rest_is_shown():
    board = render(view_of("explore"), {"kernel": "Periodic(1, 1e-7)", "density": "1"})
    assert "too intricate" in board.panels["density"]["paragraphs"][0] and "gram" in board.panels


@pytest.mark.parametrize(
    ("page", "link"),
    [("explore", {}), ("compose", {}), ("compose", {"view": "derive"}), ("theorem", {"view": "operators"})],
)
def test_round_off_is_shown_only_on_request(page, link):
    def names(**settings):
        figure = render(view_of(page), link | settings).panels["spectrum"]["figure"]
        return [trace["name"] for trace in figure["data"]]

    assert "round-off" not in names() and "round-off" in names(round_off="1")


@pytest.mark.parametrize("normalize", [False, True])
def test_systems_that_were_fitted_before_give_the_kernels_own_gram_matrix(normalize):
    for order, decay in ((2, 0.2), (2, 0.7), (3, 0.7)):
        kernel = FittedSystems(SubspaceKernel(decay=decay), order, lags=4)
        shown = Evaluation.of(kernel, example_for(kernel), normalize, seed=0)
        assert_allclose(shown.gram, shown.in_effect(shown.example.inputs), atol=1e-12)
