"""What every kernel promises. A class listed in `kernels.__all__` is covered without being named here."""

import dataclasses
import math

import numpy as np
import pytest

from kernels import LDS, Integer, Kernel, KernelError, Normalized, Real, parse
from kernels.graphs.attributes import Attribute
from tests.support.families import CLASSES, inputs_for, instance, random_settings


@pytest.fixture(params=CLASSES, ids=lambda cls: cls.__name__)
def kernel(request):
    return instance(request.param)


def asymmetry(kernel, inputs):
    """The largest |k(a, b) − k(b, a)| over the largest value.

    `k(X)` is made symmetric, and some families compute only half of it. Two collections rule out both.
    """
    half = len(inputs) // 2
    forth, back = kernel(inputs[:half], inputs[half:]), kernel(inputs[half:], inputs[:half])
    return np.abs(forth - back.T).max() / (kernel.diag(inputs).max() or 1)


def test_symmetric(kernel):
    inputs = inputs_for(kernel)
    for varied in random_settings(kernel, inputs):
        assert asymmetry(varied, inputs) < 1e-7, varied


def test_an_asymmetric_function_would_be_caught():
    class Skewed(Kernel):
        def evaluate(self, A, B):
            return np.exp(-np.square(A - B.T - 0.01))

    assert asymmetry(Skewed(), inputs_for(Skewed())) > 1e-3


def test_blocks_and_diagonal_agree_with_the_whole(kernel):
    inputs = inputs_for(kernel)
    gram = kernel(inputs)
    close = {"rtol": 1e-7, "atol": 1e-9 * np.abs(gram).max()}
    np.testing.assert_allclose(kernel(inputs[:3], inputs[3:]), gram[:3, 3:], **close)
    np.testing.assert_allclose(kernel(inputs[3:], inputs[:3]), gram[3:, :3], **close)
    np.testing.assert_allclose(kernel.diag(inputs), np.diag(gram), **close)


def test_normalises_to_cosines(kernel):
    inputs = inputs_for(kernel)
    gram, cosines = kernel(inputs), Normalized(kernel)(inputs)
    lengths = np.sqrt(np.diag(gram))
    np.testing.assert_allclose(cosines * np.outer(lengths, lengths), gram, rtol=1e-7, atol=1e-9 * gram.max())
    np.testing.assert_allclose(Normalized(kernel)(inputs[:3], inputs[3:]), cosines[:3, 3:], atol=1e-7)


def test_text_round_trip(kernel):
    for varied in random_settings(kernel, inputs_for(kernel)):
        again = parse(repr(varied))
        assert again == varied
        assert hash(again) == hash(varied)


def test_is_immutable(kernel):
    for field in dataclasses.fields(kernel):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(kernel, field.name, getattr(kernel, field.name))


def test_a_bad_parameter_is_named(kernel):
    for path, spec, _ in kernel.parameters():
        name = [step for step in path.split(".") if not step.isdigit()][-1]
        bad = [math.nan] if isinstance(spec, Attribute) else ["nonsense", math.nan]
        if isinstance(spec, Real):
            bad += [bound for bound in (spec.above, spec.least - 1, spec.most + 1) if math.isfinite(bound)]
            bad += [spec.span[0] + 0.5] if isinstance(spec, Integer) else []
        for value in bad:
            with pytest.raises(KernelError, match=name):
                kernel.replace({path: value})


@pytest.mark.parametrize("inputs", [None, 3, "text"])
def test_bad_inputs_are_refused(kernel, inputs):
    with pytest.raises(KernelError):
        kernel(inputs)


def test_advice_points_the_right_way(kernel):
    inputs = inputs_for(kernel)
    for path, spec, _ in kernel.parameters():
        if getattr(spec, "sharpens", 0):
            ends = kernel.slider_ranges(inputs).get(path, spec.span)
            low, high = (np.abs(Normalized(kernel.replace({path: end}))(inputs)).mean() for end in ends)
            assert spec.sharpens * (low - high) >= -1e-9, path


def test_a_family_explains_itself(kernel):
    assert type(kernel).__doc__
    assert all(parameter.spec.symbol and parameter.spec.help for parameter in kernel.parameters())
    assert not kernel.title or (kernel.formula and kernel.summary)


@pytest.mark.parametrize(
    "cls", [cls for cls in CLASSES if cls.kind == "systems"], ids=lambda cls: cls.__name__
)
def test_systems_are_independent_of_the_state_basis(cls):
    rng = np.random.default_rng(1)
    systems, moved = [], []
    for _ in range(4):
        P, Q, noise, basis = (rng.standard_normal((rows, 3)) for rows in (6, 3, 3, 3))
        Q = 0.3 * Q / np.abs(np.linalg.eigvals(Q)).max() - 0.5 * np.eye(3)  # stable in either kind of time
        S, x0, back = noise @ noise.T, rng.standard_normal(3), np.linalg.inv(basis)
        systems.append(LDS(P=P, Q=Q, S=S, R=0.1, x0=x0))
        moved.append(LDS(P=P @ back, Q=basis @ Q @ back, S=basis @ S @ basis.T, R=0.1, x0=basis @ x0))
    gram = cls.example()(systems)
    np.testing.assert_allclose(cls.example()(moved, systems), gram, rtol=1e-6, atol=1e-8 * gram.max())
