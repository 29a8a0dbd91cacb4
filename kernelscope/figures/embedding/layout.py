"""The embedding as a figure: thumbnails on a grid, dots, or dots with a spread of thumbnails."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, figure, line, plain, points
from kernelscope.figures.embedding.colouring import Colouring, selectable
from kernelscope.figures.embedding.names import badges, smallest_cell, text_width
from kernelscope.figures.parts import Trace
from kernelscope.figures.values import Values, saved_as
from kernelscope.results import METHODS, Analysis, Items
from kernelscope.results.tiling import free_cells, grid_for, name_places, tile

_CELL = np.array([4.0, 3.0])
_MOST_WITH_NAMES = 48  # items; more leave no room to write among them, and get a legend
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1], [np.nan, np.nan]]) / 2
_QUIET: dict[str, Any] = {"hoverinfo": "skip"}
# Tied to the axes, a legend that loses a row in a resize stays where it was, over the thumbnails.
_AT_TOP = {"yref": "container", "y": 1, "yanchor": "top"}


class EmbeddingLayout:
    """Where everything lies in a panel of a given size.

    A `spread` picture gives each item a cell of its own while there is room, even without thumbnails.
    """

    def __init__(
        self, items: Items, analysis: Analysis, size: tuple[int, int], thumbnails: bool, spread: bool = False
    ) -> None:
        self.items, self.method, self.points = items, analysis.method, analysis.points
        # The panel's proportions on a wide screen, less its title and axes.
        shape = (87 * size[0] - 55) / (51 * size[1] - 90) * _CELL[1] / _CELL[0]
        self.grid = grid_for(len(items), shape, most_rows=size[1] + 3 if thumbnails else 18)
        positions, shown, centres = tile(analysis.points, *self.grid, analysis.clusters)
        fits = len(shown) == len(positions)
        self.at = (centres if fits and (thumbnails or spread) else positions) * _CELL
        self.shown: Array = shown if thumbnails else shown[:0]
        self.centres: Array = centres[: len(self.shown)] * _CELL
        self.tiled = fits and thumbnails
        self._cell_pixels = smallest_cell(size, self.grid)
        self._badged = free_cells(self.at[: items.yours] / _CELL, self.at / _CELL, *self.grid)

    def item_at(self, x: float, y: float) -> int | None:
        """The item whose thumbnail covers a point."""
        under = self.shown[(np.abs(self.centres - [x, y]) <= _CELL / 2).all(axis=1)]
        return int(under[0]) if len(under) else None

    def figure(self, colouring: Colouring, chosen: Array, near: Array) -> Figure:
        """With the `chosen` items and those `near` them marked."""
        names = self.items.names
        traces = self._frames(colouring) if self.tiled else self._dots(colouring)
        may_name = self.tiled and len(names) <= _MOST_WITH_NAMES and colouring.has_legend
        if named := self._names(colouring) if may_name else None:
            traces.append(named)
        traces.append(points(*_xy(self.centres), color="@paper/0", size=30, **selectable(self.shown, names)))
        bare = {"showticklabels": False, "showgrid": False, "zeroline": False, "automargin": False}
        x, y = (
            axis(f"{METHODS[self.method]} {i + 1}", (-0.5, float(end) + 0.5), **bare)
            for i, end in enumerate(_CELL * self.grid)
        )
        images = self._images(_CELL - (0.8 if colouring.scale else 0.34), [*chosen, *near])
        result = figure(
            *traces, *self._marks(chosen, near), x=x, y=y, equal=True, images=images, uirevision=len(names)
        )
        result["layout"] |= {
            "showlegend": colouring.has_legend and not named,
            "legend": {"itemclick": False, "itemdoubleclick": False, **_AT_TOP},
            "margin": {"l": 26, "b": 26, "t": 4},
        }
        if self.items.yours:
            result["layout"]["annotations"] = self._badges()
        return saved_as(result, *self._values(colouring))

    def _values(self, colouring: Colouring) -> list[Values]:
        """The embedding itself, before it was scaled to the panel and nudged into cells."""
        names = np.array([plain(name) for name in self.items.names], dtype=object)
        x, y = self.points.T
        if colouring.scale:
            return [Values("item", x, y, colouring.values, names, titles=("", "", colouring.title))]
        return [
            Values(name, x[members], y[members], label=names[members])
            for name, _, members in colouring.categories()
        ]

    def _dots(self, colouring: Colouring) -> list[Trace]:
        leaders = np.stack([self.centres, self.at[self.shown], np.full_like(self.centres, np.nan)], axis=1)
        dots = colouring.dots(self.at, self.items.names, 12 if len(self.at) <= 120 else 7)
        return [line(*_xy(leaders), color="@muted/0.4", width=1, **_QUIET), *dots]

    def _frames(self, colouring: Colouring) -> list[Trace]:
        """The colour behind each thumbnail, which shows as its frame."""
        if colouring.scale:
            cells = np.full(self.grid, np.nan)
            cells[tuple((self.centres // _CELL).astype(int).T)] = colouring.values
            x, y = ((np.arange(count) + 0.5) * side for count, side in zip(self.grid, _CELL, strict=True))
            scale = {"colorscale": colouring.scale, "zmin": colouring.span[0], "zmax": colouring.span[1]}
            return [
                {
                    "type": "heatmap",
                    "x": x,
                    "y": y,
                    "z": cells.T,
                    "colorbar": colouring.bar,
                    **scale,
                    **_QUIET,
                }
            ]
        traces = []
        for name, shade, members in colouring.categories():
            outline = _boxes(self.centres[members], _CELL)
            traces.append(line(*outline, name, shade, width=0, fill="toself", fillcolor=shade, **_QUIET))
        return traces

    def _names(self, colouring: Colouring) -> Trace | None:
        """Each category's name, written beside it; or None, if there is no room for them all."""
        taken = np.vstack([self.centres / _CELL, self._badged])
        groups = np.append(colouring.values, np.full(len(self._badged), -1))
        widths = [text_width(name) / self._cell_pixels for name in colouring.names]
        if not (found := name_places(taken, groups, widths, *self.grid)):
            return None
        places, sides = found
        font = {"color": [shade for _, shade, _ in colouring.categories()], "weight": 600}
        positions = [f"middle {('center', 'right', 'left')[side]}" for side in sides]
        words = {"mode": "text", "text": list(colouring.names), "textfont": font, "textposition": positions}
        return points(*_xy(places * _CELL), cliponaxis=False, **_QUIET) | words

    def _badges(self) -> list[dict[str, Any]]:
        """Each points from a free cell to one of the visitor's items: to its dot, or its thumbnail's edge."""
        targets = self.at[: self.items.yours] / _CELL
        if self.tiled:
            away = self._badged - targets
            targets = targets + away / np.abs(away).max(axis=1, keepdims=True) * 0.4
        return badges(self._badged * _CELL, targets * _CELL, "yours")

    def _marks(self, chosen: Array, near: Array) -> list[Trace]:
        """The selection and its neighbours, wherever the picture has put them."""
        if not self.tiled:
            return rings(self.at, chosen, near)
        return [
            line(*_boxes(self.at[near], _CELL - 0.1), color="@ink", width=2, dash="3px,3px", **_QUIET),
            line(*_boxes(self.at[chosen], _CELL), color="@ink", width=4.5, **_QUIET),
        ]

    def _images(self, extent: Array, outlined: list[int]) -> list[dict[str, Any]]:
        common = {"xref": "x", "yref": "y", "xanchor": "center", "yanchor": "middle", "sizing": "fill"}
        common["layer"] = "above" if self.tiled else "below"
        marked = np.isin(self.shown, outlined) & self.tiled
        extents = np.where(marked[:, None], np.minimum(extent, _CELL - 0.62), extent)  # room for the mark
        return [
            {
                "source": self.items.thumbnail(item),
                "x": x,
                "y": y,
                "sizex": wide,
                "sizey": high,
                **common,
            }
            for item, (x, y), (wide, high) in zip(self.shown, self.centres, extents, strict=True)
        ]


def rings(at: Array, chosen: Array, near: Array) -> list[Trace]:
    """Rings round the dots of the selection and its neighbours."""
    return [
        points(
            *_xy(at[items]),
            color="@paper/0",
            size=size,
            marker={"line": {"color": "@ink", "width": width}},
            **_QUIET,
        )
        for items, size, width in ((near, 15, 1.2), (chosen, 19, 3))
    ]


def _xy(places: Array) -> tuple[Array, Array]:
    return places[..., 0].ravel(), places[..., 1].ravel()


def _boxes(centres: Array, size: Array) -> tuple[Array, Array]:
    """The x and y of a rectangle round each centre, with gaps between them."""
    return _xy(centres[:, None] + _CORNERS * size)
