"""The kernel: an immutable value that turns inputs into a Gram matrix."""

from abc import abstractmethod
from collections.abc import Sized
from numbers import Real as Number
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError, brief
from kernels.core.progress import each, part
from kernels.core.value import Value, missing_hook

# What a family is called on, and what its `prepare` makes of that.
Inputs = TypeVar("Inputs")
Prepared = TypeVar("Prepared")
# The inputs of a closure rule: points, or any collection that the kernels inside it take.
Items: TypeAlias = ArrayLike | Sized

# Below the smallest normal number a value loses digits, and a cosine taken from it is noise.
_SMALLEST_SQUARE = np.finfo(float).smallest_normal


class Kernel(Value, Generic[Inputs, Prepared], abstract=True):
    """k(x, x′) = ⟨φ(x), φ(x′)⟩: the base class of all kernels.

    `k(X, Y=None)` is the Gram matrix; `+`, `*` and `**` build new kernels; `repr(k)` is the text form.
    A subclass declares its parameters with `declare` and writes `evaluate`. It may give its types as
    `Kernel[Inputs, Prepared]`: what it is called on, and what `prepare` makes of that.

    Attributes
    ----------
    kind : str
        The kind of input: "vectors", "matrices", "systems" and so on, or "any".
    title, formula, summary : str
        The family's name in menus, its formula in LaTeX, and one plain sentence.
    diagonal_block_size : int
        How many inputs the default `evaluate_diagonal` compares at once.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import Kernel
    >>> class Brownian(Kernel):
    ...     def evaluate(self, A, B):
    ...         return np.minimum.outer(A, B)
    >>> (2 * Brownian())([1, 3])
    array([[2., 2.],
           [2., 6.]])
    """

    kind: ClassVar[str] = "any"  # of input: "vectors", "matrices", "systems", ...
    title: ClassVar[str] = ""  # a family with a title is offered on the Explore page
    formula: ClassVar[str] = ""  # LaTeX
    summary: ClassVar[str] = ""  # one plain sentence
    diagonal_block_size: ClassVar[int] = 64  # inputs that the default `evaluate_diagonal` compares at once

    def __post_init__(self) -> None:
        if getattr(type(self).evaluate, "__isabstractmethod__", False):
            raise missing_hook(self, "evaluate(A, B)")
        super().__post_init__()

    def __call__(self, X: Inputs, Y: Inputs | None = None) -> Array:
        """The matrix of k(X[i], Y[j]); without Y, of k(X[i], X[j])."""
        rows, columns = _how_many(X), 0 if Y is None else _how_many(Y)
        pairs = rows * rows if Y is None else 2 * rows * columns
        per_input = self._break_even() / (self._break_even() * (rows + columns) + pairs or 1)
        first, both = per_input * rows, per_input * (rows + columns)
        with part(0, first):
            A = self.prepare(X, "X")
        with part(first, both):
            B = A if Y is None else self.prepare(Y, "Y")
        with part(both, 1):
            return self._checked_gram(A, B)

    def _checked_gram(self, A: Prepared, B: Prepared) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            gram = np.asarray(self.evaluate(A, B))
        if gram.ndim != 2 or (B is A and gram.shape[0] != gram.shape[1]):
            raise KernelError(
                f"{type(self).__name__}.evaluate must return a matrix with a row for each of A and a column "
                f"for each of B, got shape {gram.shape}."
            )
        gram = self._finite(gram)
        return gram / 2 + gram.T / 2 if B is A and not np.array_equal(gram, gram.T) else gram

    def diag(self, X: Inputs) -> Array:
        """k(X[i], X[i]) for every i, without the whole matrix."""
        with np.errstate(over="ignore", invalid="ignore"):
            prepared = self._break_even() / (self._break_even() + 1)
            with part(0, prepared):
                A = self.prepare(X, "X")
            with part(prepared, 1):
                return self._finite(self.evaluate_diagonal(A))

    def prepare(self, X: Inputs, name: str) -> Prepared:
        """Check the inputs and do the work that each needs once. `name` is "X" or "Y", for messages."""
        return cast(Prepared, X)

    @abstractmethod
    def evaluate(self, A: Prepared, B: Prepared) -> Array:
        """The mathematics, on prepared inputs. `B is A` when the caller gave one collection."""
        raise missing_hook(self, "evaluate(A, B)")

    def evaluate_diagonal(self, A: Prepared) -> Array:
        """k(a, a) for each prepared input. By default it slices A into blocks, and calls `evaluate`."""
        sliceable: Any = A
        groups = (sliceable[rows] for rows in each(blocks(len(sliceable), self.diagonal_block_size)))
        return np.concatenate([np.diag(self.evaluate(group, group)) for group in groups])

    def evaluate_normalized(self, A: Prepared, B: Prepared) -> Array:
        """k(a, b) / √(k(a, a) k(b, b)). A family whose values overflow does this in logs instead."""
        if B is A:
            return normalize(self.evaluate(A, B))
        rows, columns = self._inputs_in(A), self._inputs_in(B)
        pairs = rows * columns / (rows * columns + 2 * (rows + columns) or 1)
        with part(0, pairs):
            gram = self.evaluate(A, B)
        with part(pairs, 1):
            return normalize(gram, *[self.evaluate_diagonal(side) for side in each((A, B), (rows, columns))])

    def evaluate_nonzero(self, A: Prepared) -> Array:
        """Which inputs have k(a, a) > 0. A family that normalises in logs answers this in logs too."""
        return self.evaluate_diagonal(A) >= _SMALLEST_SQUARE

    def slider_ranges(self, X: Inputs) -> dict[str, tuple[float, float]]:
        """Slider ranges that depend on the inputs, by parameter path: q ends at the matrices' width."""
        return {}

    def weight_sizes(self, X: Inputs) -> dict[str, int]:
        """How many positions each `Weight` parameter has on these inputs, by parameter path."""
        return {}

    @classmethod
    def example(cls) -> Self:
        """A setting that shows the family well on the example inputs of its kind."""
        return cls()

    def _repr_latex_(self) -> str:
        """What a notebook shows: the formula, with the values."""
        from kernels.core.latex import latex  # which builds on this module

        return f"${latex(self)}$"

    def _break_even(self) -> float:
        """About how many inputs take as long to prepare as to compare. It divides the progress."""
        return 0

    def _inputs_in(self, A: Prepared) -> int:
        return _how_many(A)

    def _finite(self, values: Array) -> Array:
        if not np.isfinite(values).all():
            raise KernelError(
                f"The values of {type(self).__name__} are too large for floating point on these inputs. "
                "Scale the inputs down, or lower the kernel's order, degree or weight."
            )
        return values

    # The closure rules are kernels themselves, so their module is imported on use.

    def __add__(self, other: "Kernel | float") -> "Kernel":
        from kernels.core.closure import Sum

        return Sum((self, _as_kernel(other)))

    def __radd__(self, other: float) -> "Kernel":
        return self if other == 0 else _as_kernel(other) + self  # so that sum() works

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        from kernels.core.closure import Product, Scaled

        if isinstance(other, Kernel):
            return Product((self, other))
        return Scaled(self, _not_negative(other, "Multiplying a kernel by"))

    __rmul__ = __mul__
    __array_ufunc__ = None  # a numpy scalar times a kernel comes to __rmul__

    def __pow__(self, exponent: int) -> "Kernel":
        from kernels.core.closure import Power

        if isinstance(exponent, Number) and (exponent < 0 or exponent % 1):
            raise KernelError(
                f"The power {exponent:g} of a kernel is not PSD in general. Only whole exponents from 1 up, "
                "which are repeated products, keep every eigenvalue non-negative."
            )
        return Power(self, exponent)

    def __rpow__(self, base: object) -> NoReturn:
        raise KernelError("A kernel cannot be an exponent. For e to the power of a kernel, write Exp(k).")

    def __truediv__(self, other: float) -> "Kernel":
        if not isinstance(other, Number) or not other > 0:
            raise KernelError(
                f"A kernel can be divided only by a number above 0, got {brief(other)}: "
                "any other quotient is not PSD in general."
            )
        return self * (1 / other)

    def __rtruediv__(self, other: object) -> NoReturn:
        raise KernelError("Dividing by a kernel does not keep it PSD. Multiply by a kernel instead.")

    def __sub__(self, other: object) -> NoReturn:
        raise KernelError(
            "A difference with a kernel is not PSD in general: subtracting can push an eigenvalue below "
            "zero. Add or multiply kernels instead."
        )

    __rsub__ = __sub__

    def __neg__(self) -> "Kernel":
        return self * -1


