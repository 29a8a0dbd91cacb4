"""Elementary symmetric polynomials e_q, and the Fredholm sums built on them.

tr C_q(M) = e_q(eigenvalues of M), so one expansion of Π(1 + λᵢx) gives every order q and every μ.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from kernels.core.arrays import Array
from kernels.core.params import Choice, Integer, Real
from kernels.core.progress import report

ORDER = Integer(
    "q",
    "Order 1 compares lengths, order 2 areas, order 3 volumes, and so on.",
    least=1,
    span=(1, 6),
    label="order",
    sharpens=1,
)
MU = Real(
    "μ",
    "Small values favour the low orders q, large values the high ones.",
    above=0,
    span=(0.01, 100),
    label="weight of order",
    sharpens=1,
    log=True,
)
FORM = Choice(
    "form",
    "The series damps order q by dividing it by q!; the determinant, det(I + μM), does not.",
    options=("series", "determinant"),
    quiet=True,
)


def elementary_symmetric(values: ArrayLike) -> Array:
    """e_0 … e_n of the n values on the last axis, for every index of the leading axes.

    Π(1 + λᵢx) is expanded one factor at a time, which never subtracts when the values are positive;
    Newton's identities do. Complex values must come in conjugate pairs, so that the result is real.
    """
    factors = np.moveaxis(np.asarray(values), -1, 0)
    e = np.zeros((len(factors) + 1, *factors.shape[1:]), dtype=np.result_type(factors, float))
    e[0] = 1
    for done, factor in enumerate(factors, start=1):
        e[1 : done + 1] += factor * e[:done]
    return np.moveaxis(e.real, 0, -1)


def log_order_weights(size: int, mu: float, form: str) -> Array:
    """The log of the weight that a Fredholm kernel gives each order 0 … size."""
    orders = np.arange(size + 1)
    logs = orders * np.log(mu)
    return logs if form == "determinant" else np.where(orders == 0, -np.inf, logs - gammaln(orders + 1))


def fredholm(e: Array, mu: float, form: str) -> Array:
    """Σ_{q≥1} μ^q/q! e_q ("series") or Σ_{q≥0} μ^q e_q ("determinant"), from e_0 … e_n on the last axis."""
    logs = log_order_weights(e.shape[-1] - 1, mu, form)
    if np.abs(logs[1:]).max(initial=0) < 600:
        return e @ np.exp(logs)
    with np.errstate(divide="ignore"):  # a weight is out of range, though its product with e_q need not be
        return (np.sign(e) * np.exp(logs + np.log(np.abs(e)))).sum(axis=-1)


def log_elementary_symmetric(logs: Array) -> Array:
    """log e_0 … log e_n from the logs of non-negative values, for products beyond floating point."""
    e = np.full((*logs.shape[:-1], logs.shape[-1] + 1), -np.inf)
    e[..., 0] = 0
    for done in range(1, e.shape[-1]):
        report(0)
        e[..., 1 : done + 1] = np.logaddexp(e[..., 1 : done + 1], logs[..., done - 1, None] + e[..., :done])
    return e
