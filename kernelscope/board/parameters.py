"""A kernel's parameters as controls see them. Everything here comes from the declarations."""

from typing import Any

from kernels import Kernel, Parameter, Profile, Weight
from kernels.core.weights import DIAGONAL


def controllable(kernel: Kernel) -> list[Parameter]:
    """The parameters, with a weight kept whole even when it is a profile with parameters of its own."""
    found: dict[str, Parameter] = {}
    for parameter in kernel.parameters():
        outer = parent(parameter.path)
        if outer and isinstance(profile := value_at(kernel, outer), Profile):
            declarations = value_at(kernel, parent(outer)).declarations()
            parameter = Parameter(outer, declarations[last_step(outer)], profile)
        found.setdefault(parameter.path, parameter)
    return list(found.values())


def editable(kernel: Kernel) -> dict[str, Parameter]:
    """Everything that an edit can address, by path: each parameter, each weight and each of its entries."""
    found = {parameter.path: parameter for parameter in (*kernel.parameters(), *controllable(kernel))}
    entries = [entry for parameter in found.values() for entry in diagonal_entries(parameter)]
    return found | {entry.path: entry for entry in entries}


def diagonal_entries(parameter: Parameter) -> list[Parameter]:
    """The entries of a weight that is a list of numbers; of anything else, none."""
    path, spec, value = parameter
    if not (isinstance(spec, Weight) and isinstance(value, tuple)) or isinstance(value[0], tuple):
        return []
    return [Parameter(f"{path}.{i}", DIAGONAL, entry) for i, entry in enumerate(value)]


def value_at(value: Any, path: str) -> Any:
    """What a dotted path leads to."""
    for step in filter(None, path.split(".")):
        value = value[int(step)] if step.isdigit() else vars(value)[step]
    return value


def parent(path: str) -> str:
    return path.rpartition(".")[0]


def last_step(path: str) -> str:
    return path.rpartition(".")[2]


def sibling(path: str, name: str) -> str:
    """The path of the parameter `name` of the same owner."""
    return path.removesuffix(last_step(path)) + name
