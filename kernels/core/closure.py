"""New kernels from old: the operations that keep every Gram matrix PSD, for inputs of any kind."""

import operator
from collections.abc import Iterable, Sized
from functools import reduce
from typing import Any, ClassVar

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Items, Kernel, Prepared
from kernels.core.params import Integer, Real, Reals
from kernels.core.progress import each
from kernels.core.value import Part, declare, literal, missing_hook

_INNER = Part("k", "The kernel to build on.", of=Kernel)


class Constant(Kernel[Items, Sized]):
    """k(x, x′) = σ², for inputs of any kind.

    Parameters
    ----------
    variance : float, default 1.0
        σ² ≥ 0.

    Examples
    --------
    >>> from kernels import Constant
    >>> Constant(2)(["a", "b"])
    array([[2., 2.],
           [2., 2.]])
    """

    title = "Constant"
    formula = r"k(x,x') = \sigma^2"
    summary = "All inputs are equally alike, so every function is a flat line at a random height."

    variance: float = declare(
        Real(
            "σ²",
            "How far the common level strays from zero.",
            least=0,
            span=(0.01, 10),
            log=True,
            unit="variance",
        ),
        default=1.0,
    )

    def prepare(self, X: Items, name: str) -> Sized:
        if isinstance(X, str) or not isinstance(X, Sized):
            raise KernelError(f"{name} must be a sequence of inputs, got {brief(X)}.")
        return X

    def evaluate(self, A: Sized, B: Sized) -> Array:
        return np.full((len(A), len(B)), self.variance)

    def evaluate_diagonal(self, A: Sized) -> Array:
        return np.full(len(A), self.variance)


class Combination(Kernel[Items, list[object]], abstract=True):
    """Kernels joined entry by entry. Nested ones of the same class are flattened, so their text is unique."""

    _sign: ClassVar[str]
    _join: ClassVar[Any]

    parts: tuple[Kernel, ...] = declare(Part("k", "The kernels to join.", of=Kernel, many=True))

    def __post_init__(self) -> None:
        super().__post_init__()
        name = type(self).__name__
        if len(self.parts) < 2:
            raise KernelError(f"{name}: parts must hold two or more kernels, got one.")
        if len(kinds := {part.kind for part in self.parts} - {"any"}) > 1:
            raise KernelError(
                f"{name}: parts must take one kind of input, got {' and '.join(sorted(kinds))}."
            )
        flat = [
            leaf for part in self.parts for leaf in (part.parts if isinstance(part, type(self)) else [part])
        ]
        object.__setattr__(self, "parts", tuple(flat))

    def __repr__(self) -> str:
        show = repr if isinstance(self, Sum) else _operand
        return f" {self._sign} ".join(map(show, self.parts))

    @property
    def kind(self) -> str:  # type: ignore[override]
        return next((part.kind for part in self.parts if part.kind != "any"), "any")

    def prepare(self, X: Items, name: str) -> list[object]:
        return [
            part.prepare(X, name) for part in each(self.parts, (part._break_even() for part in self.parts))
        ]

    def evaluate(self, A: list[object], B: list[object]) -> Array:
        return reduce(self._join, (part.evaluate(a, b) for part, a, b in self._in_turn(A, B)))

    def evaluate_diagonal(self, A: list[object]) -> Array:
        return reduce(self._join, (part.evaluate_diagonal(a) for part, a in self._in_turn(A)))

    def _in_turn(self, *sides: list[object]) -> Iterable[tuple[Any, ...]]:
        costs = (not isinstance(part, Constant) for part in self.parts)
        return each(zip(self.parts, *sides, strict=True), costs)

    def _break_even(self) -> float:
        return max(part._break_even() for part in self.parts)

    def _inputs_in(self, A: list[object]) -> int:
        # A wrapper of your own may pass down whatever its `prepare` makes.
        return self.parts[0]._inputs_in(A[0]) if isinstance(A, list) and A else 1

    def slider_ranges(self, X: Items) -> dict[str, tuple[float, float]]:
        return {
            f"parts.{i}.{path}": span
            for i, part in enumerate(self.parts)
            for path, span in part.slider_ranges(X).items()
        }

    def weight_sizes(self, X: Items) -> dict[str, int]:
        return {
            f"parts.{i}.{path}": size
            for i, part in enumerate(self.parts)
            for path, size in part.weight_sizes(X).items()
        }


class Sum(Combination):
    """k = k₁ + k₂ + …, written `k1 + k2`. Inputs are alike if they are alike in one way *or* another.

    Parameters
    ----------
    parts : sequence of Kernel
        Two or more kernels on one kind of input.

    Examples
    --------
    >>> from kernels import Constant, Linear, Sum
    >>> Sum([Linear(), Constant(1)])([1, 2])
    array([[2., 3.],
           [3., 5.]])
    """

    _sign = "+"
    _join = operator.add


class Product(Combination):
    """k = k₁ k₂ …, written `k1 * k2`. Inputs are alike if they are alike in one way *and* another.

    Parameters
    ----------
    parts : sequence of Kernel
        Two or more kernels on one kind of input.

    Examples
    --------
    >>> from kernels import Linear, Product
    >>> Product([Linear(), Linear()])([1, 2])
    array([[ 1.,  4.],
           [ 4., 16.]])
    """

    _sign = "*"
    _join = operator.mul


