"""Graphs as Plotly traces."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, color, figure, line, plain, points, round_up
from kernelscope.figures.parts import Trace
from kernelscope.figures.values import guide
from kernelscope.readers.graphs.network import Network

MOST_EDGES = 4000
_MOST_CAPTIONS = 60
_WIDTHS = (0.7, 1.5, 2.5)


def edge_traces(weights: Array | sparse.sparray, positions: Array, directed: bool) -> list[Trace]:
    """Lines whose width follows the weight, with arrowheads if directed and a small ring for a loop."""
    i, j, strengths = drawn_edges(weights, directed)
    ink = "@muted/0.6"
    shares = strengths / (strengths.max(initial=0) or 1)
    grades = np.digitize(shares, (0.25, 0.6)) if len(set(shares)) > 1 else np.ones(len(i))
    thin = 1 if len(i) < 300 else 0.4
    traces = [
        _segments(positions[i[chosen]], positions[j[chosen]], color=ink, width=width * thin)
        for grade, width in enumerate(_WIDTHS)
        if (chosen := (grades == grade) & (i != j)).any()
    ]
    if (i == j).any():
        ring = {"symbol": "circle-open"}
        traces.append(dots(positions[i[i == j]] + (0, 0.05), color=ink, size=20, marker=ring))
    if directed:
        tail, head = positions[i[i != j]], positions[j[i != j]]
        arrow = {"symbol": "arrow", "angle": np.degrees(np.arctan2(*(head - tail).T))}
        traces.append(dots(0.35 * tail + 0.65 * head, color=ink, size=6 + 4 * thin, marker=arrow))
    return [guide(trace) | {"hoverinfo": "skip"} for trace in traces]


def dots(positions: Array, **style: Any) -> Trace:
    """A marker at each row of `positions`."""
    return points(positions[:, 0], positions[:, 1], **style)


def dot_size(count: int, largest: float = 22) -> float:
    """A marker size at which this many vertices do not crowd."""
    return float(np.clip(4.5 * largest / np.sqrt(count), 4, largest))


def shaded(network: Network, values: Array, name: str, *, signed: bool = False) -> Trace:
    """The vertices, coloured by a value."""
    top = round_up(float(np.abs(values).max()))
    scale = {"colorscale": "@diverging" if signed else "@sequential", "cmin": -top * signed, "cmax": top}
    # In a crowd, neither outlines nor pale dots may hide the strong colours.
    crowded, names = len(values) > 500, descriptions(network)
    outline, order = (0.2, np.argsort(np.abs(values))) if crowded else (1, np.arange(len(values)))
    marker = scale | {"showscale": True, "line": {"color": "@muted", "width": outline}}
    trace = dots(network.positions[order], color=values[order], size=dot_size(len(values)), marker=marker)
    hover = f"%{{hovertext}}<br>{name} = %{{marker.color:.3~g}}<extra></extra>"
    return trace | {"name": name, "hovertext": [names[i] for i in order], "hovertemplate": hover}


def descriptions(network: Network) -> list[str]:
    """Hover text for each vertex."""
    pairs = zip(network.vertex_names, network.graph.labels, strict=True)
    return [plain(f"vertex {name}" + (f" · {label}" if label != "" else "")) for name, label in pairs]


def label_colors(networks: Iterable[Network]) -> dict[Hashable, int]:
    """A colour number for each label, the same in every graph."""
    labels = sorted(
        {label for n in networks for label in n.graph.labels}, key=lambda l: (len(str(l)), str(l))
    )
    return {label: index for index, label in enumerate(labels)}


def labelled(
    positions: Array, labels: Sequence[Hashable], colors: dict[Hashable, int], **style: Any
) -> Trace:
    """Vertices coloured by their label."""
    fills = [color(colors[label]) for label in labels]
    return dots(positions, color=fills, **style)


def label_figure(
    network: Network,
    colors: dict[Hashable, int] | None,
    *under: Trace,
    named: bool = False,
    bonds: bool = False,
) -> Figure:
    """The graph, with as much text as there is room for.

    Vertices show their labels if given `colors`, and their names if `named`; edges their labels if `bonds`.
    """
    graph, at = network.graph, network.positions
    size = dot_size(len(at))
    if named and len(at) > 10:  # names need room too
        size *= 0.7
    marks = dots(at, size=size) if colors is None else labelled(at, graph.labels, colors, size=size)
    marks |= {"hovertext": descriptions(network), "hoverinfo": "text"}
    traces = [*under, *edge_traces(graph.sparse_adjacency, at, graph.directed), marks]
    if colors is not None and len(at) <= _MOST_CAPTIONS:
        words = [plain(label[:2]) for label in network.short_labels]
        marks |= {"mode": "markers+text", "text": words, "textfont": {"color": "@paper", "size": 0.6 * size}}
    if named and len(at) <= _MOST_CAPTIONS / 2:
        names = [plain(name[:9]) for name in network.vertex_names]
        beside = {"mode": "markers+text", "text": names, "textposition": "top center", "cliponaxis": False}
        traces.append(dots(at, color="@ink/0", size=size + 4, hoverinfo="skip", **beside))
    if bonds and 0 < len(graph.edge_labels) <= _MOST_CAPTIONS:
        ends = [edge for edge in graph.edge_labels if graph.directed or edge[0] <= edge[1]]
        if len(ends) > 8:  # the commonest label goes without saying
            usual = Counter(graph.edge_labels.values()).most_common(1)[0][0]
            ends = [edge for edge in ends if graph.edge_labels[edge] != usual] or ends[:1]
        words = [plain(str(graph.edge_labels[edge])[:6]) for edge in ends]
        middle = at[np.array(ends)].mean(axis=1)
        traces.append(dots(middle, mode="text", text=words, textfont={"size": 10}, hoverinfo="skip"))
    return canvas(at, *traces, revision=network.name, margin=0.25 if named else 0.1)


def canvas(positions: Array, *traces: Trace, revision: str, margin: float = 0.1) -> Figure:
    """A figure with no axes, fitted round the positions."""
    x, y = (
        axis("", (float(low) - margin, float(high) + margin), visible=False)
        for low, high in zip(positions.min(axis=0), positions.max(axis=0), strict=True)
    )
    tight = dict.fromkeys("lrtb", 4)
    return figure(
        *traces, x=x, y=y | {"scaleanchor": "x"}, uirevision=revision, hovermode="closest", margin=tight
    )


def drawn_edges(weights: Array | sparse.sparray, directed: bool) -> tuple[Array, Array, Array]:
    """The ends and the weight of each edge, once; past the limit, of the heaviest."""
    edges = sparse.coo_array(weights)
    kept = np.flatnonzero(directed | (edges.row <= edges.col))
    if len(kept) > MOST_EDGES:
        kept = np.random.default_rng(0).permutation(kept)
        kept = kept[np.argsort(-edges.data[kept], kind="stable")[:MOST_EDGES]]
    return edges.row[kept], edges.col[kept], edges.data[kept]


def _segments(tails: Array, heads: Array, **style: Any) -> Trace:
    """One broken line through each tail and its head."""
    x, y = np.stack([tails, heads, np.full(tails.shape, np.nan)], axis=1).reshape(-1, 2).T
    return line(x, y, **style)
