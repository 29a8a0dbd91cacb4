"""The trace kernel of recordings as they were observed, with no system fitted."""

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.kernel import Items, Kernel
from kernels.core.mapped import as_recordings
from kernels.core.params import Choice, Flag, Integer, Real
from kernels.core.progress import each
from kernels.core.value import declare


class FeatureKernel(Kernel[Items, Array], abstract=True):
    """k = ⟨φ(X), φ(X′)⟩ for recordings whose features φ can be listed."""

    kind = "trajectories"

    def _features(self, recordings: list[Array]) -> Array:
        raise NotImplementedError

    def prepare(self, X: Items, name: str) -> Array:
        recordings = as_recordings(X, name)
        with np.errstate(over="ignore", invalid="ignore"):
            features = self._features(recordings).reshape(len(recordings), -1)
        return np.column_stack([np.full(len(features), recordings[0].shape[1]), features])

    def evaluate(self, A: Array, B: Array) -> Array:
        if A[0, 0] != B[0, 0]:
            raise KernelError(f"X and Y must have equally many channels, got {A[0, 0]:g} and {B[0, 0]:g}.")
        return A[:, 1:] @ B[:, 1:].T

    def evaluate_diagonal(self, A: Array) -> Array:
        return np.einsum("ij,ij->i", A[:, 1:], A[:, 1:])

    def _break_even(self) -> float:
        return 10_000


class RawTraceKernel(FeatureKernel):
    """k(X, X′) = (1/m) Σₜ e^(−λt/m) ⟨xₜ, x′ₜ⟩, with each recording stretched or shrunk to m steps.

    Each new step is the mean of the stretch that it covers, so with m = 1 the kernel compares mean levels.

    Parameters
    ----------
    steps : int, default 32
        m, from 1 to 10,000.
    of : {"values", "differences", "spectrum"}, default "values"
        What is compared: the recording, its change from step to step, or the magnitudes of its Fourier
        transform (over √length) from 0 to half the sampling rate, which a shift in time leaves alone.
    decay : float, default 0.0
        λ ≥ 0, over the whole length.
    standardize : bool, default False
        Whether each channel of each recording first gets mean 0 and variance 1.

    Examples
    --------
    >>> from kernels import RawTraceKernel
    >>> RawTraceKernel(steps=2)([[1, 3]], [[2, 2, 4, 4]])
    array([[7.]])
    """

    title = "Trace of raw trajectories"
    formula = r"k(X,X') = \tfrac1m \sum_{t=0}^{m-1} e^{-\lambda t/m}\, \langle x_t,\, x'_t\rangle"
    summary = "Two recordings are alike if they do the same thing at the same point of their course."

    steps: int = declare(
        Integer("m", "How many steps each is brought to.", least=1, most=10_000, span=(1, 128), sharpens=1),
        default=32,
    )
    of: str = declare(
        Choice("x", "What is compared.", options=("values", "differences", "spectrum"), label="compare"),
        default="values",
    )
    decay: float = declare(
        Real("λ", "How much less the end counts than the start.", least=0, span=(0, 10), quiet=True),
        default=0.0,
    )
    standardize: bool = declare(
        Flag("z", "Whether level and size are discarded.", label="standardise each", quiet=True),
        default=False,
    )

    def _features(self, recordings: list[Array]) -> Array:
        weights = np.sqrt(np.exp(-self.decay * np.arange(self.steps) / self.steps) / self.steps)
        return np.array([self._course(rows) for rows in each(recordings)]) * weights[:, None]

    def _course(self, rows: Array) -> Array:
        if self.standardize:
            rows = standardized(rows, axis=0)
        if self.of == "differences":
            rows = np.diff(rows, axis=0) if len(rows) > 1 else 0 * rows
        elif self.of == "spectrum":
            rows = np.abs(np.fft.rfft(rows, axis=0, norm="ortho"))
        ends = np.linspace(0, len(rows), self.steps + 1)
        whole = ends.astype(int).clip(max=len(rows) - 1)
        totals = (rows.cumsum(axis=0) - rows)[whole] + (ends - whole)[:, None] * rows[whole]
        return np.diff(totals, axis=0) * (self.steps / len(rows))


def standardized(values: Array, axis: int) -> Array:
    """With mean 0 and variance 1 along an axis. What varies there by no more than round-off becomes 0."""
    centred = values - values.mean(axis=axis, keepdims=True)
    spread = np.sqrt(np.square(centred).mean(axis=axis, keepdims=True))
    return centred / np.where(spread > 1e-12 * np.abs(values).max(axis=axis, keepdims=True), spread, np.inf)
