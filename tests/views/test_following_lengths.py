"""A list whose length follows another parameter is resized when that one changes."""

import numpy as np
import pytest

from kernels import RBF, KernelError, OnColumns, Snapshot, WalkTraceKernel, Window, parse
from tests.support.tabs import FakeTab


@pytest.mark.parametrize("family", ["WalkTraceKernel", "WalkDeterminantKernel", "WalkFredholmKernel"])
@pytest.mark.parametrize(
    ("page", "link"), [("graphs", {"view": "collection"}), ("explore", {}), ("compose", {})]
)
def test_the_steps_of_a_walk_resize_its_weights(page, link, family):
    tab = FakeTab(page, kernel=f"{family}(steps=2, S=[1, 0.5, 0.25])", **link)
    for steps, weights in ((4, (1, 0.5, 0.25, 0.25, 0.25)), (1, (1, 0.5))):
        assert tab.edit("kernel:steps", steps).said == ""
        assert weights == parse(tab.link["kernel"]).S
        assert sum(each["key"].startswith("kernel:S.") for each in tab.reply["controls"]) == steps + 1


def test_a_matrix_of_weights_keeps_its_corner():
    kernel = 2 * WalkTraceKernel(q=1, steps=1, S=[[2, 1], [1, 3]])
    longer = kernel.replace({"kernel.steps": 2})
    np.testing.assert_array_equal(longer.kernel.S, [[2, 1, 0], [1, 3, 0], [0, 0, 3]])
    assert longer.replace({"kernel.steps": 1}) == kernel


@pytest.mark.parametrize(("before", "after"), [(Snapshot(5), Snapshot(2)), (Window(4, 2), Window(2, 2))])
def test_a_profile_stays_within_the_walk(before, after):
    assert after == WalkTraceKernel(q=1, steps=5, S=before).replace(steps=2).S


def test_weights_that_are_given_too_are_left_and_bad_steps_refused():
    kernel = WalkTraceKernel(steps=1, S=[1, 2])
    assert kernel.replace(steps=3, S=[5]).S == (5,)
    with pytest.raises(KernelError, match="steps must be"):
        kernel.replace(steps="many")


def test_length_scales_stay_with_their_columns():
    kernel = OnColumns(2 * RBF([1, 2, 4]), [0, 3, 5])
    assert kernel.replace(columns=[5, 0]) == OnColumns(2 * RBF([4, 1]), [5, 0])
    assert kernel.replace(columns=[0, 1, 3, 5]) == OnColumns(2 * RBF([1, 2, 2, 4]), [0, 1, 3, 5])
