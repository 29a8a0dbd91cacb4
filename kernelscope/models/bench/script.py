"""A Python script that goes from the original files to the page's predictions."""

from collections.abc import Sequence

from kernels import Kernel, Rescaled, Sum
from kernels.core.value import literal
from kernelscope.models.bench.study import Study
from kernelscope.models.bench.task import Model
from kernelscope.models.code import as_comments
from kernelscope.models.snippets import with_imports


def script(study: Study, model: Model, reads: Sequence[str], notes: Sequence[str] = ()) -> str:
    """`reads` has the call that reads each of the study's pools."""
    kernel = study.task.whole(model.kernel, model.standardize)
    lines = [
        f"kernel = {_expression(kernel)}",
        "",
        *reading_lines(study, reads),
        "",
        *splitting_lines(study),
        "",
        *_fitting(study, model),
    ]
    return as_comments(notes) + with_imports("\n".join(lines))


def _expression(kernel: Kernel) -> str:
    """One term a line."""
    inner = kernel.kernel if isinstance(kernel, Rescaled) else kernel
    body = "\n    + ".join(map(repr, inner.parts)) if isinstance(inner, Sum) else repr(inner)
    if isinstance(kernel, Rescaled):
        arguments = (body, f"centre={literal(kernel.centre)}", f"spread={literal(kernel.spread)}")
        return "Rescaled(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
    return f"(\n    {body}\n)" if isinstance(inner, Sum) else body


def reading_lines(study: Study, reads: Sequence[str]) -> list[str]:
    lines = ["files = [", *(f"    {call}," for call in reads), "]"]
    if study.pool.kind == "table":
        return [
            *lines,
            "data = pd.concat(files, ignore_index=True)",
            f"X, y = data[{list(study.question.inputs)!r}], data[{study.question.target!r}]",
        ]
    if study.pool.kind == "series" and reads[1:]:
        lines += [
            "for file in files[1:]:",
            "    order = [file.channels.index(name) for name in files[0].channels]",
            "    file.items[:] = [item[:, order] for item in file.items]",
        ]
    return [
        *lines,
        "rows = [row for file in files for row in zip(file.names, file.items, file.labels)]",
        'data = pd.DataFrame(rows, columns=["name", "item", "label"], dtype=object)',
        'X, y = data["item"], data["label"].where(data["label"] != "")',
    ]


def splitting_lines(study: Study) -> list[str]:
    split, classify = study.split, study.question.classify
    lines = ["first = data.index < len(files[0])", "known = y.notna().to_numpy()"]
    if split.how in ("file", "none"):
        lines.append("test = known & ~first" if split.how == "file" else "test = known & False")
        return [*lines, "train = known & first"]
    by = ", classes=y[pool]" if classify else ""
    if split.how == "group":
        pattern = study.pool.groupings[split.by].pattern
        source = f'data["name"].str.extract(r"{pattern}")[0]' if pattern else f"data[{split.by!r}]"
        lines.append(f"groups = {source}.map(str)")
        by = ", groups=groups[pool]"
    elif split.how == "last":
        by = f", times=data[{split.by!r}][pool]" if split.by else ", times=data.index[pool]"
    return [
        *lines,
        "pool, test = known & first, known & False",
        f"test[pool] = ks.hold_out(pool.sum(), {literal(split.percent / 100)}{by})",
        "train = pool & ~test",
    ]


def _fitting(study: Study, model: Model) -> list[str]:
    groups = ", groups=groups[train]" if study.task.groups is not None else ""
    units = {each.name: each.unit for each in study.task.inputs if each.unit}
    dated = f", time_unit={units!r}" if units else ""
    if study.question.classify:
        made = f"ks.KernelClassifier(kernel, learner={model.learner!r}, C={literal(float(model.C))}{dated})"
        score = 'print("Test accuracy:", (predicted[test] == y[test]).mean())'
    else:
        made = f"ks.KernelRegressor(kernel{', log_target=True' * study.question.log}{dated})"
        score = 'print("Test error:", ((predicted[test] - y[test].astype(float)) ** 2).mean() ** 0.5)'
    classes = study.task.classes
    is_fractional = classes is not None and classes.dtype.kind == "f" and (classes % 1).any()
    return [
        *(["y = y.map(str)  # fractions are classes only as text"] if is_fractional else []),
        f"model = {made}",
        f"model.fit(X[train], y[train]{groups})",
        "predicted = pd.Series(model.predict(X), index=data.index)",
        *([score] if len(study.test) else []),
        "print(predicted[~train].to_string())",
    ]
