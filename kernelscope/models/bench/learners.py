"""Learners that see only a Gram matrix. Each class is told from all the others, by a column of ±1."""

import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import LinAlgError, cho_solve, cholesky, solve_triangular
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_expit, log_softmax
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from kernels.core.arrays import Array
from kernels.core.progress import report
from kernelscope.errors import InputError

LEARNERS = {"svm": "SVM", "ridge": "Kernel ridge", "gp": "GP"}
_SVM_STEPS = 200  # for each item; with a huge C on overlapping classes it would never end
_NEWTON_STEPS = 100
_JITTER = 1e-10


class Machine(NamedTuple):
    """An item's scores are its kernel values with the training items, times `weights`, plus `offsets`."""

    weights: Array  # training items × columns
    offsets: Array
    whiteners: Sequence[Array] = ()  # a GP's, by column: |W k|² is the variance that training has removed
    amplitude: float = 1.0  # a GP's prior is this times the kernel

    def scores(self, cross: Array, diagonal: Array) -> Array:
        """A GP's are log odds, drawn towards 0 by the posterior's variance (MacKay's approximation)."""
        means = cross @ self.weights + self.offsets
        if not self.whiteners:
            return means
        variances = np.transpose([diagonal - np.square(W @ cross.T).sum(axis=0) for W in self.whiteners])
        return means / np.sqrt(1 + np.pi / 8 * self.amplitude * variances.clip(min=0))


def signs_of(codes: Array, count: int) -> Array:
    """A column of ±1 for each of `count` classes; for two, that of the second alone."""
    return np.where(codes[:, None] == np.arange(count)[int(count == 2) :], 1.0, -1.0)


def trained(gram: Array, targets: Array, learner: str, Cs: Sequence[float]) -> Iterator[Machine]:
    """A machine for each C, which must rise. The higher it is, the closer the training items are followed."""
    if learner == "svm":
        for columns in zip(*(_svm_path(gram, signs, Cs) for signs in targets.T), strict=True):
            weights, offsets = zip(*columns, strict=True)
            yield Machine(np.transpose(weights), np.array(offsets))
    else:
        yield from (ridge(gram, targets, 1 / C) if learner == "ridge" else _gp(gram, targets, C) for C in Cs)


def ridge(gram: Array, targets: Array, penalty: float) -> Machine:
    """(K + αI)⁻¹ (Y − Ȳ): kernel ridge about the mean, which is also a GP's mean with noise α."""
    mean = targets.mean(axis=0)
    lower = _factor(gram + (penalty + _JITTER * gram.diagonal().mean() or 1) * np.eye(len(gram)))
    return Machine(cho_solve((lower, True), targets - mean, check_finite=False), mean)


def log_probabilities(scores: Array, sharpness: float | None) -> Array:
    """One column a class. A GP's log odds need no `sharpness`; for other scores, `calibrated` finds it."""
    if scores.shape[1] == 1:
        return log_expit(np.hstack([-scores, scores]) * (sharpness or 1))
    return log_softmax(log_expit(scores) if sharpness is None else sharpness * scores, axis=1)


def calibrated(scores: Array, codes: Array) -> float:
    """The factor that makes scores of unseen items the best probabilities. It never changes their order.

    As in Platt's method the labels are softened, so that a few right answers do not give certainty.
    """
    count = max(scores.shape[1], 2)
    doubt = 1 / (np.bincount(codes)[codes, None] + 2)
    labels = np.where(codes[:, None] == np.arange(count), 1 - doubt, doubt / (count - 1))
    unit = float(scores.std()) or 1.0

    def loss(exponent: float) -> float:
        return -float((labels * log_probabilities(scores, np.exp(exponent) / unit)).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-5, 5), options={"xatol": 1e-4}).x) / unit)


def _svm_path(gram: Array, signs: Array, Cs: Sequence[float]) -> Iterator[tuple[Array, float]]:
    """Once no weight is as large as C, the margin is hard, and a higher C changes nothing."""
    weights, offset, settled = np.zeros(len(signs)), float(signs[0]), not np.ptp(signs)
    for C in Cs:
        report(0)
        if not settled:
            machine = SVC(C=C, kernel="precomputed", max_iter=_SVM_STEPS * max(len(signs), 500))
            with (
                config_context(assume_finite=True, skip_parameter_validation=True),
                warnings.catch_warnings(),
            ):
                warnings.simplefilter("ignore", ConvergenceWarning)
                try:
                    machine.fit(gram, signs > 0)
                except ValueError:  # it works in single precision
                    raise InputError(
                        "The kernel's values are too large for an SVM. Scale them down."
                    ) from None
            weights, offset = np.zeros(len(signs)), float(machine.intercept_[0])
            weights[machine.support_] = machine.dual_coef_[0]
            settled = np.abs(weights).max() < C * (1 - 1e-9)
        yield weights, offset


def _gp(gram: Array, targets: Array, C: float) -> Machine:
    weights, whiteners = zip(*(_laplace(C * gram, signs) for signs in targets.T), strict=True)
    return Machine(C * np.transpose(weights), np.zeros(len(weights)), [C**0.5 * W for W in whiteners], C)


def _laplace(prior: Array, signs: Array) -> tuple[Array, Array]:
    """The mode K a of a logistic GP by Newton's method (Rasmussen and Williams, 3.1): a, and L⁻¹W^½."""
    weights, latent, height = np.zeros(len(signs)), np.zeros(len(signs)), -np.inf
    for _ in range(_NEWTON_STEPS):
        report(0)
        chance = expit(latent)
        root = np.sqrt(chance * (1 - chance))
        lower = _factor(np.eye(len(signs)) + root[:, None] * prior * root)
        pull = root**2 * latent + (signs > 0) - chance
        step = pull - root * cho_solve((lower, True), root * (prior @ pull), check_finite=False) - weights
        for share in 0.5 ** np.arange(20):  # under a wide prior a whole step can overshoot
            latent = prior @ (weights + share * step)
            reached = log_expit(signs * latent).sum() - (weights + share * step) @ latent / 2
            if reached >= height:
                break
        weights, gain, height = weights + share * step, reached - height, reached
        if gain < 1e-9:
            break
    return weights, solve_triangular(lower, np.diag(root), lower=True, check_finite=False)


def _factor(matrix: Array) -> Array:
    try:
        return cholesky(matrix, lower=True)
    except (LinAlgError, ValueError):
        raise InputError(
            "The Gram matrix cannot be factorised: the kernel is not PSD on these items, or its values are "
            "too large. Lower C, raise the noise, or choose another kernel."
        ) from None
