"""Embedded items on a page: the controls of its analysis, the result, and the item that is selected."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from kernels import FeatureSpace, Spectrum
from kernels.core.arrays import Array
from kernelscope.board import Board, Media, Text
from kernelscope.board.work import compute
from kernelscope.figures.embedding.colouring import Colouring, by_cluster, by_label
from kernelscope.results import METHODS, Analysis, Arrangement, Items, aligned
from kernelscope.results.alignment import Alignment
from kernelscope.results.analysis import automatic_neighbours, combined, group, place
from kernelscope.results.gram import extended_sample, spread_of
from kernelscope.results.history import EmbeddingHistory
from kernelscope.views.shared.bench_link import bench_link
from kernelscope.views.shared.standard import redraw_button

NEIGHBOURS_SHOWN = 3
_MOST_ON_SLIDER = 40
_MOST_EIGENVALUES = 1000
_MOST_IN_PAGE = {"lle": 800, "pca": 800, "tsne": 150}  # more items are embedded by a job
_MOST_CLUSTERED_IN_PAGE = 2500


@dataclass(frozen=True)
class Query:
    """An item from outside the collection, with its kernel value and distance to each item inside."""

    name: str
    picture: tuple[bytes, str]
    values: Array
    distances: Array


@dataclass
class EmbeddingView:
    board: Board
    page: str
    items: Items
    analysis: Analysis
    colour: str
    thumbnails: bool
    seed: int
    arrangement: Arrangement
    times: Array | None = None  # of each item, in seconds
    query: Query | None = None  # takes the selection's place
    player: Callable[[int], bytes | None] = lambda item: None  # an item as an MP4 file

    @property
    def selected(self) -> int:
        return self.clicked or 0

    @property
    def clicked(self) -> int | None:
        """The item that the visitor has chosen. Until they do, the first stands in."""
        name = self.board.get("item")
        return next((i for i, each in enumerate(self.items.names) if each == name), None)

    def select(self, item: int) -> None:
        if 0 <= item < len(self.items):
            self.board.set("item", self.items.names[item])
            self.query = None

    def follow(self, *panels: str) -> None:
        """Select what was clicked in panels whose marks carry an item's index as their key."""
        for panel in panels:
            for event in self.board.events(panel):
                if str(event.key).isdecimal():
                    self.select(int(event.key))

    @property
    def chosen(self) -> Array:
        """The selection as a list to mark, which is empty during a query."""
        return np.array([] if self.query else [self.selected], int)

    @property
    def neighbours(self) -> Array:
        """The items nearest to the selection or the query, in feature space."""
        if self.query:
            return np.argsort(self.query.distances, kind="stable")[:NEIGHBOURS_SHOWN]
        return self.analysis.space.neighbours(self.selected, NEIGHBOURS_SHOWN)

    def media(self, item: int, caption: Text, playing: bool = True) -> Media:
        """A frame of a drag has stills, as a browser takes long to open a movie."""
        movie = self.player(item) if playing and not self.board.run.rehearsal else None
        content, mime = (movie, "video/mp4") if movie else self.items.picture(item)
        return Media(content, mime, caption, str(item), selected=item == self.selected and not self.query)

    def spread_evenly(self, most: int) -> Array:
        """All the items, sorted by cluster and label; or an even spread of `most` of them."""
        labels = np.zeros(len(self.items)) if self.items.labels is None else np.asarray(self.items.labels)
        order = np.lexsort((labels, self.analysis.clusters))
        return order[np.linspace(0, len(order) - 1, min(most, len(order))).round().astype(int)]

    @cached_property
    def spectrum(self) -> tuple[Spectrum, Array]:
        """The spectrum, and the items that it is of: a large collection's is of an even spread."""
        space, some = self.analysis.space, np.sort(self.spread_evenly(_MOST_EIGENVALUES))
        key = (space, some.tobytes())
        found = self.board.cached(
            f"{self.page}.spectrum", key, lambda: Spectrum(space.gram[np.ix_(some, some)])
        )
        return found, some

    def sample_colouring(self) -> Colouring:
        """One draw from the Gaussian process."""
        spectrum, some = self.spectrum
        sample = extended_sample(self.analysis.space.gram, spectrum, some, self.seed)
        top = 2.5 * spread_of(self.analysis.space.gram) or 1.0
        return Colouring(sample, "sample", scale="@diverging", span=(-top, top))

    @cached_property
    def colouring(self) -> Colouring:
        if self.colour == "sample":
            return self.sample_colouring()
        if self.colour == "time" and self.times is not None:
            return Colouring(self.times, "time (s)", scale="@time", span=(0, float(self.times.max()) or 1))
        if self.colour == "label" and self.items.labels is not None:
            return by_label(self.items.labels)
        return by_cluster(self.analysis.clusters, self.items.labels)


