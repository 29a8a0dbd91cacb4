"""A subclass that spells its hooks with underscores keeps working, alone and among the public spellings."""

import copy
from abc import ABC, abstractmethod

import numpy as np
import pytest

from kernels import (
    RBF,
    Kernel,
    KernelError,
    Linear,
    Modulated,
    Normalized,
    SetKernel,
    TraceKernel,
    WhiteNoise,
    optimise,
    parse,
)
from kernels.core.closure import Wrapper
from kernels.core.params import Choice, Real
from kernels.core.value import Part, declare
from kernels.core.weights import Profile, Weight, weight_matrix
from kernels.vectors.modulated import Envelope
from kernels.vectors.points import LENGTH_SCALE, VARIANCE, VectorKernel, as_points
from kernels.vectors.radial import Radial

pytestmark = pytest.mark.filterwarnings("error")

X = np.linspace(0.5, 3, 7)
SQUARES = (X[:, None] - X) ** 2
GAUSSIAN, CAUCHY, BROWNIAN = np.exp(-SQUARES / 2), 1 / (1 + SQUARES), np.minimum.outer(X, X)
MATRICES = np.random.default_rng(0).standard_normal((3, 4, 2))


def assert_serves(kernel, gram):
    """It gives this matrix alone, composed, copied and parsed."""
    np.testing.assert_allclose(kernel(X), gram)
    np.testing.assert_allclose(kernel(X[:2], X), gram[:2])
    np.testing.assert_allclose(kernel.diag(X), np.diag(gram))
    lengths = np.sqrt(np.diag(gram))
    composed = 2 * kernel * Linear() + Normalized(kernel)
    expected = 2 * gram * np.outer(X, X) + gram / np.outer(lengths, lengths)
    for same in (composed, parse(repr(composed)), copy.deepcopy(composed)):
        assert same == composed
        np.testing.assert_allclose(same(X), expected)


def test_a_radial_family():
    class Cauchy(Radial):
        _title, _formula, _summary = "Cauchy", "k", "Slow."
        length_scale: float = declare(LENGTH_SCALE, default=1.0)
        variance: float = declare(VARIANCE, default=1.0)

        def _profile(self, squares):
            return 1 / (1 + squares)

        @classmethod
        def _example(cls):
            return cls(2)

    assert_serves(Cauchy(), CAUCHY)
    assert (Cauchy.title, Cauchy.formula, Cauchy.summary) == ("Cauchy", "k", "Slow.")
    assert Cauchy.example() == Cauchy(2)
    assert Cauchy._specs() == Cauchy.declarations()
    start = Cauchy(0.1) + WhiteNoise()
    assert optimise(start, X, np.sin(X)).kernel.parts[0].length_scale > 1


def test_the_optional_hooks_are_heard():
    heard = []

    class Brownian(Kernel):
        _kind, _diag_block = "vectors", 3

        def _prepare(self, X, name):
            return as_points(X, name)

        def _gram(self, A, B):
            heard.append(len(A))
            return np.minimum(A, B.T)

    class Marked(Brownian):
        def _diag(self, A):
            return -super()._diag(A)

        def _normalized(self, A, B):
            return 7 * super()._normalized(A, B)

        def _nonzero(self, A):
            return A[:, 0] > 1

    assert Brownian().kind == Brownian.kind == (2 * Brownian()).kind == "vectors"
    np.testing.assert_allclose(Marked().diag(X), -X)
    assert heard == [3, 3, 1]
    np.testing.assert_allclose(np.diag(Normalized(Marked())(X)), 7)
    np.testing.assert_array_equal(Normalized(Marked()).diag(X), X > 1)
    assert_serves(Brownian(), BROWNIAN)


def test_the_other_base_classes():
    class Dot(VectorKernel):
        variance: float = declare(VARIANCE, default=1.0)

        def _pairs(self, A, B):
            return A @ B.T

        def _own(self, A):
            return (A**2).sum(axis=1)

    class Cubed(Wrapper):
        def _map(self, values):
            return values**3

    class Slope(Envelope):
        def _at(self, points):
            return points[:, 0]

    class Rising(Profile):
        def _diagonal(self, steps):
            return steps + 1

    assert_serves(Dot(2), 2 * np.outer(X, X))
    assert_serves(Cubed(RBF()), GAUSSIAN**3)
    assert_serves(Modulated(RBF(), Slope()), GAUSSIAN * np.outer(X, X))
    np.testing.assert_allclose(TraceKernel(S=Rising())(MATRICES), TraceKernel(S=[1, 2])(MATRICES))


def test_super_crosses_the_spellings_through_subclasses_and_mixins():
    class Doubling:
        def _profile(self, squares):
            return super()._profile(2 * squares)

    class Squaring:
        def profile(self, squares):
            return super().profile(squares) ** 2

    class Old(Squaring, Doubling, RBF):
        def _gram(self, A, B):
            return super()._gram(A, B) + 1

        def _diag(self, A):
            return RBF._diag(self, A) + 1

    class Mixed(Squaring, Doubling, RBF):
        pass

    class Older(Doubling, RBF):
        def _profile(self, squares):
            return super()._profile(3 * squares)

    class Newer(Older):
        def profile(self, squares):
            return super().profile(squares / 6)

    assert_serves(Mixed(), GAUSSIAN**4)
    assert_serves(Older(), GAUSSIAN**6)
    assert_serves(Newer(), GAUSSIAN)
    assert_serves(Old(), GAUSSIAN**4 + 1)


