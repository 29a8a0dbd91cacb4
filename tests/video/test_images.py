"""Animations, TIFF stacks and numbered frames."""

import io
from datetime import datetime, timedelta

import numpy as np
import pytest
from PIL import Image, ImageOps

from kernelscope.readers.sources import from_paths, from_uploads
from kernelscope.video import limits
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import Cutting
from kernelscope.video.opening import open_video
from tests.support.archives import zipped
from tests.support.footage import scene, texture, write

SCENE = scene("sway", seconds=0.8)
EXPECTED = ClipSet().add_frames("scene", "", SCENE).frames


def saved(frames, format, **options):
    first, *rest = (each if isinstance(each, Image.Image) else Image.fromarray(each) for each in frames)
    more = {"save_all": True, "append_images": rest} if rest else {}
    first.save(content := io.BytesIO(), format, **more, **options)
    return content.getvalue()


def numbered(pattern, frames=SCENE, format="PNG", **options):
    return {pattern.format(n + 1): saved([frame], format, **options) for n, frame in enumerate(frames)}


def read(files, cutting=None):
    clips = ClipSet()
    clips.add(from_uploads(sorted(files.items())), cutting)
    return clips


def assert_shows_the_scene(clips):
    assert clips.skipped == [] and clips.clips
    for clip in clips.clips:
        assert clip.frames.shape == EXPECTED.shape
        assert np.corrcoef(clip.frames.ravel(), EXPECTED.ravel())[0, 1] > 0.99


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "TIFF"])
def test_an_animation_or_a_stack_is_a_clip_whatever_its_name(format, mode):
    clips = read({"a.mp4": saved([Image.fromarray(f).convert(mode) for f in SCENE], format, duration=40)})
    assert_shows_the_scene(clips)
    assert clips.notes == ["The pages of a.mp4 are taken as frames, 25 a second."] * (format == "TIFF")


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP"])
def test_each_frame_of_an_animation_lasts_as_in_a_browser(format):
    content = saved(SCENE[:5], format, duration=[200, 50, 10, 300, 40])
    with open_video(from_uploads([("a", content)])[0]) as video:
        assert video.seconds() == pytest.approx(0.69)
        assert [each.time for each in video.pictures()] == pytest.approx([0, 0.2, 0.25, 0.35, 0.65])


def test_the_poster_of_an_animated_png_is_no_frame():
    assert_shows_the_scene(
        read({"a.png": saved([255 - SCENE[0], *SCENE], "PNG", duration=40, default_image=True)})
    )


@pytest.mark.parametrize("ending", [b";" + bytes(500), b";<script></script>" * 9, b""])
def test_a_gif_may_end_as_it_likes(ending):
    assert_shows_the_scene(read({"a.gif": saved(SCENE, "GIF", duration=40)[:-1] + ending}))


@pytest.mark.parametrize("format", ["PNG", "WEBP", "TIFF"])
def test_motion_in_the_transparency_is_seen(format):
    frames = np.stack([np.full_like(SCENE, 255)] * 3 + [SCENE], axis=-1)
    assert_shows_the_scene(read({"a": saved(frames, format, duration=40)}))


@pytest.mark.parametrize("dtype", ["<u2", ">u2", "int32", "float32"])
def test_deep_frames_share_one_range_that_a_hot_pixel_does_not_set(dtype):
    frames = (1000 + 3.0 * SCENE).astype(dtype)
    frames[:, 5, 5] = np.nan if dtype == "float32" else 65535
    assert_shows_the_scene(read({"a.tif": saved(frames, "TIFF")}))
    assert_shows_the_scene(read(numbered("a/{}.tif", frames, "TIFF")))


@pytest.mark.parametrize(
    ("sizes", "planes"), [("channels=2\nslices=3\nframes=20", 6), ("channels=2\nslices=20", 2)]
)
def test_the_channels_and_slices_of_a_hyperstack_are_not_moments(sizes, planes):
    pages = [page for frame in SCENE for page in [frame] + [255 - frame] * (planes - 1)]
    clips = read({"a.tif": saved(pages, "TIFF", description=f"ImageJ=1.54f\n{sizes}\n")})
    assert_shows_the_scene(clips)
    assert "first channel and slice of a.tif" in clips.notes[0]


