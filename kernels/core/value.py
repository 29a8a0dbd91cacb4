"""Immutable values with declared parameters: kernels, and the weights and functions that they take."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

from kernels.core.compatibility import link_spellings
from kernels.core.errors import KernelError, brief
from kernels.core.names import NAMED as NAMED  # also importable from here
from kernels.core.names import register, text_name
from kernels.core.params import Reals, Spec


def declare(spec: Spec, *, default: object = dataclasses.MISSING) -> Any:
    """Declare a parameter in the body of a kernel, a profile or an envelope.

    The attribute needs a type annotation. Parameters are the constructor's arguments, in the order written.

    Parameters
    ----------
    spec : Real, Integer, Reals, Choice, Flag, Matrix, Weight or Part
        The parameter's symbol, help and valid values.
    default : optional
        Its default. Without one, the parameter is required.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import Kernel, Real, declare
    >>> class Shifted(Kernel):
    ...     offset: float = declare(Real("c", "The shift.", least=0, span=(0, 5)), default=1.0)
    ...
    ...     def evaluate(self, A, B):
    ...         return np.outer(A, B) + self.offset
    >>> Shifted().replace(offset=3)
    Shifted(offset=3)
    """
    return dataclasses.field(default=default, metadata={"spec": spec})


class Parameter(NamedTuple):
    """One adjustable entry of a kernel, as `parameters()` lists it.

    Attributes
    ----------
    path : str
        Where it is, for `replace`: a dotted path such as `parts.1.length_scale.0`.
    spec : Real, Choice or another declaration
        Its symbol, help and valid values.
    value
        Its current value, of the type that `spec` declares.

    Examples
    --------
    >>> from kernels import RBF
    >>> [(p.path, p.spec.symbol, p.value) for p in RBF(2).parameters()]
    [('length_scale', 'ℓ', 2.0), ('variance', 'σ²', 1.0)]
    """

    path: str
    spec: Spec
    value: Any


@dataclass_transform(frozen_default=True, field_specifiers=(declare,))
class Value:
    """Subclasses become frozen dataclasses that check their parameters and print as an expression.

    A base class that should have no text form of its own is declared with `abstract=True`.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, abstract: bool = False) -> None:
        super().__init_subclass__()
        dataclasses.dataclass(frozen=True, repr=False)(cls)
        # Class attributes are dropped, or a parameter of the same name would take their place in the order.
        cls.__dataclass_fields__ = {field.name: field for field in dataclasses.fields(cls)}
        link_spellings(cls)
        if not abstract:
            register(cls)

    def __post_init__(self) -> None:
        for name, spec in self.declarations().items():
            object.__setattr__(self, name, spec.check(vars(self)[name], f"{type(self).__name__}: {name}"))

    def __repr__(self) -> str:
        shown = (
            f"{field.name}={literal(value)}"
            for field in dataclasses.fields(self)
            if (value := vars(self)[field.name]) != field.default or not field.metadata["spec"].quiet
        )
        return f"{text_name(type(self))}({', '.join(shown)})"

    @classmethod
    def declarations(cls) -> dict[str, Spec]:
        """Each parameter's declaration, by name, in the order of the constructor's arguments."""
        try:
            return {field.name: field.metadata["spec"] for field in dataclasses.fields(cls)}
        except KeyError:
            name = next(field.name for field in dataclasses.fields(cls) if "spec" not in field.metadata)
            raise KernelError(
                f"{cls.__name__}: {name} has a type annotation, which makes it a parameter. "
                f"Write {name} = declare(...), or drop the annotation."
            ) from None

    def parameters(self) -> list[Parameter]:
        """Every adjustable entry, those of nested parts too."""
        return [
            parameter
            for name, spec in self.declarations().items()
            for parameter in _entries(name, spec, vars(self)[name])
        ]

    def replace(self, changes: Mapping[str, object] | None = None, /, **named: object) -> Self:
        """A copy with other values: `k.replace(q=2)`, or by path, `k.replace({"parts.0.q": 2})`.

        A list whose length follows a changed parameter is resized to fit, unless it is changed too.
        """
        result: Self = _replaced(self, {**(changes or {}), **named})
        return result

    def _following(self, changed: Mapping[str, Any]) -> dict[str, Any]:
        """New values for the parameters that must follow those that are `changed`, which are unchecked."""
        return {}


link_spellings(Value)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Part(Spec):
    """Declares a parameter that is itself a kernel, a profile or an envelope.

    Parameters
    ----------
    symbol, help, label, quiet
        As for `Real`.
    of : type
        The class that the part must belong to.
    many : bool, default False
        Whether the parameter is a list of such parts.
    scale_free : bool, default False
        Whether multiplying the part by a positive number leaves its owner's values as they are. The part's
        variance then gets no slider.

    Examples
    --------
    >>> from kernels import RBF, Kernel, Part
    >>> Part("k", "The kernel between members.", of=Kernel).check(RBF(2), "kernel")
    RBF(length_scale=2)
    """

    of: type[Value]
    many: bool = False
    scale_free: bool = False

    def check(self, value: object, name: str) -> Any:
        parts = value if self.many else [value]
        if not (isinstance(parts, list | tuple) and parts and all(isinstance(p, self.of) for p in parts)):
            expected = f"a list of {self.of.__name__}s" if self.many else f"a {self.of.__name__}"
            raise KernelError(f"{name} must be {expected}, got {brief(value)}.")
        return tuple(parts) if self.many else value


def missing_hook(value: Value, hook: str) -> KernelError:
    """The error for a subclass that lacks a method which it must write."""
    name = type(value).__name__
    return KernelError(
        f"{name} does not define {hook}. Write that method in a subclass, and use the subclass."
    )


def literal(value: object) -> str:
    """A parameter's value as the text form writes it. Numbers keep every digit."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    return repr(value).removesuffix(".0") if isinstance(value, float) else repr(value)


def _entries(path: str, spec: Spec, value: Any) -> Iterator[Parameter]:
    if isinstance(value, Value):
        for inner in value.parameters():
            yield inner._replace(path=f"{path}.{inner.path}")
    elif isinstance(value, tuple) and isinstance(spec, Reals | Part):
        for index, entry in enumerate(value):
            yield from _entries(f"{path}.{index}", spec, entry)
    else:
        yield Parameter(path, spec, value)


def _replaced(owner: Any, changes: Mapping[str, Any]) -> Any:
    if isinstance(owner, Value):
        current = {name: vars(owner)[name] for name in owner.declarations()}
    else:
        current = {str(i): entry for i, entry in enumerate(owner)} if isinstance(owner, tuple) else {}
    deeper: dict[str, dict[str, Any]] = {}
    for path, value in changes.items():
        head, _, rest = path.partition(".")
        if head not in current:
            raise KernelError(
                f"{brief(owner)} has no parameter {head!r}. It has: {', '.join(current) or 'none'}."
            )
        if rest:
            deeper.setdefault(head, {})[rest] = value
        else:
            current[head] = value
    for head, inner in deeper.items():
        current[head] = _replaced(current[head], inner)
    if not isinstance(owner, Value):
        return tuple(current.values())
    changed = {head: current[head] for head in (path.partition(".")[0] for path in changes)}
    return type(owner)(**current | owner._following(changed) | changed)
