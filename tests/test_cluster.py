"""Reading clips and searching kernels give the same results on a Dask cluster."""

import zipfile

import imageio.v3 as iio
import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster
from sklearn.datasets import make_moons

import kernelscope as ks
from kernelscope.video import limits, loading, parcel
from tests.support.footage import scene, write

pytestmark = pytest.mark.filterwarnings("ignore:.*was skipped")


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}  # its health page, off the usual port
    with LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Videos, a ZIP, numbered images, and files that cannot be used."""
    folder = tmp_path_factory.mktemp("videos")
    for look in range(3):
        write(folder / f"{look}.mp4", scene("sway", look, 1.2))
    with zipfile.ZipFile(folder / "packed.zip", "w") as archive:
        archive.write(folder / "0.mp4", "bounce/a.mp4")
    (folder / "frames").mkdir()
    for n, frame in enumerate(scene("bounce", 0, 0.6)):
        iio.imwrite(folder / "frames" / f"{n}.png", frame)
    (folder / "damaged.mp4").write_bytes(b"no video")
    (folder / "damaged.zip").write_bytes(b"no archive")
    return folder


def contents(data):
    return data.names, data.labels, data.notes, data.skipped, [item.tobytes() for item in data.items]


def test_clips_are_read_there(client, folder, monkeypatch):
    expected = ks.read_clips(folder, cut="windows", seconds=0.6)
    assert (len(expected), len(expected.skipped)) == (9, 2)
    with joblib.parallel_config(backend="dask"):
        with monkeypatch.context() as here:
            here.setattr(loading, "make_clip", None)
            assert contents(ks.read_clips(folder, cut="windows", seconds=0.6)) == contents(expected)
        monkeypatch.setattr(parcel, "MOST_BYTES", 0)  # too large to send
        assert contents(ks.read_clips(folder, cut="windows", seconds=0.6)) == contents(expected)


def test_the_limit_holds_for_all_workers_together(client, folder, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_BYTES", 3 * 15 * 96 * 72)
    with joblib.parallel_config(backend="dask"):
        found = ks.read_clips(*folder.glob("?.mp4"), cut="windows", seconds=0.6)
    assert len(found) == 3 and ["The limit of" in reason for _, reason in found.skipped] == [True, True]


def test_the_search_finds_the_same_kernel_there(client):
    X, y = make_moons(60, noise=0.2, random_state=0)
    expected = ks.KernelClassifier(budget=20).fit(X, y)

    def tasks_run():
        return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)

    before = tasks_run()
    with joblib.parallel_config(backend="dask"):
        found = ks.KernelClassifier(budget=20).fit(X, y)
    assert tasks_run() > before
    assert (found.kernel_, found.learner_, found.C_) == (expected.kernel_, expected.learner_, expected.C_)
    assert np.allclose(found.predict_proba(X), expected.predict_proba(X))
