"""The embed-and-cluster view that clips, time series and graphs share."""

from kernelscope.views.collection.panels import (
    export_buttons,
    kernel_panels,
    map_panels,
    note_remarks,
    score_panels,
    too_few_panels,
)
from kernelscope.views.collection.study import Study, open_study
from kernelscope.views.collection.whole import collection_view

__all__ = [
    "Study",
    "collection_view",
    "export_buttons",
    "kernel_panels",
    "map_panels",
    "note_remarks",
    "open_study",
    "score_panels",
    "too_few_panels",
]
