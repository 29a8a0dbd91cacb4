"""Runs a benchmark's rows on the first release and on today's code, and prints them side by side."""

import argparse
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

from benchmarks.baseline import COMMIT, old_server
from benchmarks.clients import BoardClient, Client, StreamlitClient
from tests.support.browser import Server, serve


class Release(NamedTuple):
    name: str
    serve: Callable[[], AbstractContextManager[Server]]
    client: type[Client]


class Figure(NamedTuple):
    label: str
    value: float
    unit: str = ""
    target: str = ""

    def __str__(self) -> str:
        digits = ",.0f" if self.value >= 100 else ".3g"
        return f"{self.value:{digits}} {self.unit}".strip()


Rows = Mapping[str, Callable[[Release], list[Figure]]]

OLD = Release(COMMIT, old_server, StreamlitClient)
TODAY = Release("today", serve, BoardClient)


def parser_for(description: str, rows: Rows) -> argparse.ArgumentParser:
    def row(name: str) -> str:
        if name not in rows:
            raise argparse.ArgumentTypeError(f"choose from {', '.join(rows)}")
        return name

    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", type=row, help=f"any of {', '.join(rows)} (default: all)")
    parser.add_argument("--today", action="store_true", help=f"do not measure {COMMIT}")
    return parser


def compare(rows: Rows, args: argparse.Namespace) -> None:
    _print_line("", OLD.name, TODAY.name, "old/today", "target")
    for name in args.rows or rows:
        before = {} if args.today else {figure.label: figure for figure in rows[name](OLD)}
        for now in rows[name](TODAY):
            old = before.get(now.label)
            ratio = f"{old.value / now.value:.2f}×" if old and now.value and now.unit else ""
            _print_line(f"{name}: {now.label}", str(old or ""), str(now), ratio, now.target)


def _print_line(label: str, old: str, today: str, ratio: str, target: str) -> None:
    print(f"{label:44}{old:>11}{today:>11}{ratio:>11}  {target}".rstrip(), flush=True)
