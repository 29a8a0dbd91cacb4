"""Controls for a kernel, made from its declared parameters. The whole kernel is one setting: its text."""

import math
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np

from kernels import Discount, Kernel, KernelError, Snapshot, Window, parse
from kernels.core.params import Choice, Flag, Integer, Matrix, Real
from kernels.core.value import Parameter, Value, literal
from kernels.core.weights import DIAGONAL, Profile, Weight, weight_matrix
from kernelscope.board.controls import Controls, read_number
from kernelscope.errors import USER_ERRORS, InputError

_PROFILES: dict[str, type[Profile]] = {"discount": Discount, "window": Window, "snapshot": Snapshot}
_WEIGHT_FORMS = {
    "identity": "Identity: all count alike",
    "discount": "Exponential discount",
    "window": "Window",
    "snapshot": "Snapshot",
    "diagonal": "One slider a weight",
    "matrix": "Typed matrix",
}


def kernel_setting(board: Controls, key: str, default: Kernel, *, inputs: Any = None) -> Kernel:
    """The kernel in the setting `key`, with the visitor's latest moves applied. It draws nothing.

    `inputs`, what the kernel will be called on, give the size of a weight that is spelled out.
    """
    return _apply_edits(board, key, default, inputs, forms=inputs is not None)


def _apply_edits(board: Controls, key: str, default: Kernel, inputs: Any, forms: bool) -> Kernel:
    """Without `forms`, a weight's change of form is left for a later call, which may know its size."""
    kernel, error = board.parsed(key, repr(default), parse)
    board.refusals[key] = board.refusals.get(key) or error
    for name in [name for name in board.edits if name.startswith(f"{key}:") and name not in board.refusals]:
        if name.count(":") > 1 and not forms:
            continue
        board.refusals[name] = ""
        try:
            kernel = _edited(kernel, name.removeprefix(f"{key}:"), board.edits[name], inputs)
        except USER_ERRORS as problem:
            board.refusals[name] = str(problem)
    if key in board.settings or kernel != default:
        board.set(key, repr(kernel))
    return kernel


def kernel_family(
    board: Controls,
    key: str,
    default: Kernel,
    families: Mapping[str, Kernel],
    *,
    menu: str = "family:pick",
    label: str = "Kernel",
    titles: Mapping[str, str] | None = None,
    sections: Mapping[str, str] | None = None,
    inputs: Any = None,
) -> Kernel:
    """A menu that sets the kernel to one of `families`, and gives a family back as it was left.

    The kernel's text stays the only setting: the menu shows the entry of the same class and shape.
    """

    def family(kernel: Kernel) -> str:
        names = [name for name, start in families.items() if type(start) is type(kernel)]
        return min(names, key=lambda name: _shape(families[name]) != _shape(kernel), default="")

    kernel = kernel_setting(board, key, default, inputs=inputs)
    if (picked := board.edits.get(menu, "")) in families:
        left = board.memory.setdefault(" ".join(["left", key, *families]), {})
        left[family(kernel)] = kernel
        kernel = left.get(picked) or (default if family(default) == picked else families[picked])
        board.set(key, repr(kernel))
    labels = {name: (titles or {}).get(name) or start.title for name, start in families.items()}
    labels = labels if family(kernel) else {"": "Your own expression"} | labels
    board.add_choice(menu, label, labels, family(kernel), style="menu", sections=sections)
    return kernel


def _shape(kernel: Kernel) -> list[bool]:
    return [isinstance(getattr(kernel, name), tuple) for name in kernel.declarations()]


def kernel_text(
    board: Controls, key: str, default: Kernel, label: str = "Expression", **details: Any
) -> Kernel:
    """A box to type the kernel's expression in, kept in step with its sliders."""
    kernel = kernel_setting(board, key, default)
    board.add_text(key, label, repr(kernel), board.refusals[key], **{"lines": 3, "code": True} | details)
    return kernel


def kernel_sliders(
    board: Controls,
    key: str,
    default: Kernel,
    *,
    inputs: Any = None,
    spans: Mapping[str, tuple[float, float]] | None = None,
    only: Collection[str] | None = None,
    help: bool = True,
) -> Kernel:
    """A control for each parameter of the kernel, or for those whose paths are in `only`.

    Slider ranges come from the declarations, then from the kernel's limits on `inputs`, then from `spans`.
    Call it once for each part, inside `board.group`, to lay a nested kernel out.
    """
    kernel = _apply_edits(board, key, default, inputs, forms=True)
    ranges = {**({} if inputs is None else kernel.slider_ranges(inputs)), **(spans or {})}
    for parameter in _with_weights(kernel):
        path = parameter.path
        if only is not None and path not in only:
            continue
        if isinstance(parameter.spec, Weight):
            _weight(board, key, parameter, _weight_size(kernel, path, inputs), help)
        else:
            _control(board, f"{key}:{path}", parameter, ranges.get(path), help)
    return kernel


def _with_weights(value: Value) -> Iterator[Parameter]:
    """The parameters, with a weight kept whole even when it is a profile with parameters of its own."""
    seen = set()
    for parameter in value.parameters():
        outer = parameter.path.rpartition(".")[0]
        if outer and isinstance(profile := _at(value, outer), Profile):
            owner, _, name = outer.rpartition(".")
            parameter = Parameter(outer, _at(value, owner).declarations()[name], profile)
        if parameter.path not in seen:
            seen.add(parameter.path)
            yield parameter


def _at(value: Any, path: str) -> Any:
    for step in filter(None, path.split(".")):
        value = value[int(step)] if step.isdigit() else getattr(value, step)
    return value


