"""The numbers behind a figure, as CSV at full precision."""

import codecs
import html
from collections.abc import Iterator
from typing import Any

import numpy as np

from kernelscope.figures.parts import Figure
from kernelscope.results.csv_export import csv_bytes


def figure_csv(figure: Figure) -> bytes:
    """One row a point: its series, x, y and, where the figure has them, a value and a label."""
    traces = [trace for trace in figure["data"] if "decoration" not in trace.get("meta", {})]
    rows = [row for i, trace in enumerate(traces) for row in _rows(trace, f"series {i + 1}")]
    titles = [figure["layout"].get(f"{name}axis", {}).get("title") for name in "xy"]
    x, y = (title.get("text") if isinstance(title, dict) else title for title in titles)
    x, y = _text(x or "x"), _text(y or "y")
    header = ["series", *([x, y] if x != y else [f"{x}, across", f"{y}, down"]), "value", "label"]
    used = [i for i in range(len(header)) if i < 3 or any(row[i] != "" for row in rows)]
    # Without a byte-order mark, Excel garbles the Greek in the titles.
    return codecs.BOM_UTF8 + csv_bytes([header[i] for i in used], [[row[i] for i in used] for row in rows])


def _rows(trace: dict[str, Any], unnamed: str) -> Iterator[list[Any]]:
    name = _text(trace.get("name") or unnamed)
    if np.ndim(trace.get("z", 0)) == 2:
        z = np.asarray(trace["z"])
        xs = _grid(trace, "x", np.arange(z.shape[1]), z.shape, (1, -1))
        ys = _grid(trace, "y", np.arange(z.shape[0]), z.shape, (-1, 1))
        if names := trace.get("meta", {}).get("names"):  # of the rows, and of the columns too
            xs, ys = names * len(names), [name for name in names for _ in names]
        columns = [xs, ys, z.ravel().tolist(), [""] * z.size]
    else:
        count = len(trace.get("x", trace.get("y", ())))
        carried = (trace.get("z"), trace.get("marker", {}).get("color"), trace.get("customdata"))
        value = next((part for part in carried if np.asarray(part).dtype.kind in "fiu"), None)
        given: tuple[Any, ...] = (
            trace.get("x"),
            trace.get("y"),
            value,
            trace.get("hovertext", trace.get("text")),
        )
        columns = [list(part) if np.ndim(part) == 1 else [""] * count for part in given]
    for cells in zip(*columns, strict=False):
        if all(cell is not None and cell == cell for cell in cells[:2]):  # a gap in a line is no point
            yield [name, *map(_text, cells)]


def _grid(
    trace: dict[str, Any], name: str, default: Any, shape: tuple[int, ...], along: tuple[int, int]
) -> list[Any]:
    at = np.asarray(trace.get(name, default))
    return np.broadcast_to(at if at.ndim == 2 else at[: len(default)].reshape(along), shape).ravel().tolist()


def _text(cell: Any) -> Any:
    return html.unescape(cell.replace("<br>", " ")) if isinstance(cell, str) else cell
