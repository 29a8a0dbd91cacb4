"""The trace, determinant and Fredholm kernels on m × n matrices. Throughout, M = S AᵀT B."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.value import declare
from kernels.core.weights import Weight, Weights
from kernels.matrices.cosines import cosines, log_lengths
from kernels.matrices.operators import grids_of, require_one_grid
from kernels.matrices.stack import EPSILON, Stack, matrix_stack, weighted
from kernels.matrices.symmetric import FORM, MU, ORDER, log_order_weights

COLUMN_WEIGHT = Weight("S", "How much each column of a matrix counts.", quiet=True, order="q")
ROW_WEIGHT = Weight("T", "How much each row of a matrix counts.", quiet=True, order="q")

_LOG_LARGEST = math.log(np.finfo(float).max)


class BinetCauchy(Kernel, abstract=True):
    """A weighted sum of tr C_q(M) over q. Lengths are kept in logs, apart from the cosines between inputs."""

    kind = "matrices"

    if TYPE_CHECKING:  # each family declares these itself, after its own parameters

        @property
        def S(self) -> Weights: ...
        @property
        def T(self) -> Weights: ...

    def _log_weights(self, width: int) -> Array:
        """The log of the weight of each order 0 … width."""
        raise NotImplementedError

    def _log_diag(self, A: Stack) -> Array:
        return log_lengths(A, self._log_weights(A.width))

    def _cosines(self, A: Stack, B: Stack) -> Array:
        return cosines(A, B, self._log_weights(A.width))

    def prepare(self, X: Any, name: str) -> Stack:
        matrices = matrix_stack(X, name)
        _, m, n = matrices.shape
        if (q := getattr(self, "q", 1)) > n:
            raise KernelError(
                f"{type(self).__name__}: q must be at most {n}, the width of {m} × {n} matrices, got {q}."
            )
        return replace(weighted(matrices, self.S, self.T, type(self).__name__), grids=grids_of(X))

    def evaluate(self, A: Stack, B: Stack) -> Array:
        left, right = self._log_diag(A), self._log_diag(B)
        if B is A:
            self._in_range(left)  # before any pair is computed
        values = self.evaluate_normalized(A, B)
        with np.errstate(divide="ignore"):
            logs = np.log(np.abs(values)) + (left[:, None] + right) / 2
        return np.sign(values) * np.exp(self._in_range(logs))

    def evaluate_diagonal(self, A: Stack) -> Array:
        return np.exp(self._in_range(self._log_diag(A)))

    def evaluate_normalized(self, A: Stack, B: Stack) -> Array:
        _require_alike(A, B)
        return self._cosines(A, B).clip(-1, 1)

    def evaluate_nonzero(self, A: Stack) -> Array:
        return self._log_diag(A) > -np.inf

    def _in_range(self, logs: Array) -> Array:
        if logs.max() > _LOG_LARGEST:
            raise KernelError(
                f"The values of {type(self).__name__} reach 10^{logs.max() / math.log(10):.4g}, too large "
                "for floating point. Use Normalized(kernel), which works in logs, or scale the inputs down."
            )
        return logs

    def slider_ranges(self, X: Any) -> dict[str, tuple[float, float]]:
        return {"q": (1, min(np.shape(X[0])))} if hasattr(self, "q") else {}

    def weight_sizes(self, X: Any) -> dict[str, int]:
        m, n = np.shape(X[0])
        return {"S": n, "T": m}


class TraceKernel(BinetCauchy):
    """k(A, B) = tr C_q(M) = e_q(eigenvalues of M), with M = S AᵀT B: tr M at q = 1, det M at q = n."""

    title = "Trace"
    formula = r"k(A,B) = \operatorname{tr}\, C_q(S A^\top T B)"
    summary = "Two matrices are alike if their q × q minors are: the lengths, areas or volumes they span."

    q: int = declare(ORDER, default=1)
    S: Weights = declare(COLUMN_WEIGHT, default=None)
    T: Weights = declare(ROW_WEIGHT, default=None)

    def _log_weights(self, width: int) -> Array:
        return _only(self.q, width)

    def evaluate(self, A: Stack, B: Stack) -> Array:
        if self.q > 1:
            return super().evaluate(A, B)
        _require_alike(A, B)
        return np.tensordot(A.matrices, B.matrices, ((1, 2), (1, 2)))  # the minors are the entries

    def evaluate_diagonal(self, A: Stack) -> Array:
        return super().evaluate_diagonal(A) if self.q > 1 else np.square(A.matrices).sum(axis=(1, 2))

    @classmethod
    def example(cls) -> Self:
        return cls(q=2)


class DeterminantKernel(BinetCauchy):
    """k(A, B) = det C_q(M) = (det M)^binom(n − 1, q − 1), with M = S AᵀT B."""

    title = "Determinant"
    formula = r"k(A,B) = \det C_q(S A^\top T B) = \det(S A^\top T B)^{\binom{n-1}{q-1}}"
    summary = "Two matrices are alike if their columns span the same subspace; q only sets a power."

    q: int = declare(
        replace(ORDER, help="Sets the power of the volume, which is highest for the middle orders."),
        default=1,
    )
    S: Weights = declare(COLUMN_WEIGHT, default=None)
    T: Weights = declare(ROW_WEIGHT, default=None)

    def _power(self, A: Stack) -> tuple[float, bool]:
        """Franke's exponent, and whether it is odd. Past 1e300 every power is 0, 1 or too large anyway."""
        exponent = math.comb(A.shape[1] - 1, self.q - 1)
        return float(min(exponent, 10**300)), bool(exponent % 2)

    def _log_diag(self, A: Stack) -> Array:
        return self._power(A)[0] * log_lengths(A, _only(A.shape[1], A.width))

    def _cosines(self, A: Stack, B: Stack) -> Array:
        base = cosines(A, B, _only(A.shape[1], A.width))
        exponent, odd = self._power(A)
        # A large power would turn the round-off in a cosine of 1 into 0.
        size = np.where(np.abs(base) > 1 - 8 * A.width * EPSILON, 1, np.abs(base)) ** exponent
        return np.sign(base) * size if odd else size


