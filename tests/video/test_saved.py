import io
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest

from kernels import SubspaceKernel
from kernelscope.errors import InputError
from kernelscope.video import saved
from kernelscope.video.replay import replay
from kernelscope.video.settings import PRESETS

DEFAULT = PRESETS["default"]


def watch(movie):
    with av.open(io.BytesIO(movie)) as container:
        return np.array([frame.to_ndarray(format="gray") for frame in container.decode()], float)


@pytest.mark.parametrize("settings", PRESETS.values(), ids=PRESETS)
def test_saved_models_give_the_same_results_without_the_videos(collection, settings):
    opened, restored = saved.loads(saved.dumps(collection, settings))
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
    opened, settings = saved.loads(Path(__file__).with_name("models_v1.npz").read_bytes())
    assert [(clip.name, clip.label) for clip in opened.clips] == [(name, name) for name in ("bounce", "sway")]
    assert (settings.observations, settings.order) == (("spectrum", "flow", "layout"), 2)
    assert opened.compare(settings).gram[0, 1] == pytest.approx(0.509524025, rel=1e-6)


def test_other_files_newer_versions_and_large_ones_are_refused(collection, monkeypatch):
    data, other = saved.dumps(collection, DEFAULT), io.BytesIO()
    np.savez(other, header=np.array([{}], object))
    for bad in (b"", b"text", data[:-500], other.getvalue(), data[:9000] + bytes(99) + data[9099:]):
        with pytest.raises(InputError, match="damaged"):
            saved.loads(bad)
    with pytest.raises(InputError, match="limit"):
        saved.loads(data, most_bytes=1000)
    monkeypatch.setattr(saved, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match="format version 1"):
        saved.loads(data)


@pytest.mark.parametrize("observation", ["pixels", "layout"])
def test_more_states_reconstruct_better(collection, observation):
    few, many = (replay(collection.clips[3], observation, order) for order in (1, 12))
    errors = [np.abs(watch(each.reconstruction) - watch(each.observed)).mean() for each in (few, many)]
    assert errors[1] < errors[0]
    assert 0 < few.explained < many.explained <= 1
    assert watch(many.synthesis).shape == watch(many.observed).shape
    assert len(many.poles) == 12


def test_a_saved_model_still_synthesises(collection):
    opened, settings = saved.loads(saved.dumps(collection, PRESETS["paper"]))
    shown = replay(opened.clips[0], "pixels", settings.order)
    assert shown.observed is None
    assert watch(shown.synthesis).std(axis=0).max() > 10
