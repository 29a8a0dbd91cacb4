"""Points that the visitor added, moved or removed, as a short text that fits in a link."""

import dataclasses

import numpy as np

from kernels.core.value import literal
from kernelscope.errors import InputError
from kernelscope.models.data import LARGEST, RegressionData

MAX_EDITS = 300

# Row id → its new (x, y), or None if it is removed. Added points have negative ids.
Edits = dict[int, tuple[float, float] | None]


def read_edits(text: str) -> Edits:
    """`3_1.5_2~7` moves row 3 to (1.5, 2) and removes row 7."""
    edits: Edits = {}
    try:
        for entry in filter(None, text.split("~")):
            row, *place = entry.split("_")
            x, y = map(float, place or (0, 0))
            if not (abs(x) <= LARGEST and abs(y) <= LARGEST and abs(int(row)) < 10**9):
                raise ValueError
            edits[int(row)] = (x, y) if place else None
    except ValueError:
        raise InputError("The list of edited points is damaged. Copy the whole link again.") from None
    return edits


def write_edits(edits: Edits) -> str:
    if len(edits) > MAX_EDITS:
        raise InputError(f"At most {MAX_EDITS} points can be edited by hand. For more, upload a table.")
    return "~".join("_".join([str(row), *map(literal, place or ())]) for row, place in edits.items())


def edited(data: RegressionData, edits: Edits) -> RegressionData:
    """The data with the edits made. Rows keep their order, and added ones come last."""
    if not edits:
        return data
    original = dict(zip(data.ids.tolist(), zip(data.X[:, 0], data.y, strict=True), strict=True))
    changed = original | {row: place for row, place in edits.items() if row in original or row < 0}
    rows = {row: place for row, place in changed.items() if place}
    places = np.array(list(rows.values())).reshape(-1, 2)
    return dataclasses.replace(data, X=places[:, :1], y=places[:, 1], ids=np.array(list(rows), dtype=int))
