import csv
import json
import re

import numpy as np
import pytest

from kernels import FeatureSpace
from kernelscope.errors import InputError
from kernelscope.results import Items, analyse, write_results

NAMES = ["=cmd()", "<script>alert(1)</script>", '海, "x".mp4', *"defghij"]
LABELS = ["a", "b"] * 5


@pytest.fixture
def analysis():
    X = np.random.default_rng(0).standard_normal((10, 3))
    return analyse(FeatureSpace(X @ X.T), LABELS, clusters=2)


def test_the_files_agree_with_the_analysis_and_keep_text_as_text(analysis, tmp_path):
    items = Items(NAMES, LABELS, [np.full((6, 8, 3), 20 * i, np.uint8) for i in range(10)])
    write_results(tmp_path, analysis, items, {"kernel": "<b>"}, [("x.mp4", "empty")])

    header, *rows = csv.reader((tmp_path / "embedding.csv").read_text("utf-8").splitlines())
    assert header == ["name", "label", "x", "y", "cluster"]
    assert [row[0] for row in rows] == ["'=cmd()", *NAMES[1:]]
    np.testing.assert_array_equal(
        np.array(rows)[:, 2:].astype(float), np.c_[analysis.points, analysis.clusters]
    )
    np.testing.assert_array_equal(np.load(tmp_path / "gram.npy"), analysis.space.gram)

    report = json.loads((tmp_path / "report.json").read_text())
    assert report["format_version"] == 1
    assert report["settings"] == {"kernel": "<b>", "embedding": "lle", "neighbours": 4, "clusters": 2}
    assert report["scores"]["nearest_neighbour"] == analysis.scores.nearest_neighbour
    assert report["skipped"] == [{"name": "x.mp4", "reason": "empty"}]

    html = (tmp_path / "embedding.html").read_text("utf-8")
    assert "<script" not in html and "<b>" not in html and "&lt;script&gt;" in html
    assert re.findall(r'(?:href|src)="(\w+):', html) == ["data"] * 10


def test_a_folder_that_cannot_be_written_is_named(analysis, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(InputError, match="taken"):
        write_results(tmp_path / "taken", analysis, Items(NAMES), {})
