"""`kernelscope publish [LESSON or LINK...] --out DIR`: pages that need no server."""

import argparse
from pathlib import Path
from urllib.parse import urlsplit

from kernelscope.cli.terminal import ProgressLine, printable, warn
from kernelscope.formatting import byte_size, counted
from kernelscope.progress import listening


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="LESSON|LINK",
        help="a lesson's name or file, or a link to a view, in quotes (default: Home and every lesson)",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write")
    parser.add_argument(
        "--app",
        type=_address,
        default="",
        metavar="URL",
        help="a running Kernelscope, to which links to unpublished views then lead",
    )
    parser.add_argument("--draft", action="store_true", help="four stops a slider, for a quick look")
    parser.add_argument("--quiet", action="store_true", help="show no progress")


def run(args: argparse.Namespace) -> int:
    """Compute the pages and write them."""
    # Imported on use, so that starting the app does not wait for them.
    from kernelscope.hosts.static.selection import Selection
    from kernelscope.hosts.static.site import INDEX, write_site
    from kernelscope.results.folder import check_writable

    selection = Selection.of(args.sources)
    check_writable(args.out, [INDEX])
    with listening(progress := ProgressLine(args.quiet)):
        try:
            pages = selection.record(args.draft)
        finally:
            progress.clear()
    for warning in (*selection.warnings, *(each for page in pages for each in page.warnings)):
        warn(warning)
    sizes = write_site(args.out, pages, args.app)
    wrote = f"Wrote {counted(len(sizes), 'file')}, {byte_size(sum(sizes.values()))} in all."
    print(printable(f"{wrote} Open {args.out / INDEX}, or put the folder on any web host."))
    return 0


def _address(text: str) -> str:
    if text and urlsplit(text).scheme not in ("http", "https"):
        raise argparse.ArgumentTypeError("give a whole address, which starts with http:// or https://")
    return text