def _control(
    board: Controls, key: str, parameter: Parameter, span: tuple[float, float] | None, help: bool
) -> None:
    path, spec, value = parameter
    *_, name, last = ["", *path.split(".")]
    entry = int(last) if last.isdigit() else None
    label = spec.label or (last if entry is None else name).replace("_", " ")
    label = "" if isinstance(spec, Real | Matrix) and label == spec.symbol else label
    sentence = spec.help if help and not entry else ""
    error = board.refusals.get(key, "")
    if isinstance(spec, Real):
        first = 0 if name == "coefficients" else 1  # a coefficient is numbered by its power
        symbol = spec.symbol + ("" if entry is None else _subscript(entry + first))
        low, high = span or spec.span
        shape = {"log": spec.log and low > 0, "whole": isinstance(spec, Integer), "infinite": spec.infinite}
        board.add_control(
            "slider",
            key,
            label,
            value=value,
            low=low,
            high=high,
            symbol=symbol,
            help=sentence,
            error=error,
            **shape,
        )
    elif isinstance(spec, Choice):
        board.add_choice(
            key, label.capitalize() or spec.symbol, {o: o for o in spec.options}, value, help=sentence
        )
    elif isinstance(spec, Flag):
        board.add_control("toggle", key, label.capitalize() or spec.symbol, value=value, help=sentence)
    elif isinstance(spec, Matrix) and value is not None:
        text = "\n".join("  ".join(map(literal, row)) for row in value)
        board.add_text(
            key, f"{spec.symbol} {label}", text, error, lines=len(value), code=True, rows=True, help=sentence
        )


def _weight(board: Controls, key: str, parameter: Parameter, size: int | None, help: bool) -> None:
    path, spec, value = parameter
    form = _form(value)
    forms = {
        name: text for name, text in _WEIGHT_FORMS.items() if size or name in (form, "identity", *_PROFILES)
    }
    sentence = spec.help if help else ""
    board.add_choice(f"{key}:{path}:form", f"Weight {spec.symbol}", forms, form, help=sentence, style="menu")
    if isinstance(value, Profile):
        for inner in value.parameters():
            span = None
            if size and isinstance(inner.spec, Integer):
                span = (inner.spec.least, inner.spec.least + size - 1)
            _control(board, f"{key}:{path}.{inner.path}", inner, span, help)
    elif form == "diagonal":
        for i, entry in enumerate(value):
            _control(board, f"{key}:{path}.{i}", Parameter(f"w.{i}", DIAGONAL, entry), None, help=False)
    elif form == "matrix":
        _control(board, f"{key}:{path}", parameter, None, help=False)


def _form(weight: Any) -> str:
    if weight is None:
        return "identity"
    if isinstance(weight, Profile):
        return type(weight).__name__.lower()
    return "matrix" if isinstance(weight[0], tuple) else "diagonal"


def _weight_size(kernel: Kernel, path: str, inputs: Any) -> int | None:
    span = None if inputs is None else kernel.weight_sizes(inputs).get(path)
    return span


def _edited(kernel: Kernel, path: str, text: str, inputs: Any) -> Kernel:
    path, _, aspect = path.partition(":")
    specs = {p.path: p.spec for p in (*kernel.parameters(), *_with_weights(kernel))}
    spec = specs.get(path) or (DIAGONAL if isinstance(specs.get(path.rpartition(".")[0]), Weight) else None)
    value: Any = text
    if spec is None:  # a move that was on its way while the kernel changed
        return kernel
    if aspect == "form":
        value = _reformed(_at(kernel, path), text, _weight_size(kernel, path, inputs))
        order = path.removesuffix(path.rpartition(".")[2]) + "q"
        if isinstance(value, Snapshot) and order in specs:
            kernel = kernel.replace({order: 1})  # a weight of rank one leaves no larger minor
    elif isinstance(spec, Real):
        value = read_number(text, spec.symbol)
    elif isinstance(spec, Flag):
        value = text == "1"
    elif isinstance(spec, Matrix):
        value = read_matrix(text, spec.symbol)
        if len(value) != (size := len(_at(kernel, path) or value)):
            raise InputError(
                f"{spec.symbol} must have {size} rows and columns to fit these inputs, got {len(value)}."
            )
    return kernel.replace({path: value})


def _reformed(weight: Any, form: str, size: int | None) -> Any:
    """The weight in another form. Spelling it out starts from the values that it has now."""
    if form == "window" and size:
        return Window(0, max(size - 1, 1))
    if form in _PROFILES:
        return _PROFILES[form]()
    if form not in ("diagonal", "matrix") or not size:
        return None
    matrix = weight_matrix(weight, size, "The weight")
    return np.diag(matrix).round(3) if form == "diagonal" else np.diag(np.diag(matrix).round(3))


def read_matrix(text: str, name: str) -> list[list[float]]:
    """Rows on lines, between semicolons or in brackets; entries between spaces or commas."""
    lines = text.replace("]", "\n").replace("[", " ").replace(";", "\n").splitlines()
    # In a row that spaces alone divide, a comma inside an entry is a decimal comma.
    cells = [
        line.split() if len(line.split()) > 1 else line.split(",")
        for line in map(_without_list_commas, lines)
    ]
    rows = [[read_number(cell, f"Each entry of {name}") for cell in row] for row in cells if any(row)]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        lengths = ", ".join(str(len(row)) for row in rows) or "none"
        raise KernelError(f"Every row of {name} needs the same number of entries, got {lengths}.")
    if not all(math.isfinite(entry) for row in rows for entry in row):
        raise KernelError(f"{name} holds an infinite entry. Type a finite number there.")
    return rows


def _without_list_commas(line: str) -> str:
    return line.replace(", ", " ").strip(", \t")


def _subscript(index: int) -> str:
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
