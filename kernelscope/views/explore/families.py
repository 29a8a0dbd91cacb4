"""The menu of families: every listed kernel that has a title."""

import kernels
from kernels import RBF, Kernel, Linear, Wrapper
from kernels.core.value import NAMED
from kernelscope.board import Board, kernel_family

DEFAULT = RBF.example()

# Settings that people look for by a name of their own, offered after their family.
_VARIANTS: dict[type[Kernel], tuple[str, Kernel]] = {
    RBF: ("RBF with ARD, one ℓ an input", RBF([0.8, 2.5])),
    Linear: ("Linear with a matrix, xᵀAx′", Linear([[1, 0.6], [0.6, 0.5]])),
}
_COMMON = ("RBF", "Matern", "Periodic", "Linear", "Polynomial", "RationalQuadratic")
# The menu's headings after those, by kind of input, from the most used down. Any other kind comes last.
_HEADINGS = {
    "vectors": "More on vectors",
    "strings": "Texts",
    "trajectories": "Time series",
    "graphs": "Whole graphs",
    "vertices": "The vertices of a graph",
    "matrices": "Matrices (Binet-Cauchy)",
    "systems": "Dynamical systems",
    "sets": "Sets of points",
}


def families() -> dict[str, tuple[str, Kernel]]:
    """Menu value → title and starting kernel: the common ones, and then the rest by kind of input."""
    listed = (getattr(kernels, name) for name in kernels.__all__)
    classes = [cls for cls in listed if isinstance(cls, type) and issubclass(cls, Kernel) and cls.title]
    as_defined = list(NAMED.values())
    kinds = list(dict.fromkeys([*_HEADINGS, *(_kind(cls.example()) for cls in classes)]))

    def place(cls: type[Kernel]) -> tuple[int, bool, bool, bool, int]:
        """By kind. In each, RBF's relatives come first, and those that ignore x or wrap a kernel last."""
        kind = kinds.index(_kind(cls.example()))
        wraps = issubclass(cls, Wrapper)
        return kind, cls.__module__ != RBF.__module__, wraps, cls.kind == "any", as_defined.index(cls)

    found = {}
    for cls in sorted(classes, key=place):
        found[cls.__name__] = (cls.title, cls.example())
        if cls in _VARIANTS:
            found[f"{cls.__name__} 2-D"] = _VARIANTS[cls]
    return {name: found[name] for name in _COMMON} | found


def _kind(kernel: Kernel) -> str:
    return "vectors" if kernel.kind == "any" else kernel.kind


FAMILIES = families()


def choose_family(board: Board) -> Kernel:
    """The family menu, in sections."""
    if board.changed("family:pick"):
        board.unset("at")
    starts = {name: start for name, (_, start) in FAMILIES.items()}
    titles = {name: title for name, (title, _) in FAMILIES.items()}
    sections = {name: _HEADINGS.get(_kind(start), f"On {_kind(start)}") for name, start in starts.items()}
    sections |= dict.fromkeys(_COMMON, "Common")
    return kernel_family(board, "kernel", DEFAULT, starts, label="Family", titles=titles, sections=sections)
