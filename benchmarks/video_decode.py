"""A folder of 720p clips through `kernelscope embed`, against ffmpeg just decoding the same files.

The folder holds 48 H.264 clips of 5 s at 30 frames a second: six stretches of a real film with grain added,
eight files of each. It is made at a phone's bit rate and at a messenger's, which is far cheaper to decode.
The baseline is `ffmpeg -i FILE -f null -` on each file in turn, with ffmpeg's own threads. Ours is the whole
command, from starting Python to the written results. The target is for wall time.

    KERNELSCOPE_TEST_DATA=... python -m benchmarks.video_decode [DIR to keep the inputs in]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.video_commands import embed, ffmpeg, film

TARGET = 2


def make(folder: Path, megabits: int) -> None:
    folder.mkdir(parents=True)
    picture = "scale=-2:720,crop=1280:720,fps=30,noise=alls=5:allf=t"
    for index in range(6):
        first = folder / f"{index}_0.mp4"
        coding = ["-c:v", "libx264", "-preset", "veryfast", "-b:v", f"{megabits}M"]
        ffmpeg("-ss", 11 * index, "-i", film(), "-t", 5, "-an", "-vf", picture, *coding, first)
        for copy in range(1, 8):
            shutil.copy(first, folder / f"{index}_{copy}.mp4")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for megabits in (8, 2):
            folder = Path(sys.argv[1] if sys.argv[1:] else scratch, f"720p at {megabits}")
            if not folder.exists():
                make(folder, megabits)
            each = [ffmpeg("-i", file, "-f", "null", "-") for file in folder.iterdir()]
            ours, count = embed(Path(scratch, "out"), folder)
            for clock in ("wall", "cpu"):
                figure, baseline = getattr(ours, clock), sum(getattr(cost, clock) for cost in each)
                print(
                    f"{count} clips at {megabits} Mbit/s, {clock}: {figure:.1f} s, ffmpeg {baseline:.1f} s, "
                    f"ratio {figure / baseline:.2f} (target: at most {TARGET})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
