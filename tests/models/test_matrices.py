import io

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from kernels import kernel_pca
from kernelscope.models.matrices import examine, matrix_space
from kernelscope.readers.matrices import MATRIX
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import from_uploads

POINTS = np.random.default_rng(0).normal(size=(40, 3)) * [3, 2, 1] + 10
CENTRED = POINTS - POINTS.mean(axis=0)
DISTANCES = squareform(pdist(POINTS))


def saved(values, form="%.18e", **told):
    np.savetxt(file := io.BytesIO(), values, form)
    return MATRIX(from_uploads([("matrix.txt", file.getvalue())]), Reading(told))


@pytest.mark.parametrize("power", [1, 2])
def test_distances_give_the_dot_products_and_principal_components_of_their_points(power):
    found = examine(saved(DISTANCES**power))
    left, singular, _ = np.linalg.svd(CENTRED, full_matrices=False)
    assert (found.verdict, found.spectrum.rank) == ("PSD", 3)
    np.testing.assert_allclose(found.compared.space.gram, CENTRED @ CENTRED.T, atol=1e-10)
    np.testing.assert_allclose(found.spectrum.values[:3], singular**2)
    np.testing.assert_allclose(abs(kernel_pca(found.compared.space)), abs(left * singular)[:, :2], atol=1e-7)


def test_the_distances_round_a_square_are_not_euclidean():
    """D² is circulant with first row 0, 1, 4, 1, so −HD²H/2 has the eigenvalues 2, 2, 0 and −1."""
    steps = np.array([np.roll([0, 1, 2, 1], i) for i in range(4)])
    found = examine(saved(steps))
    np.testing.assert_allclose(found.spectrum.values, [2, 2, 0, -1], atol=1e-12)
    assert "not Euclidean: 1 negative eigenvalue, down to −1, with 20%" in found.compared.notes[0]
    space = found.compared.space
    np.testing.assert_allclose(space.squared * space.diameter**2, steps**2)


def test_an_indefinite_matrix_is_embedded_as_the_nearest_psd_one():
    compared = matrix_space(saved([[1, 2], [2, 1]]))
    np.testing.assert_allclose(compared.space.gram, np.full((2, 2), 1.5))
    assert compared.settings["lowest_eigenvalue"] == pytest.approx(-1)
    assert "set to 0" in compared.notes[-1]


@pytest.mark.parametrize("form", ["%.2f", "%.5f", "%.4g"])
@pytest.mark.parametrize("values", [np.exp(-(DISTANCES**2) / 900), DISTANCES, DISTANCES**2], ids="KDS")
def test_rounding_alone_does_not_condemn_a_matrix(values, form):
    assert examine(saved(values, form)).verdict == "PSD within rounding"
    assert examine(saved(values, form, rounded="0")).verdict == "not PSD"


@pytest.mark.parametrize(
    ("values", "form"),
    [
        (np.tanh(CENTRED @ CENTRED.T / 20 + 1), "%.2f"),
        (squareform(pdist(POINTS, "cityblock")), "%.2f"),
        ([[1, 0.8, 0.2], [0.8, 1, 0.8], [0.2, 0.8, 1]], "%g"),
    ],
    ids=["sigmoid", "city block", "typed"],
)
def test_rounding_does_not_excuse_an_impostor(values, form):
    assert examine(saved(values, form)).verdict == "not PSD"
