"""`kernelscope embed PATH... --out DIR`: the Video page's pipeline, without a browser."""

import argparse
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kernelscope.errors import InputError

# The pipeline is imported on use, so that starting the app does not wait for it.
if TYPE_CHECKING:
    from kernelscope.results import Analysis
    from kernelscope.video.clip_set import ClipSet
    from kernelscope.video.cutting import Cutting
    from kernelscope.video.settings import Settings

_MOST_SKIPS_SHOWN = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags of the command."""
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="videos, folders, ZIPs, or one saved models.npz")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder for the results")
    add("--save-models", action="store_true", help="also write models.npz, which opens without the videos")
    add("--quiet", action="store_true", help="print only skipped files and errors")
    add = parser.add_argument_group("comparing").add_argument
    add("--preset", choices=["default", "paper"], help="the settings that the next four flags change")
    add("--observations", metavar="A,B", help="one or more of pixels, spectrum, flow and layout")
    add("--order", type=int, metavar="N", help="states in each system")
    add("--kernel", metavar="TEXT", help='a kernel on systems, such as "SubspaceKernel(q=1)"')
    add("--mean", type=float, metavar="SHARE", help="the mean observation's share of the similarity, 0 to 1")
    add = parser.add_argument_group("embedding").add_argument
    add("--method", choices=["lle", "pca", "tsne"], default="lle", help="(default: lle)")
    add("--neighbours", type=_positive, metavar="K", help="(default: chosen from the number of clips)")
    add("--clusters", type=_positive, metavar="K", help="(default: chosen from the data)")
    add = parser.add_argument_group("cutting long files").add_argument
    add("--cut", choices=["shots", "windows", "random"], help="(default: a file is one clip)")
    add("--seconds", type=float, metavar="S", help="the length of a window or random clip (default: 2)")
    add("--count", type=int, metavar="N", help="random clips from each file (default: 480)")
    add("--seed", type=int, metavar="N", help="of the random clips (default: 0)")


def run(args: argparse.Namespace) -> int:
    """Embed the clips and write the results."""
    from threadpoolctl import threadpool_limits

    from kernels import FeatureSpace
    from kernelscope.readers.sources import from_paths
    from kernelscope.results import Items, analyse, write_results
    from kernelscope.video import saved
    from kernelscope.video.clip_set import ClipSet
    from kernelscope.video.settings import PRESETS

    cutting, progress = _cutting(args), _ProgressLine(args.quiet)
    if any(path.suffix.lower() == ".npz" for path in args.paths):
        collection, settings = _open_models(args)
        _write(args.out)
    else:
        settings = _settings(args, PRESETS[args.preset or "default"])
        _write(args.out)  # better to fail now than after an hour of decoding
        collection = ClipSet(only=settings)
        with threadpool_limits(1):  # the cores are busy with a file each
            collection.add(from_paths(args.paths), cutting, progress)
    progress.clear()
    for name, reason in collection.skipped[:_MOST_SKIPS_SHOWN]:
        print(f"Skipped {name}: {reason}", file=sys.stderr)
    if not (clips := collection.clips):
        raise InputError("No clip could be used. Give video files, or folders or ZIPs that hold some.")
    gram, distances, notes = collection.compare(settings, progress)
    progress(0, f"Embedding {len(clips):,} clips")
    labels = [clip.label for clip in clips]
    choices = {"method": args.method, "neighbours": args.neighbours, "clusters": args.clusters}
    analysis = analyse(FeatureSpace(gram, distances), labels, **choices, noun="clips")
    analysis = replace(analysis, notes=(*collection.notes, *notes, *analysis.notes))
    items = Items([clip.name for clip in clips], labels, [clip.thumbnail for clip in clips], noun="clip")
    described = {**settings.describe(), "cutting": cutting.describe()}
    write_results(args.out, analysis, items, described, collection.skipped)
    if args.save_models:
        _write(args.out, saved.dumps(collection, settings))
    progress.clear()
    if not args.quiet:
        print(*_summary(analysis, len(collection.skipped), args.out), sep="\n")
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, got {text!r}")
    return int(text)


def _cutting(args: argparse.Namespace) -> "Cutting":
    from kernelscope.video.cutting import Cutting

    given = {
        name: value for name in ("seconds", "count", "seed") if (value := getattr(args, name)) is not None
    }
    cutting = Cutting(args.cut or "whole", **given)
    for name in given.keys() - cutting.describe().keys():
        raise InputError(f"--{name} needs --cut {'windows or --cut ' if name == 'seconds' else ''}random.")
    return cutting


def _settings(args: argparse.Namespace, base: "Settings") -> "Settings":
    from kernels import parse

    names = None if args.observations is None else tuple(args.observations.replace(",", " ").split())
    kernel = None if args.kernel is None else parse(args.kernel)
    given = {"observations": names, "order": args.order, "kernel": kernel, "mean": args.mean}
    return replace(base, **{name: value for name, value in given.items() if value is not None})


def _open_models(args: argparse.Namespace) -> tuple["ClipSet", "Settings"]:
    from kernelscope.video import limits, saved
    from kernelscope.video.settings import PRESETS

    if len(args.paths) > 1 or args.cut:
        raise InputError("Give a file of saved models alone, without other paths or --cut.")
    try:
        data = args.paths[0].read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {args.paths[0]}: {error.strerror}.") from None
    collection, settings = saved.loads(data, max(len(data), limits.KEPT_BYTES))
    return collection, _settings(args, PRESETS.get(args.preset, settings))


def _write(folder: Path, models: bytes = b"") -> None:
    """Make the folder, and write the models into it if there are any."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if models:
            (folder / "models.npz").write_bytes(models)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another --out.") from None


def _summary(analysis: "Analysis", skipped: int, folder: Path) -> list[str]:
    counts = f"Clips: {len(analysis.points):,}. Skipped: {skipped:,}. Clusters: {analysis.cluster_count}."
    lines = [*analysis.notes, counts]
    if scores := analysis.scores:
        lines.append(
            f"Against the folders: nearest neighbour {scores.nearest_neighbour:.2f} "
            f"(chance {scores.chance:.2f}), adjusted Rand index {scores.adjusted_rand:.2f}."
        )
    return [*lines, f"The results are in {folder}; open embedding.html to see them."]


class _ProgressLine:
    """One line that is rewritten on a terminal; in a log, a line for each stage and every few seconds."""

    def __init__(self, quiet: bool) -> None:
        self._quiet, self._live = quiet, sys.stderr.isatty()
        self._done, self._shown = 1.0, 0.0

    def __call__(self, done: float, text: str) -> None:
        new_stage = done == 0 or done < self._done
        self._done, now = done, time.monotonic()
        if self._quiet or not (new_stage or now - self._shown > (0.1 if self._live else 5)):
            return
        self._shown = now
        self.clear()
        line = f"{done:4.0%} {text}"
        print(line[:79] if self._live else line, end="" if self._live else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._live and not self._quiet:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