def test_an_abstract_base_of_ones_own():
    class Base(Kernel, ABC, abstract=True):
        @abstractmethod
        def _gram(self, A, B): ...

    class Least(Base):
        def _gram(self, A, B):
            return np.minimum.outer(A, B)

    assert_serves(Least(), BROWNIAN)


def test_a_holder_calls_its_part_by_the_underscore_names():
    class Shifted(Kernel):
        kernel: Kernel = declare(Part("k", "The part.", of=Kernel))

        @property
        def kind(self):
            return self.kernel._kind if self._kind == "any" else self._kind

        def _prepare(self, X, name):
            return self.kernel._prepare(X, name)

        def _gram(self, A, B):
            return self.kernel._gram(A, B) + 1

        def _spans(self, X):
            return {f"kernel.{path}": span for path, span in self.kernel._spans(X).items()}

    assert_serves(Shifted(RBF()), GAUSSIAN + 1)
    assert Shifted(TraceKernel()).kind == "matrices"
    assert Shifted(TraceKernel()).slider_ranges(MATRICES)["kernel.q"] == (1, 2)
    assert Shifted(TraceKernel()).weight_sizes(MATRICES) == {"kernel.S": 2, "kernel.T": 4}


def test_a_weight_sized_by_its_span():
    class Weighted(Kernel):
        W: object = declare(Weight("W", "The weight."), default=None)
        gain: float = declare(Real("g", "The gain.", span=(1, 2)), default=1.0)

        def _gram(self, A, B):
            return self.gain * A @ weight_matrix(self.W, A.shape[1], "W") @ B.T

        def _spans(self, X):
            return super()._spans(X) | {"W": (1, len(X[0])), "gain": (1, 9)}

    assert Weighted().weight_sizes(MATRICES[0]) == {"W": 2}
    assert SetKernel(2 * Weighted()).weight_sizes(MATRICES) == {"kernel.kernel.W": 2}
    assert Weighted().slider_ranges(MATRICES[0])["gain"] == (1, 9)


def test_parameters_named_like_hooks():
    class Either(Radial):
        _title = "Either"
        profile: str = declare(Choice("p", "Which.", options=("cauchy", "gauss")), default="cauchy")
        title: str = declare(Choice("t", "Any.", options=("a", "b")), default="a")
        length_scale: float = declare(LENGTH_SCALE, default=1.0)
        variance: float = declare(VARIANCE, default=1.0)

        def _profile(self, squares):
            return 1 / (1 + squares) if self.profile == "cauchy" else super()._profile(squares)

    class Child(Either):
        def _profile(self, squares):
            return super()._profile(squares) ** 2

    assert_serves(Either(), CAUCHY)
    assert_serves(Either().replace(profile="gauss"), GAUSSIAN)
    assert_serves(Child("gauss"), GAUSSIAN**2)
    assert (Child("gauss").profile, Either(title="b").title, Either.profile) == ("gauss", "b", "cauchy")
    assert repr(Either()) == "Either(profile='cauchy', title='a', length_scale=1)"


def test_helpers_named_like_hooks():
    class Looped(Kernel):
        def evaluate(self, a, b):
            return min(a, b)

        def _gram(self, A, B):
            return np.array([[self.evaluate(a, b) for b in B] for a in A])

    class Twice(Looped):
        def evaluate(self, a, b):
            return 2 * super().evaluate(a, b)

    class Template(Kernel, abstract=True):
        def _gram(self, A, B):
            return np.array([[self.evaluate(a, b) for b in B] for a in A])

    class Filled(Template):
        def evaluate(self, a, b):
            return min(a, b)

    class Convenient(RBF):
        def evaluate(self, x):
            return self([0], [x])[0, 0]

        def summary(self):
            return "Mine."

    assert_serves(Looped(), BROWNIAN)
    assert_serves(Twice(), 2 * BROWNIAN)
    assert_serves(Filled(), BROWNIAN)
    assert_serves(Convenient(), GAUSSIAN)
    assert (Looped().evaluate(1, 2), Convenient().evaluate(0), Convenient().summary()) == (1, 1, "Mine.")


def test_a_missing_hook_is_named():
    class Empty(Kernel):
        pass

    class Bare(VectorKernel):
        pass

    class Annotated(RBF):
        title: str = "Mine"

    with pytest.raises(KernelError, match=r"Empty does not define evaluate\(A, B\)"):
        Empty()
    with pytest.raises(KernelError, match="Bare does not define evaluate_unscaled"):
        Bare()(X)
    with pytest.raises(KernelError, match="title has a type annotation"):
        Annotated()
