"""A Python function as a kernel."""

import dataclasses
import inspect
import math
import warnings
from collections.abc import Callable, Sized
from contextlib import suppress
from numbers import Real as Number
from typing import Any, ClassVar
from weakref import WeakValueDictionary

import numpy as np

from kernels.core.arrays import Array, are_numbers, finite_array
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Items, Kernel
from kernels.core.mapped import as_recordings
from kernels.core.params import Flag, Integer, Real, Spec
from kernels.core.progress import each
from kernels.core.value import declare, literal

_TOLERANCE = 1e-6  # of the largest value: the function may work in single precision
_MOST_JUDGED = 128  # inputs whose eigenvalues are looked at in one call
_HOW_CALLED = (
    "from_function passes numbers as 1-D arrays, and a parameter as a float unless it is annotated as int."
)
_CLASSES: WeakValueDictionary[tuple[object, ...], type["FunctionKernel"]] = WeakValueDictionary()


def from_function(
    function: Callable[..., object], /, *, vectorized: bool = False, kind: str = "any", **parameters: object
) -> Kernel:
    """The kernel k(x, x′) = function(x, x′, **parameters).

    Numbers reach the function as points, which are 1-D arrays; any other input reaches it as it is. A Gram
    matrix that is not symmetric raises `KernelError`, and one that is not PSD gives a warning. `parse` never
    builds such a kernel.

    Parameters
    ----------
    function : callable
        It takes two inputs, and gives a number.
    vectorized : bool, default False
        Whether it takes two collections instead, and gives the matrix of all their pairs.
    kind : str, default "any"
        The kind of input. With "trajectories", each arrives as an array of shape (steps, channels).
    parameters
        By keyword, those that get sliders and are optimised. Each is a number above 0, which is explored from
        a tenth to ten times itself, True or False, or a `declare(...)` with a default. One that the
        function annotates as `int` stays whole, and is not optimised.

    Examples
    --------
    >>> from kernels import from_function
    >>> def cauchy(x, y, width):
    ...     return 1 / (1 + ((x - y) ** 2).sum() / width**2)
    >>> kernel = from_function(cauchy, width=3)
    >>> (2 * kernel)([0, 3])
    array([[2., 1.],
           [1., 2.]])
    >>> kernel.replace(width=0.5)
    from_function(cauchy, width=0.5)
    """
    if not callable(function) or isinstance(function, Kernel):
        raise KernelError(f"from_function takes a Python function of two inputs, got {brief(function)}.")
    try:
        with suppress(ValueError):  # a compiled function may have no signature
            inspect.signature(function).bind("x", "y", **parameters)
    except TypeError as error:
        call = ", ".join(["x", "y", *(f"{name}=…" for name in parameters)])
        raise KernelError(
            f"{_name_of(function)}({call}) cannot be called: {error}. "
            "It must take two inputs, and from_function must get a value for each other argument."
        ) from None
    hints = getattr(function, "__annotations__", {})
    whole = [name for name, hint in hints.items() if hint in (int, "int")]
    declared = {name: _declaration(name, given, name in whole) for name, given in parameters.items()}
    specs = tuple((name, spec) for name, (spec, _) in declared.items())
    return _build(function, bool(vectorized), kind, specs, [value for _, value in declared.values()])


