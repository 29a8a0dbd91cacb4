"""Two rings, their lift by the quadratic kernel's features, and the plane that best separates them."""

from dataclasses import dataclass

import numpy as np

from kernels import Polynomial
from kernels.core.arrays import Array
from kernelscope.models.snippets import snippet

PER_RING = 60
OUTER_RADIUS = 1.5
QUADRATIC = Polynomial(2, offset=0)
_C = 50  # the price of points inside the margin, against that of a narrow one


def two_rings(inner_radius: float, scatter: float, shift: float) -> tuple[Array, Array]:
    """Points round (shift, 0), and their sides: −1 on the inner ring and +1 on the outer."""
    sides = np.repeat([-1.0, 1.0], PER_RING)
    turns = np.tile(np.linspace(0, 2 * np.pi, PER_RING, endpoint=False), 2)
    radii = np.where(sides < 0, inner_radius, OUTER_RADIUS)
    points = radii[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])
    return points + scatter * np.random.default_rng(0).standard_normal(points.shape) + [shift, 0], sides


def rings_snippet(inner_radius: float, scatter: float, shift: float) -> str:
    """The quadratic kernel on `two_rings`."""
    return snippet(
        QUADRATIC,
        f"turns = np.linspace(0, 2 * np.pi, {PER_RING}, endpoint=False)",
        "circle = np.column_stack([np.cos(turns), np.sin(turns)])",
        f"X = np.vstack([{inner_radius} * circle, {OUTER_RADIUS} * circle]) + [{shift}, 0]",
        f"X += {scatter} * np.random.default_rng(0).standard_normal(X.shape)",
    )


def sheet_grid(shift: float) -> Array:
    """Circles and spokes that show the sheet which the rings lie on: one path, broken by NaN."""
    radii, turns = np.linspace(0, OUTER_RADIUS, 21), np.exp(2j * np.pi * np.linspace(0, 1, 97))
    strands = [*np.outer(radii[5::5], turns), *np.outer(turns[:-1:4], radii)]
    path = np.concatenate([np.append(strand, np.nan) for strand in strands]) + shift
    return np.column_stack([path.real, path.imag])


def lifted(points: Array, amount: float = 1.0) -> Array:
    """On the way from (x₁, x₂, 0), at amount 0, to φ(x) = (x₁², √2 x₁x₂, x₂²), at amount 1."""
    x, y = points[..., 0], points[..., 1]
    flat = np.stack([x, y, np.zeros_like(x)], axis=-1)
    return (1 - amount) * flat + amount * np.stack([x * x, np.sqrt(2) * x * y, y * y], axis=-1)


def kernel_trick_error(points: Array) -> float:
    """The largest difference between φ(x)ᵀφ(x′) and (xᵀx′)²."""
    features = lifted(points)
    return float(np.abs(features @ features.T - QUADRATIC(points)).max())


@dataclass(frozen=True)
class Plane:
    """The points where normal · z + offset = 0."""

    normal: Array
    offset: float

    def score(self, points: Array) -> Array:
        return points @ self.normal + self.offset

    def accuracy(self, points: Array, sides: Array) -> float:
        """The share of points on their own side."""
        return float(((self.score(points) > 0) == (sides > 0)).mean())

    def section(self, low: Array, high: Array) -> Array:
        """The corners, in order, of the polygon that the plane cuts from a box; none if it misses."""
        corners = np.where((np.arange(8)[:, None] >> np.arange(3)) & 1, high, low)
        scores = self.score(corners)
        edges = [(i, i | bit) for i in range(8) for bit in (1, 2, 4) if scores[i] * scores[i | bit] < 0]
        if len(edges) < 3:
            return np.empty((0, 3))
        cuts = np.array(
            [(corners[i] * scores[j] - corners[j] * scores[i]) / (scores[j] - scores[i]) for i, j in edges]
        )
        spokes = cuts - cuts.mean(axis=0)
        return cuts[np.argsort(np.arctan2(spokes @ np.cross(self.normal, spokes[0]), spokes @ spokes[0]))]


def best_plane(points: Array, sides: Array) -> Plane:
    """The soft-margin support vector machine with squared hinge loss."""
    from sklearn.svm import LinearSVC

    # liblinear penalises the offset too, which costs next to nothing about the centre and at this scaling.
    centre = points.mean(axis=0)
    machine = LinearSVC(C=_C, dual=False, intercept_scaling=100, tol=1e-10).fit(points - centre, sides)
    normal = machine.coef_[0]
    return Plane(normal, float(machine.intercept_[0] - normal @ centre))
