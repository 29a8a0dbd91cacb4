import numpy as np
import pytest
from scipy.optimize import minimize

from kernels import RBF, parse
from kernelscope.board import Event, number, render
from kernelscope.errors import InputError
from kernelscope.exhibits.mercer.impostors import IMPOSTORS
from kernelscope.exhibits.mercer.rings import Plane, best_plane, lifted, two_rings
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


@pytest.mark.parametrize("text", ["RBF(0.7)", "Matern(0.5, variance=3)", "SpectralMixture()"])
@pytest.mark.parametrize("count", [1, 5, 10])
def test_no_features_beat_mercers_and_each_error_is_that_of_its_picture(text, count):
    board, gram = render(view, {"view": "random", "kernel": text, "features": str(count)}), parse(text)(GRID)
    errors = {}
    for index, name in enumerate(("fourier", "nystrom", "mercer")):
        matrix, curve = trace(board, name)["z"], trace(board, "errors", index)
        errors[name] = np.linalg.norm(matrix - gram) / np.linalg.norm(gram)
        assert np.linalg.matrix_rank(matrix) <= count
        assert board.facts[f"{name}_error"] == f"{number(100 * errors[name])}%"
        assert curve["y"][curve["x"] == count] == pytest.approx([errors[name]])
    values = np.linalg.svd(gram, compute_uv=False)
    assert min(errors.values()) == errors["mercer"]
    assert errors["mercer"] == pytest.approx(np.linalg.norm(values[count:]) / np.linalg.norm(values))


def test_the_ticks_are_the_waves_and_landmarks_in_use():
    board = render(view, {"view": "random", "features": "3", "seed": "4"})
    angles = 2 * np.pi * np.outer(GRID, trace(board, "density", -1)["x"])
    waves, matrix = np.hstack([np.cos(angles), np.sin(angles)]), trace(board, "fourier")["z"]
    np.testing.assert_allclose(waves @ np.linalg.lstsq(waves, matrix)[0], matrix, atol=1e-8)
    rows = GRID.searchsorted(trace(board, "profile", -1)["x"])
    np.testing.assert_allclose(trace(board, "nystrom")["z"][rows], RBF(0.7)(GRID)[rows], atol=1e-8)


def test_a_kernel_that_is_not_stationary_keeps_its_other_features():
    board = render(view, {"view": "random", "features": "4"}, edits={"family:pick": "Polynomial"})
    assert "stationary" in board.panels["fourier"]["paragraphs"][0]
    assert board.facts == {"nystrom_error": "under 0.01%", "mercer_error": "under 0.01%"}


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