class Wrapper(Kernel[Items, Prepared], abstract=True):
    """k = g(k₁), entry by entry: the base class of kernels made from one other.

    A subclass writes g as `transform`. The result is PSD if g is a power series with no negative coefficient.

    Parameters
    ----------
    kernel : Kernel
        k₁.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import Linear, Wrapper
    >>> class Sinh(Wrapper):
    ...     def transform(self, values):
    ...         return np.sinh(values)
    >>> Sinh(Linear())([1]).round(3)
    array([[1.175]])
    """

    kernel: Kernel = declare(_INNER)

    def __repr__(self) -> str:
        return super().__repr__().replace("(kernel=", "(", 1)

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.kernel.kind

    def transform(self, values: Array) -> Array:
        """The new kernel's values, from the inner kernel's, entry by entry."""
        raise missing_hook(self, "transform(values)")

    def prepare(self, X: Items, name: str) -> Prepared:
        return self.kernel.prepare(X, name)

    def evaluate(self, A: Prepared, B: Prepared) -> Array:
        return self.transform(self.kernel.evaluate(A, B))

    def evaluate_diagonal(self, A: Prepared) -> Array:
        return self.transform(self.kernel.evaluate_diagonal(A))

    def _break_even(self) -> float:
        return self.kernel._break_even()

    def _inputs_in(self, A: Prepared) -> int:
        return self.kernel._inputs_in(A)

    def slider_ranges(self, X: Items) -> dict[str, tuple[float, float]]:
        return {f"kernel.{path}": span for path, span in self.kernel.slider_ranges(X).items()}

    def weight_sizes(self, X: Items) -> dict[str, int]:
        return {f"kernel.{path}": size for path, size in self.kernel.weight_sizes(X).items()}


class Scaled(Wrapper):
    """k = c k₁, written `c * k1`.

    Parameters
    ----------
    kernel : Kernel
        k₁.
    scale : float, default 1.0
        c ≥ 0.

    Examples
    --------
    >>> from kernels import Linear, Scaled
    >>> Scaled(Linear(), 3)([1, 2])
    array([[ 3.,  6.],
           [ 6., 12.]])
    """

    scale: float = declare(
        Real(
            "c",
            "Multiplies every value, and so the variance.",
            least=0,
            span=(0.01, 10),
            log=True,
            unit="variance",
        ),
        default=1.0,
    )

    def __repr__(self) -> str:
        return f"{literal(self.scale)} * {_operand(self.kernel)}"

    def transform(self, values: Array) -> Array:
        return self.scale * values


class Power(Wrapper):
    """k = k₁ᴹ, entry by entry, written `k1 ** M`.

    Parameters
    ----------
    kernel : Kernel
        k₁.
    exponent : int, default 2
        M, from 1 to 1,000.

    Examples
    --------
    >>> from kernels import Linear, Power
    >>> Power(Linear(), 3)([1, 2])
    array([[ 1.,  8.],
           [ 8., 64.]])
    """

    exponent: int = declare(
        Integer("M", "How many copies of the kernel are multiplied.", least=1, most=1000, span=(1, 8)),
        default=2,
    )

    def __repr__(self) -> str:
        base = f"({self.kernel!r})" if isinstance(self.kernel, Power) else _operand(self.kernel)
        return f"{base} ** {self.exponent}"

    def transform(self, values: Array) -> Array:
        return values**self.exponent


class PolynomialOf(Wrapper):
    """k = a₀ + a₁ k₁ + a₂ k₁² + …, entry by entry.

    Parameters
    ----------
    kernel : Kernel
        k₁.
    coefficients : sequence of float, default (1.0, 1.0, 0.5)
        a₀, a₁, …, none of them negative.

    Examples
    --------
    >>> from kernels import Linear, PolynomialOf
    >>> PolynomialOf(Linear(), [1, 0, 2])([1, 2])
    array([[ 3.,  9.],
           [ 9., 33.]])
    """

    coefficients: tuple[float, ...] = declare(
        Reals(
            "a",
            "The weight of each power of the kernel, from the constant up.",
            least=0,
            span=(0, 3),
            first_index=0,
        ),
        default=(1.0, 1.0, 0.5),
    )

    def transform(self, values: Array) -> Array:
        return np.polynomial.polynomial.polyval(values, self.coefficients)


class Exp(Wrapper):
    """k = exp(k₁), entry by entry: the limit of polynomials with positive coefficients.

    Parameters
    ----------
    kernel : Kernel
        k₁.

    Examples
    --------
    >>> from kernels import Exp, Linear
    >>> Exp(Linear())([0, 1]).round(3)
    array([[1.   , 1.   ],
           [1.   , 2.718]])
    """

    def transform(self, values: Array) -> Array:
        return np.exp(values)


class Normalized(Wrapper[object]):
    """k(x, x′) = k₁(x, x′) / √(k₁(x, x) k₁(x′, x′)): the cosine of the angle in feature space.

    An input with k₁(x, x) = 0 has a row of zeros.

    Parameters
    ----------
    kernel : Kernel
        k₁.

    Examples
    --------
    >>> from kernels import Linear, Normalized
    >>> Normalized(Linear())([[3, 4]], [[1, 0]])
    array([[0.6]])
    """

    def evaluate(self, A: object, B: object) -> Array:
        return self.kernel.evaluate_normalized(A, B)

    def evaluate_diagonal(self, A: object) -> Array:
        return self.kernel.evaluate_nonzero(A).astype(float)

    def evaluate_normalized(self, A: object, B: object) -> Array:
        return self.evaluate(A, B)


def inner_kernels(kernel: Kernel) -> list[Kernel]:
    """The parts of a combination, or the kernel that another is built on."""
    inside = [*getattr(kernel, "parts", ()), getattr(kernel, "kernel", None)]
    return [part for part in inside if isinstance(part, Kernel)]


def _operand(kernel: Kernel) -> str:
    return f"({kernel!r})" if isinstance(kernel, Combination | Scaled) else repr(kernel)
