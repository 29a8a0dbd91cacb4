"""A Python script that goes from the original table to Tune's predictions, in the table's units."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from kernels import WhiteNoise
from kernels.core.arrays import Array
from kernels.core.value import literal
from kernels.regression.gram import terms
from kernelscope.models.code import kernel_lines
from kernelscope.models.data import Input, RegressionData
from kernelscope.models.fit import Z95, Fit
from kernelscope.models.holdout import Holdout
from kernelscope.models.snippets.files import read_call

_WIDTH = 100


class TableFile(NamedTuple):
    """A file's name, and the options that it was read with."""

    path: str
    told: Mapping[str, str]

    @property
    def call(self) -> str:
        return read_call("table", [self.path], self.told)


class Origin(NamedTuple):
    """Where the rows came from. `places` has, by id, each row's place in the first table."""

    file: TableFile
    places: Array
    row_number: str = ""  # the column that counts the rows, which the file lacks
    sample: int = 0  # how many rows were drawn, if not all
    test_file: TableFile | None = None


def complete_script(
    fit: Fit, original: RegressionData, origin: Origin, holdout: Holdout, future: Array
) -> str:
    """`original` is the data before any edit by hand."""
    problem = fit.problem
    has_noise = any(isinstance(term, WhiteNoise) for term in terms(fit.kernel).values())
    y = problem.training.y
    is_usual = has_noise and len(y) > 1 and math.isclose(problem.mean, y.mean())
    process, marking = type(fit.process).__name__, _marking(fit.data)
    lines = [
        *kernel_lines(fit.kernel, [] if is_usual else [process]),
        *training_lines(
            fit, original, origin, holdout, origin.file.call, [*marking, *_asking(original, future)]
        ),
        *(_with_estimator(problem.log) if is_usual else _with_process(process, problem.mean, problem.log)),
        'found = {"role": role, "mean": mean, "low_95_with_noise": low, "high_95_with_noise": high}',
        "predictions = pd.concat([rows, pd.DataFrame(found)], axis=1)",
        *(['predictions["by_hand"] = by_hand'] if marking else []),
        'predictions.to_csv("script-predictions.csv", index=False)',
    ]
    if fit.held.any():
        lines += [
            'misses = (rows[target] - mean)[role == "held out"]',
            'print("Held-out error:", np.sqrt(np.mean(misses**2)))',
        ]
    return "\n".join(
        ["import numpy as np", "import pandas as pd", "", "import kernelscope as ks", *lines, ""]
    )


def training_lines(
    fit: Fit,
    original: RegressionData,
    origin: Origin,
    holdout: Holdout,
    table: str,
    asking: Iterable[str] = (),
) -> list[str]:
    """From the call that gives the `table` to the fitted X and y. `asking` adds rows to predict."""
    return [
        f"inputs, target = {[scale.name for scale in fit.data.inputs]!r}, {fit.data.target!r}",
        *_reading(original, origin, table),
        *_holding(original, origin, holdout if fit.held.any() else None),
        *_editing(original, fit.data),
        *asking,
        *_encoding(original.inputs),
        'fitted = rows[role == "fitted"]',
        "X, y = encode(fitted), fitted[target].to_numpy(float)",
    ]


def _reading(data: RegressionData, origin: Origin, table: str) -> list[str]:
    lines = [f"numbers = {[data.inputs[j].name for j in data.numeric]!r}", "", f"table = {table}"]
    if origin.row_number:
        lines.append(f"table[{origin.row_number!r}] = np.arange(len(table)) + 1")
    lines.append("rows = table.dropna(subset=[*numbers, target]).reset_index(drop=True)")
    if origin.sample:
        lines.append(
            f"rows = rows.iloc[np.sort(np.random.default_rng(0).permutation(len(rows))[:{origin.sample}])]"
        )
    return [*lines, 'role = pd.Series("fitted", rows.index)']


def _holding(data: RegressionData, origin: Origin, holdout: Holdout | None) -> list[str]:
    if origin.test_file:
        return [
            f"\ntest = {origin.test_file.call}.reindex(columns=[*inputs, target])",
            "table = pd.concat([table, test])",
            "test = test.dropna(subset=[*numbers, target])",
            "test.index = rows.index.max() + 1 + np.arange(len(test))",
            'rows, role = pd.concat([rows, test]), pd.concat([role, pd.Series("held out", test.index)])',
        ]
    if holdout is None:
        return []
    if holdout.how == "random":
        rows = f"rows.index[np.random.default_rng(1).permutation(len(rows))[:{len(holdout.ids)}]]"
    elif holdout.column is None:
        rows = f"rows.index >= {holdout.ids.min()}"
    else:
        values = holdout.column.to_pandas().iloc[origin.places[holdout.ids]]
        column = f"rows[{holdout.column.name!r}]"
        if holdout.how == "last":
            rows = f"{column} >= {_value(values.min())}"
        else:
            rows = (
                f"{column}.isin({_list(values.dropna().unique())})" + f" | {column}.isna()" * values.hasnans
            )
    return [f'role.loc[{rows}] = "held out"']


