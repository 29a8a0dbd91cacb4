"""The embed-and-cluster view that clips, time series and graphs share."""

from kernelscope.views.shared.embedding.page import embedding_page
from kernelscope.views.shared.embedding.panels import (
    export_buttons,
    kernel_panels,
    map_panels,
    note_remarks,
    score_panels,
    too_few_panels,
)
from kernelscope.views.shared.embedding.view import EmbeddingView, open_embedding

__all__ = [
    "EmbeddingView",
    "embedding_page",
    "export_buttons",
    "kernel_panels",
    "map_panels",
    "note_remarks",
    "open_embedding",
    "score_panels",
    "too_few_panels",
]
