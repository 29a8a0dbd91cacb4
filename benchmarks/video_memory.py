"""Peak resident memory of `kernelscope embed` on 4,800 clips, and on a ten-minute 1080p film.

The clips are 0.8 s each, cut from a small copy of a real film through a drifting window, so that no two are
alike; a clip's size does not matter here, as only its systems are kept. The film is twenty seconds of real
footage at 1080p, looped, and is cut into 480 random clips as in the paper. The baseline is the same command
on one clip, which is what Python and the libraries take. Further flags go to the command.

    KERNELSCOPE_TEST_DATA=... python -m benchmarks.video_memory [--preset paper]
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.video_commands import embed, ffmpeg, film

CLIPS = 4800
QUICKLY = ("-an", "-c:v", "libx264", "-preset", "ultrafast")


def make_clips(folder: Path) -> Path:
    small, clips = folder / "small.mp4", folder / "clips"
    clips.mkdir()
    ffmpeg("-i", film(), "-vf", "scale=160:72,setsar=1", *QUICKLY, small)
    window = ["-vf", "crop=80:60:40+40*sin(t/7):6+6*sin(t/11)", "-frames:v", 20 * CLIPS]
    pieces = ["-g", 20, "-f", "segment", "-segment_time", 0.01, "-reset_timestamps", 1, clips / "%04d.mp4"]
    ffmpeg("-stream_loop", -1, "-i", small, *window, *QUICKLY, *pieces)
    return clips


def make_film(folder: Path) -> Path:
    part, looped = folder / "part.mp4", folder / "film.mp4"
    ffmpeg("-i", film(), "-t", 20, "-vf", "scale=-2:1080,crop=1920:1080", *QUICKLY, "-crf", 28, part)
    ffmpeg("-stream_loop", 29, "-i", part, "-c", "copy", looped)
    return looped


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        clips = make_clips(folder)
        baseline = embed(folder / "out", clips / "0000.mp4")[0].peak
        runs = [("ten-minute 1080p film", [make_film(folder), "--cut", "random"], 1), ("folder", [clips], 4)]
        for title, arguments, target in runs:
            cost, count = embed(folder / "out", *arguments, *sys.argv[1:])
            print(
                f"{title}, {count:,} clips: {cost.peak:.2f} GB in {cost.wall:.0f} s, "
                f"one clip {baseline:.2f} GB, ratio {cost.peak / baseline:.1f} (target: under {target} GB)",
                flush=True,
            )


if __name__ == "__main__":
    main()
