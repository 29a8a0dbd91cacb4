"""Graphs from tables, from the formats of graph tools, and from TU data sets."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kernelscope.readers.tables import Grid


def resembles(grid: "Grid") -> bool:
    """Whether a table looks like a graph."""
    from kernelscope.readers.graphs.layouts import looks_like_graph  # `network` must load without pandas

    return looks_like_graph(grid)
