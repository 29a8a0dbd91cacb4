"""Symmetric similarities that pass for kernels and are not, and the evidence against them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kernels import RBF, Spectrum
from kernels.analysis.mercer import oriented
from kernels.core.arrays import Array
from kernels.core.params import Real
from kernels.vectors.distance import squared_distances
from kernelscope.datasets.examples.vectors import grid_code, square_grid
from kernelscope.models.snippets import snippet

LINE = np.linspace(-3, 3, 81)[:, None]
SIDE = np.linspace(-1.5, 1.5, 13)
PLANE = square_grid(SIDE)


@dataclass(frozen=True)
class Impostor:
    """A similarity with one parameter, on points that expose it."""

    title: str
    formula: str
    appeal: str  # why it looks like a kernel
    flaw: str  # what goes wrong, and what to use in its place
    parameter: Real
    start: float
    similarity: Callable[[Array, float], Array]
    code: str  # the same in Python, from X and its `distances`, with {} for the parameter
    planar: bool = False

    @property
    def points(self) -> Array:
        return PLANE if self.planar else LINE

    def describe(self, value: float) -> str:
        return f"{self.title}, with {self.parameter.symbol} = {value:g}"

    def python(self, value: float) -> str:
        lines = [grid_code(SIDE) if self.planar else "X = np.linspace(-3, 3, 81)[:, None]"]
        if "distances" in self.code:
            lines.append("distances = np.linalg.norm(X[:, None] - X, axis=-1)")
        return snippet(
            "# No kernel: this matrix can have negative eigenvalues.", *lines, gram=self.code.format(value)
        )


def witness(spectrum: Spectrum) -> Array:
    """The unit vector v with the lowest vᵀKv: the variance that K claims for Σ vᵢ f(xᵢ)."""
    return oriented(spectrum.vectors[:, -1:])[:, 0]


def _distances(points: Array) -> Array:
    return np.sqrt(squared_distances(points, points, 1))


IMPOSTORS = {
    "sigmoid": Impostor(
        "Sigmoid",
        r"s(x,x') = \tanh(a\, x x' + 1)",
        "A neuron's activation applied to the dot product. SVM libraries offer it as a kernel.",
        "The series of tanh has negative coefficients, so the polynomial rule does not apply. "
        "exp(a x x′) has none, and is a kernel.",
        Real("a", "How steeply the similarity rises with the dot product.", span=(0.01, 5), log=True),
        0.6,
        lambda points, slope: np.tanh(slope * points @ points.T + 1),
        "np.tanh({} * X @ X.T + 1)",
    ),
    "difference": Impostor(
        "Difference",
        r"s = \mathrm{RBF}_{\ell=1} - c\,\mathrm{RBF}_{\ell=0.4}",
        "Sums of kernels are kernels, and every value here is still at least 0.",
        "The narrow kernel has more variance in quick wiggles than the wide one can give up. "
        "Any c above 0 fails.",
        Real("c", "How much of the narrow kernel is taken away.", span=(0, 1)),
        0.4,
        lambda points, amount: RBF(1)(points) - amount * RBF(0.4)(points),
        "RBF(1)(X) - {} * RBF(0.4)(X)",
    ),
    "periodic": Impostor(
        "Periodic in 2-D",
        r"s(x,x') = \exp\left(-2\sin^2(\pi \|x-x'\|/p)\right)",
        "On a line this is the periodic kernel, so it is tempting to put in the Euclidean distance.",
        "Two points can each be one period from a third, so identical to it, and yet half a period apart. "
        "Periodic sums over the coordinates instead.",
        Real("p", "The distance after which the similarity repeats.", span=(0.8, 6), log=True),
        2.0,
        lambda points, period: np.exp(-2 * np.sin(np.pi * _distances(points) / period) ** 2),
        "np.exp(-2 * np.sin(np.pi * distances / {}) ** 2)",
        planar=True,
    ),
    "box": Impostor(
        "Box",
        r"s(x,x') = 1 \text{ if } |x-x'| \le w, \text{ else } 0",
        "The simplest idea of alike: near or not.",
        "A value of 1 means identical. If a is b and b is c, then a must be c, and here it is not. "
        "The triangle max(0, 1 − |x − x′|/w) is a kernel on a line.",
        Real("w", "How close two inputs must be to count as alike.", span=(0.1, 5)),
        1.0,
        lambda points, width: (_distances(points) <= width + 1e-9).astype(float),
        "(distances <= {} + 1e-9).astype(float)",
    ),
    "parabola": Impostor(
        "Parabola",
        r"s(x,x') = \max\left(0,\ 1 - (x-x')^2/w^2\right)",
        "Density estimation calls this the Epanechnikov kernel, and it looks much like RBF.",
        "That is another sense of the word. A similarity of x − x′ is PSD only if its Fourier transform "
        "is never negative, and the witness is a wave at a frequency where this one is.",
        Real("w", "The distance at which the similarity reaches zero.", span=(0.3, 5)),
        1.5,
        lambda points, width: (1 - (_distances(points) / width) ** 2).clip(min=0),
        "(1 - (distances / {}) ** 2).clip(min=0)",
    ),
    "power": Impostor(
        "Powered RBF",
        r"s(x,x') = \exp(-|x-x'|^{\gamma})",
        "γ = 1 is Ornstein-Uhlenbeck and γ = 2 is RBF, so γ = 3 ought to be smoother still.",
        "It is a kernel exactly up to γ = 2. Drag γ across 2 and watch the negative eigenvalues go.",
        Real("γ", "The power of the distance.", span=(0.5, 4)),
        3.0,
        lambda points, power: np.exp(-(_distances(points) ** power)),
        "np.exp(-(distances**{}))",
    ),
}


@lru_cache(maxsize=16)
def evaluated(name: str, value: float) -> tuple[Array, Spectrum]:
    """A similarity's matrix at its parameter's value, and the spectrum."""
    matrix = IMPOSTORS[name].similarity(IMPOSTORS[name].points, value)
    return matrix, Spectrum(matrix)
