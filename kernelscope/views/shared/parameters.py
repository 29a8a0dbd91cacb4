"""Which of a kernel's parameters deserve a control."""

from collections.abc import Iterator

from kernels import Kernel
from kernels.core.value import Part, Value


def paths_that_matter(kernel: Kernel) -> set[str]:
    """All but the variance of a part whose scale cancels, as `kernel_sliders` takes them in `only`."""
    return with_weights({parameter.path for parameter in kernel.parameters()} - set(_idle(kernel)))


def with_weights(paths: set[str]) -> set[str]:
    """A weight's control goes by the weight's own path, not by those of its profile's parameters."""
    return paths | {path.rpartition(".")[0] for path in paths}


def _idle(value: Value, scale_free: bool = False) -> Iterator[str]:
    for name, spec in value.declarations().items():
        if isinstance(spec, Part):
            held = getattr(value, name)
            parts = {f"{name}.{i}": part for i, part in enumerate(held)} if spec.many else {name: held}
            for step, part in parts.items():
                yield from (f"{step}.{path}" for path in _idle(part, spec.scale_free))
        elif scale_free and getattr(spec, "unit", "") == "variance":
            yield name
