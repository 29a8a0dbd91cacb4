import io
import wave
from unittest.mock import Mock

import av
import cv2
import numpy as np
import pytest

from kernelscope.errors import InputError
from kernelscope.readers.sources import from_paths
from kernelscope.video import limits
from kernelscope.video.cutting import whole
from kernelscope.video.frames import working_frames
from kernelscope.video.opening import open_video
from kernelscope.video.picture import from_arrays
from kernelscope.video.previews import preview, thumbnail
from tests.support.footage import scene, spoil, write

SCENE = scene("sway")
CONTAINERS = {
    "mp4": "libx264",
    "mov": "mjpeg",
    "mkv": "libx264",
    "webm": "libvpx",
    "avi": "mpeg4",
    "gif": "gif",
}


def piece_of(path):
    with open_video(from_paths([path])[0]) as video:
        return whole(video.pictures())


def frames_of(frames):
    return working_frames(whole(from_arrays(frames, 25)))


def assert_shows_the_scene(path):
    found, expected = working_frames(piece_of(path)), frames_of(SCENE)
    assert found.shape[1:] == expected.shape[1:]
    assert abs(len(found) - len(expected)) <= 1
    assert np.corrcoef(found[:38].ravel(), expected[:38].ravel())[0, 1] > 0.97


@pytest.mark.parametrize(("suffix", "codec"), [*CONTAINERS.items(), ("ts", "libx264"), ("mpg", "mpeg2video")])
def test_each_container_gives_the_same_frames_whatever_its_name(tmp_path, suffix, codec):
    assert_shows_the_scene(write(tmp_path / f"a.{suffix}", SCENE, codec=codec).rename(tmp_path / "b.mp4"))


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "avi"])
def test_tags_that_are_not_utf8_do_no_harm(tmp_path, suffix):
    path = write(tmp_path / f"a.{suffix}", SCENE, codec=CONTAINERS[suffix], title="Cafe creme")
    assert b"Cafe creme" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Cafe creme", "Café crème".encode("latin-1")))
    assert_shows_the_scene(path)


@pytest.mark.parametrize("mistake", [TypeError, ValueError])
def test_a_wrong_call_to_the_decoder_is_not_blamed_on_the_file(tmp_path, monkeypatch, mistake):
    path = write(tmp_path / "a.mp4", SCENE)
    monkeypatch.setattr(av, "open", Mock(side_effect=mistake("no such argument")))
    with pytest.raises(mistake, match="no such argument"):
        piece_of(path)


def test_a_failure_in_the_callers_own_work_is_not_blamed_on_the_file(tmp_path):
    (source,) = from_paths([write(tmp_path / "a.mp4", SCENE)])
    with pytest.raises(av.FFmpegError), open_video(source) as video:
        for _ in video.pictures():
            write(tmp_path / "preview.mp4", SCENE, preset="misspelt")


def test_a_file_that_has_gone_is_refused_with_the_reason(tmp_path):
    (source,) = from_paths([write(tmp_path / "a.mp4", SCENE)])
    (tmp_path / "a.mp4").unlink()
    with pytest.raises(InputError, match="cannot be read"), open_video(source):
        pass


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_declared_rotation_and_mirroring_are_applied(tmp_path, turns, mirror):
    stored = np.rot90(SCENE[:, :, ::-1] if mirror else SCENE, -turns, axes=(1, 2))
    assert_shows_the_scene(write(tmp_path / "a.mp4", stored, rotation=90 * turns, mirror=mirror))


def test_pixel_aspect_is_applied(tmp_path):
    squeezed = [cv2.resize(image, (64, 96), interpolation=cv2.INTER_AREA) for image in SCENE]
    assert_shows_the_scene(write(tmp_path / "a.mp4", squeezed, aspect=2))


@pytest.mark.parametrize("rate", [15, 30, 60, 240])
def test_other_rates_are_resampled(tmp_path, rate):
    assert_shows_the_scene(write(tmp_path / "a.mp4", scene("sway", rate=rate), rate))


def test_timestamps_count_and_not_the_declared_rate(tmp_path):
    times = np.r_[np.arange(0, 0.8, 1 / 50), np.arange(0.8, 1.6, 1 / 16)]
    assert_shows_the_scene(write(tmp_path / "a.mkv", scene("sway", times=times), 90, times=times))


def test_joined_recordings_play_one_after_the_other(tmp_path):
    path = write(tmp_path / "a.ts", SCENE)
    path.write_bytes(path.read_bytes() * 2)
    assert piece_of(path).end == pytest.approx(3.2, abs=0.1)