class FredholmKernel(BinetCauchy):
    """k(A, B) = Σ_{q≥1} μ^q/q! tr C_q(M), with M = S AᵀT B; with form="determinant", det(I + μM)."""

    title = "Fredholm"
    formula = (
        r"k(A,B) = \textstyle\sum_{q} \tfrac{\mu^q}{q!} \operatorname{tr}\, C_q(M)"
        r"\ \text{ or } \det(I + \mu M),\ \ M = S A^\top T B"
    )
    summary = "Lengths, areas and volumes all count at once, and μ shifts the weight between them."

    mu: float = declare(MU, default=1.0)
    form: str = declare(FORM, default="series")
    S: Weights = declare(COLUMN_WEIGHT, default=None)
    T: Weights = declare(ROW_WEIGHT, default=None)

    def log_order_terms(self, X: Any) -> Array:
        """The log of the term that each order q = 0 … min(m, n) adds to k(A, A), one row an input.

        A term of zero, such as order 0 of the series, is −inf.
        """
        stack = self.prepare(X, "X")
        logs = np.full((len(stack), min(stack.shape) + 1), -np.inf)
        logs[:, : stack.width + 1] = stack.log_orders + self._log_weights(stack.width)
        return logs

    def order_shares(self, X: Any) -> Array:
        """The share of k(A, A) that each order q = 0 … min(m, n) gives, one row an input.

        A row adds up to 1, or is all zero where k(A, A) = 0.
        """
        logs = self.log_order_terms(X)
        totals = np.logaddexp.reduce(logs, axis=1, keepdims=True)
        return np.exp(logs - np.where(np.isfinite(totals), totals, 0))

    def _log_weights(self, width: int) -> Array:
        return log_order_weights(width, self.mu, self.form)

    def _cosines(self, A: Stack, B: Stack) -> Array:
        log_mu = math.log(self.mu) if self.form == "determinant" else None
        return cosines(A, B, self._log_weights(A.width), log_mu)


def _only(q: int, width: int) -> Array:
    return np.where(np.arange(width + 1) == q, 0.0, -np.inf)


def _require_alike(A: Stack, B: Stack) -> None:
    require_one_grid(A.grids | B.grids)
    if A.shape != B.shape:
        raise KernelError(f"X and Y must hold matrices of one shape, got {A.shape} and {B.shape}.")
