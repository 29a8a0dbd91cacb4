"""The released flags do what they did, and saved files still open."""

import json
import socket

import numpy as np
import pytest

from kernelscope.board import Upload, render
from kernelscope.cli import main
from kernelscope.views import view_of
from tests.compatibility.cases import embed, make_videos, read_results
from tests.compatibility.recorded import entries, files

# Saved systems give their Gram matrix up to round-off. From videos, it also depends on FFmpeg and OpenCV.
FROM_MODELS, FROM_VIDEOS = 1e-6, 0.02


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    make_videos(folder)
    return folder


@pytest.fixture(autouse=True)
def among_the_videos(folder, monkeypatch):
    monkeypatch.chdir(folder)


def assert_same_structure(new, old, path="report"):
    """Whatever a program read from the old JSON is in the new, and of the same type."""
    numbers = (int, float)
    assert type(new) is type(old) or (type(new) in numbers and type(old) in numbers), path
    if isinstance(old, dict):
        for key in old:
            assert key in new, f"{path}.{key}"
            assert_same_structure(new[key], old[key], f"{path}.{key}")
    elif isinstance(old, list) and old:
        for item in new:
            assert_same_structure(item, old[0], f"{path}[]")


def assert_same_results(new, old, tolerance):
    (header, *rows), gram, report = new
    (old_header, *old_rows), old_gram, old_report = old
    assert header == old_header
    assert [row[:2] for row in rows] == [row[:2] for row in old_rows]  # names and labels
    assert gram.dtype == np.float64
    np.testing.assert_allclose(gram, old_gram, atol=tolerance)
    assert_same_structure(report, old_report)
    assert (report["format_version"], report["count"]) == (old_report["format_version"], len(rows))


def read_models(path):
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    return json.loads(arrays.pop("header").tobytes()), arrays


@pytest.mark.parametrize(("release", "command", "old"), entries("commands.json"))
def test_flags_and_result_files(release, command, old, tmp_path, capsys):
    rows, gram, report = embed(tmp_path, *command.split())
    assert_same_results((rows, gram, report), (old["rows"], old["gram"], old["report"]), FROM_VIDEOS)

    settings = old["report"]["settings"]
    if "--clusters" not in command:  # the automatic count follows the Gram matrix
        settings = settings | {"clusters": report["settings"]["clusters"]}
    assert settings.items() <= report["settings"].items()
    assert np.isfinite([[float(row[2]), float(row[3])] for row in rows[1:]]).all()
    assert len({int(row[4]) for row in rows[1:]}) == settings["clusters"]
    assert [each["name"] for each in report["skipped"]] == [each["name"] for each in old["report"]["skipped"]]

    assert "<html" in (tmp_path / "embedding.html").read_text("utf-8")
    assert not (tmp_path / "models.npz").exists()
    assert not capsys.readouterr().out  # --quiet


@pytest.mark.parametrize("saved", files("saved/*"))
def test_saved_models_give_the_results_that_were_saved_with_them(saved, tmp_path):
    new, old = embed(tmp_path, saved / "models.npz"), read_results(saved)
    report, old_report = new[2], old[2]
    del old_report["settings"]["cutting"]  # saved clips are not cut again
    assert_same_results(new, old, FROM_MODELS)
    for name in ("observations", "order", "kernel", "mean"):
        assert report["settings"][name] == old_report["settings"][name]
    for name in old_report["scores"].keys() & {"nearest_neighbour", "chance"}:
        assert report["scores"][name] == pytest.approx(old_report["scores"][name])


@pytest.mark.parametrize("saved", files("saved/*"))
def test_saved_models_lose_nothing_when_opened_and_saved_again(saved, tmp_path):
    embed(tmp_path, saved / "models.npz", "--save-models")
    header, arrays = read_models(tmp_path / "models.npz")
    old_header, old_arrays = read_models(saved / "models.npz")
    assert old_header["settings"].items() <= header["settings"].items()
    for clip, old_clip in zip(header["clips"], old_header["clips"], strict=True):
        assert old_clip.items() <= clip.items()
    for name, old_array in old_arrays.items():
        np.testing.assert_allclose(arrays[name], old_array, atol=1e-12, err_msg=name)


@pytest.mark.parametrize("saved", files("saved/*"))
def test_saved_models_take_another_kernel(saved, tmp_path):
    _, gram, report = embed(tmp_path, saved / "models.npz", "--kernel", "SubspaceKernel(q=1)", "--mean", "0")
    assert report["settings"]["kernel"].startswith("SubspaceKernel(") and report["settings"]["mean"] == 0
    assert not np.allclose(gram, np.load(saved / "gram.npy"))


@pytest.mark.parametrize("saved", files("saved/*"))
def test_the_video_page_opens_saved_models(saved):
    upload = Upload("models.npz", (saved / "models.npz").read_bytes())
    board = render(view_of("video"), {"view": "kernel"}, uploads={"clips": [upload]})
    assert not [notice["text"] for notice in board.notices if notice["tone"] == "bad"]
    drawn = board.panels["gram"]["figure"]["data"][0]["z"]  # its clips may be sorted by cluster
    expected = np.load(saved / "gram.npy")
    np.testing.assert_allclose(np.sort(drawn, axis=None), np.sort(expected, axis=None), atol=FROM_MODELS)


@pytest.mark.parametrize("command", ["clips --order 99", "clips --kernel RBF()", "clips/notes.mp4"])
def test_a_bad_setting_or_no_usable_clip_exits_with_2(command, tmp_path, capsys):
    assert main(["embed", *command.split(), "--out", str(tmp_path)]) == 2
    assert capsys.readouterr().err


def test_the_app_takes_a_host_and_a_port(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["--host", "127.0.0.1", "--port", port]) == 2
    assert port in capsys.readouterr().err