@pytest.mark.parametrize(
    ("suffix", "codec"),
    [(suffix, "libx264") for suffix in ("avi", "asf", "flv", "mkv", "mp4", "mpg", "ts")]
    + [("avi", "mpeg4"), ("asf", "mpeg4"), ("avi", "mpeg2video"), ("mpg", "mpeg2video")],
)
def test_frames_that_are_stored_out_of_order_are_all_shown_on_time(tmp_path, suffix, codec):
    path = write(tmp_path / f"a.{suffix}", SCENE, codec=codec, bf="3", b="2M")
    assert [picture.time for picture in piece_of(path).pictures] == pytest.approx(np.arange(40) / 25)
    assert_shows_the_scene(path)


@pytest.mark.parametrize(("suffix", "seconds"), [("ts", 1.6), ("mpg", 1.6), ("mkv", 9.6), ("mp4", 9.6)])
def test_a_leap_in_a_broadcast_clock_is_closed_but_a_pause_in_a_file_stays(tmp_path, suffix, seconds):
    times = np.arange(40) / 25 + 8 * (np.arange(40) >= 20)
    with open_video(from_paths([write(tmp_path / f"a.{suffix}", SCENE, times=times)])[0]) as video:
        assert whole(video.pictures()).end == pytest.approx(seconds, abs=0.05)
        assert video.seconds() == pytest.approx(seconds, abs=0.1)


@pytest.mark.parametrize(
    ("width", "height", "aspect"), [(96, 128, 1), (256, 96, 1), (64, 96, 2), (128, 96, 2)]
)
def test_a_recording_that_changes_shape_keeps_its_proportions(tmp_path, width, height, aspect):
    disc = np.zeros((height, width), np.uint8)
    cv2.ellipse(disc, (width // 2, height // 2), (30 // aspect, 30), 0, 0, 360, 255, -1)
    parts = write(tmp_path / "a.ts", SCENE), write(tmp_path / "b.ts", [disc] * 20, aspect=aspect)
    (tmp_path / "both.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    piece = piece_of(tmp_path / "both.ts")
    bright = piece.pictures[-1].luma > 128
    assert bright.any(axis=0).sum() == pytest.approx(bright.any(axis=1).sum(), abs=2)
    assert len(working_frames(piece)) == 60


@pytest.mark.parametrize("colour", [0, 255])
@pytest.mark.parametrize(
    ("suffix", "codec"), [("mov", "qtrle"), ("mov", "png"), ("webm", "libvpx-vp9"), ("mkv", "ffv1")]
)
def test_motion_in_the_transparency_is_seen(tmp_path, suffix, codec, colour):
    frames = np.stack([np.full_like(SCENE, colour)] * 3 + [SCENE], axis=-1)
    found = working_frames(piece_of(write(tmp_path / f"a.{suffix}", frames, codec=codec)))
    assert abs(np.corrcoef(found.ravel(), frames_of(SCENE).ravel())[0, 1]) > 0.97


@pytest.mark.parametrize(
    ("name", "count", "seconds"),
    [
        ("video-alpha.mov", 75, 3),
        ("video-b-frames.avi", 75, 3),
        ("video-changes-shape.ts", 150, 6),
        ("video-clock-jump.ts", 150, 6),
        ("video-latin1-title.avi", 75, 3),
        ("video-padded.gif", 20, 2),
    ],
)
def test_awkward_real_files_are_read_whole(test_data, name, count, seconds):
    piece = piece_of(test_data / "inputs" / name)
    assert len(piece.pictures) == count
    assert len(working_frames(piece)) == 25 * seconds


@pytest.mark.parametrize("gain", [1, 0.15])
@pytest.mark.parametrize("bars", [(30, 0), (0, 60), (20, 20)])
def test_black_bars_are_cut_off(tmp_path, bars, gain):
    padded = np.pad((gain * SCENE).astype(np.uint8), [(0, 0), *zip(bars, bars, strict=True)])
    frames = working_frames(piece_of(write(tmp_path / "a.mp4", padded)))
    assert frames.shape[2] / frames.shape[1] == pytest.approx(4 / 3, abs=0.06)


def test_a_black_background_is_not_taken_for_bars():
    frames = np.zeros((20, 96, 128), np.uint8)
    for step, frame in enumerate(frames):
        cv2.circle(frame, (54 + step, 48), 12, 255, -1)
    assert frames_of(frames).shape == (20, 72, 96)


def test_a_dark_clip_is_brought_to_full_contrast():
    assert np.ptp(frames_of(spoil(SCENE, np.random.default_rng(0), gain=0.08))) == 255


def sound():
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    return content.getvalue()


def sound_in_mp4():
    content = io.BytesIO()
    with av.open(io.BytesIO(sound())) as source, av.open(content, "w", format="mp4") as target:
        stream = target.add_stream("aac", 8000)
        for frame in [*source.decode(audio=0), None]:
            target.mux(stream.encode(frame))
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b"", "empty"),
        (lambda: b"Dear diary\n" * 99, "not a video"),
        (lambda: np.random.default_rng(0).bytes(50_000), "not a video"),
        (lambda: cv2.imencode(".png", SCENE[0])[1].tobytes(), "still image"),
        (sound, "sound only"),
        (sound_in_mp4, "sound only"),
    ],
)
def test_what_is_no_video_is_refused_with_its_reason(tmp_path, content, reason):
    (tmp_path / "a.mp4").write_bytes(content())
    with pytest.raises(InputError, match=reason):
        piece_of(tmp_path / "a.mp4")


