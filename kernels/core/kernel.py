"""The kernel: an immutable value that turns inputs into a Gram matrix."""

from numbers import Real as Number
from typing import Any, ClassVar, NoReturn, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError, brief
from kernels.core.value import Value


class Kernel(Value, abstract=True):
    """`k(X, Y=None)` is the Gram matrix; `+`, `*` and `**` build new kernels; `repr(k)` is its text form.

    A family sets the class attributes, declares its parameters and writes `_gram`.
    """

    _kind: ClassVar[str] = "any"  # of input: "vectors", "matrices", "systems", ...
    _title: ClassVar[str] = ""  # a family with a title is offered on the Explore page
    _formula: ClassVar[str] = ""  # LaTeX
    _summary: ClassVar[str] = ""  # one plain sentence
    _diag_block: ClassVar[int] = 64  # how many inputs the default `_diag` compares at once

    def __call__(self, X: Any, Y: Any = None) -> Array:
        """The matrix of k(X[i], Y[j]); without Y, of k(X[i], X[j])."""
        A = self._prepare(X, "X")
        B = A if Y is None else self._prepare(Y, "Y")
        with np.errstate(over="ignore", invalid="ignore"):
            gram = self._finite(self._gram(A, B))
        return gram / 2 + gram.T / 2 if B is A and not np.array_equal(gram, gram.T) else gram

    def diag(self, X: Any) -> Array:
        """k(X[i], X[i]) for every i, without the whole matrix."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self._finite(self._diag(self._prepare(X, "X")))

    @property
    def kind(self) -> str:
        """What the inputs are: "vectors", "matrices", "systems" and so on."""
        return self._kind

    def _prepare(self, X: Any, name: str) -> Any:
        """Check the inputs and do the work that each needs once. `name` is "X" or "Y", for messages."""
        return X

    def _gram(self, A: Any, B: Any) -> Array:
        """The mathematics, on prepared inputs. `B is A` when the caller gave one collection."""
        raise NotImplementedError

    def _diag(self, A: Any) -> Array:
        parts = (A[rows] for rows in blocks(len(A), self._diag_block))
        return np.concatenate([np.diag(self._gram(part, part)) for part in parts])

    def _normalized(self, A: Any, B: Any) -> Array:
        """k(a, b) / √(k(a, a) k(b, b)). A family whose values overflow does this in logs instead."""
        gram = self._gram(A, B)
        return normalize(gram) if B is A else normalize(gram, self._diag(A), self._diag(B))

    def _nonzero(self, A: Any) -> Array:
        """Which inputs have k(a, a) > 0. A family that normalises in logs answers this in logs too."""
        return self._diag(A) > 0

    def _spans(self, X: Any) -> dict[str, tuple[float, float]]:
        """Slider ranges that depend on the inputs, by parameter path: q ends at the matrices' width."""
        return {}

    @classmethod
    def _example(cls) -> Self:
        """A setting that shows the family well on the example inputs of its kind."""
        return cls()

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

    An input whose features are all zero has no direction, and its row stays zero.
    """
    squares = (np.diag(gram) if given is None else given for given in (rows, columns))
    left, right = (np.sqrt(np.where(square <= 0, np.inf, square)) for square in squares)
    return gram / left[:, None] / right


def _not_negative(value: Any, action: str) -> Any:
    if isinstance(value, Number) and value < 0:
        raise KernelError(
            f"{action} {float(value):g} can make eigenvalues negative, so the result is not PSD. "
            "Use a number of at least 0."
        )
    return value


def _as_kernel(value: "Kernel | float") -> Kernel:
    from kernels.core.closure import Constant

    return value if isinstance(value, Kernel) else Constant(_not_negative(value, "Adding the constant"))