def _editing(original: RegressionData, data: RegressionData) -> list[str]:
    removed, changed = np.setdiff1d(original.ids, data.ids).tolist(), np.flatnonzero(data.by_hand)
    if not removed and not len(changed):
        return []
    (scale,) = data.inputs
    floats = "{target: float}" if scale.unit else "float"
    lines = ["\n# Points that were edited by hand", f"rows = rows[[*inputs, target]].astype({floats})"]
    if removed:
        lines.append(f"rows = rows.drop(index={removed})  # removed")
    for row, x, y in zip(data.ids[changed], _values(scale, data.X[changed, 0]), data.y[changed], strict=True):
        lines.append(f"rows.loc[{row}] = {_value(x)}, {_value(y)}  # {'added' if row < 0 else 'moved'}")
    return [*lines, 'role = role.reindex(rows.index, fill_value="fitted")']


def _marking(data: RegressionData) -> list[str]:
    marks = {row: "added" if row < 0 else "moved" for row in data.ids[data.by_hand].tolist()}
    return [f"by_hand = pd.Series(rows.index.map({marks!r}))"] if marks else []


def _asking(data: RegressionData, future: Array) -> list[str]:
    lines = ["", 'asked = {"no value": table[table[target].isna()].dropna(subset=numbers)}']
    if len(future):
        (j,) = data.numeric
        times = _list(_values(data.inputs[j], np.unique(future[:, j])))
        lines.append(f'asked["forecast"] = pd.DataFrame({{numbers[0]: {times}}})')
        if texts := [data.inputs[j].name for j in data.textual]:
            each = f'rows[{texts!r}].astype(object).fillna("").drop_duplicates()'
            lines.append(f'asked["forecast"] = {each}.merge(asked["forecast"], how="cross")')
    return [
        *lines,
        "role = np.concatenate([role, *([name] * len(more) for name, more in asked.items())])",
        "rows = pd.concat([rows, *asked.values()], ignore_index=True)[[*inputs, target]]",
    ]


def _encoding(inputs: Iterable[Input]) -> list[str]:
    columns = [f"        {encoded_column(scale)}," for scale in inputs]
    return [
        "\n\ndef encode(rows):",
        '    """The inputs as the kernel sees them."""',
        "    return np.column_stack([",
        *columns,
        "    ])\n\n",
    ]


def encoded_column(scale: Input) -> str:
    column = f"rows[{scale.name!r}]"
    if scale.levels:
        return f'pd.Index({_list(scale.levels)}).get_indexer({column}.astype(object).fillna(""))'
    if scale.unit:
        (start,) = _values(scale, np.zeros(1))
        return f"({column} - {_value(start)}).dt.total_seconds() / {literal(scale.step)}"
    return column + (f" - {literal(scale.origin)}" if scale.origin else "")


def _with_estimator(log: bool) -> list[str]:
    return [
        f"model = ks.KernelRegressor(kernel, log_target={log}).fit(X, y)",
        "mean = model.predict(encode(rows))",
        "low, high = model.predict_interval(encode(rows))\n",
    ]


def _with_process(process: str, mean: float, log: bool) -> list[str]:
    """For what the estimator does not take as it is: a kernel without noise, another mean or one row."""
    results = f"mean, mean - {Z95} * sd, mean + {Z95} * sd"
    return [
        f"model = {process}(kernel, X, {'np.log(y)' if log else 'y'}, mean={literal(mean)})",
        "mean, _, sd = model.predict(encode(rows))",
        f"mean, low, high = {f'np.exp([{results}])' if log else results}\n",
    ]


def _values(scale: Input, positions: Array) -> list[Any]:
    """As `ks.read_table` would hold them."""
    return [pd.Timestamp(cell) if scale.unit else cell for cell in scale.cells(positions)]


def _value(value: Any) -> str:
    if isinstance(value, pd.Timestamp):
        return f"pd.Timestamp({value.isoformat().removesuffix('T00:00:00')!r})"
    return repr(value.item() if isinstance(value, np.generic) else value)


def _list(values: Iterable[Any]) -> str:
    """Long ones take several lines, which end only between entries."""
    entries = [_value(value).replace(" ", "\0") for value in values]  # a repr holds no NUL of its own
    text = ", ".join(entries)
    if len(text) > _WIDTH / 2:
        lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
        text = "".join(f"\n    {line}" for line in lines) + "\n"
    return "[" + text.replace("\0", " ") + "]"
