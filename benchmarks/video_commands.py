"""Run ffmpeg and `kernelscope embed` as a user would, and take their time and memory."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float
    peak: float  # resident GB


def film() -> Path:
    """The real footage that inputs are made from."""
    return Path(os.environ["KERNELSCOPE_TEST_DATA"], "video/films/tears_of_steel_battle_70s.webm")


def ffmpeg(*arguments: object) -> Cost:
    return _measure("ffmpeg", "-nostdin", "-y", "-v", "error", *arguments)


def embed(out: Path, *arguments: object) -> tuple[Cost, int]:
    """The cost of the whole command, start-up included, and how many clips it embedded."""
    cost = _measure(sys.executable, "-m", "kernelscope", "embed", *arguments, "--out", out, "--quiet")
    return cost, json.loads((out / "report.json").read_text())["count"]


def _measure(*command: object) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command]) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} failed")
    unit = 1e9 if sys.platform == "darwin" else 1e9 / 1024
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)
