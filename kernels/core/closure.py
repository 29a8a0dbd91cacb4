"""New kernels from old: the operations that keep every Gram matrix PSD, for inputs of any kind."""

import operator
from functools import reduce
from typing import Any, ClassVar

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Kernel
from kernels.core.params import Integer, Real, Reals
from kernels.core.value import Part, declare, literal, missing_hook

_INNER = Part("k", "The kernel to build on.", of=Kernel)


class Constant(Kernel):
    """k(x, x′) = σ², for inputs of any kind."""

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

    def prepare(self, X: Any, name: str) -> Any:
        if isinstance(X, str) or not hasattr(X, "__len__"):
            raise KernelError(f"{name} must be a sequence of inputs, got {brief(X)}.")
        return X

    def evaluate(self, A: Any, B: Any) -> Array:
        return np.full((len(A), len(B)), self.variance)

    def evaluate_diagonal(self, A: Any) -> Array:
        return np.full(len(A), self.variance)


class Combination(Kernel, abstract=True):
    """Kernels joined entry by entry. Nested ones of the same class are flattened, so text has one reading."""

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

    def prepare(self, X: Any, name: str) -> Any:
        return [part.prepare(X, name) for part in self.parts]

    def evaluate(self, A: Any, B: Any) -> Array:
        return reduce(self._join, (part.evaluate(a, b) for part, a, b in zip(self.parts, A, B, strict=True)))

    def evaluate_diagonal(self, A: Any) -> Array:
        return reduce(self._join, (part.evaluate_diagonal(a) for part, a in zip(self.parts, A, strict=True)))

    def slider_ranges(self, X: Any) -> dict[str, tuple[float, float]]:
        return {
            f"parts.{i}.{path}": span
            for i, part in enumerate(self.parts)
            for path, span in part.slider_ranges(X).items()
        }

    def weight_sizes(self, X: Any) -> dict[str, int]:
        return {
            f"parts.{i}.{path}": size
            for i, part in enumerate(self.parts)
            for path, size in part.weight_sizes(X).items()
        }


class Sum(Combination):
    """k = k₁ + k₂ + …: alike if alike in one way *or* another. Written `k1 + k2`."""

    _sign = "+"
    _join = operator.add


class Product(Combination):
    """k = k₁ k₂ …: alike if alike in one way *and* another. Written `k1 * k2`."""

    _sign = "*"
    _join = operator.mul


class Wrapper(Kernel, abstract=True):
    """A kernel made from one other. `transform` is applied to each entry of the inner Gram matrix."""

    kernel: Kernel = declare(_INNER)

    def __repr__(self) -> str:
        return super().__repr__().replace("(kernel=", "(", 1)

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.kernel.kind

    def transform(self, values: Array) -> Array:
        raise missing_hook(self, "transform(values)")

    def prepare(self, X: Any, name: str) -> Any:
        return self.kernel.prepare(X, name)

    def evaluate(self, A: Any, B: Any) -> Array:
        return self.transform(self.kernel.evaluate(A, B))

    def evaluate_diagonal(self, A: Any) -> Array:
        return self.transform(self.kernel.evaluate_diagonal(A))

    def slider_ranges(self, X: Any) -> dict[str, tuple[float, float]]:
        return {f"kernel.{path}": span for path, span in self.kernel.slider_ranges(X).items()}

    def weight_sizes(self, X: Any) -> dict[str, int]:
        return {f"kernel.{path}": size for path, size in self.kernel.weight_sizes(X).items()}


class Scaled(Wrapper):
    """k = c k₁ with c ≥ 0. Written `c * k1`."""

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
    """k = k₁ᴹ, entry by entry, for a whole M. Written `k1 ** M`."""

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
    """k = a₀ + a₁ k₁ + a₂ k₁² + …, with no negative coefficient."""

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
    """k = exp(k₁), entry by entry: the limit of polynomials with positive coefficients."""

    def transform(self, values: Array) -> Array:
        return np.exp(values)


class Normalized(Wrapper):
    """k(x, x′) = k₁(x, x′) / √(k₁(x, x) k₁(x′, x′)): the cosine of the angle in feature space."""

    def evaluate(self, A: Any, B: Any) -> Array:
        return self.kernel.evaluate_normalized(A, B)

    def evaluate_diagonal(self, A: Any) -> Array:
        return self.kernel.evaluate_nonzero(A).astype(float)

    def evaluate_normalized(self, A: Any, B: Any) -> Array:
        return self.evaluate(A, B)


def _operand(kernel: Kernel) -> str:
    return f"({kernel!r})" if isinstance(kernel, Combination | Scaled) else repr(kernel)
