"""Publish the whole course, and measure its size against the targets.

The baseline for the steps' size is their distinct panels, controls and arrays as a server sends them. Stops
are counted for each slider in the first frame of each scene. Name an empty folder to keep the course.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from kernelscope.cli import main as command
from tests.support.published import read_archive

COURSE_MB, STEP_MB = 60, 2


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = sys.argv[1] if sys.argv[1:] else scratch
        start = time.monotonic()
        command(["publish", "--out", folder, "--quiet"])
        seconds = time.monotonic() - start
        sizes = {path: path.stat().st_size / 1e6 for path in Path(folder).iterdir()}
        steps = {path: size for path, size in sizes.items() if path.name.startswith("lesson-")}
        frames, stored, stops = 0, 0, Counter[int]()
        for path in steps:
            archive = read_archive(path.read_text("utf-8"))
            frames += sum(map(len, archive.scenes))
            stored += archive.unpacked_size
            for scene in archive.scenes:
                sliders = [each["key"] for each in archive.controls(scene[0]) if each["type"] == "slider"]
                stops.update(len(archive.track(scene[0], key)) for key in sliders)
    largest = max(steps, key=steps.__getitem__)
    print(f"{len(steps)} steps and {frames:,} frames in {seconds:.0f} s")
    print(f"course: {sum(sizes.values()):.1f} MB (target {COURSE_MB})")
    print(f"largest step: {steps[largest]:.2f} MB, {largest.name} (target {STEP_MB})")
    print(f"the steps are {stored / 1e6 / sum(steps.values()):.1f} times smaller than as sent")
    print("sliders by their number of stops:", dict(sorted(stops.items())))


if __name__ == "__main__":
    main()
