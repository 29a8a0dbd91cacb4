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
