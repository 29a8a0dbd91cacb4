"""The Video page has a control for each guess that it made."""

import json

import cv2
import numpy as np
import pytest

from kernelscope.video.cutting import GUESSES
from tests.support import footage
from tests.support.tabs import FakeTab

SCENE = footage.scene("sway", seconds=0.8)


def numbered(frames):
    return {f"roll/{n}.png": cv2.imencode(".png", frame)[1].tobytes() for n, frame in enumerate(frames)}


def guesses(tab):
    return [control["key"] for control in tab.reply["controls"] if control["key"] in GUESSES]


def only_clip(tab):
    (clip,) = tab.workspace.memory["video.library"][1].clip_set.clips
    return clip


def test_ordinary_videos_have_none(clips):
    assert guesses(FakeTab("video").upload("folder", clips)) == []


def test_the_frame_rate_can_be_given_saved_and_undone():
    tab = FakeTab("video").upload("folder", numbered(SCENE))
    assert guesses(tab) == ["frame_rate"] and only_clip(tab).duration == pytest.approx(0.8)
    assert only_clip(tab.edit("frame_rate", 10)).duration == pytest.approx(2)
    report = json.loads(tab.download("export:report.json"))
    assert report["settings"]["cutting"] == {"mode": "whole", "frame_rate": 10}
    assert "10 a second" in report["notes"][0]
    assert "1 to 1000" in tab.edit("frame_rate", 0).control("frame_rate")["error"]
    again = FakeTab("home").upload("project", {"a.kernelscope": tab.save_project()}).open("video")
    assert again.value("frame_rate") == "10" and only_clip(again).duration == pytest.approx(2)
    assert tab.undo().value("frame_rate") == "25" and only_clip(tab).duration == pytest.approx(0.8)


def test_photos_can_be_taken_as_frames():
    photos = [(255 * footage.texture(seed, (96, 128), 6)).astype(np.uint8) for seed in range(20)]
    tab = FakeTab("video").upload("folder", numbered(photos))
    assert guesses(tab) == ["skip_photos"] and "separate pictures" in tab.said
    assert len(only_clip(tab.edit("skip_photos", 0)).footage) == 20
    assert guesses(tab) == ["frame_rate", "skip_photos"]


def test_a_still_start_can_be_kept(tmp_path):
    moving = footage.scene("sway", seconds=7, rate=10)
    video = footage.write(tmp_path / "a.mp4", np.concatenate([moving[:1]] * 100 + [moving]), rate=10)
    tab = FakeTab("video").upload("clips", {"a.mp4": video.read_bytes()}).act("cut:undo")
    assert guesses(tab) == ["trim_start"] and only_clip(tab).start > 9
    assert only_clip(tab.edit("trim_start", 0)).start == 0 and guesses(tab) == ["trim_start"]


def test_the_notes_go_into_every_export_that_can_hold_words():
    rolls = {f"{n}{name}": frame for n in range(5) for name, frame in numbered(SCENE[n:]).items()}
    tab, note = FakeTab("video").upload("folder", rolls), "are taken as frames"
    assert note in tab.download("export:embedding.html").decode()
    again = FakeTab("video").upload("clips", {"models.npz": tab.download("export:models")})
    for each in (tab, again):
        assert note in json.loads(each.download("export:report.json"))["notes"][0]
