"""Titsias's lower bound on the log marginal likelihood, with its slope and curvature.

With K_zz = L Lᵀ and V = L⁻¹K_zx, the low-rank model has covariance Σ = VᵀV + Λ, where Λ holds the noise.
Everything follows from the m × m matrix B = I + V Λ⁻¹Vᵀ, which is summed over blocks of rows.
"""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property, partial

import numpy as np
from scipy.linalg import cho_solve, solve_triangular
from scipy.linalg.lapack import dpotrf

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.regression.gram import Evaluate, terms
from kernels.regression.inducing import flushed, required_noise
from kernels.regression.inputs import Inputs
from kernels.regression.likelihood import Objective, factor_slopes
from kernels.regression.ranges import Range

# Shares of K_zz's diagonal. They make the inducing values slightly noisy, so the bound remains a bound.
_NUGGETS = np.logspace(-11, -3, 5)
_POINT_ENTRIES, _ITEM_ENTRIES = 500_000, 10_000_000  # of K_xz, at once
_STEP = 1e-6
_SLIGHT_PENALTY = 1e-4  # for each row. Below it, its curvature is not worth the time


class SparseSolution:
    """The bound for y with its mean removed, and the `alpha` for which the posterior mean is K_*z alpha."""

    jitter = round_off = 0.0  # the noise keeps Σ regular

    def __init__(self, kernel: Kernel, inputs: Inputs, y: Array, inducing: Inputs) -> None:
        self.kernel, self.inputs, self.inducing = kernel, inputs, inducing
        self.lower, self.nugget = _cholesky(inducing.signal_gram(kernel))
        self.inner = np.eye(len(inducing))  # B
        projected = np.zeros(len(inducing))
        squares = log_noise = self.penalty = 0.0
        with np.errstate(over="ignore", invalid="ignore"):
            for rows, block in self.blocks():
                noise = required_noise(kernel, block)
                root = np.sqrt(noise)
                features = self.features(block.gram(kernel, inducing)) / root
                self.inner += features @ features.T
                projected += features @ (y[rows] / root)
                squares += float(np.sum(y[rows] ** 2 / noise))
                log_noise += float(np.log(noise).sum())
                left = block.signal(kernel) / noise - np.einsum("ij,ij->j", features, features)
                self.penalty += float(left.clip(min=0).sum()) / 2
            upper, failed = dpotrf(self.inner)
            if failed or not np.isfinite([*upper.diagonal(), squares, self.penalty]).all():
                raise KernelError("The noise is far too small for inducing points. Raise its variance.")
        self.weights = cho_solve((upper, False), projected, check_finite=False)  # of the features
        self.alpha = self.unwhiten(self.weights)
        self.data_fit = float(projected @ self.weights - squares) / 2
        self.complexity = -float(np.log(upper.diagonal()).sum()) - log_noise / 2 - self.penalty
        self.log_likelihood = self.data_fit + self.complexity - len(y) * math.log(2 * math.pi) / 2

    def blocks(self) -> Iterator[tuple[slice, Inputs]]:
        entries = _POINT_ENTRIES if self.inputs.are_points else _ITEM_ENTRIES
        return self.inputs.in_blocks(min(max(entries // len(self.inducing), 256), 20_000))

    def features(self, cross: Array) -> Array:
        """V, one input a column, from K_xz."""
        return flushed(solve_triangular(self.lower, flushed(cross).T, lower=True, check_finite=False))

    def unwhiten(self, columns: Array) -> Array:
        """L⁻ᵀ times `columns`."""
        return solve_triangular(self.lower, columns, lower=True, trans="T", check_finite=False)

    def whiten(self, columns: Array) -> Array:
        """R from K_z*, where RᵀR is the covariance that the observations explain."""
        return self.learnt @ self.features(columns.T)

    @cached_property
    def learnt(self) -> Array:
        """A root of I − B⁻¹."""
        values, vectors = np.linalg.eigh(self.inner)
        return flushed((vectors * np.sqrt(1 - 1 / values.clip(min=1))).T)


class Bound(Objective[SparseSolution]):
    """The bound as a function of a kernel's parameters, while the inducing points stay where they are."""

    def __init__(
        self, kernel: Kernel, inputs: Inputs, y: Array, free: Mapping[str, Range], inducing: Inputs
    ) -> None:
        super().__init__(kernel, y, free)
        self._inputs, self._inducing = inputs, inducing

    def _solution(self, kernel: Kernel) -> SparseSolution:
        return SparseSolution(kernel, self._inputs, self._y, self._inducing)

    def derivatives(self, position: Array, solution: SparseSolution) -> tuple[Array, Array]:
        """The gradient, and a PSD estimate of minus the Hessian.

        The low-rank likelihood gives its average information, as in `Likelihood`. The penalty T is close to
        a power of each parameter, so its curvature is taken as ∇T ∇Tᵀ / T.
        """
        kernel, z, count = solution.kernel, self._inducing, len(position)
        plans = [self._differences(*term, position, _STEP, central=False) for term in terms(kernel).items()]

        def slopes(evaluate: Evaluate) -> Iterator[tuple[int, Array]]:
            for factors, differences in plans:
                if differences:
                    found = factor_slopes(factors, list(differences.values()), evaluate)
                    yield from zip(differences, found, strict=True)

        def columns(evaluate: Evaluate, size: int) -> Array:
            found = np.zeros((size, count))
            for i, slope in slopes(evaluate):
                found[:, i] = slope
            return found

        learnt = flushed(solution.learnt.T @ solution.learnt)  # I − B⁻¹
        gradient, penalty = np.zeros(count), np.zeros(count)
        # Σᵢα is u + Vᵀs, with u known block by block. These become uᵀΛ⁻¹u, VΛ⁻¹u and L s.
        own, (along, shared) = np.zeros((count, count)), np.zeros((2, len(z), count))
        penalised = solution.penalty > _SLIGHT_PENALTY * len(self._y)
        pull_of = flushed(solution.unwhiten(learnt))
        for rows, block in solution.blocks():
            cross, noise = block.gram(kernel, z), block.noise(kernel)
            features = solution.features(cross)
            fitted = solution.weights @ features
            alpha = (self._y[rows] - fitted) / noise
            scaled = features / noise
            pull = scaled.T @ pull_of.T  # ∂F/∂K_xz, less its rank-one part
            relief = np.ascontiguousarray(solution.unwhiten(scaled).T) if penalised else None  # −∂T/∂K_xz
            signal_slopes = columns(block.signal, len(block))
            noise_slopes = columns(block.diag, len(block)) - signal_slopes
            u = noise_slopes * alpha[:, None]
            for i, slope in slopes(partial(block.gram, other=z)):
                moved = slope @ solution.alpha
                gradient[i] += np.vdot(pull, slope) + alpha @ moved
                penalty[i] -= 0 if relief is None else np.vdot(relief, slope)
                u[:, i] += moved
                shared[:, i] += alpha @ slope
            signal = block.signal(kernel) / noise
            by_noise = alpha**2 + (signal - 1 - np.einsum("ij,ij->i", pull, cross)) / noise
            left = signal - np.einsum("ij,ij->j", scaled, features)
            gradient += (by_noise @ noise_slopes - (1 / noise) @ signal_slopes) / 2
            penalty += ((1 / noise) @ signal_slopes - (left / noise) @ noise_slopes) / 2
            own += u.T @ (u / noise[:, None])
            along += scaled @ u
        data = solution.inner - np.eye(len(z))  # V Λ⁻¹Vᵀ
        relief, pull = (solution.unwhiten(solution.unwhiten(each).T) for each in (data, data - learnt))
        for i, slope in slopes(z.signal_gram):
            slope = slope + np.diag(solution.nugget * slope.diagonal())
            moved = slope @ solution.alpha
            gradient[i] -= (np.vdot(pull, slope) + solution.alpha @ moved) / 2
            penalty[i] += np.vdot(relief, slope) / 2
            shared[:, i] -= moved
        s = solve_triangular(solution.lower, shared, lower=True, check_finite=False)
        information = own - along.T @ (along - learnt @ along) + s.T @ learnt @ s
        gap = (along - learnt @ along).T @ s
        information += gap + gap.T
        return gradient, information / 2 + (np.outer(penalty, penalty) / solution.penalty if penalised else 0)


def _cholesky(gram: Array) -> tuple[Array, float]:
    """L, and the share of the diagonal that was added to it."""
    diagonal = np.where(gram.diagonal() > 0, gram.diagonal(), 1.0)  # a row of zeros then tells nothing
    gram = flushed(gram)
    for nugget in _NUGGETS:
        np.fill_diagonal(gram, diagonal * (1 + nugget))
        upper, failed = dpotrf(gram)
        if not failed:
            return flushed(upper).T, float(nugget)
    raise KernelError("The inducing points' Gram matrix cannot be factorised. Use a kernel that is PSD.")
