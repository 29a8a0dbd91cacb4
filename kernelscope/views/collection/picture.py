"""The embedding as a figure: thumbnails on a grid, dots, or dots with a spread of thumbnails."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board.board import Size
from kernelscope.embedding import METHODS
from kernelscope.embedding.tiling import grid_for, tile
from kernelscope.figures import Figure, axis, figure, line, points
from kernelscope.figures.parts import Trace
from kernelscope.views.collection.colouring import Colouring, selectable
from kernelscope.views.collection.study import Study

_CELL = np.array([4.0, 3.0])
_PICTURE = _CELL - 0.44
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1], [np.nan, np.nan]]) / 2
_QUIET: dict[str, Any] = {"hoverinfo": "skip"}


class Picture:
    """Where everything lies in a panel of a given size."""

    def __init__(self, study: Study, size: Size, thumbnails: bool) -> None:
        self.study = study
        # The panel's proportions on a wide screen, less its title, legend and axes.
        shape = (87 * size[0] - 55) / (53 * size[1] - 125) * _CELL[1] / _CELL[0]
        self.grid = grid_for(len(study.items), shape, most_rows=size[1] + 3)
        positions, shown, centres = tile(study.analysis.points, *self.grid)
        self.shown, self.centres = (shown, centres * _CELL) if thumbnails else (shown[:0], centres[:0])
        self.tiled = len(self.shown) == len(positions)
        self.at = self.centres if self.tiled else positions * _CELL

    def item_at(self, x: float, y: float) -> int | None:
        """The item whose thumbnail covers a point."""
        under = self.shown[(np.abs(self.centres - [x, y]) <= _CELL / 2).all(axis=1)]
        return int(under[0]) if len(under) else None

    def figure(self, colouring: Colouring) -> Figure:
        study, names = self.study, self.study.items.names
        if self.tiled:
            traces = self._mounts(colouring)
        else:
            leaders = np.stack(
                [self.centres, self.at[self.shown], np.full_like(self.centres, np.nan)], axis=1
            )
            size = 11 if len(names) <= 200 else 7
            traces = [line(*leaders.reshape(-1, 2).T, color="@muted/0.4", width=1, **_QUIET)]
            traces += colouring.dots(self.at, names, size)
        traces.append(points(*self.centres.T, color="@paper/0", size=30, **selectable(self.shown, names)))
        traces += self._marks()
        bare = {"showticklabels": False, "showgrid": False, "zeroline": False}
        x, y = (
            axis(f"{METHODS[study.analysis.method]} {i + 1}", (-0.5, float(end) + 0.5), **bare)
            for i, end in enumerate(_CELL * self.grid)
        )
        result = figure(*traces, x=x, y=y, equal=True, images=self._images(), uirevision=len(names))
        key = {"itemclick": False, "itemdoubleclick": False, "itemsizing": "constant"}
        result["layout"] |= {"showlegend": colouring.has_legend, "legend": key, "margin": {"l": 26, "b": 26}}
        return result

    def _mounts(self, colouring: Colouring) -> list[Trace]:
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
        for name, paint, members in colouring.categories():
            outline = _boxes(self.centres[members], _CELL - 0.1)
            traces.append(
                line(*outline, name, paint, width=1.5, fill="toself", fillcolor=f"{paint}/0.3", **_QUIET)
            )
        return traces

    def _marks(self) -> list[Trace]:
        """The selection and its neighbours, wherever the picture has put them."""
        chosen, near = self.study.chosen, self.study.neighbours
        if not self.tiled:
            return rings(self.at, chosen, near)
        return [
            line(*_boxes(self.at[near], _CELL - 0.1), color="@ink", width=2, dash="3px,3px", **_QUIET),
            line(*_boxes(self.at[chosen], _CELL - 0.2), color="@ink", width=4, **_QUIET),
        ]

    def _images(self) -> list[dict[str, Any]]:
        common = {"xref": "x", "yref": "y", "xanchor": "center", "yanchor": "middle", "sizing": "fill"}
        common["layer"] = "above" if self.tiled else "below"
        size = {"sizex": _PICTURE[0], "sizey": _PICTURE[1]}
        return [
            {"source": self.study.items.thumbnail(item), "x": x, "y": y, **size, **common}
            for item, (x, y) in zip(self.shown.tolist(), self.centres.tolist(), strict=True)
        ]


def rings(at: Array, chosen: Array, near: Array) -> list[Trace]:
    """Rings round the dots of the selection and its neighbours."""
    return [
        points(
            *at[items].T,
            color="@paper/0",
            size=size,
            marker={"line": {"color": "@ink", "width": width}},
            **_QUIET,
        )
        for items, size, width in ((near, 15, 1.2), (chosen, 19, 3))
    ]


def _boxes(centres: Array, size: Array) -> Array:
    """The x and y of a rectangle round each centre, with gaps between them."""
    return (centres[:, None] + _CORNERS * size).reshape(-1, 2).T
