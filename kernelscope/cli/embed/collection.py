"""From files of series, graphs or texts, or from a matrix, to compared items."""

import argparse
from typing import Any

from kernels import Kernel, parse
from kernels.core.progress import reporting
from kernelscope.cli.embed.flags import read_arrangement
from kernelscope.cli.embed.output import embed_and_write, print_skipped
from kernelscope.cli.terminal import ProgressLine, warn
from kernelscope.errors import InputError
from kernelscope.figures.graphs import thumbnails
from kernelscope.figures.systems import sparkline
from kernelscope.models.graphs import graph_space
from kernelscope.models.matrices import matrix_space
from kernelscope.models.series import series_space
from kernelscope.models.texts import text_space
from kernelscope.readers.kinds import KINDS, reader_of
from kernelscope.readers.options import check_columns, check_options, sources_at
from kernelscope.readers.reading import Reading
from kernelscope.results import Arrangement
from kernelscope.results.analysis import first_method
from kernelscope.results.compared import Compared

# What a kernel must take as its inputs, and one that does.
_KERNELS = {
    "series": ("systems", "SubspaceKernel()"),
    "graphs": ("graphs", "RandomWalkKernel()"),
    "texts": ("strings", "NGramKernel()"),
}


def run(args: argparse.Namespace, kind: str, progress: ProgressLine) -> None:
    kernel = None if args.kernel is None else _kernel(args.kernel, kind)
    arrangement = read_arrangement(args, Arrangement())
    reader, reading = reader_of(kind), Reading(dict(args.read))
    check_options(reader, reading.told, ("type.COLUMN", "role.COLUMN"))
    progress(0, f"Reading the files as {KINDS[kind]}")
    try:
        data = reader(sources_at(args.paths), reading)
    finally:  # a doubt may be why nothing could be read
        progress.clear()
        print_skipped(reading.skipped)
        for note in reading.account:
            if note.doubt:
                warn(f"Check: {note.text}" + (f" (--read {note.option}=...)" if note.option else ""))
    check_columns(reading)
    with reporting(lambda done: progress(done, "Comparing")):
        compared = _compared(kind, data, kernel, args.order)
    progress.clear()
    print_skipped(compared.skipped)
    arrangement = arrangement._replace(method=args.method or first_method(kind, len(compared.items)))
    notes, skipped = [*reading.notes, *compared.notes], [*reading.skipped, *compared.skipped]
    embed_and_write(
        args, compared._replace(notes=notes, skipped=skipped), arrangement, progress, said=reading.doubts
    )


def _kernel(text: str, kind: str) -> Kernel:
    kernel, (inputs, example) = parse(text), _KERNELS[kind]
    if kernel.kind not in (inputs, "any"):
        raise InputError(
            f"{kernel!r} is not a kernel on {KINDS[kind]}, but on {kernel.kind}. Use one such as {example}."
        )
    return kernel


def _compared(kind: str, data: Any, kernel: Kernel | None, order: int | None) -> Compared:
    """By the same functions as on the pages."""
    if kind == "series":
        return sparkline.pictured(series_space(data, kernel, order), data)
    if kind == "graphs":
        return thumbnails.pictured(graph_space(data, kernel), data)
    if kind == "texts":
        return text_space(data, kernel)
    return matrix_space(data)
