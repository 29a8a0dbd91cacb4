"""From uploaded files to graphs. A file that cannot be read is named with its reason, and the rest go on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath

from kernels.core.progress import each
from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.readers.graphs import limits, tu
from kernelscope.readers.graphs.edge_list import read_edge_list
from kernelscope.readers.graphs.graphml import read_graphml
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.sources import Source, folder_order, from_stored, from_uploads
from kernelscope.readers.tables import Ambiguous
from kernelscope.workspace.files import StoredFile

EXTENSIONS = ("csv", "tsv", "txt", "edges", "edgelist", "xlsx", "graphml", "xml", "zip")

Reader = Callable[[limits.Budget, list[str]], list[Network]]


@dataclass
class GraphFiles:
    networks: list[Network] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was assumed
    skipped: list[tuple[str, str]] = field(default_factory=list)  # (file, reason)
    ambiguous: bool = False  # whether a file needs its decimal mark to be given


def read_graphs(
    files: Iterable[tuple[str, bytes]], *, directed: bool = False, decimal: str | None = None
) -> GraphFiles:
    """Edge lists, GraphML and TU data sets, loose or in ZIPs. A graph with no class takes its folder's.

    `directed` and `decimal` apply to edge lists, which need not say either themselves.
    """
    return _read_sources(from_uploads(files), directed, decimal)


def read_stored(files: Iterable[StoredFile], *, directed: bool, decimal: str | None) -> GraphFiles:
    """As `read_graphs`, from uploads that rest on disk, in the order of their names."""
    in_order = sorted(files, key=lambda file: folder_order(file.name))
    return _read_sources([source for file in in_order for source in from_stored(file)], directed, decimal)


def _read_sources(sources: list[Source], directed: bool, decimal: str | None) -> GraphFiles:
    if (size := sum(source.size for source in sources) / 1e6) > limits.MEGABYTES:
        reason = (
            f"It comes to {size:,.0f} MB unpacked; the limit is {limits.MEGABYTES} MB. Upload a part of it."
        )
        return GraphFiles(skipped=[("The upload", reason)])
    reading, budget = GraphFiles(), limits.Budget()
    noted: dict[str, list[str]] = {}
    for source, read in each(_readers(sources, directed, decimal)):
        notes: list[str] = []
        spent = replace(budget)
        try:
            networks = read(spent, notes)
        except USER_ERRORS as error:
            reading.skipped.append((source.path, str(error)))
            reading.ambiguous |= isinstance(error, Ambiguous)
            continue
        budget = spent
        reading.networks += [replace(network, group=network.group or source.label) for network in networks]
        for note in dict.fromkeys(notes):
            noted.setdefault(note, []).append(source.name)
    reading.notes = [
        f"{names[0] if len(names) == 1 else f'{len(names)} files'}: {n}" for n, names in noted.items()
    ]
    return reading


def _readers(sources: list[Source], directed: bool, decimal: str | None) -> Iterator[tuple[Source, Reader]]:
    stems = {s.path.removesuffix(tu.INDICATOR) for s in sources if s.path.endswith(tu.INDICATOR)}
    stems |= {
        s.path.removesuffix("_graph_labels.txt") for s in sources if s.path.endswith("_graph_labels.txt")
    }
    by_path = {source.path: source for source in sources}
    for stem in sorted(stems):
        parts = {part: found for part in tu.PARTS if (found := by_path.get(f"{stem}_{part}.txt"))}
        whole = replace(next(iter(parts.values())), path=stem, label="")
        yield whole, partial(_read_set, parts, whole.name)
    prefixes = tuple(f"{stem}_" for stem in stems)
    for source in sources:
        if not (source.path.startswith(prefixes) or source.name.lower().startswith(("readme", "licen"))):
            yield source, partial(_read_file, source, directed, decimal)


def _read_set(parts: dict[str, Source], name: str, budget: limits.Budget, notes: list[str]) -> list[Network]:
    return tu.read_tu({part: _content(source) for part, source in parts.items()}, name, budget, notes)


def _read_file(
    source: Source, directed: bool, decimal: str | None, budget: limits.Budget, notes: list[str]
) -> list[Network]:
    data, suffix = _content(source), PurePosixPath(source.name).suffix[1:].lower()
    if suffix in ("graphml", "xml") or b"<graphml" in data[:2000]:
        return read_graphml(data, source.path, budget, notes)
    if suffix not in ("", "dat", *EXTENSIONS) or (suffix == "zip" and data):
        raise InputError("It is not an edge list, GraphML or part of a TU data set. Save it as one of those.")
    return read_edge_list(data, source.path, budget, notes, directed=directed, decimal=decimal)


def _content(source: Source) -> bytes:
    with source.open() as file:
        return file.read()
