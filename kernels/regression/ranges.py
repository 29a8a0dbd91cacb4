"""Where to look for each parameter: its declared span and unit, scaled to the data."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernels.core.closure import Combination, Wrapper
from kernels.core.errors import KernelError
from kernels.core.gaussian import GaussianOf, median_square
from kernels.core.kernel import Items, Kernel
from kernels.core.mapped import Mapped
from kernels.core.params import Integer, Real, Reals
from kernels.core.value import Parameter
from kernels.regression.gram import terms
from kernels.regression.inputs import Inputs
from kernels.regression.periods import spacing
from kernels.vectors.points import PerComponent, is_period

# A linear range is this many units of the search wide, so a step of 1 compares with a factor of e.
_LINEAR_WIDTH = 10
_DISTANCE_ROWS = 600


@dataclass(frozen=True)
class Range:
    """`bounds` confine the search; restarts are drawn from `likely`."""

    bounds: tuple[float, float]
    likely: tuple[float, float]
    log: bool = True
    redundant: bool = False  # a second variance in a product, which the first can make up for

    def encode(self, value: float) -> float:
        """The value on the scale that the search moves along."""
        low, high = self.bounds
        return math.log(max(value, low)) if self.log else _LINEAR_WIDTH * (value - low) / (high - low)

    def decode(self, position: float) -> float:
        low, high = self.bounds
        value = math.exp(position) if self.log else low + (high - low) * position / _LINEAR_WIDTH
        return min(max(float(value), low), high)


def ranges(kernel: Kernel, X: Items, y: Array) -> dict[str, Range]:
    """A range for every real parameter, by path. y has its prior mean removed."""
    inputs = Inputs.of(kernel, X)
    variances = {
        prefix + path: found
        for prefix, term in terms(kernel).items()
        for path, found in _variance_ranges(term, inputs, signal_variance(y)).items()
    }
    return {
        p.path: variances.get(p.path) or _range(p, p.spec, *seen_by(kernel, p.path, inputs))
        for p in kernel.parameters()
        if isinstance(p.spec, Real) and not isinstance(p.spec, Integer)
    }


def seen_by(kernel: Kernel, path: str, inputs: Inputs) -> tuple[Kernel, str, Inputs]:
    """The innermost kernel on a path whose inputs are known, the rest of the path, and those inputs."""
    name, _, rest = path.partition(".")
    if isinstance(kernel, Combination):
        index, _, rest = rest.partition(".")
        return seen_by(kernel.parts[int(index)], rest, inputs)
    inner: Any = vars(kernel)[name]
    if isinstance(kernel, Mapped) and name == "kernel":
        return seen_by(inner, rest, inputs.mapped(kernel))
    if isinstance(inner, Kernel) and (isinstance(kernel, Wrapper) or inputs.are_points):
        return seen_by(inner, rest, inputs)
    return kernel, path, inputs


def signal_variance(y: Array) -> float:
    """The variance that a kernel has to explain; 1 if there is none."""
    square = float(np.mean(y**2))
    return square if square > 1e-200 else 1.0


def _range(parameter: Parameter, spec: Real, owner: Kernel, own_path: str, inputs: Inputs) -> Range:
    if not inputs.are_points and (limits := owner.slider_ranges(inputs.X).get(own_path)):
        return Range(limits, limits, spec.log and limits[0] > 0)  # such as where a series converges
    if spec.unit != "input" or not inputs.are_points:
        unit = 1 / _typical_square(owner.kernel, inputs) if isinstance(owner, GaussianOf) else 1
        low, high = spec.span[0] * unit, spec.span[1] * unit
        widened = (low / 10, high * 100) if spec.log else (low, high)
        floor = max(spec.least, math.nextafter(spec.above, math.inf))
        return Range((max(widened[0], floor), min(widened[1], spec.most)), (low, high), spec.log)
    X = inputs.X
    if not spec.log:  # a position
        low, high = float(X.min()), float(X.max())
        margin = (high - low) / 2 or max(abs(low), 1.0)
        return Range((low - margin, high + margin), (low, high), log=False)
    index = parameter.path.rpartition(".")[2]
    columns = list(X.T)
    per_column = isinstance(spec, Reals) and not isinstance(spec, PerComponent)
    if per_column and index.isdigit() and int(index) < X.shape[1]:
        columns = [columns[int(index)]]
    columns = [x for x in columns if np.ptp(x)] or [np.array([0.0, 1.0])]  # a constant column has no scale
    gap, extent = min(map(spacing, columns)), float(max(map(np.ptp, columns)))
    if is_period(spec):  # below two gaps a period cannot be told from a longer one
        return Range((2 * gap, 4 * extent), (2 * gap, max(extent, 3 * gap)))
    # Among several inputs the nearest neighbour is much further off than along any one of them.
    shortest = max(gap, extent / len(X) ** (1 / X.shape[1]))
    return Range((gap / 4, 100 * extent), (min(shortest, extent), 2 * extent))


def _typical_square(kernel: Kernel, inputs: Inputs) -> float:
    """The median squared distance between inputs that differ, in the kernel's space; 1 if there is none."""
    if len(inputs) > _DISTANCE_ROWS:
        inputs = inputs.take(np.linspace(0, len(inputs) - 1, _DISTANCE_ROWS).astype(int))
    gram = inputs.gram(kernel)
    return median_square(gram, max(1e-12 * gram.max(), 1e-200))


def _variance_ranges(term: Kernel, inputs: Inputs, target: float) -> dict[str, Range]:
    """Ranges around the values at which this term alone would have the data's variance."""
    current = {p.path: p.value for p in term.parameters() if getattr(p.spec, "unit", "") == "variance"}
    ones = dict.fromkeys(current, 1.0)

    def mean_variance(changes: dict[str, float]) -> float:
        try:
            return float(inputs.diag(term.replace(ones | changes)).mean()) or math.nan
        except KernelError:
            return math.nan

    def degree(paths: list[str]) -> int:
        """d, if the term is proportional to the d-th power of these variances; else 0."""
        power = math.log2(mean_variance(dict.fromkeys(paths, 2.0)) / mean_variance({}))
        return round(power) if math.isfinite(power) and abs(power - round(power)) < 1e-12 else 0

    # Where several variances each scale the whole term, as in a product, only the first is searched.
    amplitudes = [path for path in current if degree([path])]
    searched = amplitudes[:1] or list(current)
    redundant = amplitudes[1:]
    power = degree(searched)
    unit_variance = mean_variance({path: current[path] or 1.0 for path in redundant})
    matching = (target / unit_variance) ** (1 / power) if power and math.isfinite(unit_variance) else 1.0
    centres = ones | dict.fromkeys(searched, min(max(matching, 1e-280), 1e280))
    return {
        path: Range((1e-8 * centre, 1e4 * centre), (1e-3 * centre, 2 * centre), redundant=path in redundant)
        for path, centre in centres.items()
    }
