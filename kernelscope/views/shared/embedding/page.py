"""The whole view in one call, for a page that has only its data and its kernel to add."""

from collections.abc import Mapping, Sequence
from typing import Any

from kernels import FeatureSpace
from kernelscope.board import Board, Fact
from kernelscope.readers.reading import Reading
from kernelscope.results import FEWEST_ITEMS, Items
from kernelscope.views.shared.embedding import panels
from kernelscope.views.shared.embedding.view import EmbeddingView, open_embedding
from kernelscope.views.shared.standard import NO_ADVICE, Advice

PARTS = {"map": "Embedding", "kernel": "Kernel", "scores": "Scores"}


def embedding_page(
    board: Board,
    page: str,
    items: Items,
    space: FeatureSpace,
    settings: Mapping[str, Any],
    *,
    advice: Advice = NO_ADVICE,
    facts: Sequence[Fact] = (),
    notes: Sequence[str] = (),
    skipped: Sequence[tuple[str, str]] = (),
    reading: Reading | None = None,
    method: str = "lle",
) -> EmbeddingView:
    """Add the remaining controls, and fill the grid.

    `page` prefixes what is kept in memory, `settings` go into the exported report, `advice` is as for
    `gram_panel`, and `facts` go on the embedding. The notes and skipped files of `reading` go into the
    exports alone, as the import sheet shows them.
    """
    part = board.choice("show", "Show", PARTS, style="buttons")
    embedding = open_embedding(board, page, items, space, sampled=part == "kernel", method=method)
    if len(items) < FEWEST_ITEMS:
        panels.too_few_panels(embedding)
    elif part == "map":
        panels.map_panels(embedding, advice, facts=facts)
    elif part == "kernel":
        panels.kernel_panels(embedding, advice)
    else:
        panels.score_panels(embedding, (6, 12))
        panels.embedding_panel(embedding, (6, 12))
    reading = reading or Reading()
    with board.group("Export", folded=True):
        panels.export_buttons(embedding, settings, [*reading.skipped, *skipped], [*reading.notes, *notes])
    panels.note_remarks(embedding, notes)
    return embedding
