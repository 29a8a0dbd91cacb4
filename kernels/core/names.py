"""The names by which the text form knows classes.

A built-in class keeps its name. Any other name belongs to the latest class defined under it, so a class
that is redefined in a notebook replaces the old one. A class whose name is held by a class of another
module is known as `module.Name`.
"""

import keyword
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kernels.core.value import Value

# Every class that the text form can name.
NAMED: dict[str, type["Value"]] = {}
ALIASES = {"exp": "Exp", "Matérn": "Matern"}


def register(cls: type["Value"]) -> None:
    """Let the text form name a new class."""
    holder = lookup(cls.__name__)
    if holder and is_built_in(holder) and not is_built_in(cls):
        NAMED[_qualified_name(cls)] = cls
        return
    if holder and not is_built_in(holder):
        NAMED[_qualified_name(holder)] = holder
    NAMED.pop(_qualified_name(cls), None)  # an earlier definition in the same module
    NAMED[cls.__name__] = cls


def lookup(name: str) -> type["Value"] | None:
    """The class that a name in the text form stands for."""
    return NAMED.get(ALIASES.get(name, name))


def text_name(cls: type) -> str:
    """The name under which the text form writes a class."""
    if is_built_in(cls) or _qualified_name(cls) not in NAMED:
        return cls.__name__
    return _qualified_name(cls)


def is_built_in(cls: type) -> bool:
    """Whether this library defines the class."""
    return cls.__module__.startswith("kernels.")


def _qualified_name(cls: type) -> str:
    """`module.Name`, with an underscore for any part of the module's name that Python could not read."""
    parts = cls.__module__.split(".")
    readable = [part if part.isidentifier() and not keyword.iskeyword(part) else "_" for part in parts]
    return ".".join([*readable, cls.__name__])