@pytest.mark.parametrize(
    ("pattern", "format"),
    [
        ("{}.png", "PNG"),  # 10 sorts before 2
        ("cam2 frame {:04d}.JPG", "JPEG"),
        ("t{}_c1.tif", "TIFF"),
        ("{}0.bmp", "BMP"),
        ("frame_{0}_{0}00ms.png", "PNG"),
        ("{}.pgm", "PPM"),
        ("{}.webp", "WEBP"),
    ],
)
def test_numbered_frames_are_one_clip_named_by_their_folder(pattern, format):
    files = numbered(f"walk/anna/{pattern}", format=format)
    for clips in (
        read(files),
        read({"set.zip": zipped(files)}),
        read({"walk.zip": zipped(numbered(f"anna/{pattern}", format=format))}),
    ):
        assert_shows_the_scene(clips)
        assert [(clip.name, clip.label) for clip in clips.clips] == [("anna", "walk")]
        assert clips.notes == ["The numbered images of anna are taken as frames, 25 a second."]


def test_clips_that_share_a_folder_have_it_as_their_label(tmp_path):
    files = numbered("walk/take1_{}.png") | numbered("walk/take2_{}.png") | numbered("run/b{}.png")
    clips = read(files | {"run/a.mp4": write(tmp_path / "a.mp4", SCENE).read_bytes()})
    assert_shows_the_scene(clips)
    assert [(clip.name, clip.label) for clip in clips.clips] == [
        ("a.mp4", "run"),
        ("b#.png", "run"),
        ("take1_#.png", "walk"),
        ("take2_#.png", "walk"),
    ]


@pytest.mark.parametrize(
    "name",
    [
        lambda n: f"t_{round(n / 4, 2)}.png",
        lambda n: f"{1305031102.9 + n / 30:.6f}.png",
        lambda n: f"{datetime(2024, 5, 31, 23, 30) + timedelta(minutes=3 * n):%Y-%m-%d_%H-%M-%S}.png",
        lambda n: f"cam1 {datetime(2024, 5, 31, 23, 59) + timedelta(seconds=7 * n):%Y%m%d_%H%M%S}.png",
        lambda n: f"frame_{n:02d}_delay-0.0{3 + n % 2}s.png",
    ],
)
def test_frames_that_are_named_by_time_are_one_clip(name):
    clips = read({f"a/{name(n)}": saved([frame], "PNG") for n, frame in enumerate(SCENE)})
    assert_shows_the_scene(clips)
    assert len(clips.clips) == 1


@pytest.mark.parametrize(
    "pattern", ["t{{}}_s{}.png", "s{}_t{{}}.png", "take{}_{{}}.png", "shot{}.{{:04d}}.png", "{}{{:03d}}.png"]
)
def test_recordings_that_are_numbered_in_one_folder_stay_apart(pattern):
    clips = read(
        {name: each for n in range(1, 7) for name, each in numbered("a/" + pattern.format(n)).items()}
    )
    assert_shows_the_scene(clips)
    assert len(clips.clips) == 6


def test_a_folder_named_only_for_its_contents_is_passed_over():
    assert [(clip.name, clip.label) for clip in read(numbered("walk/anna/img/{}.png")).clips] == [
        ("anna", "walk")
    ]


def test_photos_are_no_video_but_a_small_quick_thing_is():
    photos = [(255 * texture(seed, (96, 128), 6)).astype(np.uint8) for seed in range(20)]
    for roll in photos, photos[:6], [np.rot90(each, n) for n, each in enumerate(photos)]:
        assert "separate pictures" in read(numbered("roll/IMG_{:04d}.png", roll)).skipped[0].reason
    frames = np.zeros_like(SCENE)
    for n, frame in enumerate(frames):
        frame[40:46, 6 * n : 6 * n + 6] = 255
    assert len(read(numbered("a/{}.png", frames)).clips) == 1


@pytest.mark.parametrize("order", ["XYCZT", "XYTCZ"])
def test_the_channels_of_an_ome_stack_are_not_moments(order):
    pages = np.stack([SCENE, 255 - SCENE], axis=order.startswith("XYC") * 1).reshape(-1, 96, 128)
    header = f'<OME><Image><Pixels DimensionOrder="{order}" SizeC="2" SizeT="20" SizeZ="1"/></Image></OME>'
    clips = read({"a.ome.tif": saved(pages, "TIFF", description=header)})
    assert_shows_the_scene(clips)
    assert "first channel" in clips.notes[0]


