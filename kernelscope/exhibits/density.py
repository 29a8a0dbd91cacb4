"""A stationary kernel's spectral density, over a range of frequencies that suits it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from kernels import Kernel, SpectralDensity
from kernels.core.arrays import Array

SHARE = 0.95  # of the variance, which lies below the bandwidth
_CELLS = 300
_USUAL_TOP, _ZOOM = 2.0, 4  # the axis changes by a large factor, and so seldom, while a slider moves
_FAINTEST_LINE = 1e-4  # of the variance


class Spread(NamedTuple):
    """One kernel along one direction."""

    density: Array | None  # its mean over each cell, so that a bell keeps its area however narrow it is
    line_frequencies: Array
    line_variances: Array
    bandwidth: float


@dataclass(frozen=True)
class Densities:
    """Curves by name, on the same cells from 0 to `top`."""

    top: float
    frequencies: Array
    curves: Mapping[str, Spread]

    @classmethod
    def of(cls, kernels: Mapping[str, Kernel], inputs: Array) -> Self:
        """Each kernel along each coordinate of `inputs`, an even grid."""
        axes = {"": [1.0]} if inputs.shape[1] == 1 else {"along x₁": [1.0, 0.0], "along x₂": [0.0, 1.0]}
        spectra = {
            ", ".join(filter(None, [name, axis])): SpectralDensity(kernel, direction)
            for name, kernel in kernels.items()
            for axis, direction in axes.items()
        }
        widths = {name: spectrum.bandwidth(SHARE) for name, spectrum in spectra.items()}
        top, spacing = _top(max(widths.values())), float(inputs[1, 0] - inputs[0, 0])
        edges = np.linspace(0, top, _CELLS + 1)
        curves = {name: _curve(spectra[name], edges, spacing, width) for name, width in widths.items()}
        return cls(top, (edges[1:] + edges[:-1]) / 2, curves)


def _top(bandwidth: float) -> float:
    """The usual end of the axis, unless that would cut the spectrum off or leave it a sliver."""
    if not bandwidth:
        return _USUAL_TOP
    steps = math.ceil(math.log(1.1 * bandwidth / _USUAL_TOP, _ZOOM))
    return _USUAL_TOP * _ZOOM ** (steps if steps > 0 else min(steps + 2, 0))


def _curve(spectrum: SpectralDensity, edges: Array, spacing: float, bandwidth: float) -> Spread:
    """On a grid, white noise is spread evenly up to the highest frequency that the grid can show."""
    areas = spectrum.area_below(edges) + spectrum.noise * np.minimum(2 * spacing * edges, 1)
    seen = spectrum.line_variances > _FAINTEST_LINE * spectrum.variance
    density = np.diff(areas) / np.diff(edges) if areas[-1] or not seen.any() else None
    return Spread(density, spectrum.line_frequencies[seen], spectrum.line_variances[seen], bandwidth)
