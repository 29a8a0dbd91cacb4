"""The panels of a study. Each function fills the space that it is given, or the whole grid."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kernels.core.kernel import normalize
from kernelscope.board import Fact, Frame, Media, Size, Span, Text, number
from kernelscope.figures import axis, color, figure, heatmap, line
from kernelscope.figures.colouring import figure_label
from kernelscope.figures.embedding import EmbeddingLayout
from kernelscope.figures.standard import gram_figure
from kernelscope.formatting import cut_middle
from kernelscope.results import FEWEST_ITEMS, result_files
from kernelscope.views.shared.embedding.view import EmbeddingView
from kernelscope.views.shared.standard import NO_ADVICE, Advice, diagnosis, spectrum_panel

_MOST_IN_GRAM = 240
_MOST_NAMED = 100  # the hover text of a Gram matrix grows as the square of its size
_MOST_COUNTED = 16
_FILES = {
    "embedding.csv": ("Points", "Each item's name, label, position and cluster, as CSV."),
    "gram.npy": ("Gram matrix", "For numpy, in the order of the points."),
    "report.json": ("Report", "Settings, scores and skipped files, as JSON."),
    "embedding.html": ("Picture", "One HTML file that opens anywhere, offline."),
}


def map_panels(
    study: EmbeddingView, advice: Advice = NO_ADVICE, *, rows: int = 12, facts: Sequence[Fact] = ()
) -> None:
    """The panels "embedding", "neighbours" and "gram". Fewer `rows` leave room under the embedding."""
    study.follow("neighbours")
    embedding_panel(study, (8, rows), facts)
    neighbours_panel(study, (4, 6))
    sorted_gram_panel(study, (4, 6), advice)


def kernel_panels(study: EmbeddingView, advice: Advice = NO_ADVICE) -> None:
    """The panels "gram", "spectrum" and "samples"."""
    study.follow("samples")
    sorted_gram_panel(study, (7, 12), advice)
    spectrum, some = study.spectrum
    frame: Frame = {"size": (5, 6)}
    if len(some) < len(study.items):
        frame["caption"] = f"Of an even spread of {len(some):,}."
    spectrum_panel(study.board, spectrum, **frame)
    drawing = EmbeddingLayout(study, (5, 6), thumbnails=False, spread=True).figure(study.sample_colouring())
    caption = f"A random function: similar {study.items.plural} get similar values."
    study.board.figure("samples", "GP sample", drawing, click=True, size=(5, 6), caption=caption)


def embedding_panel(study: EmbeddingView, size: Size, facts: Sequence[Fact] = ()) -> None:
    picture, analysis = EmbeddingLayout(study, size, study.thumbnails), study.analysis
    study.follow("embedding")
    for event in study.board.events("embedding"):
        if event.key is None and (item := picture.item_at(event.x, event.y)) is not None:
            study.select(item)
    facts = [*facts, Fact("clusters", "clusters", str(analysis.cluster_count))]
    if analysis.trustworthiness is not None:
        tip = "1 when neighbours in the picture are neighbours in kernel space too; about 0.5 by chance."
        facts.append(Fact("trustworthiness", "trustworthiness", f"{analysis.trustworthiness:.2f}", tip=tip))
    nudged = ", nudged so that none is hidden" if picture.tiled else ""
    caption = f"Similar {study.items.plural} lie close together{nudged}. Click one."
    drawing = picture.figure(study.colouring)
    study.board.figure("embedding", "Embedding", drawing, click=True, size=size, caption=caption, facts=facts)


def neighbours_panel(study: EmbeddingView, size: Size) -> None:
    items, query, near = study.items, study.query, study.neighbours.tolist()
    if query:
        values = query.values[near]
    else:
        some = [study.selected, *near]
        values = normalize(study.analysis.space.gram[np.ix_(some, some)])[0, 1:]
    captions: list[Text] = [
        [Span(_likeness(value), "strong"), f" {cut_middle(items.names[i], 20)}"]
        for i, value in zip(near, values, strict=True)
    ]
    name = Span(cut_middle(query.name if query else items.names[study.selected], 21), "strong")
    frame: dict[str, Any] = {"size": size, "caption": "Nearest in kernel space; 1 would be identical."}
    title = "Query and its neighbours" if query else f"This {items.noun} and its neighbours"
    if items.thumbnails is None:
        rows: list[list[Text]] = [[name], *([each] for each in captions)]
        keys = [str(i) for i in (study.selected, *near)]
        study.board.table("neighbours", title, [], rows, keys=keys, selected=keys[0], **frame)
        return
    first = Media(*query.picture, name, selected=True) if query else study.media(study.selected, name)
    study.board.gallery("neighbours", title, [first, *map(study.media, near, captions)], columns=2, **frame)


def _likeness(value: float) -> str:
    """Two decimals, or more where those would round to 0 or to 1."""
    return number(value, 1) if abs(value) < 0.01 else f"{value:.{4 if value >= 0.995 else 2}f}"


def sorted_gram_panel(study: EmbeddingView, size: Size, advice: Advice) -> None:
    items, order = study.items, study.evenly(_MOST_IN_GRAM)
    gram = study.analysis.space.gram[np.ix_(order, order)]
    names = [items.names[i] for i in order] if len(order) <= _MOST_NAMED else None
    drawing = gram_figure(gram, None, f"{items.plural}, by cluster", names, ticks=size[0] > 4)
    cells = drawing["data"][0]
    if gram.min() > 0:  # where everything is somewhat alike, the colours go to the differences
        cells["zmin"] = min(np.floor(10 * gram.min() / cells["zmax"]), 9) * cells["zmax"] / 10
    clusters = study.analysis.clusters[order]
    edge = -0.02 * len(order)
    for cluster in np.unique(clusters):
        first, last = np.flatnonzero(clusters == cluster)[[0, -1]] + [0.5, 1.5]
        bars = [first, last, np.nan, edge, edge], [edge, edge, np.nan, first, last]
        drawing["data"].append(line(*bars, color=color(int(cluster)), width=5, hoverinfo="skip"))
    ends = [2.5 * edge, len(order) + 0.5]
    for name, span in (("xaxis", ends), ("yaxis", ends[::-1])):
        side = drawing["layout"][name]
        side |= {"range": span, "showticklabels": "tickvals" in side}
    drawing["layout"]["margin"] = {"l": 26, "b": 26}
    part = f" Showing {len(order)} of {len(items):,}." if len(order) < len(items) else ""
    caption = diagnosis(gram, advice) or f"A block is a group of similar {items.plural}.{part}"
    study.board.figure("gram", "Gram matrix", drawing, size=size, caption=caption)


def score_panels(study: EmbeddingView, size: Size = (12, 12), how: str = "") -> None:
    """The panel "confusion", with the facts `nearest_neighbour` and `adjusted_rand`.

    Without labels it says `how` to give some.
    """
    scores, items = study.analysis.scores, study.items
    if scores is None:
        need = f"Scores need at least two labels, with two {items.plural} sharing one. {how}"
        study.board.prose("confusion", "No scores yet", [need], size=size)
        return
    classes = [figure_label(name) for name in scores.classes]
    at = np.arange(len(classes))
    counts = heatmap(scores.confusion, at, at, showscale=False, xgap=1, ygap=1)
    counts |= {"meta": {"names": classes}, "hovertemplate": "%{text}<br>%{z}<extra></extra>"}
    if len(classes) <= _MOST_COUNTED:
        counts["texttemplate"] = "%{z}"
    ticks: dict[str, Any] = {"tickvals": at, "ticktext": classes, "showgrid": False, "zeroline": False}
    x, y = axis("label of its nearest neighbour", **ticks), axis("label", autorange="reversed", **ticks)
    chance = f"The share whose nearest neighbour has their label. Chance gives {scores.chance:.0%}."
    rand = "Adjusted Rand index: 1 when the clusters are the labels, 0 by chance."
    facts = [
        Fact("nearest_neighbour", "nearest neighbour", f"{scores.nearest_neighbour:.0%}", tip=chance),
        Fact("adjusted_rand", "adjusted Rand", number(round(scores.adjusted_rand, 2)), tip=rand),
    ]
    caption = f"Off the diagonal: {items.plural} whose nearest neighbour has another label."
    drawing = figure(counts, x=x, y=y, equal=True, uirevision=len(classes))
    study.board.figure("confusion", "Confusion", drawing, size=size, caption=caption, facts=facts)


def too_few_panels(study: EmbeddingView, rows: int = 12) -> None:
    """In place of an embedding: how many more items it needs, and how alike these are."""
    items = study.items
    need = f"An embedding needs at least {FEWEST_ITEMS} {items.plural}: add {FEWEST_ITEMS - len(items)} more."
    if items.thumbnails is not None:
        study.follow("neighbours")
        shown = [study.media(i, name) for i, name in enumerate(items.names)]
        study.board.gallery(
            "neighbours", items.plural.capitalize(), shown, columns=min(2, len(shown)), size=(6, rows)
        )
    drawing = gram_figure(study.analysis.space.gram, names=items.names)
    drawing["data"][0]["texttemplate"] = "%{z:.2~g}"
    size = (12 if items.thumbnails is None else 6, rows)
    study.board.figure("gram", "How alike they are", drawing, size=size, caption=Span(need, color="@warn"))


def export_buttons(
    study: EmbeddingView, settings: Mapping[str, Any], skipped: Sequence[tuple[str, str]] = ()
) -> None:
    """A button for each file that the command line writes."""
    for name, (label, help) in _FILES.items():

        def make(name: str = name) -> bytes:
            return result_files(study.analysis, study.items, settings, skipped)[name]

        study.board.download(f"export:{name}", label, name, make, help=help)


def note_remarks(study: EmbeddingView, more: Sequence[str] = ()) -> None:
    """Notes go under the controls, where their coming and going during a drag moves nothing else."""
    for note in (*study.analysis.notes, *more):
        study.board.remark(note)
