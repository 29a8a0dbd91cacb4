"""Keep the underscore spellings of the hooks working: `_gram` for `evaluate`, and so on.

When a class is defined, each hook that it or one of its mixins writes gets its other spelling on the same
class. Either name then finds the same function at the same place in the method resolution order, so
overriding and `super()` work across the two. Nothing else in the library knows the underscore names.
"""

import inspect
import sys
from typing import Any
from weakref import WeakKeyDictionary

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
        "slider_ranges": "_spans",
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
    written = {base: _WRITTEN.setdefault(base, frozenset(vars(base))) for base in cls.__mro__[:-1]}
    hooks = {
        public: (old, base)
        for base in written
        if base.__module__.startswith("kernels.")
        for public, old in SPELLINGS.get(base.__name__, {}).items()
    }
    _, root = hooks["declarations"]
    mixins = [base for base in written if not issubclass(base, root)]
    authors = {base: written[base] for base in dict.fromkeys([cls, *mixins])}
    taken = _names_in_other_use(cls, authors, hooks)
    for public, (old, _) in hooks.items():
        for author, names in authors.items():
            if old in names and public not in names:
                setattr(author, public, vars(author)[old])
            elif public in names and old not in names and public not in taken:
                member = vars(author)[public]
                if public != "kind" or isinstance(member, str):  # a property may itself read `_kind`
                    setattr(author, old, member)
        if public in taken and public != "kind":  # `kind` has always had its public name
            owner = next((base for base, names in authors.items() if public in names), None)
            member = vars(owner)[public] if owner else _inherited_member(cls, public)
            setattr(cls, public, _SharedName(public, old, member, cls.__module__))
    if "slider_ranges" in hooks:
        for author, names in authors.items():
            _link_weight_sizes(cls, author, names - taken)


class _SharedName:
    """A hook's public name, where a class already uses it for a parameter or a helper of its own.

    This project's code gets the hook, through its underscore name. All other code gets the class's member.
    """

    def __init__(self, public: str, old: str, member: Any, module: str) -> None:
        self.public, self.old, self.module = public, old, module
        self.member: Any = member.member if isinstance(member, _SharedName) else member

    def __get__(self, instance: Any, owner: type) -> Any:
        caller = sys._getframe(1).f_globals.get("__name__", "")
        if caller.partition(".")[0] in ("kernels", "kernelscope") and caller != self.module:
            return getattr(owner if instance is None else instance, self.old)
        if instance is not None and self.public in vars(instance):
            return vars(instance)[self.public]
        return self.member.__get__(instance, owner) if hasattr(self.member, "__get__") else self.member

    def __set__(self, instance: Any, value: Any) -> None:
        vars(instance)[self.public] = value


def _inherited_member(cls: type, public: str) -> Any:
    shared = (vars(base).get(public) for base in cls.__mro__)
    return next((each for each in shared if isinstance(each, _SharedName)), None)


def _names_in_other_use(
    cls: type, authors: dict[type, frozenset[str]], hooks: dict[str, tuple[str, type]]
) -> set[str]:
    """The hooks' public names by which this class means something else.

    A parameter never is a hook. Nor is a member of a class that writes its methods in the underscore
    spelling, one that such a method of a base class calls, or one that could not be called as the hook is.
    """
    methods = {name: old for name, (old, base) in hooks.items() if inspect.isroutine(vars(base).get(name))}
    called: set[str] = set()
    for base in cls.__mro__[:-1]:
        for old in _WRITTEN[base].intersection(methods.values()):
            called |= _names_used(getattr(vars(base)[old], "__code__", None))
    parameters = getattr(cls, "__dataclass_fields__", {})
    taken = {name for name in hooks if name in parameters or _inherited_member(cls, name)}
    for author, names in authors.items():
        members = names & hooks.keys()
        misshapen = {name for name in members if not _fits(vars(author)[name], vars(hooks[name][1])[name])}
        sound_methods = members.intersection(methods) - misshapen
        if names.intersection(methods.values()):
            taken |= sound_methods | misshapen
        elif not sound_methods:  # beside a sound hook, a misshapen one is a mistake, and should fail
            taken |= misshapen
        taken |= {name for name in members if name in called or hooks[name][0] in names}
    return taken


def _names_used(code: object) -> set[str]:
    """The attributes and globals that a function's code names, in its comprehensions too."""
    if not inspect.iscode(code):
        return set()
    return set(code.co_names).union(*map(_names_used, code.co_consts))


def _fits(member: Any, hook: Any) -> bool:
    """Whether a class's member has the shape of the hook: a plain value, or a method of those arguments."""
    if not inspect.isroutine(hook) or isinstance(hook, classmethod):
        return isinstance(member, type(hook) | property)
    try:
        arguments = list(inspect.signature(hook).parameters)
        inspect.signature(member).bind(*arguments[isinstance(member, staticmethod) :])
    except (TypeError, ValueError):
        return False
    return True


def _link_weight_sizes(cls: type, author: type, names: frozenset[str]) -> None:
    """`_spans` is two hooks in one: beside the slider ranges, it gives each weight's size as (1, size)."""
    if "_spans" in names and "weight_sizes" not in names:
        spans = vars(author)["_spans"]

        def weight_sizes(self: Any, X: Any) -> dict[str, int]:
            found = spans.__get__(self, type(self))(X)
            return {path: int(size) for path, (_, size) in found.items() if _is_weight(self, path)}

        author.weight_sizes = weight_sizes  # type: ignore[attr-defined]
    elif "_spans" not in names and names & {"slider_ranges", "weight_sizes"}:
        source: Any = author if hasattr(author, "slider_ranges") and hasattr(author, "weight_sizes") else cls

        def both(self: Any, X: Any) -> dict[str, tuple[float, float]]:
            sizes = source.weight_sizes(self, X)
            return source.slider_ranges(self, X) | {path: (1, size) for path, size in sizes.items()}

        author._spans = both  # type: ignore[attr-defined]


def _is_weight(value: Any, path: str) -> bool:
    from kernels.core.weights import Weight  # which is itself built on this module

    *steps, name = path.split(".")
    for step in steps:
        value = value[int(step)] if step.isdigit() else vars(value).get(step)
    return hasattr(value, "declarations") and isinstance(value.declarations().get(name), Weight)
