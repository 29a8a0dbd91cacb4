"""Eigenvectors have no sign and clusters no names. These choose both, so that pictures hold still."""

import math
import re
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import linear_sum_assignment

from kernels.analysis.procrustes import best_rotation
from kernels.core.arrays import Array
from kernelscope.errors import InputError


def numbered_in_order(clusters: Array) -> Array:
    """The same clusters, numbered from 0 in order of first appearance."""
    _, firsts, inverse = np.unique(clusters, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[inverse]


class Alignment(NamedTuple):
    """How a picture differs from its upright form. It is short enough to stand in a link, as its text."""

    degrees: float = 0.0
    mirrored: bool = False
    numbers: tuple[int, ...] = ()  # the new number of each cluster; empty if none changes

    @classmethod
    def towards(cls, points: Array, clusters: Array, other_points: Array, other_clusters: Array) -> Self:
        """The alignment that brings upright points closest to others, and keeps most cluster numbers."""
        matrix = best_rotation(points, other_points)
        count = clusters.max() + 1
        shared = np.zeros((count, max(count, other_clusters.max() + 1)))
        np.add.at(shared, (clusters, other_clusters), 1)
        numbers = tuple(linear_sum_assignment(shared[:, :count], maximize=True)[1].tolist())
        degrees = round(math.degrees(math.atan2(matrix[0, 1], matrix[0, 0])), 4)
        return cls(
            degrees, bool(np.linalg.det(matrix) < 0), () if numbers == tuple(range(count)) else numbers
        )

    @classmethod
    def read(cls, text: str) -> Self:
        """The alignment that `str` wrote."""
        if not (found := re.fullmatch(r"(-?[0-9]{1,3}(?:\.[0-9]+)?)(m?)((?:_[0-9]{1,4})*)", text)):
            raise InputError("A turn is written like 35.5m_1_0: degrees, m if mirrored, and cluster numbers.")
        return cls(float(found[1]), bool(found[2]), tuple(map(int, found[3].split("_")[1:])))

    def __str__(self) -> str:
        degrees = f"{self.degrees + 0.0:.4f}".rstrip("0").rstrip(".")
        return degrees + "m" * self.mirrored + "".join(f"_{number}" for number in self.numbers)

    def apply(self, points: Array, clusters: Array) -> tuple[Array, Array]:
        """The turned points and the renumbered clusters. Numbers meant for other clusters are ignored."""
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        matrix = np.array([[cos, sin], [sin, -cos] if self.mirrored else [-sin, cos]])
        fits = sorted(self.numbers) == list(range(clusters.max() + 1))
        return points @ matrix, np.array(self.numbers)[clusters] if fits else clusters
