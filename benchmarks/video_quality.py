"""How well the default groups real clips without seeing labels, and what the dynamics add.

Every set is read from files by the product's own pipeline, as are degraded copies of it (see
`video_copies`). A cell is nearest-neighbour accuracy / adjusted Rand index with one cluster a class. On
`actions` the neighbour is taken among other actors' clips. The columns are the default; its mean
observations alone; its dynamics alone; the "paper" preset; and the normalised dot product of the raw clips
(64×48 grey, the first 75 frames, padded with zeros). The "staged" rows have no target: they put the actors,
often half hidden, in front of film frames, to show how the method fares on a cluttered background.

The last lines save clips again in other ways, and count the copies whose nearest clip is their original.

    KERNELSCOPE_TEST_DATA=... python -m benchmarks.video_quality [--keep DIR] [--only WORD]
"""

import argparse
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.video_copies import RESAVED, SPOILS, STAGED, copies, resaved
from kernels import FeatureSpace
from kernels.core.kernel import normalize
from kernelscope.readers.sources import from_paths
from kernelscope.results import analyse, neighbour_accuracy
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.settings import PRESETS

DEFAULT = PRESETS["default"]
METHODS = {
    "default": DEFAULT,
    "mean only": replace(DEFAULT, mean=1),
    "dynamics": replace(DEFAULT, mean=0),
    "paper": PRESETS["paper"],
}
TARGETS = {"actions": (0.93, 0.70), "textures": (0.90, None)}
ALLOWED_LOSS = 0.10


def read(folder: Path) -> ClipSet:
    collection = ClipSet()
    collection.add(from_paths([folder]))
    for name, reason in collection.skipped:
        print(f"  skipped {name}: {reason}")
    return collection


def raw_dot_product(collection: ClipSet) -> FeatureSpace:
    rows = np.zeros((len(collection.clips), 75, 64 * 48), np.float32)
    for row, clip in zip(rows, collection.clips, strict=True):
        frames = clip.observe("pixels")[:75]
        row[: len(frames)] = frames
    rows = rows.reshape(len(rows), -1)
    return FeatureSpace(normalize((rows @ rows.T).astype(float)))


def scores(collection: ClipSet, by_actor: bool) -> list[tuple[float, float]]:
    labels = [clip.label for clip in collection.clips]
    actors = [clip.name.split("_")[0] for clip in collection.clips] if by_actor else None
    spaces = [FeatureSpace(*collection.compare(settings)[:2]) for settings in METHODS.values()]
    return [
        (
            neighbour_accuracy(space, labels, actors),
            analyse(space, labels, clusters=len(set(labels))).scores.adjusted_rand,
        )
        for space in [*spaces, raw_dot_product(collection)]
    ]


def verdict(name: str, spoil: str, found: tuple[float, float]) -> str:
    if spoil in STAGED:
        return ""
    targets = [target - ALLOWED_LOSS * bool(spoil) for target in TARGETS[name] if target]
    met = all(value >= target for value, target in zip(found, targets, strict=False))
    return f"{' / '.join(f'{target:.2f}' for target in targets)} {'met' if met else 'MISSED'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keep", type=Path, help="keep the copies here, and use those already made")
    parser.add_argument("--only", default="", help="run only the rows whose name holds this")
    args = parser.parse_args()
    data = Path(os.environ["KERNELSCOPE_TEST_DATA"]) / "video"
    with tempfile.TemporaryDirectory() as scratch:
        store = args.keep or Path(scratch)
        print(f"{'':30}" + "".join(f"{title:13}" for title in [*METHODS, "raw dot"]) + "target")
        for name in TARGETS:
            for spoil in ["", *SPOILS, *(STAGED if name == "actions" else [])]:
                if args.only in (row := f"{name} {spoil or 'as given'}"):
                    folder = copies(data, name, spoil, store) if spoil else data / name
                    found = scores(read(folder), by_actor=name == "actions")
                    cells = "".join(f"{nearest:.2f} / {rand:<6.2f}" for nearest, rand in found)
                    print(f"{row:30}{cells}{verdict(name, spoil, found[0])}", flush=True)
        for name in TARGETS:
            if ways := [way for way in RESAVED if args.only in f"{name} copy {way}"]:
                originals = read(data / name)
            for way in ways:
                clips = read(resaved(data, name, way, store)).clips
                nearest = [
                    originals.clips[originals.query(clip, DEFAULT).distances.argmin()] for clip in clips
                ]
                home = sum(
                    Path(a.name).stem == Path(b.name).stem for a, b in zip(clips, nearest, strict=True)
                )
                print(
                    f"{f'{name} copy {way}':40}{home} of {len(clips)} nearest to their original", flush=True
                )


if __name__ == "__main__":
    main()
