import io
import time
from dataclasses import replace

import cv2
import numpy as np
import pytest

from kernels import LDS
from kernelscope.readers.sources import from_paths
from kernelscope.video import saved
from kernelscope.video.clip import Clip
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import Cutting
from kernelscope.video.matching import without_doubles
from kernelscope.video.settings import PRESETS
from tests.support.footage import scene, write

DEFAULT = PRESETS["default"]


def clip_of(frames, name="0.mp4", label=""):
    return ClipSet().add_frames(name, label, frames)


def models_of(clips, settings=DEFAULT):
    """The clips as a file gives them back. The clips themselves stay without systems."""
    file = io.BytesIO()
    saved.write(
        file, saved.SavedModels([replace(clip, systems={**clip.systems}) for clip in clips], settings)
    )
    return saved.read(file).clips


def rounded_otherwise(frames):
    return (frames + np.random.default_rng(0).choice([-1, 0, 0, 1], frames.shape)).clip(0, 255).astype("u1")


def jpeg(image, quality=80):
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


@pytest.mark.parametrize("settings", PRESETS.values(), ids=PRESETS)
def test_among_namesakes_only_the_same_footage_matches(settings):
    # In look 0, bounce and sway even begin with the same frame.
    scenes = [scene(motion, look) for motion in ("bounce", "sway", "cross") for look in (0, 1)]
    models = models_of([clip_of(frames, "old/0.mp4", "old") for frames in scenes], settings)
    videos = [clip_of(rounded_otherwise(frames), "new/er/0.mp4 (2)", "er") for frames in scenes]
    for index, video in enumerate(videos):
        others = models[:index] + models[index + 1 :]
        assert without_doubles(others, [video]) == (others, [])
        assert without_doubles(models, [video]) == (others, [(models[index], video)])
    assert without_doubles(models, videos[::-1]) == ([], list(zip(models, videos, strict=True)))


def test_the_same_swing_at_another_speed_is_other_footage():
    slow, fast = (clip_of(scene("sway", times=np.arange(50) / rate)) for rate in (25, 12.5))
    assert not without_doubles(models_of([slow], PRESETS["paper"]), [fast])[1]


def test_file_name_and_times_must_agree_but_not_the_order_or_jpeg_quality():
    video = clip_of(scene("sway"))
    (model,) = models_of([video])
    for change in ({"source": "1.mp4"}, {"start": 0.04}, {"duration": 2}):
        assert not without_doubles([replace(model, **change)], [video])[1]
    coarser = jpeg(cv2.imdecode(np.frombuffer(model.thumbnail, np.uint8), cv2.IMREAD_COLOR), 70)
    assert without_doubles([replace(model, thumbnail=coarser, duration=1.56)], [video])[1]
    for settings in (replace(DEFAULT, order=2), PRESETS["paper"]):
        assert without_doubles([model], models_of([video], settings))[1]
        assert not without_doubles([model], models_of([clip_of(scene("bounce", 1))], settings))[1]
    assert without_doubles([], [video]) == ([], [])
    assert without_doubles([model], []) == ([model], [])


def test_pieces_of_a_film_match_from_another_folder(tmp_path):
    pieces = []
    for folder in "ab":
        film = write(tmp_path / folder / "film.mp4", scene("sway", seconds=3))
        pieces.append(ClipSet().add(from_paths([film]), Cutting("windows", 1)))
    models = models_of(pieces[0])
    assert without_doubles(models, pieces[1][1:]) == (
        models[:1],
        list(zip(models, pieces[1], strict=True))[1:],
    )


def test_copies_match_one_each_and_by_label():
    (model,) = models_of([clip_of(scene("sway"))])
    models, present = ([replace(model, label=label) for label in labels] for labels in ("abcdefg", "gfedcb"))
    new, pairs = without_doubles(models, present)
    assert new == models[:1]
    assert [(a.label, b.label) for a, b in pairs] == [(label, label) for label in "bcdefg"]


def test_with_a_damaged_thumbnail_the_systems_decide():
    sway, bounce = models_of([clip_of(scene("sway")), clip_of(scene("bounce"))])
    size = sway.thumbnail.index(b"\xff\xc0") + 5
    huge = sway.thumbnail[:size] + b"\xfd" * 4 + sway.thumbnail[size + 4 :]
    for thumbnail in (b"", b"text", sway.thumbnail[:30], sway.thumbnail[:900], huge):
        damaged = replace(sway, thumbnail=thumbnail)
        assert without_doubles([damaged], [bounce, sway])[1] == [(damaged, sway)]
        assert not without_doubles([damaged], [replace(bounce, thumbnail=thumbnail)])[1]
        assert not without_doubles([replace(damaged, systems={})], [damaged])[1]


def test_thousands_with_one_name_and_one_picture_are_quick():
    rng, picture = np.random.default_rng(0), jpeg(scene("still")[0])
    systems = [LDS(np.ones((40, 1)), [[0.5]], mean=rng.random(40)) for _ in range(4000)]
    models, present = (
        [Clip("", "0.mp4", "", "0.mp4", 0, 2, picture, systems={("flow", 1): each}) for each in some]
        for some in (systems[:3000], systems[:999:-1])
    )
    began = time.thread_time()
    new, pairs = without_doubles(models, present)
    assert time.thread_time() - began < 20  # comparing every pair in full would take minutes
    assert new == models[:1000]
    assert all(a.systems["flow", 1] is b.systems["flow", 1] for a, b in pairs)


def test_real_clips_match_only_themselves_even_under_one_name(test_data):
    clips = ClipSet(only=DEFAULT).add(from_paths([test_data / "video/textures"]))
    present = [replace(clip, source="0.mp4", label="", duration=1) for clip in clips]
    models = models_of(present)
    assert without_doubles(models, present) == ([], list(zip(models, present, strict=True)))
    for index, model in enumerate(models):
        assert not without_doubles([model], present[:index] + present[index + 1 :])[1]
