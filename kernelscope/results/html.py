"""The embedding as one HTML file: an SVG drawing with its thumbnails inside, and no script."""

from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

from kernelscope.palette import palette
from kernelscope.results.analysis import METHODS, Analysis
from kernelscope.results.items import Items
from kernelscope.results.tiling import grid_for, tile

_CELL = np.array([80, 60])
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 76rem; margin: 1.5rem auto; padding: 0 1rem }
h1 { font-size: 1.4rem; margin: 0 }
svg { width: 100%; max-height: 82vh; border: 1px solid #8884; border-radius: 8px }
dl { display: grid; grid-template-columns: max-content auto; gap: 0 1rem }
dd { margin: 0; overflow-wrap: anywhere }
span { white-space: nowrap; margin-right: 1rem }
"""


def picture_html(analysis: Analysis, items: Items, settings: Mapping[str, Any]) -> str:
    title = f"{METHODS[analysis.method]} embedding of {len(items):,} {items.plural}"
    facts = {**settings, "neighbours": analysis.neighbours, "clusters": analysis.cluster_count}
    if analysis.trustworthiness is not None:
        facts["trustworthiness"] = f"{analysis.trustworthiness:.2f}"
    if analysis.scores:
        facts["nearest neighbour has the same label"] = f"{analysis.scores.nearest_neighbour:.0%}"
        facts["adjusted Rand index"] = f"{analysis.scores.adjusted_rand:.2f}"
    legend = " ".join(
        f'<span><b style="color:{_colour(cluster)}">■</b> cluster {cluster} ({size})</span>'
        for cluster, size in enumerate(np.bincount(analysis.clusters))
    )
    notes = "".join(f"<p>{escape(note)}</p>" for note in analysis.notes)
    table = "".join(f"<dt>{escape(key)}</dt><dd>{escape(str(value))}</dd>" for key, value in facts.items())
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style><h1>{title}</h1>'
        f"<p>{items.plural.capitalize()} that the kernel finds alike lie close together. "
        "Point at one for its name.</p>"
        f"{_drawing(analysis, items)}<p>{legend}</p>{notes}<dl>{table}</dl></html>\n"
    )


def _drawing(analysis: Analysis, items: Items) -> str:
    columns, rows = grid_for(len(items), 1.2, most_rows=20)
    positions, shown, centres = tile(analysis.points, columns, rows, analysis.clusters)
    positions, centres = ([0, rows * _CELL[1]] + each * _CELL * [1, -1] for each in (positions, centres))
    colours = [_colour(cluster) for cluster in analysis.clusters]
    names = [f"<title>{escape(name)}</title>" for name in items.names]
    marks = [
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5" fill="{colour}">{name}</circle>'
        for (x, y), colour, name in zip(positions, colours, names, strict=True)
    ]
    if items.thumbnails is not None:
        width, height = _CELL - 8
        for item, (x, y) in zip(shown, centres, strict=True):
            box = f'x="{x - width / 2:.1f}" y="{y - height / 2:.1f}" width="{width}" height="{height}"'
            source = escape(items.thumbnail(item))
            point = f"{positions[item, 0]:.1f},{positions[item, 1]:.1f}"
            marks.insert(0, f'<path d="M{x},{y}L{point}" stroke="#8888"/>')
            marks.append(
                f'<g>{names[item]}<image {box} preserveAspectRatio="xMidYMid slice" href="{source}"/>'
                f'<rect {box} rx="3" fill="none" stroke="{colours[item]}" stroke-width="3"/></g>'
            )
    return f'<svg viewBox="0 0 {columns * _CELL[0]} {rows * _CELL[1]}">{"".join(marks)}</svg>'


def _colour(cluster: int) -> str:
    colours = palette("light").categories
    return colours[cluster] if cluster < len(colours) else "#bdc2ca"
