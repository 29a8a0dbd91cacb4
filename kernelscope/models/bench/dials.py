"""What a model's terms and parameters are called, and how far each is worth moving."""

import math
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from kernels import (
    Constant,
    FittedSystems,
    GaussianOf,
    Integer,
    Kernel,
    Normalized,
    OnColumns,
    Parameter,
    Product,
    Real,
    Scaled,
    Sum,
    WhiteNoise,
    Wrapper,
)
from kernels.regression.gram import terms
from kernelscope.formatting import counted, number
from kernelscope.models.bench.landscape import C, Dial
from kernelscope.models.bench.task import Model

Spans: TypeAlias = Mapping[str, tuple[float, float]]

C_SPEC = Real("C", "Higher follows the training items more closely.", above=0, span=(0.01, 1e4), log=True)
_SHORT = {
    "RBF": "RBF",
    "DelayWindowKernel": "Delay windows",
    "RawTraceKernel": "Trace",
    "NGramKernel": "Runs",
}
_VARIETIES = ("observation", "windows", "of", "unit")
_ORDER = ("decay", "q", "mu", "length_scale")  # the first to be axes
RARE = len(_ORDER) + 1


def layers(kernel: Kernel) -> Iterator[Kernel]:
    """The kernel, and each that it wraps."""
    yield kernel
    if isinstance(kernel, Wrapper):
        yield from layers(kernel.kernel)


def title_of(kernel: Kernel) -> str:
    """A few words, which stay the same while sliders move."""
    *around, core = layers(kernel)
    if isinstance(core, Sum | Product):
        titles = list(dict.fromkeys(title_of(part) for part in core.parts))
        if len(core.parts) > 3:
            return f"{type(core).__name__} of {counted(len(core.parts), 'kernel')}"
        return (" + " if isinstance(core, Sum) else " × ").join(titles)
    varieties = [vars(each)[name] for each in (*around, core) for name in _VARIETIES if name in vars(each)]
    name = _SHORT.get(type(core).__name__) or core.title or type(core).__name__
    return ", ".join([name, *varieties])


def shape_of(kernel: Kernel) -> tuple[object, object]:
    """Equal for two settings of one family: what it is built of, and its varieties."""
    kept = [each for each in layers(kernel) if not isinstance(each, GaussianOf | Normalized | Scaled)]
    parts = [shape_of(part) for part in getattr(kept[-1], "parts", ())]
    classes = [(type(each), len(each.columns) if isinstance(each, OnColumns) else None) for each in kept]
    return (classes, parts), [vars(each).get(name) for each in kept for name in (*_VARIETIES, "labels")]


def summary_of(model: Model) -> str:
    """The title, with the settings if they are few."""
    numbers = [
        f"{each.spec.symbol} {number(each.value, 2)}"
        for each in model.kernel.parameters()
        if isinstance(each.spec, Real) and not each.spec.quiet
    ]
    return title_of(model.kernel) + (f" · {', '.join(numbers)}" if 0 < len(numbers) <= 5 else "")


def spans_around(kernel: Kernel, steady: Spans, limits: Spans) -> dict[str, tuple[float, float]]:
    """The ends of each slider. Those in `steady` hold for as long as the value is within them."""
    spans = {}
    for path, spec, value in kernel.parameters():
        if isinstance(spec, Real):
            low, high = steady.get(path, (math.inf, 0))
            spans[path] = limits.get(path) or (
                (low, high) if low <= value <= high else span_around(spec, value)
            )
    for prefix, term in terms(kernel).items():
        for depth, each in enumerate(layers(term)):
            if isinstance(each, FittedSystems):
                spans |= {
                    path: (1, max(each.order, 2))
                    for path in spans
                    if path.startswith(prefix + "kernel." * depth) and path.endswith(".q")
                }
    return spans


def span_around(spec: Real, value: float) -> tuple[float, float]:
    """As declared; but a scale that depends on the data's units goes by its own value."""
    low, high = spec.span
    if not math.isfinite(value):
        return low, high
    if spec.log and value > 0 and not isinstance(spec, Integer) and not 3 * low <= value <= high / 3:
        decade = round(math.log10(value))
        return max(10.0 ** (decade - 2), spec.least), min(10.0 ** (decade + 2), spec.most)
    return min(low, value), max(high, value)


def dials_of(model: Model, spans: Spans, classify: bool) -> dict[str, Dial]:
    """By path, with those that are likeliest to be wanted as axes first."""
    several = isinstance(model.kernel, Sum)
    found = []
    for i, (prefix, term) in enumerate(terms(model.kernel).items(), start=1):
        own = [
            each for each in term.parameters() if isinstance(each.spec, Real) and not is_redundant(term, each)
        ]
        for path, spec, value in sorted(own, key=rank):
            assert isinstance(spec, Real)
            words = [step for step in path.split(".") if step not in ("kernel", "parts")]
            entry = f" {int(words.pop()) + 1}" if words[-1].isdigit() else ""
            label = spec.label or words[-1].replace("_", " ")
            name = f"{spec.symbol}{entry} {label}" + (f" ({i}. {title_of(term)})" if several else "")
            found.append(Dial(prefix + path, name, value, spans[prefix + path], spec))
    if classify:
        paired = {dial.path.rpartition(".")[2] for dial in found[:2]} in ({"decay", "q"}, {"decay", "mu"})
        found.insert(2 if paired else 1, Dial(C, "C", model.C, spans[C], C_SPEC))
    elif len(found) > 2:
        found.insert(1, found.pop())  # the noise
    return {dial.path: dial for dial in found}


def rank(parameter: Parameter) -> int:
    """Lower for one that is likelier to be wanted, and `RARE` for one that can be folded away."""
    name = parameter.path.rpartition(".")[2]
    if parameter.spec.quiet or not isinstance(parameter.spec, Real) or name == "scale":
        return RARE
    return _ORDER.index(name) if name in _ORDER else RARE - 1


def is_redundant(term: Kernel, parameter: Parameter) -> bool:
    """A variance inside a weight of its own."""
    return isinstance(term, Scaled) and parameter.path.endswith(".variance")


def without_noise(kernel: Kernel) -> Kernel:
    signal = [
        term for term in terms(kernel).values() if not isinstance([*layers(term)][-1], WhiteNoise | Constant)
    ]
    return Sum(tuple(signal)) if signal[1:] else signal[0] if signal else kernel
