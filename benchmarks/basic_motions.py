"""Nearest-neighbour accuracy on BasicMotions' published split, with the Systems page's default settings.

The table goes through the page's own reading, fitting and kernel. Each test series takes the label of the
nearest training series in kernel space. Channels are scaled by their spread over all 80 series, as on the
page; no label is used for that. The baseline is the Euclidean distance between the raw series. The data
folder is named by KERNELSCOPE_TEST_DATA.
"""

import os
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist

from kernels.core.arrays import Array
from kernelscope.models.series import KERNELS, fit_all, space_of
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import SERIES
from kernelscope.readers.sources import from_paths
from kernelscope.readers.tables import read_table

TARGET = 0.95


def main() -> None:
    folder = os.environ.get("KERNELSCOPE_TEST_DATA")
    if not folder:
        raise SystemExit("Set KERNELSCOPE_TEST_DATA to the folder that holds series/basic_motions.csv.")
    path = Path(folder, "series", "basic_motions.csv")
    table, recordings = read_table(path.read_bytes()), SERIES(from_paths([path]), Reading())
    splits = dict(zip(table["series"].cells, table["split"].cells, strict=True))
    train = np.array([splits[name] == "train" for name in recordings.names])
    labels = np.array(recordings.labels)

    def accuracy(distances: Array) -> float:
        return float((labels[train][distances[~train][:, train].argmin(axis=1)] == labels[~train]).mean())

    raw = np.reshape(recordings.values, (len(labels), -1))
    baseline, systems = accuracy(cdist(raw, raw)), fit_all(recordings).systems
    for i, (name, kernel) in enumerate(KERNELS.items()):
        score = accuracy(space_of(systems, kernel).squared)
        verdict = "" if i else f"   default; target {TARGET}   {'met' if score >= TARGET else 'MISSED'}"
        print(f"{name:10} {score:.3f}   baseline {baseline:.3f}   {score / baseline:.2f}×{verdict}")


if __name__ == "__main__":
    main()
