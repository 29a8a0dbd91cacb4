"""A system for each recording, and the kernel space that they make."""

from dataclasses import dataclass

import numpy as np

from kernels import (
    LDS,
    FeatureSpace,
    Kernel,
    KernelError,
    MartinKernel,
    Normalized,
    SubspaceFredholmKernel,
    SubspaceKernel,
    Systems,
    TrajectoryKernel,
)
from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.progress import Progress, quietly, report
from kernelscope.readers.series import Recordings
from kernelscope.results.compared import Compared
from kernelscope.results.items import Items

ORDER, LAGS = 6, 8
# Where a recording starts is an accident, so the start term is off.
KERNELS: dict[str, Kernel] = {
    "Subspace": SubspaceKernel(),
    "Trajectory": TrajectoryKernel(start=0),
    "Fredholm": SubspaceFredholmKernel(),
    "Martin": MartinKernel(0.1),
}
DEFAULT_KERNEL = KERNELS["Subspace"]


@dataclass(frozen=True, eq=False)
class Fitted:
    systems: Systems
    items: Items  # the recordings that have one
    settings: dict[str, object]
    notes: list[str]
    skipped: list[tuple[str, str]]
    left_out: list[int]  # the places of those among the recordings
    order: int
    lags: int
    units: Array  # what each channel was divided by

    def under(self, kernel: Kernel, space: FeatureSpace) -> Compared:
        return Compared(self.items, space, self.settings | {"kernel": repr(kernel)}, self.notes, self.skipped)


def default_lags(recordings: Recordings) -> int:
    """Fewer for short series, so that all but the very shortest keep half their steps as observations."""
    short = np.quantile([len(values) for values in recordings.values], 0.05, method="higher")
    return int(np.clip(short // 2, 1, LAGS))


def fit_all(
    recordings: Recordings,
    order: int = ORDER,
    lags: int | None = None,
    rescale: bool = True,
    progress: Progress = quietly,
) -> Fitted:
    """With `rescale`, each channel is put in units of its typical spread, so that no unit dominates."""
    lags = lags or default_lags(recordings)
    units = np.ones(len(recordings.channels))
    if rescale:
        spread = np.mean([values.std(axis=0) for values in recordings.values], axis=0)
        size = np.max([np.abs(values).max(axis=0) for values in recordings.values], axis=0)
        units = np.where(spread > 1e-12 * size, spread, 1)
    systems, kept, skipped, left_out = [], [], [], []
    for i, (name, values) in enumerate(zip(recordings.names, recordings.values, strict=True)):
        if i % 20 == 19:
            progress(i / len(recordings.names), "Fitting a system to each series")
        try:
            systems.append(LDS.fit(values / units, order, lags=lags, noise="diagonal"))
            kept.append(i)
        except KernelError as problem:
            short = f"It has {len(values)} steps, too few for {lags} lags."
            skipped.append((name, short if len(values) < lags + 2 else str(problem)))
            left_out.append(i)
    if not systems:
        raise InputError(f"No series could be modelled. The first: {skipped[0][1]}")
    pulled = sum(system.stabilised for system in systems)
    note = f"{pulled:,} of {len(systems):,} fitted systems were unstable or nearly so, and were stabilised."
    names, labels = ([each[i] for i in kept] for each in (recordings.names, recordings.labels))
    items = Items(names, labels if any(labels) else None, noun="series")
    settings = {"order": order, "lags": lags, "rescale": rescale, "channels": recordings.channels}
    return Fitted(
        Systems(systems), items, settings, [note] if pulled else [], skipped, left_out, order, lags, units
    )


def series_space(recordings: Recordings, kernel: Kernel | None = None, order: int | None = None) -> Compared:
    """What the Time series page shows with its default settings, but for the two that are given."""
    fitted = fit_all(recordings, ORDER if order is None else order, progress=report)
    kernel = DEFAULT_KERNEL if kernel is None else kernel
    return fitted.under(kernel, space_of(fitted.systems, kernel))


def compared(systems: Systems, kernel: Kernel) -> tuple[Systems, FeatureSpace]:
    """The space, and the systems, which now hold products that make the next kernel quick."""
    return systems, space_of(systems, kernel)


def space_of(systems: Systems, kernel: Kernel) -> FeatureSpace:
    """The normalised Gram matrix. Martin's values are too near zero to rank, so his distances do."""
    distances = np.sqrt(kernel.squared_distances(systems)) if isinstance(kernel, MartinKernel) else None
    return FeatureSpace(Normalized(kernel)(systems), distances)
