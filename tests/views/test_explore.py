import pytest
from numpy.testing import assert_allclose

from kernels import parse
from kernelscope.board import render
from kernelscope.datasets.examples import example_for
from kernelscope.views import view_of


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
