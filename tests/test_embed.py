"""`ks.embed`, and what it and the estimators make of the things that people hold."""

import csv
import json

import networkx as nx
import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy.spatial.distance import cdist

import kernels as k
import kernelscope as ks
from kernelscope.cli import main
from tests.support.footage import scene, write
from tests.support.kinds import COLLECTIONS, save

MOTIONS = ["bounce", "sway"] * 3
FRAMES = [scene(motion, look, 0.8) for look, motion in enumerate(MOTIONS)]


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    for look, (motion, frames) in enumerate(zip(MOTIONS, FRAMES, strict=True)):
        (folder / motion).mkdir(exist_ok=True)
        write(folder / motion / f"{look}.mp4", frames)
    return folder


def assert_as_the_command(found, path, out, *flags):
    """tests/cli holds the command to the pages' numbers."""
    assert main(["embed", str(path), "--out", str(out), "--quiet", *flags]) == 0
    assert np.array_equal(found.gram, np.load(out / "gram.npy"))
    rows = list(csv.DictReader((out / "embedding.csv").read_text("utf-8-sig").splitlines()))
    assert found.points == pytest.approx(np.array([[row["x"], row["y"]] for row in rows], float), abs=1e-5)
    assert found.clusters.tolist() == [int(row["cluster"]) for row in rows]
    if found.scores:
        scores = json.loads((out / "report.json").read_text())["scores"]
        assert found.scores.adjusted_rand == pytest.approx(scores["adjusted_rand"])


@pytest.mark.parametrize("kind", ["series", "graphs", "texts"])
def test_it_gives_the_commands_numbers(kind, tmp_path):
    path = save(tmp_path, COLLECTIONS[kind])
    data = getattr(ks, f"read_{kind}")(path)
    found = ks.embed(data)
    assert_as_the_command(found, path, tmp_path / "out")
    assert found.scores and (found.names, found.labels) == (data.names, data.labels)
    assert np.array_equal(ks.embed(data.items, labels=data.labels).points, found.points)
    assert np.array_equal(ks.embed(path).gram, found.gram)
    figure = found.figure("label")
    assert isinstance(figure, go.Figure) and '"@' not in figure.to_json()
    assert len(figure.layout.images) == (0 if kind == "texts" else 8)


def test_a_gram_matrix_gives_the_commands_numbers(tmp_path):
    path = save(tmp_path, COLLECTIONS["matrix"])
    assert_as_the_command(ks.embed(np.loadtxt(path, delimiter=","), "precomputed"), path, tmp_path / "out")


def test_clips_give_the_commands_numbers_however_they_are_held(videos, tmp_path):
    data = ks.read_clips(videos)
    found = ks.embed(data)
    assert_as_the_command(found, videos, tmp_path / "a")
    assert_as_the_command(ks.embed(data, preset="paper"), videos, tmp_path / "b", "--preset", "paper")
    paths = sorted(videos.glob("*/*.mp4"))
    assert np.array_equal(ks.embed([str(path) for path in paths]).gram, found.gram)
    raw = [FRAMES[int(path.stem)] for path in paths]
    assert ks.embed(raw).gram == pytest.approx(found.gram, abs=0.05)  # but for the file's compression
    assert len(found.figure().layout.images) == 6


def test_frames_may_be_floats_or_in_colour_and_of_any_size():
    kernel, grey = k.Normalized(ks.Observed(k.RawTraceKernel(), "pixels")), FRAMES[0]
    same = [grey / 255, grey.astype(float), np.stack([grey] * 3, axis=3)]
    assert kernel([grey], same) == pytest.approx(1, abs=1e-12)
    alike = [grey.repeat(3, 1).repeat(3, 2), grey / 1e4 - 7, grey.astype(np.uint16) * 16]
    assert kernel([grey], alike) == pytest.approx(1, abs=1e-3)
    assert kernel([grey], FRAMES[1:2]) < 0.99


def test_an_estimator_takes_a_dataset_paths_and_frames(videos):
    data = ks.read_clips(videos)
    model = ks.KernelClassifier(k.SubspaceKernel(q=1), C=10).fit(data)
    assert model.predict(data).tolist() == data.labels
    assert model.decision_function(sorted(videos.glob("*/*"))) == pytest.approx(model.decision_function(data))
    assert model.predict(FRAMES).tolist() == MOTIONS


