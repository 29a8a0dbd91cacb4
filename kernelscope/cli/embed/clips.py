"""From videos, or their saved models, to compared clips."""

import argparse
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from kernels import FeatureSpace, parse
from kernelscope.cli.embed.flags import read_arrangement
from kernelscope.cli.embed.output import embed_and_write, print_skipped
from kernelscope.cli.terminal import ProgressLine, warn
from kernelscope.errors import InputError
from kernelscope.readers.options import check_columns, check_options
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import from_paths
from kernelscope.results import Arrangement, Items
from kernelscope.results.alignment import Alignment
from kernelscope.results.compared import Compared
from kernelscope.video import limits, saved
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import Cutting
from kernelscope.video.reader import CLIPS, read_cutting
from kernelscope.video.saved import SavedModels
from kernelscope.video.settings import PRESETS, Settings

MODELS = "models.npz"


def run(args: argparse.Namespace, progress: ProgressLine) -> None:
    cutting = _cutting(args)
    if any(path.suffix.lower() == ".npz" for path in args.paths):
        models = _open_models(args)
    else:
        models = _fit_models(args, cutting, progress)
    progress.clear()
    print_skipped(models.skipped)
    if not (clips := models.clips):
        raise InputError("No clip could be used. Give video files, or folders or ZIPs that hold some.")
    gram, distances, notes = ClipSet(clips).compare(models.settings, progress)
    names, labels, thumbnails = zip(*((clip.name, clip.label, clip.thumbnail) for clip in clips), strict=True)
    items, space = Items(names, labels, thumbnails, noun="clip"), FeatureSpace(gram, distances)
    compared = Compared(items, space, _describe(models), [*models.notes, *notes], models.skipped)
    more = {MODELS: partial(saved.write, models=models)} if args.save_models else {}
    embed_and_write(args, compared, models.arrangement, progress, "folders", more)
    if not args.save_models:
        _warn_of_other_models(args.out / MODELS, args.paths[0])


def _cutting(args: argparse.Namespace) -> Cutting:
    """The flags that cut are short for options of --read."""
    flags = {name: getattr(args, name) for name in ("cut", "seconds", "count", "seed")}
    told = dict(args.read) | {name: str(value) for name, value in flags.items() if value is not None}
    check_options(CLIPS, told)
    for name, modes in {"seconds": ("windows", "random"), "count": ("random",), "seed": ("random",)}.items():
        if flags[name] is not None and told.get("cut") not in modes:
            raise InputError(f"--{name} needs --cut {' or --cut '.join(modes)}.")
    cutting = read_cutting(reading := Reading(told))
    check_columns(reading)
    return cutting


def _settings(args: argparse.Namespace, base: Settings) -> Settings:
    names = None if args.observations is None else tuple(args.observations.replace(",", " ").split())
    kernel = None if args.kernel is None else parse(args.kernel)
    given = {"observations": names, "order": args.order, "kernel": kernel, "mean": args.mean}
    return replace(base, **{name: value for name, value in given.items() if value is not None})


def _fit_models(args: argparse.Namespace, cutting: Cutting, progress: ProgressLine) -> SavedModels:
    settings = _settings(args, PRESETS[args.preset or "default"])
    arrangement = read_arrangement(args, Arrangement())
    collection = ClipSet(only=settings)
    with threadpool_limits(1):  # the cores are busy with a file each
        collection.add(from_paths(args.paths), cutting, progress)
    return SavedModels(collection.clips, settings, arrangement, cutting, collection.notes, collection.skipped)


def _open_models(args: argparse.Namespace) -> SavedModels:
    """The saved models, with the flags in place of the saved choices."""
    if len(args.paths) > 1 or args.cut or args.read:
        raise InputError("Give a file of saved models alone, without other paths, --cut or --read.")
    path = args.paths[0]
    try:
        with path.open("rb") as file:
            models = saved.read(file, max(path.stat().st_size, limits.KEPT_BYTES))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    settings = _settings(args, PRESETS.get(args.preset, models.settings))
    old, new = models.arrangement, read_arrangement(args, models.arrangement)
    if (settings, new.method, new.neighbours) != (models.settings, old.method, old.neighbours):
        new = new._replace(alignment=Alignment())
    elif new.clusters != old.clusters:  # the points stay where they were
        new = new._replace(alignment=old.alignment._replace(numbers=()))
    return models._replace(settings=settings, arrangement=new)


def _describe(models: SavedModels) -> dict[str, Any]:
    mode = "whole" if all(clip.name == clip.source for clip in models.clips) else "unknown"
    cutting = models.cutting.describe() if models.cutting else {"mode": mode}
    return {**models.settings.describe(), "cutting": cutting}


def _warn_of_other_models(models: Path, given: Path) -> None:
    if os.path.isfile(models) and not (os.path.isfile(given) and models.samefile(given)):
        warning = (
            f"Warning: {models} is from another run, and may not match these results. It was left as it is. "
            "Move it away, or replace it with --save-models."
        )
        warn(warning)
