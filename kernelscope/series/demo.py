"""Synthetic recordings: four kinds of motion on three sensors, each at a random phase, size and level."""

from functools import cache

import numpy as np

from kernels import LDS
from kernelscope.csv_export import csv_bytes
from kernelscope.examples.systems import rotation
from kernelscope.series.reading import Recordings

# The radius and the frequency of each kind's poles.
_KINDS = {"sway": (0.98, 0.2), "stride": (0.97, 0.55), "tremor": (0.95, 1.3), "drift": (0.93, 0.02)}
_EACH, _STEPS, _SETTLING = 12, 160, 60


@cache
def demo_recordings() -> Recordings:
    rng = np.random.default_rng(0)
    mounting = np.array([[1, 0], [0.3, 0.9], [-0.6, 0.5]])
    recordings = Recordings([], [], [], ["x", "y", "z"], [], [])
    for kind, (radius, frequency) in _KINDS.items():
        for number in range(1, _EACH + 1):
            P = (mounting + 0.2 * rng.standard_normal((3, 2))) * rng.uniform(0.6, 1.6)
            Q = radius * rotation(frequency * rng.uniform(0.85, 1.15))
            system = LDS(P, Q, S=1 - radius**2, R=0.02, mean=rng.standard_normal(3))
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
