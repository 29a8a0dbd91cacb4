"""The panels of an embedding. Each function fills the space that it is given, or the whole grid."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from kernels.core.kernel import normalize
from kernelscope.board import Fact, Frame, Media, Size, Span, Text, number
from kernelscope.figures.embedding.layout import EmbeddingLayout
from kernelscope.figures.embedding.matrices import (
    clustered_gram_figure,
    confusion_figure,
    numbered_gram_figure,
)
from kernelscope.formatting import LONGEST_CAPTION, cut_middle
from kernelscope.results import FEWEST_ITEMS, result_file
from kernelscope.views.shared.diagnostics import diagnostic, diagnostics
from kernelscope.views.shared.embedding.view import EmbeddingView
from kernelscope.views.shared.standard import NO_ADVICE, Advice, diagnosis, spectrum_panel

_MOST_IN_GRAM = 240
_MOST_NAMED = 100  # the hover text of a Gram matrix grows as the square of its size
_FILES = {
    "embedding.csv": ("Points", "Each item's name, label, position and cluster, as CSV."),
    "gram.npy": ("Gram matrix", "For numpy, in the order of the points."),
    "report.json": ("Report", "Settings, scores and skipped files, as JSON."),
    "embedding.html": ("Picture", "One HTML file that opens anywhere, offline."),
}


def map_panels(
    embedding: EmbeddingView, advice: Advice = NO_ADVICE, *, rows: int = 12, facts: Sequence[Fact] = ()
) -> None:
    """The panels "embedding", "neighbours" and "gram". Fewer `rows` leave room under the embedding."""
    embedding.follow("neighbours")
    if yours := embedding.items.yours:  # their neighbours are the result, which a phone must show first
        _follow_picture(embedding, (8, rows))
        neighbours_panel(embedding, (4, 6))
    embedding_panel(embedding, (8, rows), facts)
    if not yours:
        neighbours_panel(embedding, (4, 6))
    if yours > 1:
        gram, names = embedding.analysis.space.gram[:yours, :yours], embedding.items.names[:yours]
        drawing, caption = numbered_gram_figure(gram, names), "Their Gram matrix; 1 would be identical."
        embedding.board.figure("gram", "How alike yours are", drawing, size=(4, 6), caption=caption)
    else:
        sorted_gram_panel(embedding, (4, 6), advice)


def kernel_panels(embedding: EmbeddingView, advice: Advice = NO_ADVICE) -> None:
    """The panels "gram", "spectrum" and "samples"."""
    embedding.follow("samples")
    sorted_gram_panel(embedding, (7, 12), advice)
    spectrum, some = embedding.spectrum
    frame: Frame = {"size": (5, 6)}
    if len(some) < len(embedding.items):
        frame["caption"] = f"Of an even spread of {len(some):,}."
    spectrum_panel(embedding.board, spectrum, tail=False, proven=True, **frame)
    layout = EmbeddingLayout(embedding.items, embedding.analysis, (5, 6), thumbnails=False, spread=True)
    drawing = layout.figure(embedding.sample_colouring(), embedding.chosen, embedding.neighbours)
    caption = f"A random function: similar {embedding.items.plural} get similar values."
    embedding.board.figure("samples", "GP sample", drawing, click=True, size=(5, 6), caption=caption)


def embedding_panel(embedding: EmbeddingView, size: Size, facts: Sequence[Fact] = ()) -> None:
    analysis = embedding.analysis
    picture = EmbeddingLayout(embedding.items, analysis, size, embedding.thumbnails)
    _follow_picture(embedding, size)
    facts = [*facts, Fact("clusters", "clusters", str(analysis.cluster_count))]
    if analysis.trustworthiness is not None:
        tip = "1 when neighbours in the picture are neighbours in kernel space too; about 0.5 by chance."
        trust = Fact("trustworthiness", "trustworthiness", f"{analysis.trustworthiness:.2f}", tip=tip)
        facts.append(diagnostic(embedding.board, trust))
    nudged = ", nudged so that none is hidden" if picture.tiled else ""
    caption = f"Similar {embedding.items.plural} lie close together{nudged}. Click one."
    drawing = picture.figure(embedding.colouring, embedding.chosen, embedding.neighbours)
    embedding.board.figure(
        "embedding", "Embedding", drawing, click=True, size=size, caption=caption, facts=facts
    )


def _follow_picture(embedding: EmbeddingView, size: Size) -> None:
    """Select the item whose mark or thumbnail was clicked."""
    embedding.follow("embedding")
    for event in embedding.board.events("embedding"):
        if event.key is None:
            picture = EmbeddingLayout(embedding.items, embedding.analysis, size, embedding.thumbnails)
            if (item := picture.item_at(event.x, event.y)) is not None:
                embedding.select(item)


def neighbours_panel(embedding: EmbeddingView, size: Size) -> None:
    items, query, near = embedding.items, embedding.query, embedding.neighbours.tolist()
    if query:
        values = query.values[near]
    else:
        some = [embedding.selected, *near]
        values = normalize(embedding.analysis.space.gram[np.ix_(some, some)])[0, 1:]
    captions: list[Text] = [
        [Span(_likeness(value), "strong"), f" {cut_middle(items.names[i], LONGEST_CAPTION)}"]
        for i, value in zip(near, values, strict=True)
    ]
    name = Span(
        cut_middle(query.name if query else items.names[embedding.selected], LONGEST_CAPTION), "strong"
    )
    where = f"Among the demo {items.plural}" if items.yours else "Nearest in kernel space"
    frame: dict[str, Any] = {"size": size, "caption": f"{where}; 1 would be identical."}
    title = "Query and its neighbours" if query else f"This {items.noun} and its neighbours"
    if items.thumbnails is None:
        rows: list[list[Text]] = [[name], *([each] for each in captions)]
        keys = [str(i) for i in (embedding.selected, *near)]
        if items.excerpts is not None:
            rows = [[*row, items.excerpts[int(key)]] for row, key in zip(rows, keys, strict=True)]
        embedding.board.table("neighbours", title, [], rows, keys=keys, selected=keys[0], **frame)
        return
    first = Media(*query.picture, name, selected=True) if query else embedding.media(embedding.selected, name)
    embedding.board.gallery(
        "neighbours", title, [first, *map(embedding.media, near, captions)], columns=2, **frame
    )


def _likeness(value: float) -> str:
    """Two decimals, or more where those would round to 0 or to 1."""
    return number(value, 1) if abs(value) < 0.01 else f"{value:.{4 if value >= 0.995 else 2}f}"


def sorted_gram_panel(embedding: EmbeddingView, size: Size, advice: Advice) -> None:
    items, order = embedding.items, embedding.spread_evenly(_MOST_IN_GRAM)
    gram = embedding.analysis.space.gram[np.ix_(order, order)]
    names = [items.names[i] for i in order] if len(order) <= _MOST_NAMED else None
    drawing = clustered_gram_figure(
        gram, embedding.analysis.clusters[order], f"{items.plural}, by cluster", names, ticks=size[0] > 4
    )
    part = f" Showing {len(order)} of {len(items):,}." if len(order) < len(items) else ""
    caption = diagnosis(gram, advice) or f"A block is a group of similar {items.plural}.{part}"
    embedding.board.figure("gram", "Gram matrix", drawing, size=size, caption=caption)


def score_panels(embedding: EmbeddingView, size: Size = (12, 12), how: str = "") -> None:
    """The panel "confusion", with the facts `nearest_neighbour` and `adjusted_rand`.

    Without labels it says `how` to give some.
    """
    scores, items = embedding.analysis.scores, embedding.items
    if scores is None:
        need = f"Scores need at least two labels, with two {items.plural} sharing one. {how}"
        embedding.board.prose("confusion", "No scores yet", [need], size=size)
        return
    chance = f"The share whose nearest neighbour has their label. Chance gives {scores.chance:.0%}."
    rand = "Adjusted Rand index: 1 when the clusters are the labels, 0 by chance."
    facts = [
        Fact("nearest_neighbour", "nearest neighbour", f"{scores.nearest_neighbour:.0%}", tip=chance),
        Fact("adjusted_rand", "adjusted Rand", number(round(scores.adjusted_rand, 2)), tip=rand),
    ]
    caption = f"Off the diagonal: {items.plural} whose nearest neighbour has another label."
    drawing = confusion_figure(scores)
    embedding.board.figure("confusion", "Confusion", drawing, size=size, caption=caption, facts=facts)


def too_few_panels(embedding: EmbeddingView, rows: int = 12) -> None:
    """In place of an embedding: how many more items it needs, and how alike these are."""
    items = embedding.items
    need = f"An embedding needs at least {FEWEST_ITEMS} {items.plural}: add {FEWEST_ITEMS - len(items)} more."
    if items.thumbnails is not None:
        embedding.follow("neighbours")
        shown = [embedding.media(i, name) for i, name in enumerate(items.names)]
        embedding.board.gallery(
            "neighbours", items.plural.capitalize(), shown, columns=min(2, len(shown)), size=(6, rows)
        )
    drawing = numbered_gram_figure(embedding.analysis.space.gram, items.names)
    size = (12 if items.thumbnails is None else 6, rows)
    embedding.board.figure(
        "gram", "How alike they are", drawing, size=size, caption=Span(need, color="@warn")
    )


def export_buttons(
    embedding: EmbeddingView,
    settings: Mapping[str, Any],
    skipped: Sequence[tuple[str, str]] = (),
    notes: Sequence[str] = (),
) -> None:
    """A button for each file that the command line writes."""
    analysis = replace(embedding.analysis, notes=(*notes, *embedding.analysis.notes))
    for name, (label, help) in _FILES.items():
        make = partial(result_file, name, analysis, embedding.items, settings, skipped)
        embedding.board.download(f"export:{name}", label, name, make, help=help)


def note_remarks(embedding: EmbeddingView, more: Sequence[str] = (), folded: Sequence[str] = ()) -> None:
    """Notes go under the controls, where their coming and going during a drag moves nothing else."""
    for note in more:
        embedding.board.remark(note)
    # With too few different items to embed, the notes say what to do.
    with nullcontext() if embedding.analysis.trustworthiness is None else diagnostics(embedding.board):
        for note in (*folded, *embedding.analysis.notes):
            embedding.board.remark(note)
