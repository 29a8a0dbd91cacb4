import io
import json
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest

from kernels import SubspaceKernel
from kernelscope.errors import InputError
from kernelscope.results import Arrangement
from kernelscope.results.alignment import Alignment
from kernelscope.video import saved
from kernelscope.video.clip import Skipped
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import Cutting
from kernelscope.video.replay import replay
from kernelscope.video.settings import PRESETS

DEFAULT = PRESETS["default"]


def written(*fields):
    file = io.BytesIO()
    saved.write(file, saved.SavedModels(*fields))
    return file.getvalue()


def reopened(data, **limit):
    models = saved.read(io.BytesIO(data), **limit)
    return ClipSet(models.clips), models.settings


def watch(movie):
    with av.open(io.BytesIO(movie)) as container:
        return np.array([frame.to_ndarray(format="gray") for frame in container.decode()], float)


@pytest.mark.parametrize("settings", PRESETS.values(), ids=PRESETS)
def test_saved_models_give_the_same_results_without_the_videos(collection, settings):
    opened, restored = reopened(written(collection.clips, settings))
    assert restored == settings
    for a, b in zip(opened.clips, collection.clips, strict=True):
        assert (a.name, a.label, a.duration, a.thumbnail, a.preview) == (
            b.name,
            b.label,
            b.duration,
            b.thumbnail,
            None,
        )
    for each in (settings, replace(settings, kernel=SubspaceKernel(q=2), mean=0.2)):
        assert np.array_equal(opened.compare(each).gram, collection.compare(each).gram)
        assert opened.compare(each).notes == collection.compare(each).notes
    with pytest.raises(InputError, match="without its video"):
        opened.compare(replace(settings, order=2))
    assert len(opened.compare(settings).gram) == 9


def test_a_file_of_format_version_1_still_opens():
    # Never regenerate this file: it stands for what users saved. Its clips are synthetic.
    opened, settings = reopened(Path(__file__).with_name("models_v1.npz").read_bytes())
    assert [(clip.name, clip.label) for clip in opened.clips] == [(name, name) for name in ("bounce", "sway")]
    assert (settings.observations, settings.order) == (("spectrum", "flow", "layout"), 2)
    assert opened.compare(settings).gram[0, 1] == pytest.approx(0.509524025, rel=1e-6)


def test_other_files_newer_versions_and_large_ones_are_refused(collection, monkeypatch):
    data, other = written(collection.clips, DEFAULT), io.BytesIO()
    np.savez(other, header=np.array([{}], object))
    for bad in (b"", b"text", data[:-500], other.getvalue(), data[:9000] + bytes(99) + data[9099:]):
        with pytest.raises(InputError, match="damaged"):
            reopened(bad)
    with pytest.raises(InputError, match="limit"):
        reopened(data, most_bytes=1000)
    monkeypatch.setattr(saved, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match="format version 1"):
        reopened(data)


def test_the_choices_notes_and_skipped_files_are_kept(collection):
    arrangement = Arrangement("tsne", 3, 2, Alignment(-35.123456, True, (1, 0)))
    rest = (DEFAULT, arrangement, Cutting("random", 1.5, 7, 3), ("A note.",), (Skipped("x.mp4", "Empty."),))
    assert saved.read(io.BytesIO(written(collection.clips, *rest)))[1:] == (*rest, False)
    with Path(__file__).with_name("models_v1.npz").open("rb") as file:
        assert saved.read(file)[2:] == (Arrangement(), None, (), (), False)


def test_a_file_name_that_is_not_unicode_does_not_spoil_the_file(collection):
    clip = replace(collection.clips[0], name="caf\udce9.mp4")
    data = written([clip], DEFAULT, Arrangement(), None, (), [Skipped("\udce9", "Empty.")])
    models = saved.read(io.BytesIO(data))
    assert (models.clips[0].name, models.skipped[0].name) == ("caf?.mp4", "?")


def test_other_footage_with_the_same_name_has_another_key(collection):
    first, second = (written([replace(clip, name="0.mp4")], DEFAULT) for clip in collection.clips[:2])
    keys = [reopened(data)[0].clips[0].key for data in (first, first, second)]
    assert keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("arrangement", each) for each in (None, {}, Arrangement("umap").describe())),
        *(("cutting", each) for each in ("whole", {}, {"mode": "odd"}, {"mode": "windows", "seconds": "2"})),
        ("cutting", {"mode": "random", "seconds": 2, "count": 1.5, "seed": 0}),
        ("cutting", {"mode": "windows", "seconds": float("nan")}),
        *(("notes", each) for each in ("text", [1], None)),
        *(("skipped", each) for each in ({}, ["ab"], [{"name": "a"}], [{"name": "a", "reason": 1}])),
    ],
)
def test_a_bad_value_in_the_header_is_damage(collection, key, value):
    arrays, file = dict(np.load(io.BytesIO(written(collection.clips[:1], DEFAULT)))), io.BytesIO()
    header = json.loads(arrays.pop("header").tobytes()) | {key: value}
    np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)
    with pytest.raises(InputError, match="not a file of saved models, or it is damaged"):
        saved.read(file)


@pytest.mark.parametrize("observation", ["pixels", "layout"])
def test_more_states_reconstruct_better(collection, observation):
    few, many = (replay(collection.clips[3], observation, order) for order in (1, 12))
    errors = [np.abs(watch(each.reconstruction) - watch(each.observed)).mean() for each in (few, many)]
    assert errors[1] < errors[0]
    assert 0 < few.explained < many.explained <= 1
    assert watch(many.synthesis).shape == watch(many.observed).shape
    assert len(many.poles) == 12


def test_a_saved_model_still_synthesises(collection):
    opened, settings = reopened(written(collection.clips, PRESETS["paper"]))
    shown = replay(opened.clips[0], "pixels", settings.order)
    assert shown.observed is None
    assert watch(shown.synthesis).std(axis=0).max() > 10