@pytest.mark.parametrize("name", ["list.m3u8", "list.mp4"])
@pytest.mark.parametrize(
    "text",
    ["#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{}\n#EXT-X-ENDLIST\n", "ffconcat version 1.0\nfile {}\n"],
)
def test_a_playlist_never_opens_another_file(tmp_path, monkeypatch, name, text):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "real.ts", SCENE)
    (tmp_path / name).write_text(text.format("real.ts"))
    with pytest.raises(InputError, match="playlist"):
        piece_of(tmp_path / name)


@pytest.mark.parametrize("share", [0.3, 0.9])
@pytest.mark.parametrize("suffix", [*CONTAINERS, "faststart.mp4"])
def test_a_truncated_file_is_refused(tmp_path, suffix, share):
    options = {"codec": CONTAINERS[suffix]} if suffix in CONTAINERS else {"movflags": "faststart"}
    path = write(tmp_path / f"a.{suffix}", SCENE, **options)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match="truncated"):
        piece_of(path)


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [("FILE_BYTES", 100, "the limit is"), ("PIXELS", 100, "128×96"), ("FILE_SECONDS", 1, "lasts over")],
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, limit, value, reason):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=reason):
        piece_of(write(tmp_path / "a.mp4", SCENE))


@pytest.mark.parametrize("options", [{}, {"crf": "30", "g": "12"}])
def test_a_still_picture_is_too_still_even_with_key_frames(tmp_path, options):
    with pytest.raises(InputError, match="too still"):
        working_frames(piece_of(write(tmp_path / "a.mp4", scene("still"), **options)))


@pytest.mark.parametrize("count", [1, 8])
def test_a_few_frames_are_too_short(tmp_path, count):
    with pytest.raises(InputError, match="too short"):
        working_frames(piece_of(write(tmp_path / "a.mp4", SCENE[:count])))


def test_previews_are_upright_h264_and_jpeg_in_colour(tmp_path):
    red = SCENE[..., None] * np.array([1, 0, 0], np.uint8)
    piece = piece_of(write(tmp_path / "a.mov", red, codec="mjpeg", rotation=90))
    with av.open(io.BytesIO(preview(piece))) as movie:
        assert movie.streams.video[0].codec_context.name == "h264"
        frames = np.array([frame.to_ndarray(format="rgb24") for frame in movie.decode()])
    still = cv2.imdecode(np.frombuffer(thumbnail(piece), np.uint8), cv2.IMREAD_COLOR)[..., ::-1]
    expected = np.rot90(red, axes=(1, 2)).astype(int)
    assert np.abs(frames - expected).mean() < 5
    assert np.abs(still - expected[0]).mean() < 5


def test_every_real_format_is_read(test_data):
    found = {}
    for source in from_paths([test_data / "video/formats"]):
        with open_video(source) as video:
            found[source.name] = whole(video.pictures())
            assert not video.notes
    assert sorted(name for name, piece in found.items() if piece.end < 0.5) == [
        "hevc_10bit_hlg.mp4",
        "phone_4k60_rot90.mp4",
    ]
    assert all(len(working_frames(piece)) >= 20 for piece in found.values() if piece.end >= 0.5)
    assert found["phone_4k60_rot90.mp4"].pictures[0].luma.shape == (320, 180)
    assert found["anamorphic_sar_2x1.mp4"].pictures[0].luma.shape == (90, 320)
    assert found["theora.ogv"].end == limits.LONGEST_CLIP  # past its empty packets
