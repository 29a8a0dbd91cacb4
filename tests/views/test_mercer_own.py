import io
import json

import numpy as np
import pytest

from kernelscope.board import render
from kernelscope.views.mercer import view
from tests.support.boards import assert_presentable
from tests.support.kinds import npy
from tests.support.tabs import FakeTab

POINTS = np.random.default_rng(0).normal(size=(12, 3)) + np.repeat([[0], [9]], 6, axis=0)
GRAM = POINTS @ POINTS.T


@pytest.mark.parametrize("part", ["verdict", "map", "scores"])
def test_the_example_fills_each_part(part):
    assert_presentable(render(view, {"view": "own", "show": part}))


def test_the_example_is_a_file_that_can_be_uploaded():
    tab = FakeTab("mercer", view="own")
    facts, file = tab.facts, tab.download("template")
    assert facts["psd"] == "not PSD" and b"London,Europe,0,126" in file
    assert tab.upload("matrix", {"cities.csv": file}).facts == facts and tab.held == ["cities.csv"]


def test_a_matrix_and_its_labels_are_judged_scored_and_exported():
    tab = FakeTab("mercer", view="own").upload("matrix", {"K.npy": npy(GRAM), "y.txt": "a\n" * 6 + "b\n" * 6})
    assert tab.panels == ["verdict", "embedding", "spectrum"] and tab.facts["psd"] == "PSD"
    assert tab.edit("show", "scores").facts["nearest_neighbour"] == "100%"
    np.testing.assert_allclose(np.load(io.BytesIO(tab.download("export:gram.npy"))), GRAM)
    report = json.dumps(json.loads(tab.download("export:report.json")))
    assert "The matrix is PSD" in report and "order of the matrix's rows" in report


def test_a_doubt_opens_the_sheet_and_its_control_changes_the_verdict():
    tab = FakeTab("mercer", view="own").upload("matrix", {"D.csv": "0,1,4\n1,0,1\n4,1,0"})
    assert tab.panels[0] == "import" and tab.facts["psd"] == "PSD"
    assert tab.edit("entries", "distance").facts["psd"] == "not PSD"


def test_a_bad_file_and_another_tab_lose_nothing():
    tab = FakeTab("mercer", r="9").edit("view", "own").upload("matrix", {"K.npy": npy(GRAM)})
    tab.edit("clusters", 3).upload("matrix", {"X.npy": npy(POINTS)})
    assert "Save a square array" in tab.said and tab.held == ["K.npy"]
    assert tab.edit("view", "features").value("r") == 9
    assert tab.edit("view", "own").facts["clusters"] == "3"


@pytest.mark.parametrize("values", [np.zeros((6, 6)), np.ones((6, 6)), -np.eye(6), np.eye(2), GRAM * 1e90])
def test_odd_matrices_still_give_a_verdict(values):
    tab = FakeTab("mercer", view="own").upload("matrix", {"K.npy": npy(values)})
    assert tab.facts["psd"] == ("not PSD" if values[0, 0] < 0 else "PSD") and not tab.said
