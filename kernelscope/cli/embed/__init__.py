"""`kernelscope embed PATH... --out DIR`: the pages' pipeline for a collection, without a browser."""

import argparse

from kernelscope.cli.embed.flags import COLLECTIONS, add_arguments, check_flags
from kernelscope.cli.terminal import ProgressLine
from kernelscope.errors import InputError

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> int:
    """Embed the items and write the results."""
    # The pipelines are imported on use, so that starting the app does not wait for them.
    from kernelscope.readers.kinds import KINDS
    from kernelscope.results import RESULT_NAMES
    from kernelscope.results.folder import check_writable

    written = [*RESULT_NAMES, "models.npz"] if args.save_models else RESULT_NAMES
    check_writable(args.out, written)  # better to fail now than after an hour of decoding
    kind = args.kind or _kind(args)
    check_flags(args, kind, KINDS[kind])
    if kind == "clips":
        from kernelscope.cli.embed import clips

        clips.run(args, ProgressLine(args.quiet))
    else:
        from kernelscope.cli.embed import collection

        collection.run(args, kind, ProgressLine(args.quiet))
    return 0


def _kind(args: argparse.Namespace) -> str:
    from kernelscope.readers.kinds import kind_of
    from kernelscope.readers.sources import from_paths

    if any(path.suffix.lower() == ".npz" for path in args.paths):
        return "clips"
    kind = kind_of(from_paths(args.paths))
    if kind not in COLLECTIONS:
        raise InputError(
            "This looks like a plain table, not a collection. "
            "Say what it holds with --kind series, graphs, texts or matrix."
        )
    return kind
