"""From compared items of any kind to the result files and a summary."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kernelscope.cli.terminal import ProgressLine, printable, warn
from kernelscope.results import Arrangement, analyse, write_results
from kernelscope.results.compared import Compared
from kernelscope.results.folder import Writer

_MOST_SKIPS_SHOWN = 50


def print_skipped(skipped: Sequence[tuple[str, str]]) -> None:
    for name, reason in skipped[:_MOST_SKIPS_SHOWN]:
        warn(f"Skipped {name}: {reason}")


def embed_and_write(
    args: argparse.Namespace,
    compared: Compared,
    arrangement: Arrangement,
    progress: ProgressLine,
    classes: str = "labels",
    more: Mapping[str, Writer] | None = None,
    said: Sequence[str] = (),
) -> None:
    """`classes` is what the summary calls the items' labels, `more` are further files, and the notes that
    have been `said` are not printed again.
    """
    items = compared.items
    progress(0, f"Embedding {len(items):,} {items.plural}")
    method, neighbours, clusters, alignment = arrangement
    analysis = analyse(
        compared.space,
        items.labels,
        method=method,
        neighbours=neighbours,
        clusters=clusters,
        previous=alignment,
        noun=items.plural,
    )
    analysis = replace(analysis, notes=tuple(dict.fromkeys([*compared.notes, *analysis.notes])))
    write_results(args.out, analysis, items, compared.settings, compared.skipped, more)
    progress.clear()
    if args.quiet:
        return
    counts = f"{items.plural.capitalize()}: {len(items):,}. Skipped: {len(compared.skipped):,}."
    lines = [
        *(note for note in analysis.notes if note not in said),
        f"{counts} Clusters: {analysis.cluster_count}.",
    ]
    if scores := analysis.scores:
        lines.append(
            f"Against the {classes}: nearest neighbour {scores.nearest_neighbour:.2f} "
            f"(chance {scores.chance:.2f}), adjusted Rand index {scores.adjusted_rand:.2f}."
        )
    lines.append(f"The results are in {args.out}; open embedding.html to see them.")
    print(*map(printable, lines), sep="\n")
