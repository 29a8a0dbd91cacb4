import numpy as np
import pytest
from scipy.optimize import minimize

from kernels import RBF
from kernelscope.board import Event, number, render
from kernelscope.errors import InputError
from kernelscope.exhibits.impostors import IMPOSTORS
from kernelscope.exhibits.rings import Plane, best_plane, lifted, two_rings
from kernelscope.views.mercer import view
from kernelscope.views.mercer.features import GRID


def trace(board, panel, index=0):
    return board.panels[panel]["figure"]["data"][index]


def test_what_is_missing_is_the_eigenvalues_left_out():
    values = np.linalg.eigvalsh(RBF(0.7)(GRID))[::-1]
    for count in (1, 4, 12):
        board = render(view, {"r": str(count)})
        assert np.linalg.matrix_rank(trace(board, "rebuilt")["z"]) == count
        assert np.linalg.norm(trace(board, "missing")["z"]) == pytest.approx(np.linalg.norm(values[count:]))
        assert board.facts["share"] == f"{values[:count].sum() / values.sum():.1%}"
        assert int(board.facts["needed"]) == np.argmax(values.cumsum() >= 0.99 * values.sum()) + 1


@pytest.mark.parametrize("density", ["even", "bell"])
def test_a_cubic_kernel_is_complete_with_four_features(density):
    board = render(view, {"r": "9", "density": density}, edits={"family:pick": "Polynomial"})
    assert "only 4" in board.panels["eigenfunctions"]["caption"]
    assert np.abs(trace(board, "missing")["z"]).max() < 1e-9
    np.testing.assert_allclose(trace(board, "function", 0)["y"], trace(board, "function", 1)["y"])


def test_the_zero_kernel_has_no_features():
    assert render(view, {"kernel": "RBF(variance=0)"}).facts["needed"] == "0"


def test_a_kernel_on_the_plane_is_refused():
    with pytest.raises(InputError, match="on a line"):
        render(view, {"kernel": "RBF([1, 2])"})


def test_the_lift_is_the_feature_map_of_the_quadratic_kernel():
    points = np.random.default_rng(0).normal(size=(20, 2))
    np.testing.assert_allclose(lifted(points) @ lifted(points).T, (points @ points.T) ** 2, atol=1e-12)


@pytest.mark.parametrize(("scatter", "shift"), [(0.07, 0), (0.4, 0), (0.07, 2)])
def test_the_plane_minimises_the_squared_hinge_loss(scatter, shift):
    flat, sides = two_rings(0.7, scatter, shift)
    points = lifted(flat)

    def loss(weights):
        normal, offset = weights[:3], weights[3]
        return normal @ normal / 2 + 50 * np.sum((1 - sides * (points @ normal + offset)).clip(min=0) ** 2)

    plane = best_plane(points, sides)
    assert loss(np.r_[plane.normal, plane.offset]) <= 1.001 * minimize(loss, np.zeros(4)).fun


def test_the_rings_part_only_when_lifted_about_their_centre():
    def separated(**settings):
        return int(render(view, {"view": "lift"} | settings).facts["separated"].rstrip("%"))

    assert separated() == 100
    assert separated(lift="0") < 70
    assert separated(lift="0", scatter="0") == 50
    assert separated(shift="1") < 100


def test_a_plane_through_the_middle_of_a_cube_cuts_a_regular_hexagon():
    corners = Plane(np.ones(3), -1.5).section(np.zeros(3), np.ones(3))
    np.testing.assert_allclose(np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1), [0.5**0.5] * 6)
    assert not len(Plane(np.ones(3), 1).section(np.zeros(3), np.ones(3)))


@pytest.mark.parametrize("name", IMPOSTORS)
def test_the_witness_on_show_gives_the_lowest_eigenvalue(name):
    board = render(view, {"view": "impostors"}, events=[Event(f"pick_{name}", "click")])
    matrix, drawn = trace(board, "gram")["z"], trace(board, "witness")
    vector = drawn.get("z", drawn["y"]).ravel()
    lowest = np.linalg.eigvalsh(matrix)[0]
    assert lowest < -0.1
    assert vector @ matrix @ vector == pytest.approx(lowest)
    assert (board.link.get("impostor", "sigmoid"), board.facts["psd"], board.facts["witness_variance"]) == (
        name,
        "not PSD",
        number(lowest),
    )


@pytest.mark.parametrize(("power", "verdict"), [("1", "PSD"), ("2", "PSD"), ("2.01", "not PSD")])
def test_the_powered_rbf_is_a_kernel_up_to_the_square(power, verdict):
    board = render(view, {"view": "impostors", "impostor": "power", "power": power})
    assert board.facts["psd"] == verdict
    assert ("witness_variance" in board.facts) == (verdict != "PSD")
