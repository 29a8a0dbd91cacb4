import csv
import json

import numpy as np
import pytest

from kernels import FeatureSpace
from kernelscope.cli import main
from kernelscope.results import neighbour_accuracy
from tests.support.footage import scene, write


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    for motion in ("bounce", "sway"):
        for look in range(3):
            write(folder / motion / f"{motion}{look}.mp4", scene(motion, look))
    (folder / "sway" / "empty.mp4").touch()
    return folder


def embed(out, *arguments):
    assert main(["embed", *map(str, arguments), "--out", str(out)]) == 0
    with (out / "embedding.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return rows, np.load(out / "gram.npy"), json.loads((out / "report.json").read_text())


def test_it_writes_the_embedding_gram_matrix_and_report(folder, tmp_path, capsys):
    rows, gram, report = embed(tmp_path / "new" / "out", folder, "--clusters", 2)
    assert list(rows[0]) == ["name", "label", "x", "y", "cluster"]
    assert (rows[0]["name"], rows[0]["label"], gram.shape) == ("bounce0.mp4", "bounce", (6, 6))
    assert report["scores"]["adjusted_rand"] == 1
    assert [each["name"] for each in report["skipped"]] == ["empty.mp4"]
    printed = capsys.readouterr().err
    assert "Skipped empty.mp4: The file is empty" in printed
    assert "Reading" in printed


def test_saved_models_open_again_with_another_kernel(folder, tmp_path):
    embed(tmp_path, folder, "--preset", "paper", "--order", 4, "--save-models")
    kernel = ["--kernel", "SubspaceKernel(q=2)"]
    rows, gram, report = embed(tmp_path / "a", tmp_path / "models.npz", *kernel)
    direct = embed(tmp_path / "b", folder, "--observations", "pixels", "--order", 4, "--mean", 0, *kernel)
    assert rows == direct[0]
    assert np.array_equal(gram, direct[1])
    assert report["settings"]["kernel"].startswith("SubspaceKernel(q=2")


def test_a_file_is_cut_only_when_asked(folder, tmp_path):
    file = folder / "sway" / "sway0.mp4"
    rows, gram, report = embed(tmp_path, file)
    assert gram.tolist() == [[1]]
    assert report["notes"]
    rows, _, report = embed(tmp_path, file, "--cut", "windows", "--seconds", 0.8)
    assert [row["name"] for row in rows] == ["sway0.mp4 @ 0.00s", "sway0.mp4 @ 0.80s"]
    assert report["settings"]["cutting"] == {"mode": "windows", "seconds": 0.8}
    assert len(embed(tmp_path, file, "--cut", "random", "--seconds", 1, "--count", 7)[0]) == 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--kernel", "RBF()"], "compared as systems"),
        (["--kernel", "Nonsense()"], "Nonsense"),
        (["--observations", "sound"], "spectrum"),
        (["--order", "99"], "order"),
        (["--count", "5"], "--cut random"),
        (["models.npz"], "alone"),
    ],
)
def test_a_bad_setting_is_a_message_before_any_work(folder, tmp_path, capsys, arguments, message):
    assert main(["embed", str(folder), *arguments, "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_nothing_usable_and_nowhere_to_write_are_messages(folder, tmp_path, capsys):
    assert main(["embed", str(tmp_path / "gone.mp4"), "--out", str(tmp_path)]) == 2
    assert "Skipped gone.mp4: There is no such file" in capsys.readouterr().err
    assert main(["embed", str(folder), "--out", str(folder / "sway" / "empty.mp4")]) == 2
    assert "Cannot write" in capsys.readouterr().err


def test_real_actions_are_grouped_by_action(test_data, tmp_path):
    rows, gram, report = embed(tmp_path, test_data / "video/actions", "--clusters", 10)
    actors = [row["name"].split("_")[0] for row in rows]
    assert len(rows) == 93
    assert neighbour_accuracy(FeatureSpace(gram), [row["label"] for row in rows], actors) >= 0.93
    assert report["scores"]["adjusted_rand"] >= 0.7
