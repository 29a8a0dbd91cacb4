"""Example inputs: one module a kind of input, named as the kind, with a function `example(kernel)`."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from kernels import Kernel
from kernels.core.arrays import Array


@dataclass(frozen=True)
class Example:
    """A one-parameter family of inputs, so that a function sampled along it is a curve with a meaning."""

    inputs: Any  # what the kernel is called on; it can be sliced
    positions: Array  # the parameter's value at each input, rising evenly
    axis: str  # the parameter's name and unit, as an axis title
    title: str = ""  # what the inputs are
    names: Sequence[str] | None = None  # for discrete inputs: what to call each on hover
    code: str = ""  # lines of Python that make the inputs again, as X


def example_for(kernel: Kernel) -> Example:
    """The example inputs for a kernel's kind."""
    kind = "vectors" if kernel.kind == "any" else kernel.kind
    example: Example = import_module(f"{__name__}.{kind}").example(kernel)
    return example
