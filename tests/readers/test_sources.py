import os

import pytest

from kernelscope.errors import InputError
from kernelscope.readers.sources import from_paths, from_uploads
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
    monkeypatch.setattr("kernelscope.readers.sources.UNPACKED_BYTES", 1000)
    monkeypatch.setattr("kernelscope.readers.sources.MOST_FILES", 3)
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


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        ("cafe\u0301/走る.mp4".encode(), "café/走る.mp4"),  # macOS: decomposed UTF-8, and no flag says so
        ("café/Müller.mp4".encode("cp437"), "café/Müller.mp4"),  # Windows
    ],
)
def test_names_in_a_zip_are_read_as_their_system_wrote_them(stored, name):
    stand_in = "x" * len(stored)
    (source,) = from_uploads([("a.zip", zipped({stand_in: b"1"}).replace(stand_in.encode(), stored))])
    assert (source.path, source.label, source.open().read()) == (f"a.zip/{name}", "café", b"1")


def test_names_that_a_zip_marks_as_utf8_are_left_alone():
    (source,) = from_uploads([("a.zip", zipped({"├⌐ 走る.mp4": b"1"}))])
    assert source.name == "├⌐ 走る.mp4"


def test_a_zip_packed_by_an_unknown_method_gets_advice_that_works(test_data):
    for source in from_paths([test_data / "inputs/video-deflate64.zip"]):
        with pytest.raises(InputError, match="Unpack it, and add the folder"):
            source.open()
