"""Snippets for Tune and the Bench. They choose the training items as those pages' scripts do."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from kernels.core.value import literal
from kernelscope.models.bench.encoding import TableEncoding
from kernelscope.models.bench.script import reading_lines, splitting_lines
from kernelscope.models.bench.study import Study
from kernelscope.models.bench.task import MOST_VALIDATED, Model
from kernelscope.models.data import RegressionData
from kernelscope.models.fit import Fit
from kernelscope.models.holdout import Holdout
from kernelscope.models.script import Origin, encoded_column, training_lines
from kernelscope.models.snippets import example_call, snippet


def tune_snippet(fit: Fit, original: RegressionData, origin: Origin, holdout: Holdout, built_in: bool) -> str:
    """The matrix of the fitted rows; or where those are too many for one, of the inducing points."""
    table = example_call(origin.file.path.removesuffix(".csv")) if built_in else origin.file.call
    lines = training_lines(fit, original, origin, holdout, table)
    if not fit.inducing:
        return snippet(fit.kernel, *lines)
    values = "np.log(y)" if fit.problem.log else "y"
    process = f"process = SparseGaussianProcess(kernel, X, {values}, mean={literal(fit.problem.mean)})"
    return snippet(fit.kernel, *lines, process, gram="kernel(process.inducing)  # the rows are too many")


def bench_snippet(study: Study, model: Model, read: str) -> str:
    """The matrix of the items that are cross-validated. `read` is the call that gives the study's pool."""
    lines = [*reading_lines(study, [read]), *splitting_lines(study), "rows, y = X[train], y[train]"]
    if len(study.validated) < len(study.training):
        by = ", classes=y" * study.question.classify
        lines += [
            f"some = ~ks.hold_out(len(y), 1 - {MOST_VALIDATED} / len(y){by})  # these are cross-validated",
            "rows, y = rows[some], y[some]",
        ]
    lines += _encoding(study) if study.pool.kind == "table" else ["X = list(rows)"]
    return snippet(study.task.whole(model.kernel, model.standardize), *lines)


def _encoding(study: Study) -> Sequence[str]:
    training = study.pool.columns[list(study.question.inputs)].iloc[study.training]
    encoding, columns = TableEncoding.of(training), []
    for scale, median, has_blanks in zip(
        encoding.inputs, encoding.medians, training.isna().any(), strict=True
    ):
        is_zoned = isinstance(training[scale.name].dtype, pd.DatetimeTZDtype)
        column = encoded_column(replace(scale, zone="Z") if is_zoned else scale)
        if has_blanks and not scale.levels:
            column = f"({column}).fillna({literal(float(scale.encode(median)))})"
        columns.append(f"    {column},")
    return ["X = np.column_stack([", *columns, "])"]
