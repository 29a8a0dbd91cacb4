"""A collection under a kernel, ready to be embedded."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kernels import FeatureSpace
from kernelscope.results.items import Items


class Compared(NamedTuple):
    """`settings` go into the report. `notes` and `skipped` are of the comparing, not of the reading."""

    items: Items
    space: FeatureSpace
    settings: Mapping[str, Any]
    notes: Sequence[str] = ()
    skipped: Sequence[tuple[str, str]] = ()