def test_folders_of_one_name_are_never_joined(tmp_path):
    for name, content in (numbered("walk/1/{}.png") | numbered("run/1/{}.png")).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    clips = ClipSet()
    assert len(clips.add(from_paths([tmp_path / "walk/1", tmp_path / "run/1"]))) == 2
    assert_shows_the_scene(clips)
    uploads = [*numbered("1/{}.png").items(), *numbered("1/{}.png", 255 - SCENE).items()]
    assert not clips.add(from_uploads(uploads))
    assert "Several of its frames have the number 1" in clips.skipped[0].reason


def test_numbered_stacks_are_a_clip_each():
    clips = read({f"cells/{n}.tif": saved(SCENE + n, "TIFF") for n in range(6)})
    assert_shows_the_scene(clips)
    assert len(clips.clips) == 6


@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_frames_are_turned_as_their_tags_say(orientation, format):
    exif = Image.Exif()
    exif[0x0112] = orientation
    files = numbered("a/{}.jpg", format=format, exif=exif)
    upright = [np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(each)))) for each in files.values()]
    np.testing.assert_array_equal(
        read(files).clips[0].frames, read(numbered("a/{}.png", upright)).clips[0].frames
    )


@pytest.mark.parametrize("cutting", [Cutting("windows", 0.5), Cutting("random", 0.5, count=3)])
def test_images_are_cut_like_any_video(cutting):
    frames = scene("sway", seconds=1.6)
    for files in numbered("a/{}.png", frames), {"a.gif": saved(frames, "GIF", duration=40)}:
        assert [clip.duration for clip in read(files, cutting).clips] == pytest.approx([0.5] * 3)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not an image"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not an image"),
        (saved(SCENE[:1], "PNG")[:900], "truncated"),
        (saved(SCENE[:1, :50], "PNG"), "size or bit depth"),
        (saved(SCENE, "PNG"), "frames of its own"),
    ],
    ids=["empty", "postscript", "truncated", "size", "animation"],
)
def test_a_bad_frame_is_named(content, reason):
    clips = read(numbered("a/{}.png") | {"a/7.png": content})
    ((name, said),) = clips.skipped
    assert (name, clips.clips) == ("a", []) and "7.png" in said and reason in said


@pytest.mark.parametrize(
    ("limit", "value", "reason"), [("PIXELS", 100, "128×96"), ("FILE_SECONDS", 0.6, "lasts over")]
)
def test_images_past_a_limit_are_refused(monkeypatch, limit, value, reason):
    monkeypatch.setattr(limits, limit, value)
    for files in numbered("a/{}.png"), {"a.tif": saved(SCENE, "TIFF")}:
        assert reason in read(files).skipped[0].reason


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "TIFF"])
def test_a_spoilt_file_is_read_or_skipped_but_never_crashes(format):
    rng = np.random.default_rng(0)
    content = np.frombuffer(saved(SCENE[:, 32:64, 48:80], format, duration=40), np.uint8)
    assert "truncated" in read({"a": content[: len(content) // 2 + 99].tobytes()}).skipped[0].reason
    for _ in range(40):
        spoilt = content.copy()
        spoilt[rng.integers(rng.choice([150, len(content)]), size=4)] = rng.integers(256, size=4)
        clips = read({"a": spoilt.tobytes()})
        assert len(clips.clips) + len(clips.skipped) == 1


@pytest.mark.parametrize("files", [numbered("a/{}.png"), {"a.tif": saved(SCENE, "TIFF")}])
def test_frames_run_at_the_rate_that_is_given(files):
    clips = read(files, Cutting(frame_rate=12.5))
    assert clips.clips[0].duration == pytest.approx(1.6) and clips.notes[0].endswith("12.5 a second.")
    assert np.corrcoef(clips.clips[0].frames[::2].ravel(), EXPECTED.ravel())[0, 1] > 0.99


def test_an_animation_keeps_its_own_timing_whatever_rate_is_given():
    assert_shows_the_scene(read({"a.gif": saved(SCENE, "GIF", duration=40)}, Cutting(frame_rate=5)))
