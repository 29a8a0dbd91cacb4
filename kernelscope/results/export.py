"""The result files, which the command line and the pages' download buttons both write."""

import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from kernelscope.results.analysis import Analysis
from kernelscope.results.csv_export import csv_bytes
from kernelscope.results.folder import Writer, write_together
from kernelscope.results.html import picture_html
from kernelscope.results.items import Items

FORMAT_VERSION = 1
RESULT_NAMES = ("embedding.csv", "gram.npy", "report.json", "embedding.html")


def result_file(
    name: str,
    analysis: Analysis,
    items: Items,
    settings: Mapping[str, Any],
    skipped: Sequence[tuple[str, str]] = (),
) -> bytes:
    """The contents of one of `RESULT_NAMES`. `skipped` holds a name and a reason for each input left out."""
    if name == "embedding.csv":
        labels = [""] * len(items) if items.labels is None else items.labels
        rows = zip(items.names, labels, *analysis.points.T.tolist(), analysis.clusters.tolist(), strict=True)
        return csv_bytes(["name", "label", "x", "y", "cluster"], rows)
    if name == "gram.npy":
        gram = io.BytesIO()
        np.save(gram, analysis.space.gram, allow_pickle=False)
        return gram.getvalue()
    if name == "report.json":
        return json.dumps(_report(analysis, settings, skipped), indent=2).encode() + b"\n"
    if name == "embedding.html":
        return picture_html(analysis, items, settings).encode(errors="replace")
    raise KeyError(name)


def result_files(
    analysis: Analysis, items: Items, settings: Mapping[str, Any], skipped: Sequence[tuple[str, str]] = ()
) -> dict[str, bytes]:
    """The contents of each file, by name."""
    return {name: result_file(name, analysis, items, settings, skipped) for name in RESULT_NAMES}


def write_results(
    folder: Path,
    analysis: Analysis,
    items: Items,
    settings: Mapping[str, Any],
    skipped: Sequence[tuple[str, str]] = (),
    more: Mapping[str, Writer] | None = None,
) -> None:
    """Write the result files, and any `more`, into `folder`. If that fails, the folder is as it was."""

    def writer(name: str) -> Writer:
        return lambda file: file.write(result_file(name, analysis, items, settings, skipped))

    write_together(folder, {name: writer(name) for name in RESULT_NAMES} | dict(more or {}))


def _report(
    analysis: Analysis, settings: Mapping[str, Any], skipped: Sequence[tuple[str, str]]
) -> dict[str, Any]:
    scores: dict[str, Any] = {"trustworthiness": analysis.trustworthiness}
    if labelled := analysis.scores:
        scores |= {
            "nearest_neighbour": labelled.nearest_neighbour,
            "chance": labelled.chance,
            "adjusted_rand": labelled.adjusted_rand,
            "confusion": {"labels": labelled.classes, "counts": labelled.confusion.tolist()},
        }
    used = {"embedding": analysis.method, "neighbours": analysis.neighbours}
    return {
        "format_version": FORMAT_VERSION,
        "count": len(analysis.points),
        "settings": {**settings, **used, "clusters": analysis.cluster_count},
        "scores": scores,
        "notes": analysis.notes,
        "skipped": [{"name": name, "reason": reason} for name, reason in skipped],
    }
