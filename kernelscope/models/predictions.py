"""A fit's rows and predictions as CSV files."""

from collections.abc import Sequence

import numpy as np

from kernels.core.arrays import Array
from kernelscope.formatting import distinct_names
from kernelscope.models.data import RegressionData
from kernelscope.models.fit import Fit
from kernelscope.readers.tables.numbers import DAY
from kernelscope.results.csv_export import csv_bytes, with_kernel


def predictions_csv(fit: Fit, future: Array, curve: Array, notes: Sequence[str] = ()) -> bytes:
    """The posterior at every row, at those with a blank target, in the forecast and along the curve."""
    data, problem = fit.data, fit.problem
    others = {"no value": data.unknown, "forecast": future, "curve": _on_whole_days(curve, data)}
    X = np.vstack([data.X, *others.values()])
    prediction = fit.process.predict(X)
    mean, sd, noisy_sd = prediction
    low, high = problem.band(mean, noisy_sd)
    blank = [""] * (len(X) - len(data))
    roles = np.where(fit.held, "held out", "fitted").tolist()
    columns = [
        *((scale.name, scale.cells(x)) for scale, x in zip(data.inputs, X.T, strict=True)),
        (data.target, data.y.tolist() + blank),
        ("role", roles + [role for role, rows in others.items() for _ in rows]),
        ("mean", problem.natural(mean).tolist()),
        ("sd", problem.natural_sd(mean, sd).tolist()),
        ("sd_with_noise", problem.natural_sd(mean, noisy_sd).tolist()),
        ("low_95_with_noise", low.tolist()),
        ("high_95_with_noise", high.tolist()),
        ("mean_without_this_row", fit.predicted.tolist() + blank),
    ]
    if data.by_hand.any():
        marks = np.select([data.ids < 0, data.by_hand], ["added", "moved"], "")
        columns.append(("by_hand", marks.tolist() + blank))
    if notes:
        columns.append(("notes", [" ".join(notes), *[""] * (len(X) - 1)]))
    header, cells = zip(*columns, strict=True)
    return csv_bytes(
        *with_kernel(distinct_names(header[::-1])[::-1], zip(*cells, strict=True), repr(fit.kernel))
    )


def training_csv(fit: Fit) -> bytes:
    """The fitted rows as the kernel sees them, for the exported code."""
    X, y, _ = fit.problem.arguments
    return csv_bytes([*(f"x{j + 1}" for j in range(X.shape[1])), "y"], np.column_stack([X, y]).tolist())


def table_csv(data: RegressionData) -> bytes:
    """The rows in their own units."""
    columns = [scale.cells(x) for scale, x in zip(data.inputs, data.X.T, strict=True)]
    header = [*(scale.name for scale in data.inputs), data.target]
    return csv_bytes(header, zip(*columns, data.y.tolist(), strict=True))


def _on_whole_days(curve: Array, data: RegressionData) -> Array:
    """Where the table's dates have no time of day, the exported curve's have none either."""
    curve = curve.copy()
    for j, scale in enumerate(data.inputs):
        if scale.unit and not (scale.decode(data.X[~data.by_hand, j]).round(3) % DAY).any():
            curve[:, j] = scale.encode(np.round(scale.decode(curve[:, j]) / DAY) * DAY)
    return np.unique(curve, axis=0)
