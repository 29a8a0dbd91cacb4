"""A linear dynamical system, as an immutable value."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike

from kernels.core.arrays import Array, finite_array, psd_matrix, psd_root
from kernels.core.errors import KernelError, brief
from kernels.core.progress import report
from kernels.systems.canonical import Canonical, canonical
from kernels.systems.fitting import identify


@dataclass(frozen=True, eq=False, init=False, repr=False)
class LDS:
    """y_t = mean + P x_t + w_t and x_t = Q x_{t−1} + v_t, with w ~ N(0, R) and v ~ N(0, S).

    A linear dynamical system, as an immutable value. `LDS.fit` makes one from observations.

    Parameters
    ----------
    P : (m, n) array
        The map from the n states to the m outputs.
    Q : (n, n) array
        The transition matrix.
    S : float, (n,) or (n, n) array, default 0.0
        The covariance of the process noise: a variance, a diagonal or a PSD matrix.
    R : float, (m,) or (m, m) array, default 0.0
        The covariance of the sensor noise. A variance or a diagonal never becomes an m × m array.
    x0 : (n,) array or None, default None
        The first state. None is zero.
    mean : (m,) array or None, default None
        The mean output. None is zero.
    continuous : bool, default False
        Whether ẋ = Q x + v instead, with white noise v of intensity S.
    fitted_radius : float or None, default None
        The spectral radius of the least-squares Q, if `fit` had to stabilise it.

    Examples
    --------
    >>> from kernels import LDS
    >>> LDS(P=[[1]], Q=[[0.5]], x0=[8]).simulate(4).ravel()
    array([8., 4., 2., 1.])
    """

    P: Array
    Q: Array
    S: Array
    R: Array
    x0: Array
    mean: Array
    continuous: bool
    fitted_radius: float | None  # of the least-squares Q, if `fit` had to stabilise it

    def __init__(
        self,
        P: ArrayLike,
        Q: ArrayLike,
        S: ArrayLike = 0.0,
        R: ArrayLike = 0.0,
        x0: ArrayLike | None = None,
        mean: ArrayLike | None = None,
        *,
        continuous: bool = False,
        fitted_radius: float | None = None,
    ) -> None:
        output = finite_array(P, "LDS: P", 2)
        if not output.size:
            raise KernelError(f"LDS: P must have at least one row and one column, got shape {output.shape}.")
        m, n = output.shape
        process = _covariance(S, "S", n)
        arrays = {
            "P": output,
            "Q": _shaped(Q, "Q", (n, n)),
            "S": process if process.ndim == 2 else np.eye(n) * process,
            "R": _covariance(R, "R", m),
            "x0": np.zeros(n) if x0 is None else _shaped(x0, "x0", (n,)),
            "mean": np.zeros(m) if mean is None else _shaped(mean, "mean", (m,)),
        }
        for name, array in arrays.items():
            own = np.array(array, order="C")
            own.flags.writeable = False
            object.__setattr__(self, name, own)
        object.__setattr__(self, "continuous", bool(continuous))
        object.__setattr__(self, "fitted_radius", fitted_radius)

    def __repr__(self) -> str:
        return f"<{'continuous ' * self.continuous}LDS with {self.order} states and {self.outputs} outputs>"

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self).copy()
        if self.R.ndim < 2:  # as large as R, and quick to make again
            state.pop("_sensor_root", None)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for array in (self.P, self.Q, self.S, self.R, self.x0, self.mean):
            array.flags.writeable = False

    @classmethod
    def fit(
        cls,
        observations: ArrayLike,
        order: int = 10,
        *,
        lags: int = 1,
        noise: Literal["scalar", "diagonal"] = "scalar",
        max_radius: float = 0.99,
    ) -> Self:
        """The system that Doretto's method finds in observations, one time step a row.

        It has `order` states, or as many as the observations support if that is fewer. With `lags`, that
        many consecutive rows are joined into one observation, so that few channels can support more states.
        Poles beyond `max_radius` are pulled in to it, and `stabilised` says so. `noise` is the form of R.
        """
        if noise not in ("scalar", "diagonal"):
            raise KernelError(f"noise must be 'scalar' or 'diagonal', got {brief(noise)}.")
        if not finite_array(max_radius, "max_radius", 0) > 0:
            raise KernelError(f"max_radius must be a number above 0, got {brief(max_radius)}.")
        rows = finite_array(observations, "observations", 1, 2)
        return cls(**identify(rows, _count(order, "order"), _count(lags, "lags"), noise, max_radius))

    @property
    def order(self) -> int:
        """n, the number of states."""
        return len(self.Q)

    @property
    def outputs(self) -> int:
        """m, the length of an observation."""
        return len(self.P)

    @property
    def poles(self) -> Array:
        """The eigenvalues of Q, as complex numbers."""
        return np.linalg.eigvals(self.Q).astype(complex)

    @property
    def radius(self) -> float:
        """ρ(Q), the largest modulus of a pole. A discrete system is stable if it is below 1."""
        return float(np.abs(self.poles).max())

    @property
    def stabilised(self) -> bool:
        """Whether `fit` pulled poles in. `fitted_radius` is then the radius before it did."""
        return self.fitted_radius is not None

    def reconstruct(self, observations: ArrayLike) -> Array:
        """Each row's projection on the system's outputs: the mean plus the span of P's columns."""
        rows = finite_array(observations, "observations", 2)
        if rows.shape[1] != self.outputs:
            raise KernelError(f"observations must have {self.outputs} columns, got {rows.shape[1]}.")
        return (rows - self.mean) @ np.linalg.pinv(self.P).T @ self.P.T + self.mean

    def simulate(
        self, steps: int, *, seed: int | None = None, runs: int | None = None, dt: float = 1.0
    ) -> Array:
        """y₀ … y_{steps−1}, one a row: free of noise, or with the noise that `seed` fixes.

        `runs` adds a leading axis of independent runs. Systems given the same arguments share their noise
        in the way that `TrajectoryKernel` assumes, so averages over runs converge to that kernel.
        A continuous system is sampled every `dt`; its process noise is exact only as `dt` shrinks.
        """
        if not finite_array(dt, "dt", 0) > 0 or (dt != 1 and not self.continuous):
            raise KernelError(f"dt must be above 0, and 1 unless the system is continuous, got {brief(dt)}.")
        form = self._canonical
        shape = (_count(steps, "steps"), 1 if runs is None else _count(runs, "runs"), self.outputs)
        frame = self.P @ form.frame
        states = np.zeros((*shape[:2], len(form.Q)))
        sensor: Any = 0.0
        if seed is not None:
            rng = np.random.default_rng(seed)
            white, root = rng.standard_normal(shape), self._sensor_root
            sensor = white @ root if root.ndim == 2 else white * root
            for gain in form.gains:
                states += rng.standard_normal(shape) @ frame @ gain.T
        states[0] = form.x0
        with np.errstate(over="ignore", invalid="ignore"):
            step = form.Q
            if self.continuous:
                half = scipy.linalg.expm(form.Q * dt / 2)
                step, states[1:] = half @ half, states[1:] @ half.T * np.sqrt(dt)
            for t in range(1, steps):
                states[t] += states[t - 1] @ step.T
            rows = states @ (frame @ form.output).T + sensor + self.mean
        if not np.isfinite(rows).all():
            raise KernelError(f"This unstable system overflows within {steps} steps. Simulate fewer.")
        return rows[:, 0] if runs is None else rows.swapaxes(0, 1)

    def noise_response(self, steps: int, *, channel: int = 0, dt: float = 1.0) -> Array:
        """P Qᵗ G e: the output after one unit of process noise e, on the axes (source, step, output).

        The noise is white among the observations, as `simulate` and `TrajectoryKernel` share it between
        systems, and `channel` is the output that gets the impulse. There is one source unless P has dependent
        columns. A continuous system is sampled every `dt`.
        """
        if isinstance(channel, bool) or not isinstance(channel, Integral) or not 0 <= channel < self.outputs:
            raise KernelError(
                f"channel must be a whole number from 0 to {self.outputs - 1}, got {brief(channel)}."
            )
        form = self._canonical
        frame = self.P @ form.frame
        impulses = (
            LDS(frame @ form.output, form.Q, x0=gain @ frame[channel], continuous=self.continuous)
            for gain in form.gains
        )
        return np.array([system.simulate(steps, dt=dt) for system in impulses])

    @cached_property
    def _canonical(self) -> Canonical:
        report(0)
        return canonical(self.P, self.Q, self.S, self.x0)

    @cached_property
    def _sensor_root(self) -> Array:
        return psd_root(self.R) if self.R.ndim == 2 else np.sqrt(self.R)


def _shaped(value: ArrayLike, name: str, shape: tuple[int, ...]) -> Array:
    array = finite_array(value, f"LDS: {name}")
    if array.shape != shape:
        raise KernelError(f"LDS: {name} must have shape {shape} to fit P, got {array.shape}.")
    return array


def _covariance(value: ArrayLike, name: str, size: int) -> Array:
    array = finite_array(value, f"LDS: {name}", 0, 1, 2)
    _shaped(array, name, (size,) * array.ndim)
    if array.ndim == 2:
        return psd_matrix(array, f"LDS: {name}")
    if array.min() < 0:
        raise KernelError(f"LDS: {name} holds variances, which must be at least 0, got {array.min():g}.")
    return array


def _count(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise KernelError(f"{name} must be a whole number of at least 1, got {brief(value)}.")
    return int(value)
