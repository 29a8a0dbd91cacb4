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
from kernelscope.errors import InputError
from kernelscope.progress import Progress, quietly
from kernelscope.readers.series import Recordings

ORDER, LAGS = 6, 8
# The first is the default. Where a recording starts is an accident, so the start term is off.
KERNELS: dict[str, Kernel] = {
    "Subspace": SubspaceKernel(),
    "Trajectory": TrajectoryKernel(start=0),
    "Fredholm": SubspaceFredholmKernel(),
    "Martin": MartinKernel(0.1),
}


@dataclass(frozen=True, eq=False)
class Fitted:
    systems: Systems
    kept: list[int]  # the recording of each system
    notes: list[str]
    skipped: list[tuple[str, str]]


def fit_all(
    recordings: Recordings,
    order: int = ORDER,
    lags: int = LAGS,
    rescale: bool = True,
    progress: Progress = quietly,
) -> Fitted:
    """With `rescale`, each channel is put in units of its typical spread, so that no unit dominates."""
    units = np.ones(len(recordings.channels))
    if rescale and recordings.values:
        spread = np.mean([values.std(axis=0) for values in recordings.values], axis=0)
        size = np.max([np.abs(values).max(axis=0) for values in recordings.values], axis=0)
        units = np.where(spread > 1e-12 * size, spread, 1)
    systems, kept, skipped = [], [], list(recordings.skipped)
    for i, (name, values) in enumerate(zip(recordings.names, recordings.values, strict=True)):
        if i % 20 == 19:
            progress(i / len(recordings.names), "Fitting a system to each series")
        try:
            systems.append(LDS.fit(values / units, order, lags=lags, noise="diagonal"))
            kept.append(i)
        except KernelError as problem:
            short = f"It has {len(values)} steps, too few for {lags} lags."
            skipped.append((name, short if len(values) < lags + 2 else str(problem)))
    if not systems:
        raise InputError(f"No series could be modelled. The first: {skipped[0][1]}")
    pulled = sum(system.stabilised for system in systems)
    note = f"{pulled:,} of {len(systems):,} fitted systems were unstable or nearly so, and were stabilised."
    return Fitted(Systems(systems), kept, [note] if pulled else [], skipped)


def compared(systems: Systems, kernel: Kernel) -> tuple[Systems, FeatureSpace]:
    """The space, and the systems, which now hold products that make the next kernel quick."""
    return systems, space_of(systems, kernel)


def space_of(systems: Systems, kernel: Kernel) -> FeatureSpace:
    """The normalised Gram matrix. Martin's values are too near zero to rank, so his distances do."""
    distances = np.sqrt(kernel.squared_distances(systems)) if isinstance(kernel, MartinKernel) else None
    return FeatureSpace(Normalized(kernel)(systems), distances)