def test_networkx_graphs_are_told_apart_by_the_attribute_that_is_named():
    elements, graphs = ["C", "N"] * 5, [nx.path_graph(4 + n // 2) for n in range(10)]
    for graph, element in zip(graphs, elements, strict=True):
        nx.set_node_attributes(graph, element, "element")
    kernel = k.Normalized(k.OnAttributes(k.WeisfeilerLehmanKernel(), "element"))
    assert ks.embed(graphs, kernel, elements).scores.nearest_neighbour == 1
    assert ks.KernelClassifier(kernel).fit(graphs[:8], elements[:8]).predict(graphs[8:]).tolist() == [
        "C",
        "N",
    ]
    with pytest.warns(UserWarning, match="labels='element'"):
        assert ks.embed(graphs, labels=elements).scores.nearest_neighbour == 0
    sizes = k.from_function(lambda a, b: a.number_of_edges() * b.number_of_edges())
    assert ks.embed(graphs, sizes).gram[0, -1] == 3 * 7
    assert ks.embed(nx.path_graph("abcdef"), k.DiffusionKernel()).names == [*"abcdef"]


def test_a_table_may_hold_its_labels_and_columns_in_any_units():
    rng, species = np.random.default_rng(0), np.array(["a", "b"] * 15)
    columns = {"small": (species == "a") + rng.normal(0, 0.05, 30), "large": rng.normal(0, 1e6, 30)}
    table = pd.DataFrame(columns | {"soil": "clay", "species": species}, index=range(100, 130))
    found = ks.embed(table, labels="species", method="pca", clusters=2)
    assert found.scores.nearest_neighbour == 1 and found.names[0] == "100" and found.clusters.max() == 1
    X = table[["small"]].to_numpy()
    assert ks.embed(X, "RBF(2)").gram == pytest.approx(np.exp(-cdist(X, X, "sqeuclidean") / 8))


def test_what_is_left_out_or_not_psd_is_said():
    with pytest.warns(UserWarning, match="Left out 1 item"):
        found = ks.embed({"a": "the cat", "b": "", "c": "the hat"}, labels=[1, 2, None])
    assert (found.indices.tolist(), found.names, found.labels) == ([0, 2], ["a", "c"], ["1", ""])
    with pytest.warns(UserWarning, match="not PSD"):
        ks.embed([[1, 2], [2, 1]], "precomputed")
    with pytest.warns(UserWarning, match="not symmetric"):
        ks.embed([[1, 0.2], [0.7, 1]], "precomputed")
    with pytest.warns(UserWarning, match="not PSD"):
        found = ks.embed(np.arange(9), k.from_function(lambda x, y: abs(x - y) < 2))
    assert any("negative eigenvalues" in note for note in found.notes)


@pytest.mark.parametrize(
    ("X", "options", "words"),
    [
        ([], {}, "one or more items"),
        (["a b", "c d"], {"labels": [1]}, "one class for each of the 2"),
        (["a b", "c d"], {"kernel": k.RBF()}, "Choose one on strings"),
        (["a b", "c d"], {"order": 2}, "only for series and clips"),
        (["a b", "c d"], {"neighbors": 2}, "The options are: method, neighbours"),
        ([{1}, {2}], {}, "no usual kernel"),
        ([1, 2], {"kernel": min}, "from_function"),
        (np.ones((2, 3)), {"kernel": "precomputed"}, "square"),
        (nx.path_graph(3), {}, "one graph"),
        (["missing.mp4"], {}, "no file or folder missing.mp4"),
        ([FRAMES[0], FRAMES[0][:5]], {}, r"X\[1\] .* too short"),
        ([FRAMES[0] * np.nan], {}, "NaN"),
        ([np.ones((20, 3, 30, 30))], {}, r"\(frames, height, width, 3\)"),
    ],
)
def test_bad_input_names_its_cause(X, options, words):
    with pytest.raises(ValueError, match=words):
        ks.embed(X, **options)
