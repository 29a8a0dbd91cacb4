"""The numbers behind a figure, as CSV at full precision."""

import codecs
import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from kernelscope.figures.parts import Figure, Trace
from kernelscope.figures.values import Values, filled
from kernelscope.results.csv_export import csv_bytes, with_kernel

_TAG = re.compile(r"</?[a-z]+>")  # users' own brackets are escaped


def figure_csv(figure: Figure, kernel: str = "") -> bytes:
    """One row a point: its series, x, y and, where the figure has them, a value and a label."""
    series = series_of(figure)
    rows = [row for each in series for row in _rows(each)]
    header = ["series", *_titles(figure["layout"], series), "label"]
    used = [i for i in range(len(header)) if any(row[i] != "" for row in rows)] or [0]
    table = with_kernel([header[i] for i in used], [[row[i] for i in used] for row in rows], kernel)
    return codecs.BOM_UTF8 + csv_bytes(*table)  # without a byte-order mark, Excel garbles the Greek


def series_of(figure: Figure) -> list[Values]:
    """The figure's true values, each series with a name and all its columns."""
    series = [_filled(each, trace) for trace in figure["data"] for each in _declared(trace)]
    return [replace(each, name=each.name or f"series {i}") for i, each in enumerate(series, 1)]


def _declared(trace: Trace) -> tuple[Values, ...]:
    if "values" in (meta := trace.get("meta", {})):
        return tuple(meta["values"])
    is_guide = trace.get("hoverinfo") == "skip" and not trace.get("name")
    return () if is_guide else (Values(),)


def _filled(values: Values, trace: Trace) -> Values:
    """With the trace's own columns where none are given."""
    names = trace.get("meta", {}).get("names")  # of a matrix's rows, and of its columns too
    shades = np.asarray(trace.get("marker", {}).get("color"))
    own = {
        "x": names or trace.get("x"),
        "y": names or trace.get("y"),
        "value": trace.get("z", shades if shades.dtype.kind in "fiu" else None),
        "label": trace.get("hovertext", trace.get("text")),
    }
    return replace(filled(values, own), name=values.name or trace.get("name", ""))


def _titles(layout: dict[str, Any], series: list[Values]) -> list[str]:
    given = next((each.titles for each in series if any(each.titles)), ("", "", ""))
    titles = []
    for name, own, default in zip("xyz", given, ("x", "y", "value"), strict=True):
        title = layout.get("scene", layout).get(f"{name}axis", {}).get("title")
        titles.append(_cell(own or (title.get("text") if isinstance(title, dict) else title) or default))
    x, y, value = titles
    return [x, y, value] if x != y else [f"{x}, across", f"{y}, down", value]


def _rows(series: Values) -> Iterator[list[Any]]:
    parts = [series.x, series.y, series.value, series.label]
    if is_matrix := np.ndim(series.value) == 2:
        shape = np.shape(series.value)
        parts = [_grid(series.x, shape, 1), _grid(series.y, shape, 0), np.ravel(series.value), None]
    count = max((len(part) for part in parts if np.ndim(part) == 1), default=0)
    columns = [_column(part) if np.ndim(part) == 1 else [""] * count for part in parts]
    name = _cell(series.name)
    for x, y, value, label in zip(*columns, strict=False):
        if _is_known(x) and _is_known(y) and (_is_known(value) or not is_matrix):  # a gap is no point
            yield [name, x, y, value if _is_known(value) else "", label]


def _grid(at: Any, shape: tuple[int, ...], axis: int) -> Any:
    """The position of each cell of a matrix along one of its axes."""
    if np.ndim(at) == 2:
        return np.ravel(at)
    places = np.indices(shape)[axis].ravel()
    return places if at is None else np.asarray(at)[places]


def _column(part: Any) -> list[Any]:
    if isinstance(part, np.ndarray) and part.dtype.kind in "fiu":
        return list(part.tolist())
    return [_cell(cell) for cell in part]


def _is_known(cell: Any) -> bool:
    return cell is not None and bool(cell == cell)


def _cell(cell: Any) -> Any:
    return html.unescape(_TAG.sub("", cell.replace("<br>", " "))) if isinstance(cell, str) else cell
