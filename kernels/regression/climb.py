"""From one start to the nearest peak of the likelihood, by Newton steps in a trust region within bounds.

With curvature at hand this takes a fraction of the factorisations that L-BFGS needs, and is untroubled by a
period being a thousand times more sensitive than a variance.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.regression.likelihood import Objective
from kernels.regression.posterior import AnySolution, Solved

_MAX_STEPS = 100
_LONGEST_STEP = 3.0
_SHORTEST_STEP = 1e-7
_HARMLESS_ROUND_OFF = 1e-9  # too little to stop a climb
_NEGLIGIBLE_GAIN = 1e-2  # in log likelihood


class Peak(NamedTuple):
    """Where a climb ended. It is `singular` if round-off or jitter ended it, and then has not `converged`."""

    value: float
    position: Array
    converged: bool
    singular: bool = False


def climb(
    likelihood: Objective[AnySolution],
    start: Array,
    tolerance: float,
    on_step: Callable[[int], None],
    solution: AnySolution | None = None,
) -> Peak:
    """Stop when a step is expected to gain less than `tolerance`. `on_step` gets the number of each step.

    `solution` is the one at the start, if it is known already.
    """
    position, radius = start, 1.0
    solution = solution or likelihood.solve(position)
    if solution is None:
        return Peak(-np.inf, start, False)
    value = solution.log_likelihood
    previous: tuple[Array, Array] | None = None
    for count in range(_MAX_STEPS):
        on_step(count)
        try:
            with np.errstate(over="raise", invalid="raise"):
                gradient, curvature = likelihood.derivatives(position, solution)
                if previous:
                    curvature = _bfgs_update(curvature, position - previous[0], previous[1] - gradient)
        except (KernelError, FloatingPointError):
            break
        previous = position, gradient
        limits = likelihood.low - position, likelihood.high - position
        while True:
            step, expected = _proposal(gradient, curvature, radius, limits)
            if expected < tolerance or radius < _SHORTEST_STEP:
                # Failed steps shrink the radius until any slope promises little, so ask at a radius of 1.
                _, remaining = _proposal(gradient, curvature, 1.0, limits)
                singular = _is_singular(solution, still_rising=remaining > _NEGLIGIBLE_GAIN)
                return Peak(value, position, not singular, singular)
            trial = likelihood.solve(position + step)
            gain = trial.log_likelihood - value if trial else -np.inf
            length = float(np.linalg.norm(step))
            if gain < expected / 4:
                radius = length / 3
            elif gain > expected * 0.6:
                radius = min(max(radius, 2 * length), _LONGEST_STEP)
            if trial and gain > 0:
                position, value, solution = position + step, trial.log_likelihood, trial
                break
    return Peak(value, position, False, singular=solution.jitter > 0)


def _is_singular(solution: Solved, still_rising: bool) -> bool:
    """Whether a nearly singular K caused the stop. With any other K, a stop on a slope is at a kink."""
    return solution.jitter > 0 or (still_rising and solution.round_off > _HARMLESS_ROUND_OFF)


def _proposal(
    gradient: Array, curvature: Array, radius: float, limits: tuple[Array, Array]
) -> tuple[Array, float]:
    """The next step, and the gain that the quadratic model expects of it."""
    step = _bounded_step(gradient, curvature, radius, *limits)
    return step, float(gradient @ step - step @ curvature @ step / 2)


def _bfgs_update(curvature: Array, step: Array, gradient_drop: Array) -> Array:
    """One BFGS update, so that along the last step the curvature matches the change in the gradient."""
    predicted = curvature @ step
    stays_definite = 0 < step @ predicted / 10 < step @ gradient_drop
    if not stays_definite or np.abs(step).max() > 0.5:  # a long step says little about the curvature here
        return curvature
    observed = np.outer(gradient_drop, gradient_drop) / (step @ gradient_drop)
    return curvature + observed - np.outer(predicted, predicted) / (step @ predicted)


def _bounded_step(gradient: Array, curvature: Array, radius: float, low: Array, high: Array) -> Array:
    """The trust-region step. A coordinate that meets its bound stays there while the others go on."""
    step = np.zeros(len(gradient))
    low, high = low.clip(max=0), high.clip(min=0)  # round-off can leave a position just outside
    free = ~np.where(gradient > 0, high < 1e-12, low > -1e-12)
    while free.any():
        free_gradient = gradient[free] - curvature[np.ix_(free, ~free)] @ step[~free]
        target = step.copy()
        target[free] = _trust_region_step(free_gradient, curvature[np.ix_(free, free)], radius)
        outside = np.flatnonzero((target < low) | (target > high))
        if not outside.size:
            return target
        shares = (target.clip(low, high) - step)[outside] / (target - step)[outside]
        step = (step + shares.min() * (target - step)).clip(low, high)
        free[outside[shares.argmin()]] = False
    return step


def _trust_region_step(gradient: Array, curvature: Array, radius: float) -> Array:
    """The d of length at most `radius` that maximises gᵀd − ½ dᵀHd: (H + λI)⁻¹g for the least such λ."""
    values, vectors = np.linalg.eigh(curvature)
    values, along = values.clip(min=0), gradient @ vectors
    largest_shift = 2 * np.linalg.norm(along) / radius
    if not largest_shift > 1e-100:
        return np.zeros(len(gradient))

    def excess(exponent: float) -> float:
        return float(np.linalg.norm(along / (values + largest_shift * 10**exponent))) - radius

    exponent = brentq(excess, -16, 0, xtol=0.01) if excess(-16) > 0 else -16
    return vectors @ (along / (values + largest_shift * 10**exponent))
