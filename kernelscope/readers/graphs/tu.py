"""TU data sets: NAME_A.txt lists all the edges, and NAME_graph_indicator.txt each vertex's graph."""

import io
from collections.abc import Mapping

import numpy as np
from scipy import sparse

from kernels import Graph
from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernels.graphs.graph import MAX_VERTICES
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.decoding import decode_text
from kernelscope.readers.graphs.limits import Budget
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.reader import content
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import Source

INDICATOR = "_graph_indicator.txt"
PARTS = ("A", "graph_indicator", "graph_labels", "node_labels", "edge_labels")


def read_tu(parts: Mapping[str, Source], name: str, budget: Budget, reading: Reading) -> list[Network]:
    """`parts` holds each file by the end of its name. Graphs too large are left out."""
    for part in PARTS[:2]:
        if part not in parts:
            raise InputError(f"{name}_{part}.txt is missing. Upload it with the other files of the set.")
    owner = _integers(parts["graph_indicator"], f"{name}{INDICATOR}", 1)[:, 0]
    edges = _integers(parts["A"], f"{name}_A.txt", 2) - 1
    if not len(owner):
        raise InputError(f"{name}{INDICATOR} is empty. It needs a line for each vertex.")
    if (outside := (edges < 0) | (edges >= len(owner))).any():
        raise InputError(
            f"{name}_A.txt names the vertex {edges[outside][0] + 1}, but vertices are numbered from 1 to "
            f"{len(owner):,}, the lines of {name}{INDICATOR}."
        )
    ids, owner, sizes = np.unique(owner, return_inverse=True, return_counts=True)
    if (across := owner[edges[:, 0]] != owner[edges[:, 1]]).any():
        a, b = edges[across][0] + 1
        raise InputError(f"{name}_A.txt joins {a} and {b}, which lie in different graphs. Check both files.")
    kept = np.flatnonzero(sizes <= MAX_VERTICES) if sizes.min() <= MAX_VERTICES else [0]
    for index in kept:
        budget.admit(f"{name} {ids[index]}", int(sizes[index]))
    if len(kept) < len(ids):
        reading.doubt(f"Left out {len(ids) - len(kept)} graphs of more than {MAX_VERTICES:,} vertices.")
    if unused := [source.name for part, source in parts.items() if part not in PARTS]:
        reading.note(f"Not used: {first_few(unused)}.")
    classes = _labels(parts, name, "graph_labels", len(ids), "graphs")
    atoms = _labels(parts, name, "node_labels", len(owner), "vertices")
    bonds = _labels(parts, name, "edge_labels", len(edges), "edges")

    vertices_of, edges_of = _members(owner, len(ids)), _members(owner[edges[:, 0]], len(ids))
    networks = []
    for index in kept:
        vertices, rows = vertices_of[index], edges_of[index]
        ends = np.searchsorted(vertices, edges[rows])
        weights = sparse.csr_array((np.ones(len(ends), bool), tuple(ends.T)), shape=(len(vertices),) * 2)
        named = None if bonds is None else dict(zip(map(tuple, ends.tolist()), bonds[rows], strict=True))
        graph = Graph(weights, None if atoms is None else atoms[vertices], named)
        group = "" if classes is None else f"class {classes[index]}"
        networks.append(Network(graph, f"{name} {ids[index]}", tuple(map(str, vertices + 1)), group))
    return networks


def _members(owner: Array, count: int) -> list[Array]:
    return np.split(np.argsort(owner, kind="stable"), np.bincount(owner, minlength=count).cumsum()[:-1])


def _integers(source: Source, file: str, width: int) -> Array:
    text = decode_text(content(source), file).replace(",", " ")
    if not text.strip():
        return np.zeros((0, width), dtype=int)
    try:
        numbers = np.loadtxt(io.StringIO(text), dtype=int, ndmin=2, comments=None)
        if numbers.shape[1] == width:
            return numbers
    except (ValueError, OverflowError):
        pass
    lines = enumerate(map(str.split, text.split("\n")), start=1)
    odd = (
        (n, cells) for n, cells in lines if cells and (len(cells) != width or not "".join(cells).isdigit())
    )
    number, cells = next(odd, (1, text.split()[:width]))
    expected = "two whole numbers" if width == 2 else "one whole number"
    raise InputError(f"Line {number} of {file} must hold {expected}, got {brief(' '.join(cells))}.")


def _labels(parts: Mapping[str, Source], name: str, part: str, count: int, noun: str) -> Array | None:
    if part not in parts:
        return None
    file = f"{name}_{part}.txt"
    labels = [
        label for line in decode_text(content(parts[part]), file).split("\n") if (label := line.strip())
    ]
    if len(labels) != count:
        raise InputError(f"{file} has {len(labels):,} lines for {count:,} {noun}. It needs one for each.")
    return np.array(labels, dtype=object)
