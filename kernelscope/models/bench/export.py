"""Predictions as a table, in the data's own units and words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernelscope.formatting import cut_end, number
from kernelscope.models.bench.predictor import Predictions
from kernelscope.models.bench.study import Study
from kernelscope.models.fit import Z95
from kernelscope.results.csv_export import csv_bytes, with_kernel

_MOST_SHOWN = 8  # inputs


def prediction_table(study: Study, items: Array, found: Predictions) -> dict[str, list[Any]]:
    """Columns by name, one row an item."""
    truth, classify = study.truth[items], study.question.classify
    table: dict[str, list[Any]] = {"name": [study.names[i] for i in items]}
    if classify:
        table["predicted"] = [study.class_names[code] for code in found.values]
        table["true"] = ["" if np.isnan(code) else study.class_names[int(code)] for code in truth]
        chances = zip(study.class_names, np.asarray(found.probabilities).T, strict=False)
        return table | {f"p({name})": column.tolist() for name, column in chances}
    table["predicted"] = study.in_units(found.values).tolist()
    table["true"] = ["" if np.isnan(value) else value for value in truth.tolist()]
    for name, reach in {"low_95": -Z95, "high_95": Z95}.items():
        table[name] = study.in_units(found.values + reach * np.asarray(found.sd)).tolist()
    return table


def predictions_csv(
    study: Study, parts: dict[str, tuple[Array, Predictions]], notes: Sequence[str], kernel: str
) -> bytes:
    """`parts` has the items and their predictions by role. A table's rows come with their inputs."""
    header, rows = [], []
    for role, (items, found) in parts.items():
        table = prediction_table(study, items, found)
        header = [*table, "role", *study.question.inputs, *["notes"] * bool(notes)]
        cells = _cells(study, items)
        rows += [
            [*row, role, *own] for row, own in zip(zip(*table.values(), strict=True), cells, strict=True)
        ]
    if notes:
        rows = [[*row, "" if i else " ".join(notes)] for i, row in enumerate(rows)]
    return csv_bytes(*with_kernel(header, rows, kernel))


def described(study: Study, items: Sequence[int]) -> tuple[list[str], list[list[str]]]:
    """A header, and for each item its name, then a text's first words or a row's first inputs."""
    if study.pool.kind == "texts":
        return ["", "Text"], [[study.names[i], cut_end(study.items[i], 90)] for i in items]
    if study.pool.kind != "table":
        return [""], [[study.names[i]] for i in items]
    rows = [
        [
            study.names[i].removeprefix("row "),
            *(number(cell, 6) if isinstance(cell, float) else str(cell) for cell in row[:_MOST_SHOWN]),
        ]
        for i, row in zip(items, _cells(study, items), strict=True)
    ]
    return ["Row", *study.question.inputs[:_MOST_SHOWN]], rows


def _cells(study: Study, items: Sequence[int] | Array) -> list[list[Any]]:
    """The inputs as they were read, with "" for a blank."""
    inputs = pd.concat([pool.columns[list(study.question.inputs)] for pool in study.pools]).iloc[items]
    dates = {name: inputs[name].astype(str) for name, dtype in inputs.dtypes.items() if dtype.kind == "M"}
    return inputs.assign(**dates).astype(object).where(inputs.notna(), "").to_numpy().tolist()
