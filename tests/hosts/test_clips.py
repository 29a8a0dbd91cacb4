"""A visitor's clips beside saved models and the command line."""

import csv
import io
import json
import random

import cv2
import numpy as np
import pytest

from kernelscope.cli import main
from tests.support import footage
from tests.support.archives import zipped
from tests.support.tabs import FakeTab


def rows(content):
    table = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    return [(r["name"], r["label"], r["cluster"]) for r in table], np.array(
        [[r["x"], r["y"]] for r in table], float
    )


def points(tab):
    return rows(tab.download("export:embedding.csv"))


def assert_same(mine, theirs):
    assert mine[0] == theirs[0]
    np.testing.assert_allclose(mine[1], theirs[1], atol=1e-5)


def names(tab):
    return [name for name, _, _ in points(tab)[0]]


@pytest.fixture
def owner(clips):
    return FakeTab("video").upload("folder", clips)


@pytest.mark.parametrize(
    ("edits", "flags"),
    [
        ({}, []),
        ({"preset": "paper"}, ["--preset", "paper"]),
        ({"clusters": 3}, ["--clusters", "3"]),
        ({"embedding": "pca", "clusters": 4}, ["--method", "pca", "--clusters", "4"]),
        ({"preset": "look"}, ["--observations", "pixels", "--mean", "1"]),
    ],
)
def test_the_page_and_the_command_agree_however_the_files_arrive(clips, tmp_path, edits, flags):
    files = clips | {"clips/sway/broken.mp4": b"no", "clips/sway 2/0.mp4": clips["clips/sway/0.mp4"]}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    main(["embed", str(tmp_path / "clips"), "--out", str(tmp_path / "out"), *flags])
    shuffled = random.Random(0).sample(sorted(files.items()), len(files))
    tab = FakeTab("video").edit("kernel:decay", 2).upload("folder", dict(shuffled[:5]))
    tab.upload("folder", dict(shuffled[5:]))
    for key, value in edits.items():
        tab.edit(key, value)
    assert_same(points(tab), rows((tmp_path / "out/embedding.csv").read_bytes()))
    mine, theirs = (
        json.loads(tab.download("export:report.json")),
        json.loads((tmp_path / "out/report.json").read_text()),
    )
    assert all(mine[key] == theirs[key] for key in ("settings", "notes", "skipped"))
    shown = [
        control["label"]
        for control in tab.reply["controls"]
        if control["type"] == "remark" and isinstance(control["label"], str) and not control["href"]
    ]
    assert mine["notes"] == shown and shown


def numbered(pattern, motion, look):
    frames = footage.scene(motion, look, seconds=0.8)
    return {pattern.format(n): cv2.imencode(".png", each)[1].tobytes() for n, each in enumerate(frames)}


@pytest.fixture(scope="module")
def frames():
    """Two clips share a folder, and four have one each."""
    files = numbered("set/cross/a_{}.png", "cross", 0) | numbered("set/cross/b_{}.png", "cross", 1)
    for look, motion in enumerate(["bounce", "bounce", "sway", "sway"]):
        files |= numbered(f"set/{motion}/take {look}/{{}}.png", motion, look)
    return files


def test_numbered_frames_give_the_commands_result_in_two_uploads_or_a_zip(frames, tmp_path):
    for name, content in frames.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    main(["embed", str(tmp_path / "set"), "--out", str(tmp_path / "out")])
    expected = rows((tmp_path / "out/embedding.csv").read_bytes())
    assert [row[:2] for row in expected[0]][1:4] == [
        ("take 1", "bounce"),
        ("a_#.png", "cross"),
        ("b_#.png", "cross"),
    ]
    shuffled = random.Random(0).sample(sorted(frames.items()), len(frames))
    tab = FakeTab("video").upload("folder", dict(shuffled[:70])).upload("folder", dict(shuffled[70:]))
    assert_same(points(tab.open("video", clips=tab.link["clips"], turn="0")), expected)
    assert_same(points(FakeTab("video").upload("clips", {"a.zip": zipped(frames)})), expected)


@pytest.mark.parametrize("index", [0, 2])
def test_removing_a_clip_of_frames_leaves_the_names_and_labels_of_the_rest(frames, index):
    tab = FakeTab("video").upload("folder", frames)
    before = [row[:2] for row in points(tab)[0]]
    tab.edit("view", "clips").act("shelf", "click", key=index).act("remove:clip")
    assert [row[:2] for row in points(tab)[0]] == before[:index] + before[index + 1 :]
    assert [row[:2] for row in points(tab.upload("folder", frames))[0]] == before


