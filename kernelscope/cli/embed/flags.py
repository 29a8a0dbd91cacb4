"""The flags of `kernelscope embed`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kernelscope.errors import InputError

if TYPE_CHECKING:
    from kernelscope.results import Arrangement

COLLECTIONS = ("clips", "series", "graphs", "texts", "matrix")

_CLIPS_ONLY = ("preset", "observations", "mean", "save_models", "cut", "seconds", "count", "seed")
_APPLY_TO = dict.fromkeys(_CLIPS_ONLY, ("clips",)) | {
    "order": ("clips", "series"),
    "kernel": ("clips", "series", "graphs", "texts"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags of the command."""
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="files, folders, ZIPs, or one saved models.npz")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder for the results")
    add("--quiet", action="store_true", help="print only skipped files, doubts, warnings and errors")
    add = parser.add_argument_group("reading").add_argument
    add("--kind", choices=COLLECTIONS, help="what the files hold (default: told from their content)")
    add(
        "--read",
        action="append",
        type=_option,
        default=[],
        metavar="OPTION=VALUE",
        help="overrule a guess, as in header=3 or role.trial=series; may be repeated",
    )
    add = parser.add_argument_group("comparing").add_argument
    add("--kernel", metavar="TEXT", help='a kernel on this kind of item, such as "SubspaceKernel(q=1)"')
    add("--order", type=int, metavar="N", help="states in each system, for clips and series")
    add = parser.add_argument_group("embedding").add_argument
    add(
        "--method",
        choices=["lle", "pca", "tsne"],
        help="(default: tsne for texts and for 50 or more graphs or series, pca for a matrix, else lle)",
    )
    add("--neighbours", type=_count, metavar="K", help="(default: auto, chosen from the number of items)")
    add("--clusters", type=_count, metavar="K", help="(default: auto, chosen from the data)")
    add = parser.add_argument_group("for clips only").add_argument
    add("--preset", choices=["default", "paper"], help="sets the kernel, order, observations and mean")
    add("--observations", metavar="A,B", help="one or more of pixels, spectrum, flow and layout")
    add("--mean", type=float, metavar="SHARE", help="the mean observation's share of the similarity, 0 to 1")
    add("--save-models", action="store_true", help="also write models.npz, which opens without the videos")
    add("--cut", choices=["shots", "windows", "random"], help="(default: a file is one clip)")
    add("--seconds", type=float, metavar="S", help="the length of a window or random clip (default: 2)")
    add("--count", type=int, metavar="N", help="random clips from each file (default: 480)")
    add("--seed", type=int, metavar="N", help="of the random clips (default: 0)")


def check_flags(args: argparse.Namespace, kind: str, taken_for: str) -> None:
    """Refuse a flag that has no meaning for this kind. `taken_for` names the kind in a sentence."""
    for name, kinds in _APPLY_TO.items():
        value = getattr(args, name)
        if kind not in kinds and value is not None and value is not False:
            cure = "Leave it out." if args.kind else "Leave it out, or say what they hold with --kind."
            raise InputError(
                f"--{name.replace('_', '-')} is for {', '.join(kinds)} only, "
                f"and these files are read as {taken_for}. {cure}"
            )


def read_arrangement(args: argparse.Namespace, base: "Arrangement") -> "Arrangement":
    from kernelscope.results.analysis import check_choices

    given = {name: value for name in ("method", "neighbours", "clusters") if (value := getattr(args, name))}
    chosen: dict[str, Any] = {name: None if value == "auto" else value for name, value in given.items()}
    arrangement = base._replace(**chosen)
    check_choices(arrangement.method, arrangement.neighbours, arrangement.clusters)
    return arrangement


def _count(text: str) -> int | str:
    if text == "auto":
        return text
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"must be auto or a whole number of at least 1, got {text!r}")
    return int(text)


def _option(text: str) -> tuple[str, str]:
    """A column's name may hold "=", but its type or role cannot."""
    of_column = text.startswith(("type.", "role."))
    option, equals, value = text.rpartition("=") if of_column else text.partition("=")
    if not (option and equals):
        raise argparse.ArgumentTypeError(f"must be OPTION=VALUE, such as header=3, got {text!r}")
    return option.replace(":", " "), {"true": "1", "false": "0"}.get(
        value.lower(), value.replace("\\t", "\t")
    )
