"""The menu of families: every listed kernel that has a title."""

from math import inf

import kernels
from kernels import RBF, Kernel, Linear
from kernels.vectors.points import dimension
from kernelscope.board import Board, kernel_setting

DEFAULT = RBF._example()

# Settings that people look for by a name of their own, offered after their family.
_VARIANTS: dict[type[Kernel], tuple[str, Kernel]] = {
    RBF: ("RBF with ARD, one ℓ an input", RBF([0.8, 2.5])),
    Linear: ("Linear with a matrix, xᵀAx′", Linear([[1, 0.6], [0.6, 0.5]])),
}
_OWN = "expression"


def families() -> dict[str, tuple[str, Kernel]]:
    """Menu value → title and starting kernel, with the families of one kind of input together."""
    listed = (getattr(kernels, name) for name in kernels.__all__)
    classes = [cls for cls in listed if isinstance(cls, type) and issubclass(cls, Kernel) and cls._title]
    defined = list(kernels.core.value.NAMED.values())
    kinds = list(dict.fromkeys(["vectors", *(_kind(cls._example()) for cls in classes)]))
    found = {}
    for cls in sorted(classes, key=lambda c: (kinds.index(_kind(c._example())), _rank(c), defined.index(c))):
        found[cls.__name__] = (cls._title, cls._example())
        if cls in _VARIANTS:
            found[f"{cls.__name__} 2-D"] = _VARIANTS[cls]
    return found


def _kind(kernel: Kernel) -> str:
    return "vectors" if kernel.kind == "any" else kernel.kind


def _rank(cls: type[Kernel]) -> float:
    """RBF's own module comes first, and the kernels that look at no input last."""
    return 0 if cls.__module__ == RBF.__module__ else inf if cls._kind == "any" else 1


FAMILIES = families()


def choose_family(board: Board) -> Kernel:
    """The family menu. The kernel's text is the only setting; a family keeps the values it was left with."""
    kernel = kernel_setting(board, "kernel", DEFAULT)
    left = board.memory.setdefault("explore.left", {})
    if (picked := board.edits.get("family:pick")) in FAMILIES:
        left[_family(kernel)] = kernel
        kernel = left.get(picked) or FAMILIES[picked][1]
        board.set("kernel", repr(kernel))
        board.unset("at")
    labels = {name: title for name, (title, _) in FAMILIES.items()}
    sections = {name: f"On {_kind(start)}" for name, (_, start) in FAMILIES.items()}
    if _family(kernel) == _OWN:
        labels = {_OWN: "Your own expression"} | labels
    board.add_choice("family:pick", "Family", labels, _family(kernel), style="menu", sections=sections)
    return kernel


def _family(kernel: Kernel) -> str:
    name = type(kernel).__name__
    if type(kernel) in _VARIANTS and dimension(kernel) == 2:
        return f"{name} 2-D"
    return name if name in FAMILIES else _OWN
