import numpy as np
import pytest
from sklearn.svm import LinearSVC

from kernels import RBF, Matern, Periodic
from kernelscope.board import Event, number, render
from kernelscope.errors import InputError
from kernelscope.exhibits.impostors import IMPOSTORS
from kernelscope.exhibits.rings import Plane, best_plane, lifted, two_rings
from kernelscope.views.mercer import view
from kernelscope.views.mercer.expansion import expand
from kernelscope.views.mercer.features import GRID


def trace(board, panel, index=0):
    return board.panels[panel]["figure"]["data"][index]


def test_brownian_motion_has_its_known_sines():
    x = (np.arange(400) + 0.5) / 400
    expansion = expand(np.minimum.outer(x, x), np.ones(400))
    frequencies = (np.arange(5) + 0.5) * np.pi
    np.testing.assert_allclose(expansion.values[:5], frequencies**-2, rtol=1e-3)
    np.testing.assert_allclose(
        expansion.functions[:, :5], 2**0.5 * np.sin(np.outer(x, frequencies)), atol=1e-6
    )


def test_rbf_under_a_bell_curve_has_geometric_eigenvalues():
    x = np.linspace(-9, 9, 200)
    ratio = (3 - 5**0.5) / 2  # for a unit length scale and a standard normal density
    values = expand(RBF()(x), np.exp(-(x**2) / 2)).values
    np.testing.assert_allclose(values[:8], (1 - ratio) * ratio ** np.arange(8), rtol=1e-8)


@pytest.mark.parametrize("family", [RBF, Matern, Periodic])
def test_eigenfunctions_do_not_flip_as_a_slider_moves(family):
    x = np.linspace(-3, 3, 120, endpoint=False)  # whole periods, where eigenvalues come in equal pairs
    steps = [
        expand(family(length_scale=scale)(x), np.ones(120)).functions[:, :7]
        for scale in np.geomspace(0.3, 2, 25)
    ]
    assert np.abs(np.diff(steps, axis=0)).max() < 0.3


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


@pytest.mark.parametrize("scatter", [0.07, 0.4])
def test_the_plane_is_that_of_a_support_vector_machine(scatter):
    points, sides = two_rings(0.7, scatter, 0)
    peer = LinearSVC(C=50, intercept_scaling=100, dual=False, tol=1e-12).fit(lifted(points), sides)
    plane = best_plane(lifted(points), sides)
    np.testing.assert_allclose(plane.score(lifted(points)), peer.decision_function(lifted(points)), atol=1e-2)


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
