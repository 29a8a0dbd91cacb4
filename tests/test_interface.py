"""`import kernelscope as ks`: the readers, with the options and notes of the import sheet."""

import doctest
import json
import subprocess
import sys
import zipfile

import imageio.v3 as iio
import numpy as np
import pandas as pd
import pytest

import kernelscope as ks
from kernels import Graph
from tests.support.browser import ROOT
from tests.support.tabs import FakeTab

INPUTS = ROOT / "tests" / "readers" / "inputs"
FILES = {
    "levels.csv": "year;month;zip;level\n2024;1;01234;3,5\n2024;2;01234;-99,99\n2024;3;98765;4,25",
    "runs.csv": "trial,time,x,y\n"
    + "\n".join(f"{trial},{t},{t * trial % 7},{t % 3}" for trial in (1, 2) for t in range(12)),
    "trees.csv": "source,target\noak,elm\nelm,ash",
    "genes.fasta": ">a\nACGT\nACGT\n>b\nTTTT",
}


@pytest.fixture(autouse=True)
def _in_a_folder_of_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "dot").mkdir()
    for n in range(10):
        frame = np.zeros((72, 96), np.uint8)
        frame[30:40, 8 * n : 8 * n + 10] = 255
        iio.imwrite(tmp_path / "dot" / f"{n}.png", frame)


def test_the_import_loads_no_heavy_library():
    script = "import sys, kernelscope as ks; ks.read_table, ks.Dataset; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"streamlit", "pandas", "av", "cv2", "imageio", "sklearn", "networkx"} & set(loaded)


def test_work_without_video_loads_neither_streamlit_nor_a_video_library():
    script = """
import sys, kernels, kernelscope as ks
[getattr(ks, name) for name in ks.__all__ if name != "Observed"]
ks.read_table("levels.csv")
for data in ks.read_series("runs.csv"), ks.read_graphs("trees.csv"), "genes.fasta", [[1], [2]]:
    ks.embed(data).figure()
ks.KernelClassifier(budget=2).fit(["the cat", "a cat", "der Hund", "ein Hund"], [0, 0, 1, 1]).predict(["cat"])
ks.KernelRegressor(ks.as_sklearn(kernels.RBF())).fit([[0], [1], [2]], [0, 1, 0])
print(*sys.modules)
"""
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r}){script}"]
    loaded = subprocess.check_output(command, text=True).split()
    assert "sklearn" in loaded and not {"streamlit", "av", "cv2", "imageio"} & set(loaded)


@pytest.mark.parametrize("name", ks.__all__)
def test_each_docstring_has_an_example_that_runs(name):
    (test,) = [each for each in doctest.DocTestFinder().find(getattr(ks, name), name) if each.examples]
    assert not doctest.DocTestRunner().run(test).failed


def test_a_table_has_its_time_in_one_typed_column():
    table = ks.read_table(INPUTS / "table-date-and-time.csv")
    (time,) = table.select_dtypes("datetime")
    assert table[time].diff().dropna().eq(pd.Timedelta(hours=6)).all()
    assert any("joined" in note.lower() for note in table.attrs["notes"])


@pytest.mark.parametrize(
    ("options", "columns"),
    [
        ({"separator": "comma", "encoding": None}, ["source", "target"]),
        ({"header": 2}, ["oak", "elm"]),
        ({"header": np.int64(1)}, ["source", "target"]),
        ({"header": None}, ["column 1", "column 2"]),
        ({"header": False}, ["column 1", "column 2"]),
    ],
)
def test_options_take_natural_values(options, columns):
    assert list(ks.read_table("trees.csv", **{"header": 1} | options)) == columns


def test_a_doubt_is_a_warning_that_names_its_option(recwarn):
    path = INPUTS / "table-missing-mark.csv"
    with pytest.warns(UserWarning, match="no value.*Option: missing") as caught:
        ks.read_table(path)
    assert caught[0].filename == __file__
    assert ks.read_table(path, missing=[]).iloc[:, -1].min() == -99.99
    assert ks.read_table(path, missing=[-99.99, 310.5]).iloc[:, -1].count() == 5
    assert not recwarn


@pytest.mark.parametrize(
    ("read", "path", "options", "message"),
    [
        ("read_table", "levels.csv", {"sep": ";"}, "Did you mean 'separator'.*header, .*types"),
        ("read_table", "levels.csv", {"decimal": "x"}, r"takes one of '\.', ','"),
        ("read_table", "levels.csv", {"types": {"post": str}}, "no column 'post'.*'zip'"),
        ("read_table", "levels.csv", {"types": {"zip": "words"}}, "takes one of .*'text'"),
        ("read_table", "dot", {}, "holds 10 files"),
        ("read_table", "nowhere.csv", {}, "no file or folder nowhere.csv"),
        ("read_series", "runs.csv", {"roles": {"trial": "key"}}, "takes one of .*'series'"),
        ("read_graphs", "trees.csv", {"direct": True}, "Did you mean 'directed'"),
        ("read_clips", "dot", {"types": {}}, "The options are: count, cut, frame_rate"),
        ("read_clips", "dot", {"seconds": 1}, "needs cut=windows"),
        ("read_clips", "trees.csv", {}, "No clip could be used. trees.csv: It is not a video"),
    ],
)
def test_a_mistake_is_named_with_the_cure(read, path, options, message):
    with pytest.raises(ValueError, match=message):
        getattr(ks, read)(path, **options)


@pytest.mark.parametrize("paths", [(), (["runs.csv"],)])
def test_paths_are_given_one_by_one(paths):
    with pytest.raises(TypeError, match="Unpack a list"):
        ks.read_series(*paths)


def test_a_zip_gives_labels_and_what_was_skipped():
    with zipfile.ZipFile("texts.zip", "w") as archive:
        for n in range(6):
            archive.writestr(f"{'en' if n < 3 else 'fr'}/{n}.txt", f"Text number {n}.")
        archive.writestr("fr/empty.txt", "")
    with pytest.warns(UserWarning, match="empty.txt was skipped"):
        texts = ks.read_texts("texts.zip")
    assert texts.items == [f"Text number {n}." for n in range(6)]
    assert texts.labels == ["en"] * 3 + ["fr"] * 3
    assert [name for name, _ in texts.skipped] == ["texts.zip/fr/empty.txt"]


def test_graphs_keep_their_files_names():
    graphs = ks.read_graphs(INPUTS / "graph-pair-nodes.csv", INPUTS / "graph-pair-edges.csv")
    assert isinstance(graphs.items[0], Graph) and graphs.labels == [""]
    assert [sorted(names) for names in graphs.vertices] == [["Ash", "Elm", "Oak"]]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_notes_are_those_of_the_import_sheet():
    path = INPUTS / "series-returning-activity.csv"
    tab = FakeTab("systems", view="series").upload("series", {path.name: path.read_bytes()})
    notes, report = ks.read_series(path).notes, json.loads(tab.download("export:report.json"))
    assert notes and all(note in report["notes"] for note in notes)
