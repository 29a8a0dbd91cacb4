"""Synthetic recordings: four kinds of motion on three sensors, each at a random phase, size and level."""

from functools import cache

import numpy as np
from scipy.linalg import block_diag

from kernels import LDS
from kernelscope.datasets.examples.systems import rotation
from kernelscope.readers.series import Recordings
from kernelscope.results.csv_export import csv_bytes

# The frequencies of each kind's three rhythms, from the strongest down.
_KINDS = {
    "sway": (0.15, 0.3, 0.45),
    "stride": (0.5, 1, 1.5),
    "tremor": (1.5, 1.9, 2.4),
    "shaky drift": (0.06, 2.8, 1.2),
}
_RADIUS = 0.97
_EACH, _STEPS, _SETTLING = 12, 160, 60


@cache
def demo_recordings() -> Recordings:
    rng = np.random.default_rng(0)
    mounting = rng.standard_normal((3, 6))
    recordings = Recordings([], [], [], ["x", "y", "z"])
    for kind, frequencies in _KINDS.items():
        for number in range(1, _EACH + 1):
            P = (mounting + 0.25 * rng.standard_normal((3, 6))) * np.repeat([1, 0.4, 0.3], 2)
            pace, size = rng.uniform(0.88, 1.12), rng.uniform(0.6, 1.6)
            Q = _RADIUS * block_diag(*(rotation(pace * frequency) for frequency in frequencies))
            system = LDS(size * P, Q, S=1 - _RADIUS**2, R=0.01, mean=rng.standard_normal(3))
            recordings.names.append(f"{kind} {number}")
            recordings.labels.append(kind)
            recordings.values.append(
                system.simulate(_STEPS + _SETTLING, seed=int(rng.integers(10**9)))[_SETTLING:]
            )
    return recordings


def demo_csv() -> bytes:
    """The same recordings as a long table."""
    demo = demo_recordings()
    rows = [
        [name, label, step, *row]
        for name, label, values in zip(demo.names, demo.labels, demo.values, strict=True)
        for step, row in enumerate(values.round(4).tolist())
    ]
    return csv_bytes(["series", "label", "step", *demo.channels], rows)
