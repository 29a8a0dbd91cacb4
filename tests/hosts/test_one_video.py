"""A visitor with too few videos to embed still gets a result."""

import io
import json

import numpy as np
import pytest

from kernelscope.cli import main
from kernelscope.datasets.video.demo import PAIRS, demo_clips
from kernelscope.video.automatic import cutting_for
from kernelscope.video.cutting import Cutting
from kernelscope.views.video.page import TABS
from tests.support import footage
from tests.support.tabs import FakeTab


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    """One-file uploads by name. The film has five shots, and a sixth that is too still to model."""
    root = tmp_path_factory.mktemp("videos")
    shots = [footage.scene(("bounce", "sway")[look % 2], look, 3, rate=10) for look in range(5)]
    frames = {
        "sway": footage.scene("sway", seconds=0.9, rate=10),
        "bounce": footage.scene("bounce", rate=10),
        "take": footage.scene("sway", seconds=16, rate=10),
        "film": np.concatenate([*shots, footage.scene("still", 5, rate=10)]),
    }
    paths = [footage.write(root / f"{name}.mp4", each, rate=10) for name, each in frames.items()]
    return {path.stem: {path.name: path.read_bytes()} for path in paths}


def gram(tab):
    return np.load(io.BytesIO(tab.download("export:gram.npy")))


def panel(tab, id):
    return next(each for each in tab.reply["panels"] if each["id"] == id)


def shown(tab):
    return [int(item["key"]) for item in panel(tab, "neighbours")["items"]]


def test_a_short_clip_is_placed_among_the_demo_with_its_neighbours_first(videos):
    tab = FakeTab("video").upload("clips", videos["sway"])
    assert "Your clip is placed among 36" in tab.summary and tab.panels[0] == "neighbours"
    assert shown(tab) == list(np.argsort(-gram(tab)[0])[:4])
    np.testing.assert_allclose(gram(tab)[1:, 1:], gram(FakeTab("video")), atol=1e-6)
    assert len(demo_clips().clips) == len(PAIRS)
    for name in TABS:
        assert not tab.edit("view", name).said
    assert len(panel(tab, "shelf")["items"]) == 1
    assert gram(tab.edit("among", 0)).shape == (1, 1)


def test_a_second_clip_is_selected_and_each_badge_is_clear_of_the_thumbnails(videos):
    tab = FakeTab("video").upload("clips", videos["bounce"]).upload("clips", videos["sway"])
    assert shown(tab)[0] == 1 and panel(tab, "gram")["title"] == "How alike yours are"
    layout = panel(tab, "embedding")["figure"]["layout"]
    assert len(layout["annotations"]) == 2

    def under(x, y):
        images = enumerate(layout["images"])
        return [i for i, image in images if abs(image["x"] - x) < 2 and abs(image["y"] - y) < 1.5]

    for item, badge in enumerate(layout["annotations"]):
        assert under(badge["x"], badge["y"]) == [item] and not under(badge["ax"], badge["ay"])
    assert len(gram(tab.undo())) == 1 + len(PAIRS)


@pytest.mark.parametrize("among", [1, 0])
def test_saved_models_and_a_project_reopen_with_or_without_the_demo(videos, among):
    tab = FakeTab("video").upload("clips", videos["sway"] | videos["bounce"]).edit("among", among)
    models = FakeTab("video").upload("clips", {"models.npz": tab.download("export:models")})
    project = FakeTab("home").upload("project", {"work.kernelscope": tab.save_project()}).open("video")
    for later in models, project:
        np.testing.assert_allclose(gram(later), gram(tab), atol=1e-6)


def test_the_command_opens_models_that_stood_among_the_demo(videos, tmp_path):
    tab = FakeTab("video").upload("clips", videos["sway"] | videos["bounce"])
    tab.edit("clusters", 7).edit("neighbours", 9)
    (tmp_path / "models.npz").write_bytes(tab.download("export:models"))
    assert main(["embed", str(tmp_path / "models.npz"), "--out", str(tmp_path / "out")]) == 0
    np.testing.assert_allclose(np.load(tmp_path / "out/gram.npy"), gram(tab)[:2, :2], atol=1e-6)


def test_a_long_take_is_cut_into_windows_until_the_visitor_says_no(videos):
    tab = FakeTab("video").upload("clips", videos["take"])
    assert "cut into 8 clips of 2 s" in tab.summary and "timeline" in tab.panels
    project = FakeTab("home").upload("project", {"work.kernelscope": tab.save_project()}).open("video")
    assert project.summary == tab.summary
    assert "Your clip is placed" in tab.act("cut:undo").summary
    assert "Your 2 clips are placed" in tab.upload("clips", videos["sway"]).summary
    assert "cut into 8 clips" in tab.undo().undo().summary
    assert not tab.undo().held


def test_an_edited_film_is_cut_at_its_shots_and_only_bad_files_are_announced(videos):
    tab = FakeTab("video").upload("clips", videos["film"] | {"bad.mp4": b"no"})
    assert "cut into 5 shots" in tab.summary and tab.facts["cut"] == "5 shots"
    assert "Skipped bad.mp4" in tab.said and "film.mp4" not in tab.said
    assert len(json.loads(tab.download("export:report.json"))["skipped"]) == 2


def test_a_short_clip_is_kept_when_a_long_video_joins_it(videos):
    tab = FakeTab("video").upload("clips", videos["sway"]).upload("clips", videos["take"])
    assert "Your videos were cut into 9 clips" in tab.summary and not tab.said


def test_five_videos_stay_whole(videos, clips):
    assert len(gram(FakeTab("video").upload("clips", clips | videos["take"]))) == len(clips) + 1


@pytest.mark.parametrize(
    ("lengths", "mode", "seconds"),
    [([3, 15], "whole", None), ([16], "windows", 2), ([200], "windows", 5), ([3600], "random", 2)],
)
def test_the_cutting_suits_the_length(lengths, mode, seconds):
    chosen = cutting_for(lengths, Cutting()).describe()
    assert (chosen["mode"], chosen.get("seconds")) == (mode, seconds)
