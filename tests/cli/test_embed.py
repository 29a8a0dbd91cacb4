import csv
import json

import numpy as np
import pytest

from kernels import FeatureSpace
from kernelscope.cli import main
from kernelscope.results import neighbour_accuracy
from kernelscope.results.alignment import Alignment
from kernelscope.video import saved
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


def test_saved_models_give_the_same_files_with_no_flags(folder, tmp_path):
    choices = ["--method", "tsne", "--neighbours", 3, "--clusters", 3, "--cut", "windows", "--seconds", 0.8]
    embed(tmp_path / "a", folder, *choices, "--save-models")
    embed(tmp_path / "b", tmp_path / "a/models.npz", "--save-models")
    embed(tmp_path / "c", tmp_path / "b/models.npz")
    for name in ("embedding.csv", "report.json", "embedding.html"):
        assert (tmp_path / "c" / name).read_text("utf-8") == (tmp_path / "a" / name).read_text("utf-8")


def test_a_saved_alignment_holds_until_a_flag_changes_the_picture(folder, tmp_path, capsys):
    def picture(name, *flags):
        rows = embed(tmp_path / "out", tmp_path / name, *flags)[0]
        return np.array([[row["x"], row["y"], row["cluster"]] for row in rows], float)

    embed(tmp_path, folder, "--clusters", 2, "--save-models")
    with (tmp_path / "models.npz").open("rb") as file:
        models = saved.read(file)
    arrangement = models.arrangement._replace(alignment=Alignment(0, True, (1, 0)))
    with (tmp_path / "turned.npz").open("wb") as file:
        saved.write(file, models._replace(arrangement=arrangement, notes=["A \x1b[2Jnote."]))

    mirrored = picture("models.npz") * [1, -1, -1] + [0, 0, 1]
    for same in ([], ["--method", "lle", "--clusters", 2, "--mean", 0.5]):
        np.testing.assert_array_equal(picture("turned.npz", *same), mirrored)
    for other in (["--method", "pca"], ["--neighbours", 3], ["--mean", 0.2]):
        np.testing.assert_array_equal(picture("turned.npz", *other), picture("models.npz", *other))
    for count in (3, "auto"):
        upright = picture("models.npz", "--clusters", count)
        np.testing.assert_array_equal(picture("turned.npz", "--clusters", count), upright * [1, -1, 1])
    assert "A ?[2Jnote." in capsys.readouterr().out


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
        (["--neighbours", "1"], "neighbours"),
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
