"""Points that the visitor added, moved or removed, as a short text that fits in a link."""

import dataclasses

import numpy as np

from kernels.core.value import literal
from kernelscope.errors import InputError
from kernelscope.formatting import rounded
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
    added = [row for row in edits if row < 0]
    ids = np.concatenate([data.ids, np.array(added, dtype=int)])
    places = np.vstack([np.column_stack([data.X, data.y]), np.zeros((len(added), 2))])
    for index in np.flatnonzero(np.isin(ids, list(edits))):
        places[index] = edits[ids[index]] or np.nan
    kept = ~np.isnan(places[:, 0])
    moved = tuple(row for row, place in edits.items() if place and row >= 0)
    return dataclasses.replace(data, X=places[kept, :1], y=places[kept, 1], ids=ids[kept], moved=moved)


def after_gesture(
    edits: Edits, data: RegressionData, gesture: str, x: float, y: float, row: int | None
) -> Edits:
    """The edits after a "click" at (x, y), or a "move" or "remove" of the point whose id is `row`.

    On a date axis, x is in milliseconds since 1970.
    """
    (scale,) = data.inputs
    x = float(scale.encode(x / 1000 if scale.unit else x))
    place = (_round_to_pixel(x, float(np.ptp(data.X))), _round_to_pixel(y, float(np.ptp(data.y))))
    if not (abs(place[0]) <= LARGEST and abs(place[1]) <= LARGEST):
        return edits
    if gesture == "click":
        return edits | {min([0, *edits]) - 1: place}
    if row is None:
        return edits
    if gesture == "move":
        return edits | {row: place}
    return edits | {row: None} if row >= 0 else {other: at for other, at in edits.items() if other != row}


def _round_to_pixel(value: float, extent: float) -> float:
    """Drop the digits that are finer than a pointer can be, as they would only lengthen the link."""
    return round(value, 4 - int(np.log10(extent))) if extent else rounded(value, 12)
