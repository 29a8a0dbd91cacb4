from dataclasses import replace

import numpy as np
import pytest

from kernels import LDS, RBF, MartinKernel, Normalized, Spectrum, SubspaceKernel, TrajectoryKernel
from kernelscope.errors import InputError
from kernelscope.readers.sources import from_paths, from_uploads
from kernelscope.video import clip as clip_module
from kernelscope.video import limits
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import Cutting
from kernelscope.video.settings import PRESETS, Settings
from tests.support.footage import read, scene, write

DEFAULT = PRESETS["default"]
KERNELS = [DEFAULT.kernel, SubspaceKernel(q=2), MartinKernel(), TrajectoryKernel(mean=1) + SubspaceKernel()]


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    return [
        write(folder / f"{motion}.mp4", scene(motion)).read_bytes() for motion in ("bounce", "sway", "cross")
    ]


def neighbours(distances):
    return (distances + np.diag(np.full(len(distances), np.inf))).argmin(axis=1)


def test_the_default_groups_by_motion_and_mean_pixels_by_look(collection):
    index = np.arange(9)
    assert (neighbours(collection.compare(DEFAULT).distances) // 3 == index // 3).all()
    assert (neighbours(collection.compare(Settings(("pixels",), mean=1)).distances) % 3 == index % 3).all()


def test_the_paper_preset_is_the_trajectory_kernel_on_pixels(collection):
    systems = [LDS.fit(clip.observe("pixels"), 10) for clip in collection.clips]
    assert systems[0].outputs == 3072
    expected = Normalized(TrajectoryKernel(decay=0.1, sensor=0))(systems)
    assert np.allclose(collection.compare(PRESETS["paper"]).gram, expected)


def test_several_observations_average_their_kernels(collection):
    parts = [collection.compare(replace(DEFAULT, observations=(name,))).gram for name in DEFAULT.observations]
    assert np.allclose(collection.compare(DEFAULT).gram, np.mean(parts, axis=0))


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_the_gram_matrix_is_psd_and_a_query_gives_its_row(collection, kernel):
    settings = replace(DEFAULT, kernel=kernel)
    gram, distances, _ = collection.compare(settings)
    assert Spectrum(gram).is_psd
    assert np.array_equal(gram, gram.T)
    row = collection.query(collection.clips[4], settings)
    assert np.allclose(row.gram, gram[4], atol=1e-6)
    assert np.allclose(row.distances, distances[4], atol=1e-3)


def test_martin_distances_do_not_tie(collection):
    distances = collection.compare(Settings(("pixels",), 10, MartinKernel(), mean=0)).distances
    assert len(set(distances[0].round(6))) == 9


def test_a_new_kernel_does_not_fit_and_a_new_order_does_not_observe(collection, monkeypatch):
    before = collection.compare(DEFAULT).gram
    monkeypatch.setattr(clip_module, "motion_observations", None)
    assert not np.allclose(collection.compare(replace(DEFAULT, order=3)).gram, before)
    monkeypatch.setattr(LDS, "fit", None)
    assert not np.allclose(collection.compare(replace(DEFAULT, kernel=SubspaceKernel(decay=1))).gram, before)


def test_old_fits_are_forgotten(collection, monkeypatch):
    monkeypatch.setattr("kernelscope.video.clip_set._SPARE_BYTES", 10**6)
    for order in range(1, 9):
        collection.compare(Settings(("pixels",), order))
    assert list(collection.clips[0].systems) == [("pixels", 8)]


def test_a_clip_that_only_flashes_is_compared_without_nan(collection):
    collection.add_frames(
        "flash", "", np.zeros((20, 48, 64), np.uint8) + np.arange(20, dtype=np.uint8)[:, None, None] * 9
    )
    for kernel in KERNELS:
        gram, distances, _ = collection.compare(replace(DEFAULT, kernel=kernel))
        assert np.isfinite([gram, distances]).all()


def test_bad_files_are_named_and_equal_names_stay_apart(videos):
    clips, seen = ClipSet(), []
    files = [
        ("x/run/a.mp4", videos[0]),
        ("x/bad.mp4", b"no"),
        ("x/walk/a.mp4", videos[1]),
        ("b.mp4", videos[2]),
    ]
    clips.add(from_uploads(files), progress=lambda done, text: seen.append(done))
    clips.add(from_uploads([("b.mp4", videos[0])]))
    assert [(clip.name, clip.label) for clip in clips.clips] == [
        ("run/a.mp4", "run"),
        ("walk/a.mp4", "walk"),
        ("b.mp4", ""),
        ("b.mp4 (2)", ""),
    ]
    assert [name for name, _ in clips.skipped] == ["bad.mp4"]
    assert seen == sorted(seen)
    assert seen[-1] == 1


@pytest.mark.parametrize(("limit", "value"), [("CLIPS", 2), ("KEPT_BYTES", 200_000)])
def test_a_full_collection_skips_the_rest_with_the_limit(videos, monkeypatch, limit, value):
    clips, cutting = ClipSet(), Cutting("random", 0.6, count=9)
    monkeypatch.setattr(limits, limit, value)
    clips.add(from_uploads([("a.mp4", videos[0])]), cutting)
    assert len(clips.clips) == 2
    assert "limit" in clips.skipped[0].reason


def test_a_long_file_is_noted_and_its_pieces_are_named_by_time(videos, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_CLIP", 1.0)
    clips, files = ClipSet(), from_uploads([("a.mp4", videos[0])])
    clips.add(files, Cutting("whole", 1))
    assert "first 1 s of a.mp4" in clips.notes[0]
    pieces = ClipSet().add(files, Cutting("windows", 0.8))
    assert [(clip.name, clip.source) for clip in pieces] == [
        ("a.mp4 @ 0.00s", "a.mp4"),
        ("a.mp4 @ 0.80s", "a.mp4"),
    ]


def test_dropping_the_frames_changes_no_result(videos):
    full, lean = ClipSet(), ClipSet(only=DEFAULT)
    for clips in (full, lean):
        clips.add(from_uploads(zip("abc", videos, strict=True)))
    assert lean.clips[0].frames is None
    assert np.array_equal(full.compare(DEFAULT).gram, lean.compare(DEFAULT).gram)


def test_copies_land_next_to_their_original(test_data, tmp_path):
    originals = ClipSet()
    originals.add(from_paths([test_data / "video/actions/skip"]))
    frames, _ = read(test_data / "video/actions/skip" / originals.clips[4].name)
    write(tmp_path / "coded.avi", frames, codec="mpeg4")
    write(tmp_path / "turned.mp4", np.rot90(frames, axes=(1, 2)), rotation=-90)
    write(tmp_path / "fast.mp4", frames[np.arange(0, len(frames), 25 / 60).astype(int)], 60)
    copies = ClipSet().add(from_paths([tmp_path]))
    assert [originals.query(copy, DEFAULT).distances.argmin() for copy in copies] == [4, 4, 4]


@pytest.mark.parametrize(
    "bad",
    [{"observations": ()}, {"observations": ("sound",)}, {"order": 0}, {"mean": np.nan}, {"kernel": RBF()}],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError):
        Settings(**bad)
