"""Keep the underscore spellings of the hooks working: `_gram` for `evaluate`, and so on.

When a class is defined, each hook that it or one of its mixins writes gets its other spelling on the same
class, so overriding and `super()` work across the two. Nothing else in the library knows the old names.
"""

import inspect
from typing import Any
from weakref import WeakKeyDictionary

from kernels.core.errors import KernelError
from kernels.core.names import is_built_in
from kernels.core.params import Real

# By the base class that introduces them: public name → underscore name.
SPELLINGS = {
    "Value": {"declarations": "_specs"},
    "Kernel": {
        "kind": "_kind",
        "title": "_title",
        "formula": "_formula",
        "summary": "_summary",
        "prepare": "_prepare",
        "evaluate": "_gram",
        "evaluate_diagonal": "_diag",
        "evaluate_normalized": "_normalized",
        "evaluate_nonzero": "_nonzero",
        "diagonal_block_size": "_diag_block",
        "example": "_example",
    },
    "VectorKernel": {"evaluate_unscaled": "_pairs", "evaluate_unscaled_diagonal": "_own"},
    "Radial": {"profile": "_profile"},
    "Wrapper": {"transform": "_map"},
    "Profile": {"evaluate": "_diagonal"},
    "Envelope": {"evaluate": "_at"},
}

# The names in each class body, before any was added here.
_WRITTEN: WeakKeyDictionary[type, frozenset[str]] = WeakKeyDictionary()


def link_spellings(cls: type) -> None:
    """Give every hook of a new class, and of its mixins, both of its names."""
    library = [base for base in cls.__mro__ if is_built_in(base)]
    hooks = [(base, *names) for base in library for names in SPELLINGS.get(base.__name__, {}).items()]
    mixins = [base for base in cls.__mro__[1:-1] if not issubclass(base, library[-1])]  # which is Value
    parameters = getattr(cls, "__dataclass_fields__", {})
    for author in (cls, *mixins):
        written = _WRITTEN.setdefault(author, frozenset(vars(author)))
        for base, public, old in hooks:
            if public in parameters or {public, old} <= written:
                if inspect.isfunction(vars(base)[public]):  # a method that computes the kernel's values
                    raise KernelError(
                        f"{cls.__name__}: {public} is the public name of the hook {old}, so it cannot also "
                        f"name a parameter or another method. Rename that {public}."
                    )
            elif old in written:
                setattr(author, public, vars(author)[old])
            elif public in written and not isinstance(vars(author)[public], property):  # it may read `old`
                setattr(author, old, vars(author)[public])
        if hasattr(cls, "slider_ranges"):
            _link_spans(cls, author, written)


def _link_spans(cls: type, author: Any, written: frozenset[str]) -> None:
    """`_spans` is two hooks in one: beside the slider ranges, it gives each weight's size as (1, size)."""
    source: Any = author if hasattr(author, "slider_ranges") and hasattr(author, "weight_sizes") else cls

    def weight_sizes(self: Any, X: Any) -> dict[str, int]:
        sliders = {parameter.path for parameter in self.parameters() if isinstance(parameter.spec, Real)}
        return {path: int(size) for path, (_, size) in author._spans(self, X).items() if path not in sliders}

    def spans(self: Any, X: Any) -> dict[str, tuple[float, float]]:
        sizes = {path: (1, size) for path, size in source.weight_sizes(self, X).items()}
        return source.slider_ranges(self, X) | sizes

    if "_spans" in written:
        author.slider_ranges, author.weight_sizes = author._spans, weight_sizes
    elif written & {"slider_ranges", "weight_sizes"}:
        author._spans = spans
