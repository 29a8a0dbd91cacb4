"""Small drawings of graphs, to stand for them in an embedding."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kernelscope.figures.graphs.drawing import dot_size, drawn_edges, label_colors
from kernelscope.formatting import data_uri
from kernelscope.readers.graphs.network import Network
from kernelscope.results.compared import Compared

# Thumbnails are files, so they cannot follow the theme: the Okabe-Ito colours, on a pale card.
_THUMBNAIL_COLORS = ("0072b2", "e69f00", "009e73", "cc79a7", "56b4e9", "d55e00", "8c8c00", "555555")


def pictured(compared: Compared, networks: Sequence[Network]) -> Compared:
    """With a drawing of each graph."""
    return compared._replace(items=replace(compared.items, thumbnails=Thumbnails(networks)))


def thumbnail(network: Network, colors: dict[Hashable, int]) -> str:
    """A small drawing, as the data URI of an SVG file with no text in it."""
    extent = np.abs(network.positions).max(axis=0).clip(min=0.3)
    at = (network.positions * (1, -1) * ((54, 39) / extent).min() + (64, 48)).round(1)
    i, j, _ = drawn_edges(network.graph.sparse_adjacency, network.graph.directed)
    path = "".join(f"M{a} {b}L{c} {d}" for a, b, c, d in np.hstack([at[i], at[j]])[:600])
    radius = dot_size(len(at), 14) / 2
    circles = "".join(
        f'<circle cx="{x}" cy="{y}" r="{radius * 0.8:.1f}" fill="#{_THUMBNAIL_COLORS[colors[label] % 8]}"/>'
        for (x, y), label in zip(at, network.graph.labels, strict=True)
    )
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 96" width="128" height="96">'
        f'<rect width="128" height="96" fill="#f6f7f9"/>'
        f'<path d="{path}" stroke="#667" stroke-width="2"/>{circles}</svg>'
    )
    return data_uri(svg.encode(), "image/svg+xml")


class Thumbnails(Sequence[str]):
    """Drawn on demand, as a layout costs more than the kernel and few graphs are on show at once."""

    def __init__(self, networks: Sequence[Network]) -> None:
        self._networks, self._colors = networks, label_colors(networks)

    def __len__(self) -> int:
        return len(self._networks)

    def __getitem__(self, index: Any) -> Any:
        return thumbnail(self._networks[index], self._colors)
