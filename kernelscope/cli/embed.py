"""`kernelscope embed PATH... --out DIR`: the Video page's pipeline, without a browser."""

import argparse
import os
import re
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kernelscope.errors import InputError

# The pipeline is imported on use, so that starting the app does not wait for it.
if TYPE_CHECKING:
    from kernelscope.results import Analysis, Arrangement
    from kernelscope.video.cutting import Cutting
    from kernelscope.video.saved import SavedModels
    from kernelscope.video.settings import Settings

_MODELS = "models.npz"
_MOST_SKIPS_SHOWN = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags of the command."""
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="videos, folders, ZIPs, or one saved models.npz")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder for the results")
    add("--save-models", action="store_true", help="also write models.npz, which opens without the videos")
    add("--quiet", action="store_true", help="print only skipped files, warnings and errors")
    add = parser.add_argument_group("comparing").add_argument
    add("--preset", choices=["default", "paper"], help="the settings that the next four flags change")
    add("--observations", metavar="A,B", help="one or more of pixels, spectrum, flow and layout")
    add("--order", type=int, metavar="N", help="states in each system")
    add("--kernel", metavar="TEXT", help='a kernel on systems, such as "SubspaceKernel(q=1)"')
    add("--mean", type=float, metavar="SHARE", help="the mean observation's share of the similarity, 0 to 1")
    add = parser.add_argument_group("embedding").add_argument
    add("--method", choices=["lle", "pca", "tsne"], help="(default: lle)")
    add("--neighbours", type=_count, metavar="K", help="(default: auto, chosen from the number of clips)")
    add("--clusters", type=_count, metavar="K", help="(default: auto, chosen from the data)")
    add = parser.add_argument_group("cutting long files").add_argument
    add("--cut", choices=["shots", "windows", "random"], help="(default: a file is one clip)")
    add("--seconds", type=float, metavar="S", help="the length of a window or random clip (default: 2)")
    add("--count", type=int, metavar="N", help="random clips from each file (default: 480)")
    add("--seed", type=int, metavar="N", help="of the random clips (default: 0)")


def run(args: argparse.Namespace) -> int:
    """Embed the clips and write the results."""
    from kernelscope.results import RESULT_NAMES, Items, write_results
    from kernelscope.results.folder import check_writable
    from kernelscope.video import saved

    cutting, progress = _cutting(args), _ProgressLine(args.quiet)
    written = [*RESULT_NAMES, _MODELS] if args.save_models else RESULT_NAMES
    check_writable(args.out, written)  # better to fail now than after an hour of decoding
    if any(path.suffix.lower() == ".npz" for path in args.paths):
        models = _open_models(args)
    else:
        models = _fit_models(args, cutting, progress)
    progress.clear()
    for name, reason in models.skipped[:_MOST_SKIPS_SHOWN]:
        print(_printable(f"Skipped {name}: {reason}"), file=sys.stderr)
    if not (clips := models.clips):
        raise InputError("No clip could be used. Give video files, or folders or ZIPs that hold some.")
    analysis = _analyse(models, progress)
    names, labels, thumbnails = zip(*((clip.name, clip.label, clip.thumbnail) for clip in clips), strict=True)
    items = Items(names, labels, thumbnails, noun="clip")
    more = {_MODELS: partial(saved.write, models=models)} if args.save_models else {}
    write_results(args.out, analysis, items, _describe(models), models.skipped, more)
    progress.clear()
    if not args.save_models:
        _warn_of_other_models(args.out / _MODELS, args.paths[0])
    if not args.quiet:
        print(*map(_printable, _summary(analysis, len(models.skipped), args.out)), sep="\n")
    return 0


def _count(text: str) -> int | str:
    if text == "auto":
        return text
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"must be auto or a whole number of at least 1, got {text!r}")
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


def _arrangement(args: argparse.Namespace, base: "Arrangement") -> "Arrangement":
    from kernelscope.results.analysis import check_choices

    given = {name: value for name in ("method", "neighbours", "clusters") if (value := getattr(args, name))}
    chosen: dict[str, Any] = {name: None if value == "auto" else value for name, value in given.items()}
    arrangement = base._replace(**chosen)
    check_choices(arrangement.method, arrangement.neighbours, arrangement.clusters)
    return arrangement


def _fit_models(args: argparse.Namespace, cutting: "Cutting", progress: "_ProgressLine") -> "SavedModels":
    from threadpoolctl import threadpool_limits

    from kernelscope.readers.sources import from_paths
    from kernelscope.results import Arrangement
    from kernelscope.video.clip_set import ClipSet
    from kernelscope.video.saved import SavedModels
    from kernelscope.video.settings import PRESETS

    settings = _settings(args, PRESETS[args.preset or "default"])
    arrangement = _arrangement(args, Arrangement())
    collection = ClipSet(only=settings)
    with threadpool_limits(1):  # the cores are busy with a file each
        collection.add(from_paths(args.paths), cutting, progress)
    return SavedModels(collection.clips, settings, arrangement, cutting, collection.notes, collection.skipped)


def _open_models(args: argparse.Namespace) -> "SavedModels":
    """The saved models, with the flags in place of the saved choices."""
    from kernelscope.results.alignment import Alignment
    from kernelscope.video import limits, saved
    from kernelscope.video.settings import PRESETS

    if len(args.paths) > 1 or args.cut:
        raise InputError("Give a file of saved models alone, without other paths or --cut.")
    path = args.paths[0]
    try:
        with path.open("rb") as file:
            models = saved.read(file, max(path.stat().st_size, limits.KEPT_BYTES))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    settings = _settings(args, PRESETS.get(args.preset, models.settings))
    old, new = models.arrangement, _arrangement(args, models.arrangement)
    if (settings, new.method, new.neighbours) != (models.settings, old.method, old.neighbours):
        new = new._replace(alignment=Alignment())
    elif new.clusters != old.clusters:  # the points stay where they were
        new = new._replace(alignment=old.alignment._replace(numbers=()))
    return models._replace(settings=settings, arrangement=new)


def _analyse(models: "SavedModels", progress: "_ProgressLine") -> "Analysis":
    from kernels import FeatureSpace
    from kernelscope.results import analyse
    from kernelscope.video.clip_set import ClipSet

    gram, distances, notes = ClipSet(models.clips).compare(models.settings, progress)
    progress(0, f"Embedding {len(models.clips):,} clips")
    method, neighbours, clusters, alignment = models.arrangement
    analysis = analyse(
        FeatureSpace(gram, distances),
        [clip.label for clip in models.clips],
        method=method,
        neighbours=neighbours,
        clusters=clusters,
        previous=alignment,
        noun="clips",
    )
    return replace(analysis, notes=tuple(dict.fromkeys([*models.notes, *notes, *analysis.notes])))


def _describe(models: "SavedModels") -> dict[str, Any]:
    mode = "whole" if all(clip.name == clip.source for clip in models.clips) else "unknown"
    cutting = models.cutting.describe() if models.cutting else {"mode": mode}
    return {**models.settings.describe(), "cutting": cutting}


def _printable(text: str) -> str:
    """Names and notes come from files, and must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def _warn_of_other_models(models: Path, given: Path) -> None:
    if os.path.isfile(models) and not (os.path.isfile(given) and models.samefile(given)):
        warning = (
            f"Warning: {models} is from another run, and may not match these results. It was left as it is. "
            "Move it away, or replace it with --save-models."
        )
        print(_printable(warning), file=sys.stderr)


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
