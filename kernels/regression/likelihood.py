"""The log marginal likelihood as a function of a kernel's parameters, with its slope and curvature."""

import math
import operator
from collections.abc import Iterator, Mapping
from functools import partial, reduce
from typing import Generic

import numpy as np
from scipy.linalg.lapack import dpotri

from kernels.core.arrays import Array
from kernels.core.closure import Product
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.regression.gram import Evaluate, Pairs, terms
from kernels.regression.inputs import Inputs
from kernels.regression.posterior import AnySolution, Solution
from kernels.regression.ranges import Range
from kernels.vectors.points import VectorKernel, is_period

_STEP = 1e-5

# How to differentiate one factor of a product: its index, and the factor a step below and a step above,
# with the distance between the two. None stands for a variance, where ∂k/∂log σ² = k.
_Difference = tuple[int, tuple[Kernel, Kernel, float] | None]


class Objective(Generic[AnySolution]):
    """A position holds each `free` parameter on its range's scale; the others keep the kernel's values."""

    def __init__(self, kernel: Kernel, y: Array, free: Mapping[str, Range]) -> None:
        self._kernel, self._y, self._free = kernel, y, free
        self._periods = {parameter.path for parameter in kernel.parameters() if is_period(parameter.spec)}
        self.low, self.high = (np.array([r.encode(r.bounds[i]) for r in free.values()]) for i in (0, 1))

    def kernel_at(self, position: Array) -> Kernel:
        values = zip(self._free.items(), position, strict=True)
        return self._kernel.replace({path: scale.decode(value) for (path, scale), value in values})

    def solve(self, position: Array) -> AnySolution | None:
        """None where the kernel overflows or cannot be factorised."""
        try:
            return self._solution(self.kernel_at(position))
        except KernelError:
            return None

    def value(self, position: Array) -> float:
        solution = self.solve(position)
        return solution.log_likelihood if solution else -math.inf

    def derivatives(self, position: Array, solution: AnySolution) -> tuple[Array, Array]:
        """The gradient, and a PSD estimate of minus the Hessian."""
        raise NotImplementedError

    def _solution(self, kernel: Kernel) -> AnySolution:
        raise NotImplementedError

    def _differences(
        self, prefix: str, term: Kernel, position: Array, step: float, central: bool = True
    ) -> tuple[list[Kernel], dict[int, _Difference]]:
        factors = {prefix: term}
        if isinstance(term, Product):
            factors = {f"{prefix}parts.{i}.": part for i, part in enumerate(term.parts)}
        differences: dict[int, _Difference] = {}
        for index, (start, factor) in enumerate(factors.items()):
            for i, (path, scale) in enumerate(self._free.items()):
                if not path.startswith(start):
                    continue
                own = path.removeprefix(start)
                if own == "variance" and scale.log and isinstance(factor, VectorKernel):
                    differences[i] = index, None
                else:
                    periodic = path in self._periods
                    reach = min(_STEP, step) if periodic else step  # many cycles magnify a period's step
                    ends = np.clip([position[i] - reach, position[i] + reach], self.low[i], self.high[i])
                    below, above = (factor.replace({own: scale.decode(end)}) for end in ends)
                    if not (central or periodic) and ends[1] - position[i] > reach / 2:
                        below, ends[0] = factor, position[i]  # whose values are at hand
                    differences[i] = index, (below, above, ends[1] - ends[0])
        return list(factors.values()), differences


class Likelihood(Objective[Solution]):
    """The exact log marginal likelihood."""

    def __init__(self, kernel: Kernel, X: Array | Inputs, y: Array, free: Mapping[str, Range]) -> None:
        super().__init__(kernel, y, free)
        self._pairs = Pairs(X, reused=True)

    def _solution(self, kernel: Kernel) -> Solution:
        return Solution(kernel, self._pairs, self._y)

    def derivatives(self, position: Array, solution: Solution) -> tuple[Array, Array]:
        """The gradient ½ αᵀKᵢα − ½ tr(K⁻¹Kᵢ), and the average information ½ (Kᵢα)ᵀK⁻¹(Kⱼα).

        The second is PSD, costs O(N²) more, and is close to minus the Hessian near a peak, as in the
        AI-REML method for mixed models. Kᵢ comes from central differences of only the factor that holds
        parameter i, so a kernel needs no gradient code of its own.
        """
        alpha = solution.alpha
        inverse = dpotri(solution.lower.T)[0].T  # its lower triangle, with zeros above
        np.fill_diagonal(inverse, inverse.diagonal() / 2)
        half_traces = np.zeros(len(position))  # ½ tr(K⁻¹Kᵢ)
        slopes_alpha = np.zeros((len(position), len(alpha)))  # Kᵢα
        diagonal_slopes = np.zeros(len(position))  # tr Kᵢ
        # K⁻¹ magnifies the round-off in a difference, so a nearly singular K needs a longer step.
        step = max(_STEP, math.sqrt(solution.round_off))
        for prefix, term in terms(solution.kernel).items():
            factors, differences = self._differences(prefix, term, position, step)
            if not differences:
                continue
            for rows, slopes in self._pairs.apply(
                term, partial(factor_slopes, factors, list(differences.values()))
            ):
                weights = np.ascontiguousarray(inverse[rows, : rows.stop])
                for i, slope in zip(differences, slopes, strict=True):
                    half_traces[i] += np.vdot(weights, slope)
                    slopes_alpha[i, rows] += slope @ alpha[: rows.stop]
                    slopes_alpha[i, : rows.start] += alpha[rows] @ slope[:, : rows.start]
                    diagonal_slopes[i] += np.trace(slope, offset=rows.start)
        if solution.jitter:  # it is a fixed share of the mean of K's diagonal, and so has a slope too
            trace = np.vdot(solution.lower, solution.lower) - len(alpha) * solution.jitter
            jitter_slopes = solution.jitter * diagonal_slopes / (trace if trace > solution.jitter else np.inf)
            half_traces += jitter_slopes * np.trace(inverse)
            slopes_alpha += np.outer(jitter_slopes, alpha)
        whitened = solution.whiten(slopes_alpha.T)
        return slopes_alpha @ alpha / 2 - half_traces, whitened.T @ whitened / 2


def factor_slopes(
    factors: list[Kernel], differences: list[_Difference], evaluate: Evaluate
) -> Iterator[Array]:
    """The derivative of a product for each difference."""
    values = [evaluate(factor) for factor in factors]
    for index, ends in differences:
        slope = values[index]
        if ends is not None:
            below, above, distance = ends
            slope = evaluate(above) - (slope if below is factors[index] else evaluate(below))
            slope /= distance
        yield reduce(operator.mul, values[:index] + values[index + 1 :], slope)
