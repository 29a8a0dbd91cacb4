"""A kernel's real parameters as the page names them, with ranges to suit the data."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kernels import Kernel
from kernels.core.value import Parameter
from kernels.regression.gram import terms
from kernels.regression.ranges import Range, ranges
from kernels.vectors.points import PERIOD
from kernelscope.formatting import rounded
from kernelscope.models.data import RegressionData

CYCLE_SHAPE = "smoothness of a cycle"


class Hyperparameter(NamedTuple):
    path: str
    part: str  # the name of the term that it belongs to
    label: str
    value: float
    span: tuple[float, float]
    log: bool
    idle: bool  # a second variance in a product, left at 1

    @property
    def name(self) -> str:
        return f"{self.part}: {self.label}"


def part_names(kernel: Kernel, start: Kernel, names: Sequence[str]) -> dict[str, str]:
    """A name for each term, by path prefix: the model's own, while the kernel has the form of its `start`."""
    parts = terms(kernel)
    if [_form(term) for term in parts.values()] != [_form(term) for term in terms(start).values()]:
        names = [f"{i}. {_form(term)}" for i, term in enumerate(parts.values(), start=1)]
    return dict(zip(parts, names, strict=True))


def part_title(name: str) -> str:
    """A term's name as a heading. One made of class names keeps its capitals."""
    return name.capitalize() if name.islower() else name


def knobs(kernel: Kernel, parts: dict[str, str], data: RegressionData) -> dict[str, Hyperparameter]:
    scales = ranges(kernel, data.X, data.y - data.y.mean())
    found: dict[str, Hyperparameter] = {}
    for prefix, term in terms(kernel).items():
        cyclic = {p.path.rpartition(".")[0] for p in term.parameters() if p.spec is PERIOD}
        for parameter in term.parameters():
            if scale := scales.get(path := prefix + parameter.path):
                label, value = _label(parameter, cyclic, data), parameter.value
                if any((other.part, other.label) == (parts[prefix], label) for other in found.values()):
                    label += f" {sum(other.part == parts[prefix] for other in found.values()) + 1}"
                idle = scale.redundant and value == 1
                found[path] = Hyperparameter(
                    path, parts[prefix], label, value, _span(scale, value), scale.log, idle
                )
    return found


def _form(kernel: Kernel) -> str:
    return " × ".join(type(part).__name__ for part in getattr(kernel, "parts", [kernel]))


def _label(parameter: Parameter, cyclic: set[str], data: RegressionData) -> str:
    owner, _, name = parameter.path.rpartition(".")
    measured = getattr(parameter.spec, "unit", "") == "input"
    scale = data.inputs[0] if len(data.inputs) == 1 else None
    if name.isdigit():
        if not owner.endswith("length_scale") or int(name) >= len(data.inputs):
            return f"{owner.rpartition('.')[2]} {name}"
        scale = data.inputs[int(name)]
        name = f"length scale of {scale.name}"
    elif name == "length_scale" and cyclic:
        name = CYCLE_SHAPE if owner in cyclic else "cycles change over"
    else:
        name = parameter.spec.label or name.replace("_", " ")
    return f"{name} ({scale.unit})" if measured and scale and scale.unit else name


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
