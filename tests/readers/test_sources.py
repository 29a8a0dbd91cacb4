import os

import pytest

from kernelscope.errors import InputError
from kernelscope.readers.sources import from_paths, from_uploads
from kernelscope.video import limits
from tests.support.archives import zipped


def test_a_folder_labels_its_files_and_litter_is_passed_over(tmp_path):
    for name in ["set/run/a.mp4", "set/walk/a.mp4", "set/walk/._a.mp4", "set/.git/x", "set/Thumbs.db"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"x")
    (tmp_path / "set/run/loop").symlink_to(tmp_path / "set")
    found = from_paths([tmp_path / "set"])
    assert [(each.path, each.label) for each in found] == [
        ("set/run/a.mp4", "run"),
        ("set/walk/a.mp4", "walk"),
    ]
    (alone,) = from_paths([tmp_path / "set/run/a.mp4"])
    assert (alone.label, alone.identity) == ("run", found[0].identity)


def test_missing_files_and_pipes_are_refused_when_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.mp4")
    missing, pipe = from_paths([tmp_path / "gone.mp4", tmp_path / "pipe.mp4"])
    with pytest.raises(InputError, match="no such file"):
        missing.open()
    with pytest.raises(InputError, match="not an ordinary file"):
        pipe.open()


def test_a_zip_gives_its_members_with_tidy_paths():
    members = {"walk/a.mp4": b"1", "top.mp4": b"2", "__MACOSX/walk/._a.mp4": b"", "../up\\b\n.mp4": b"3"}
    found = from_uploads([("Clips.ZIP", zipped(members))])
    assert [(each.path, each.label, each.open().read()) for each in found] == [
        ("Clips.ZIP/up/b .mp4", "up", b"3"),
        ("Clips.ZIP/top.mp4", "Clips", b"2"),
        ("Clips.ZIP/walk/a.mp4", "walk", b"1"),
    ]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped({"a.mp4": bytes(5000)}), "unpacks to"),
        (zipped(dict.fromkeys("abcd", b"")), "holds 4 files"),
        (zipped({}), "no files"),
        (zipped({"a.mp4": b"abc"})[:40], "truncated"),
    ],
    ids=["large", "many", "empty", "truncated"],
)
def test_a_zip_past_a_limit_or_broken_is_refused_whole(monkeypatch, data, reason):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    monkeypatch.setattr(limits, "CLIPS", 3)
    (source,) = from_uploads([("a.zip", data)])
    with pytest.raises(InputError, match=reason):
        source.open()


def test_a_damaged_member_does_not_spoil_the_others():
    data = bytearray(zipped({"a.mp4": bytes(range(200)), "b.mp4": b"fine"}))
    data[60] ^= 0xFF
    bad, good = from_uploads([("a.zip", bytes(data))])
    with pytest.raises(InputError, match="cannot be unpacked"):
        bad.open()
    assert good.open().read() == b"fine"