def normalize(gram: Array, rows: Array | None = None, columns: Array | None = None) -> Array:
    """Divide by the inputs' lengths in feature space, given as squares (by default, the diagonal).

    An input whose length is zero, or underflows, has no direction, and its row stays zero.
    """
    left = _lengths(np.diag(gram) if rows is None else rows)
    right = _lengths(np.diag(gram) if columns is None else columns)
    lengths = np.outer(left, right)  # one division keeps a symmetric matrix exactly so
    return np.divide(gram, lengths, out=lengths)


def _how_many(inputs: Any) -> int:
    """How many inputs there are, as far as that can be told without checking them."""
    try:
        return len(inputs)
    except TypeError:
        return 1


def _lengths(squares: Array) -> Array:
    """Square roots, with infinity for a length of zero, so that dividing by it gives zero."""
    return np.sqrt(np.where(squares < _SMALLEST_SQUARE, np.inf, squares))


def _not_negative(value: Any, action: str) -> Any:
    if isinstance(value, Number) and value < 0:
        raise KernelError(
            f"{action} {float(value):g} can make eigenvalues negative, so the result is not PSD. "
            "Use a number of at least 0."
        )
    return value


def _as_kernel(value: "Kernel | float") -> Kernel:
    from kernels.core.closure import Constant

    if callable(value) and not isinstance(value, Kernel):
        raise KernelError(
            f"{brief(value)} is no kernel of `kernels`. Wrap a function in from_function; and to join a "
            "kernel with scikit-learn's, wrap ours in kernelscope.as_sklearn."
        )
    return value if isinstance(value, Kernel) else Constant(_not_negative(value, "Adding the constant"))
