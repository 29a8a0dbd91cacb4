"""A kernel's real parameters as the page names them, with ranges to suit the data."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from kernels import CategoryKernel, Kernel, OnColumns, Parameter, Product
from kernels.regression.gram import terms
from kernels.regression.ranges import Range, ranges
from kernels.vectors.points import PERIOD, PerComponent
from kernelscope.formatting import rounded
from kernelscope.models.data import Input, RegressionData


class Role(Enum):
    """What a hyperparameter does in its term."""

    LENGTH_SCALE = auto()
    CYCLE_SHAPE = auto()  # the length scale of a periodic factor
    CYCLE_LIFETIME = auto()  # the length scale of what multiplies a periodic factor
    CONTRAST = auto()  # a category's γ
    VARIANCE = auto()
    SCALE_MIXTURE = auto()  # the rational quadratic's α
    OTHER = auto()


_ROLES = {"length_scale": Role.LENGTH_SCALE, "variance": Role.VARIANCE, "alpha": Role.SCALE_MIXTURE}
_LABELS = {Role.CYCLE_SHAPE: "smoothness of a cycle", Role.CYCLE_LIFETIME: "cycles change over"}


class TermName(NamedTuple):
    """What a term of a sum is called: within a sentence, and as a heading."""

    word: str
    title: str


class Hyperparameter(NamedTuple):
    path: str
    term: str  # the name of the term that it belongs to
    role: Role
    label: str
    short_label: str  # beside its symbol, on a slider
    value: float
    span: tuple[float, float]
    log: bool
    redundant: bool  # a second variance in a product, left at 1

    @property
    def name(self) -> str:
        return f"{self.term}: {self.label}"


def term_names(kernel: Kernel, start: Kernel, words: Sequence[str]) -> dict[str, TermName]:
    """A name for each term, by path prefix: the model's own, while the kernel has the form of its `start`."""
    forms = [_factor_names(term) for term in terms(kernel).values()]
    if forms == [_factor_names(term) for term in terms(start).values()]:
        names = [TermName(word, word.capitalize()) for word in words]
    else:
        names = [TermName(f"{i}. {form}", f"{i}. {form}") for i, form in enumerate(forms, start=1)]
    return dict(zip(terms(kernel), names, strict=True))


def hyperparameters(
    kernel: Kernel, names: dict[str, TermName], data: RegressionData
) -> dict[str, Hyperparameter]:
    """The parameters that the optimiser can move, by path."""
    bounds = ranges(kernel, data.X, data.y - data.y.mean())
    found = {}
    for prefix, term in terms(kernel).items():
        periodic = {p.path.rpartition(".")[0] for p in term.parameters() if p.spec is PERIOD}
        labels: list[str] = []
        for parameter in term.parameters():
            path, value = prefix + parameter.path, parameter.value
            if path not in bounds:
                continue
            per_component = isinstance(parameter.spec, PerComponent)
            j = input_of(kernel, path.rpartition(".")[0] if per_component else path, len(data.inputs))
            column = None if j is None else data.inputs[j]
            role, label, short = _describe(parameter, periodic, column, len(data.inputs) == 1)
            number = f" {len(labels) + 1}" if label in labels else ""
            labels.append(label + number)
            found[path] = Hyperparameter(
                path,
                names[prefix].word,
                role,
                label + number,
                short + number,
                value,
                _span(bounds[path], value),
                bounds[path].log,
                redundant=bounds[path].redundant and value == 1,
            )
    return found


def same_form(one: Kernel, other: Kernel) -> bool:
    """Whether they differ only in their parameters' values."""
    return form_of(one) == form_of(other)


def form_of(kernel: Kernel) -> object:
    return list(map(_factor_names, terms(kernel).values())), [
        (each.path, each.spec) for each in kernel.parameters()
    ]


def input_of(kernel: Kernel, path: str, count: int) -> int | None:
    """Which of `count` inputs a parameter is about, if that is just one."""
    columns, node = list(range(count)), kernel
    *steps, last = path.split(".")
    for step in steps:
        if isinstance(node, OnColumns):
            columns = [columns[j] for j in node.columns if j < len(columns)]
        node = node[int(step)] if step.isdigit() else getattr(node, step)  # type: ignore[index]
    if last.isdigit():
        return columns[int(last)] if int(last) < len(columns) else None
    return columns[0] if len(columns) == 1 else None


def is_contrast(spec: object) -> bool:
    """Whether it declares the γ of a category."""
    return spec is CategoryKernel.declarations()["gamma"]


def _factor_names(kernel: Kernel) -> str:
    if isinstance(kernel, OnColumns):
        return _factor_names(kernel.kernel)
    if isinstance(kernel, Product):
        return " × ".join(map(_factor_names, kernel.parts))
    return type(kernel).__name__


def _describe(
    parameter: Parameter, periodic: set[str], column: Input | None, alone: bool
) -> tuple[Role, str, str]:
    """The role, the label and the short label.

    `periodic` holds the paths of the term's periodic factors. `alone` says that there is only one input.
    """
    owner, _, name = parameter.path.rpartition(".")
    if column and is_contrast(parameter.spec):
        return Role.CONTRAST, f"contrast of {column.name}", column.name
    if isinstance(parameter.spec, PerComponent):
        role, label, short = Role.OTHER, f"{parameter.spec.label} {int(name) + 1}", parameter.spec.label
    elif name.isdigit():
        index, name = int(name), owner.rpartition(".")[2]
        if name != "length_scale" or column is None:
            return Role.OTHER, f"{name} {index}", f"{name} {index}"
        role, label, short = Role.LENGTH_SCALE, f"length scale of {column.name}", column.name
    else:
        role = _ROLES.get(name, Role.OTHER)
        if role is Role.LENGTH_SCALE and periodic:
            role = Role.CYCLE_SHAPE if owner in periodic else Role.CYCLE_LIFETIME
        label = short = _LABELS.get(role) or parameter.spec.label or name.replace("_", " ")
        if role is Role.LENGTH_SCALE and column and not alone:
            label, short = f"length scale of {column.name}", column.name
    has_unit = getattr(parameter.spec, "unit", "") == "input"
    unit = f" ({column.unit})" if has_unit and column and column.unit else ""
    return role, label + unit, short + unit


def _span(scale: Range, value: float) -> tuple[float, float]:
    """Narrower than the optimiser's bounds, so that a slider is not too coarse, but holding the value."""
    low, high = scale.bounds
    if not scale.log:
        return min(low, value), max(high, value)
    low, high = rounded(max(low, scale.likely[0] / 10)), rounded(min(high, scale.likely[1] * 10))
    if 1e-300 < value < 1e300 and not low <= value <= high:
        decade = 10.0 ** math.floor(math.log10(value))
        return (decade, high) if value < low else (low, 10 * decade)
    return low, high