def open_embedding(
    board: Board,
    page: str,
    items: Items,
    space: FeatureSpace,
    *,
    times: Array | None = None,
    sampled: bool = False,
    style: object = None,
    method: str = "lle",
) -> EmbeddingView:
    """Declare the controls of the embedding and the clusters, and run the analysis.

    The result is kept for as long as `space` is the same object. `sampled` says that a GP sample is on
    show, whatever the colour. Pictures of one `style` are turned to match; a new style starts upright.
    `method` is the embedding that the page starts with.
    """
    size = len(items)
    if any(_labels(items)) and not items.yours:
        bench_link(board)
    colours = {"time": "Time"} if times is not None else {}
    colours |= {"cluster": "Cluster"} | ({"label": "Label"} if any(_labels(items)) else {})
    colour = board.choice("colour", "Colour by", colours | {"sample": "GP sample"}, style="buttons")
    seed = redraw_button(board) if sampled or colour == "sample" else 0
    with board.group("Embedding and clusters", folded=True):
        method = board.choice("embedding", "Embedding", METHODS, method, style="buttons")
        neighbours = None
        if method != "pca" and size > 3:
            reach = f"How many near {items.plural} each one is placed by."
            most = min(size - 1, _MOST_ON_SLIDER)
            neighbours = board.integer(
                "neighbours", "Neighbours", automatic_neighbours(size), 2, most, help=reach
            )
        thumbnails = items.thumbnails is not None and board.toggle("thumbnails", "Thumbnails", True)
        # The slider shows the automatic count until it is moved, so it is declared after the analysis.
        if board.pressed("clusters:automatic"):
            board.unset("clusters")
        most = max(2, min(size, _MOST_ON_SLIDER))
        fixed = "clusters" in board.settings

        def count_slider(default: int) -> int:
            hint = "" if fixed else "Chosen automatically, until you move it."
            return board.integer("clusters", "Clusters", default, 1, most, help=hint)

        count = count_slider(2) if fixed else None
        asked = Arrangement(method, neighbours if "neighbours" in board.settings else None, count)
        analysis = _aligned_analysis(board, page, items, space, asked, style)
        # The alignment depends on the pictures that came before, so a link has to carry it.
        board.get("turn", str(Alignment()))
        board.set("turn", analysis.alignment)
        if fixed:
            board.get("clusters")  # any count differs from the automatic one, so it stays in the link
            board.button("clusters:automatic", "Choose the count automatically")
        else:
            count_slider(analysis.cluster_count)
        if analysis.alignment != Alignment():
            tip = (
                "Turn the picture and number the clusters as if it were the first, or from the command line."
            )
            board.button("turn:upright", "Set it upright", help=tip)
    arrangement = asked._replace(alignment=analysis.alignment)
    return EmbeddingView(board, page, items, analysis, colour, thumbnails, seed, arrangement, times)


def arrange(board: Board, arrangement: Arrangement) -> None:
    """Move the controls to give this picture."""
    board.set("embedding", arrangement.method)
    board.set("turn", arrangement.alignment)
    for key, count in (("neighbours", arrangement.neighbours), ("clusters", arrangement.clusters)):
        board.unset(key)
        if count:
            board.set(key, count)
    board.workspace.revisions[board.run.page] += 1


def _labels(items: Items) -> tuple[str, ...]:
    return () if items.labels is None else tuple(items.labels)


def _aligned_analysis(
    board: Board, page: str, items: Items, space: FeatureSpace, asked: Arrangement, style: object
) -> Analysis:
    """The analysis, turned to match the most similar recent picture, or else as the settings say."""
    if board.pressed("turn:upright"):
        board.unset("turn")
        board.forget(f"{page}.history")
        board.forget(f"{page}.aligned")
    subject = (tuple(items.names), style, asked.method)
    (revision, earlier), _ = board.memory.get(f"{page}.history", ((None, None), None))
    if revision == board.revision and earlier != subject:
        board.unset("turn")  # it was another picture's
    history = board.cached(f"{page}.history", (board.revision, subject), EmbeddingHistory)

    key = (space, asked, _labels(items))
    upright = _upright_analysis(board, page, items, space, asked)

    def align() -> Analysis:
        linked, _ = board.parsed("turn", str(Alignment()), Alignment.read)
        closest = history.closest(space)
        analysis = aligned(upright, linked if board.from_link or closest is None else closest)
        if closest and asked.clusters and closest.clusters.max() + 1 != asked.clusters:
            analysis = aligned(upright, analysis.alignment._replace(numbers=()))
        history.add(analysis)
        return analysis

    return board.cached(f"{page}.aligned", (key, board.revision), align)


def _upright_analysis(
    board: Board, page: str, items: Items, space: FeatureSpace, asked: Arrangement
) -> Analysis:
    """The picture and the clusters are kept apart, as neither depends on the other's settings."""
    what = f"{len(items):,} {items.plural}"
    placed = compute(
        board,
        f"{page}.placement",
        (space, asked.method, asked.neighbours),
        f"Embedding {what}",
        partial(place, space, asked.method, asked.neighbours, items.plural),
        heavy=len(items) > _MOST_IN_PAGE[asked.method],
        shared=True,
    )
    grouped = compute(
        board,
        f"{page}.grouping",
        (space, asked.clusters, _labels(items)),
        f"Clustering {what}",
        partial(group, space, items.labels, asked.clusters, items.plural),
        heavy=len(items) > _MOST_CLUSTERED_IN_PAGE,
        shared=True,
    )
    return combined(space, placed, grouped)
