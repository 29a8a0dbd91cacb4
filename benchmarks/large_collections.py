"""What a page does for a new λ on 480 clips and on 2,000 series, beside commit 77b097c.

A step is one request to the page's `Visit`: the Gram matrix, the embedding, the clusters, the scores, the
figures and the reply. Each version runs in a process of its own, with one BLAS thread as in the server, and
with no jobs. The clips are the paper's 480, cut at random from a real film, and are added as saved models.
The series are four kinds of noisy rhythm on three channels, added as a long table. Both versions are given
the same embedding: today so many series start with t-SNE, and then they started with LLE.

Every time is the median of its steps, by the wall clock, with the processor's time in brackets.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

SERIES, STEPS, CHANNELS = 2000, 160, 3
DECAYS = ("0.15", "0.3", "0.07", "0.5", "0.25")


class Case(NamedTuple):
    page: str
    file: str
    settings: dict[str, str]
    key: str
    values: tuple[str, ...]


CASES = {
    "480 clips, a new λ": Case("video", "models.npz", {}, "kernel:decay", DECAYS),
    "2,000 series, a new λ": Case("systems", "series.csv", {"embedding": "lle"}, "kernel:decay", DECAYS[:3]),
    "the same under t-SNE": Case("systems", "series.csv", {"embedding": "tsne"}, "kernel:decay", DECAYS[3:4]),
    "a new cluster count under t-SNE": Case(
        "systems", "series.csv", {"embedding": "tsne"}, "clusters", ("5",)
    ),
}


def write_series(path: Path) -> None:
    rng = np.random.default_rng(0)
    kinds, mounting = rng.uniform(0.1, 2.8, (4, 3)), rng.standard_normal((3, CHANNELS))
    lines = ["series,label,step,x,y,z"]
    for number in range(SERIES):
        kind = number % len(kinds)
        rhythms = [
            lfilter([1], [1, -1.9 * np.cos(frequency), 0.95**2], rng.standard_normal(STEPS))
            for frequency in kinds[kind] * rng.uniform(0.85, 1.1)
        ]
        values = np.transpose(rhythms) @ (mounting + 0.4 * rng.standard_normal(mounting.shape))
        values += 0.3 * rng.standard_normal(values.shape)
        lines += [f"s{number},kind {kind},{t},{x:.3f},{y:.3f},{z:.3f}" for t, (x, y, z) in enumerate(values)]
    path.write_text("\n".join(lines))


def measure(folder: Path) -> dict[str, list[float]]:
    """The wall-clock and processor time of a step in each case, for whichever version is on the path."""
    from kernelscope.board import Upload
    from kernelscope.board.visit import Visit

    visits, found = {}, {}
    for name, case in CASES.items():
        if case.page not in visits:
            visit = visits[case.page] = Visit(import_module(f"kernelscope.views.{case.page}").view, {})
            visit.follow({"view": "series"} if case.page == "systems" else {})
            target = "series" if case.page == "systems" else "clips"
            visit.answer(uploads={target: [Upload(case.file, (folder / case.file).read_bytes())]})
        visit = visits[case.page]
        visit.answer({"id": name, "edits": case.settings})
        times = []
        for value in case.values:
            wall, processor = time.perf_counter(), time.process_time()
            board, _ = visit.answer({"id": f"{name} {value}", "edits": {case.key: value}})
            times.append((time.perf_counter() - wall, time.process_time() - processor))
            if board.notices or "embedding" not in board.panels or value not in str(board.link):
                raise SystemExit(f"{name}: the page did not take {value}. {board.notices}")
        found[name] = np.median(times, axis=0).tolist()
    return found


def measure_in(tree: Path, folder: Path) -> dict[str, list[float]]:
    environment = os.environ | {"PYTHONPATH": str(tree), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", __file__, "--measure", str(folder)]
    return json.loads(subprocess.check_output(command, env=environment))


def compare() -> None:
    from benchmarks.baseline import old_tree
    from benchmarks.video_commands import film

    with tempfile.TemporaryDirectory() as scratch, old_tree() as old:
        folder = Path(scratch)
        write_series(folder / "series.csv")
        cut = [
            "embed",
            str(film().resolve()),
            "--cut",
            "random",
            "--save-models",
            "--out",
            scratch,
            "--quiet",
        ]
        environment = os.environ | {"PYTHONPATH": str(old)}
        subprocess.run([sys.executable, "-m", "kernelscope", *cut], cwd=old, env=environment, check=True)
        before, now = (measure_in(tree, folder) for tree in (old, Path(__file__).resolve().parents[1]))
    for name in CASES:
        (then, then_cpu), (today, cpu) = before[name], now[name]
        print(
            f"{name:32} {today:5.2f} s ({cpu:5.2f})   at 77b097c {then:5.2f} s ({then_cpu:5.2f})   "
            f"{then / today:5.1f}× ({then_cpu / cpu:.1f}×)   target 3×"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", type=Path, metavar="FOLDER", help=argparse.SUPPRESS)
    if folder := parser.parse_args().measure:
        print(json.dumps(measure(folder)))
    else:
        compare()