class FunctionKernel(Kernel[Items, Any], abstract=True):
    """Each function has a subclass of its own, which declares its parameters and has no name in any text."""

    function: ClassVar[Callable[..., Any]]
    vectorized: ClassVar[bool]

    def __repr__(self) -> str:
        options = ["vectorized=True"] * self.vectorized + [f"kind={self.kind!r}"] * (self.kind != "any")
        values = [f"{name}={literal(value)}" for name, value in self._values().items()]
        return f"from_function({', '.join([_name_of(type(self).function), *options, *values])})"

    def __reduce__(self) -> tuple[Any, ...]:
        specs, values = tuple(self.declarations().items()), list(self._values().values())
        return _build, (type(self).function, self.vectorized, self.kind, specs, values)

    def prepare(self, X: Any, name: str) -> Any:
        if isinstance(X, str) or not isinstance(X, Sized) or not np.iterable(X) or not len(X):
            raise KernelError(f"{name} must be a sequence of one or more inputs, got {brief(X)}.")
        if self.kind == "vectors" or (self.kind == "any" and are_numbers(X)):
            return finite_array(X, name, 1, 2).reshape(len(X), -1).copy()
        if self.kind == "trajectories":
            return as_recordings(X, name)
        return list(np.asarray(X) if hasattr(X, "columns") else X)  # a table's items are its rows

    def evaluate(self, A: Any, B: Any) -> Array:
        if self.vectorized:
            gram = self._call(A, B, (len(A), len(B)))
        else:
            gram = np.array([[self._call(a, b, ()) for b in B] for a in each(A)])
        if _are_same(A, B[-len(A) :]):  # as in k(X), and in each block of rows of its lower triangle
            self._judge(gram[:, -len(A) :], A)
        return gram

    def evaluate_diagonal(self, A: Any) -> Array:
        if self.vectorized:
            return super().evaluate_diagonal(A)
        return np.array([self._call(a, a, ()) for a in each(A)])

    def _values(self) -> dict[str, Any]:
        return vars(self)

    def _call(self, a: Any, b: Any, shape: tuple[int, ...]) -> Any:
        try:
            result = type(self).function(a, b, **self._values())
        except TypeError as error:
            error.add_note(_HOW_CALLED)
            raise
        if not shape and isinstance(result, float) and math.isfinite(result):
            return result
        called = f"{_name_of(type(self).function)}({brief(a)}, {brief(b)})"
        values = finite_array(result, f"The result of {called}")
        if values.shape != shape and (shape or values.size != 1):
            wanted = f"a matrix of shape {shape}" if shape else "one number, unless vectorized=True"
            raise KernelError(f"{called} must give {wanted}, got shape {values.shape}.")
        return values.reshape(shape).copy()

    def _judge(self, gram: Array, inputs: Any) -> None:
        name, skew = _name_of(type(self).function), np.abs(gram - gram.T)
        if skew.max() > _TOLERANCE * np.abs(gram).max():
            i, j = np.unravel_index(skew.argmax(), skew.shape)
            raise KernelError(
                f"{name} is not symmetric, so it is no kernel: it gives {gram[i, j]:g} for "
                f"{brief(inputs[i])} and {brief(inputs[j])}, but {gram[j, i]:g} the other way round. "
                "Correct it, or use the mean of both."
            )
        some = slice(None, None, math.ceil(len(gram) / _MOST_JUDGED))
        values = np.linalg.eigvalsh(gram[some, some])
        if values[0] < -_TOLERANCE * np.abs(values).max():
            # It has no figure in it, so that a search does not repeat it.
            warnings.warn(
                f"{name} is not PSD: its Gram matrix on these inputs has a negative eigenvalue, so what is "
                "fitted with it may mean nothing. Spectrum(kernel(X)).values shows how far.",
                stacklevel=1,
            )


def _build(
    function: Callable[..., Any],
    vectorized: bool,
    kind: str,
    specs: tuple[tuple[str, Spec], ...],
    values: list[object],
) -> Kernel:
    """Equal arguments share a class, so that their kernels are equal."""
    key = id(function), vectorized, kind, specs  # the class keeps the function, and so its id
    if (cls := _CLASSES.get(key)) is None:
        body = {name: declare(spec) for name, spec in specs}
        body |= {"__annotations__": dict.fromkeys(body, object), "__module__": __name__}
        body |= {"function": staticmethod(function), "vectorized": vectorized, "kind": kind}
        name = f"from_function({_name_of(function)})"
        cls = _CLASSES[key] = type(name, (FunctionKernel,), body, abstract=True)
    return cls(*values)


def _declaration(name: str, given: object, whole: bool) -> tuple[Spec, object]:
    if hasattr(FunctionKernel, name) or name in ("function", "parts"):
        raise KernelError(f"A kernel uses the name {name} itself. Rename that parameter.")
    if isinstance(given, dataclasses.Field) and given.default is not dataclasses.MISSING:
        return given.metadata["spec"], given.default
    help = f"The function's argument {name}."
    if isinstance(given, bool | np.bool_):
        return Flag(name, help, label=name), given
    if whole and isinstance(given, int) and given >= 0:
        return Integer(
            name, help, label=name, least=min(given, 1), span=(min(given, 1), 3 * given + 3)
        ), given
    if isinstance(given, Number) and 0 < (value := float(given)) < math.inf:
        return Real(name, help, label=name, above=0, span=(value / 10, value * 10), log=True), value
    raise KernelError(
        f"{name} must be a number above 0, True or False, got {brief(given)}. For any other value, pass a "
        f"declaration with a default, such as declare(Real('{name}', 'What it does.', span=(-1, 1)), "
        "default=0)."
    )


def _name_of(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)


def _are_same(A: Any, B: Any) -> bool:
    def is_same(a: object, b: object) -> bool:
        return a is b or (isinstance(a, np.ndarray | str) and np.array_equal(a, np.asarray(b)))

    return len(A) == len(B) and all(map(is_same, A, B))