@pytest.mark.parametrize("pattern", ["frames/{}.png", "img_{}.png"])
def test_frames_with_the_names_of_earlier_ones_are_another_clip(clips, pattern):
    tab = FakeTab("video").upload("folder", clips)
    for look in 0, 1, 1:
        tab.upload("folder", numbered(pattern, "sway", look))
    assert len(names(tab)) == len(clips) + 2


def test_a_video_that_was_skipped_for_the_limit_is_read_when_added_again(clips, tmp_path, monkeypatch):
    late = {"late.mp4": footage.write(tmp_path / "late.mp4", footage.scene("cross")).read_bytes()}
    tab = FakeTab("video").upload("folder", clips)
    with monkeypatch.context() as full:
        full.setattr("kernelscope.video.limits.KEPT_BYTES", 1)
        assert "Skipped late.mp4: The limit" in tab.upload("clips", late).said
    assert "late.mp4" not in names(tab)
    assert "late.mp4" in names(tab.upload("clips", late))


def test_a_picture_that_followed_a_slider_can_be_set_upright(owner, clips):
    owner.edit("kernel:decay", 1.5)
    assert "turn" in owner.link
    fresh = FakeTab("video").upload("folder", clips).open("video", **owner.link | {"turn": "0"})
    assert_same(points(owner.act("turn:upright")), points(fresh))


@pytest.mark.parametrize("method", ["lle", "tsne"])
def test_saved_models_reopen_as_they_stood(owner, method):
    owner.open("video", clips=owner.link["clips"], embedding=method, clusters="3", turn="70m_2_0_1")
    later = FakeTab("video").upload("clips", {"models.npz": owner.download("export:models")})
    assert (later.value("embedding"), later.facts["clusters"], later.link["turn"]) == (
        method,
        "3",
        "70m_2_0_1",
    )
    assert_same(points(later), points(owner))


def test_a_second_file_of_models_with_the_same_names_is_added(clips):
    tab = FakeTab("video")
    for motion in ("bounce", "sway"):
        own = {name.rpartition("/")[2]: content for name, content in clips.items() if motion in name}
        tab.upload("clips", {"models.npz": FakeTab("video").upload("clips", own).download("export:models")})
    assert names(tab) == ["0.mp4", "1.mp4", "2.mp4", "0.mp4 (2)", "1.mp4 (2)", "2.mp4 (2)"]


def test_videos_take_the_place_of_their_models_in_either_order(owner, clips):
    models = {"models.npz": owner.download("export:models")}
    later = FakeTab("video").upload("clips", models).upload("folder", clips)
    assert names(later) == names(owner) == names(owner.upload("clips", models))
    assert later.control("order")
    later.edit("view", "clips").act("shelf", "click", key=0).act("remove:clip")
    assert names(later) == names(owner)[1:]


def test_the_pieces_of_a_film_take_the_place_of_their_models(tmp_path):
    shots = [footage.scene(("bounce", "sway")[look % 2], look, seconds=2) for look in range(5)]
    film = {"film.mp4": footage.write(tmp_path / "film.mp4", np.concatenate(shots)).read_bytes()}
    owner = FakeTab("video").upload("clips", film).edit("cut", "windows")
    later = FakeTab("video").upload("clips", {"m.npz": owner.download("export:models")}).upload("clips", film)
    assert names(later) == names(owner) and len(names(owner)) == 5
    assert names(owner.undo().edit("among", 0)) == ["film.mp4"]


def test_a_preset_is_lit_only_while_it_says_what_is_compared(owner, clips):
    models = owner.edit("preset", "paper").download("export:models")
    assert (
        FakeTab("video").upload("clips", {"m.npz": models}).upload("folder", clips).value("preset") == "paper"
    )
    assert owner.edit("preset", "motion").edit("pixels", 1).value("preset") == "other"
    assert owner.edit("preset", "other").value("pixels")
    assert not owner.edit("preset", "motion").value("pixels") and owner.value("preset") == "motion"


def test_only_a_clip_that_was_clicked_is_removed_and_it_can_come_back(owner, clips):
    everyone = names(owner)
    owner.edit("view", "clips").act("shelf", "click", key=2).act("remove:clip").act("remove:clip")
    assert names(owner) == everyone[:2] + everyone[3:]
    assert names(owner.undo()) == everyone
    assert names(owner.act("remove:clip").upload("folder", clips)) == everyone


def test_frames_rest_on_disk(owner):
    _, library = owner.workspace.memory["video.library"]
    assert all(clip.frames is None and clip.movie is None and clip.preview for clip in library.clip_set.clips)
