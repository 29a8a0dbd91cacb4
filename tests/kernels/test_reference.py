"""Every kernel against a slow loop over its definition, and some against stored brute-force values."""

import json
from pathlib import Path

import numpy as np
import pytest

import kernels
from kernels import Envelope, Profile, parse
from kernels.core.names import NAMED, is_built_in
from tests.kernels import definitions
from tests.support import graphs
from tests.support.families import CLASSES, FAMILIES, inputs_for, random_settings

CASES = json.loads(Path(__file__).with_name("reference_grams.json").read_text("utf-8"))
# What no slider reaches: lists, matrices, weights, envelopes and other base kernels.
VARIANTS = [
    "RBF([0.8, 2.5]) + Matern(0.5, [1, 2]) * RationalQuadratic([2, 1])",
    "Linear([[1, 0.6], [0.6, 0.5]]) + Periodic(2, [1, 3]) + Cosine(3) + Polynomial()",
    "Modulated(RBF([1, 2]), Bump()) + Modulated(RBF(), Step())",
    "Modulated(RBF(), Ramp(-1)) + Modulated(RBF(), Wave())",
    "TraceKernel(2, S=Discount(), T=Window(1, 3))",
    "DeterminantKernel(S=[1, 2, 3], T=Discount())",
    "FredholmKernel(S=[[2, 1, 0], [1, 2, 1], [0, 1, 2]], T=Snapshot(1))",
    "WalkTraceKernel(S=Discount())",
    "OnColumns(RBF([1, 2]), [2, 0]) * OnColumns(CategoryKernel(), [1]) + OnColumns(WhiteNoise())",
    "Rescaled(Polynomial(), [1, -2], [0.5, 3])",
    "GaussianOf(NGramKernel(2) + WhiteNoise(), 0.02)",
    "Rescaled(OnColumns(RawTraceKernel(5)), [0.3], [2])",
    "SetKernel(Polynomial(), q=2)",
    "SetDeterminantKernel(Linear(), rank=1)",
]


def test_no_class_lacks_a_definition():
    defined = {*definitions.DEFINITIONS, *definitions.PROFILES, *definitions.ENVELOPES}
    assert {cls for cls in NAMED.values() if is_built_in(cls)} == defined
    assert {cls for cls in defined if not issubclass(cls, Profile | Envelope)} == set(CLASSES)


@pytest.mark.parametrize("kernel", [*FAMILIES, *map(parse, VARIANTS)], ids=repr)
def test_matches_its_definition(kernel):
    inputs = list(inputs_for(kernel, 4))
    if kernel.kind == "graphs":
        inputs += graphs.mixed()[-2:]  # directed, and weighted
    assert np.abs(kernel(inputs)).max() > 1e-4  # or any small values would pass
    for varied in random_settings(kernel, inputs, count=4):
        expected = definitions.gram(varied, inputs, inputs)
        lengths = np.sqrt(np.abs(np.diag(expected)))
        error = np.abs(varied(inputs) - expected)
        allowed = 1e-7 * np.outer(lengths, lengths) + 1e-14
        if isinstance(varied, kernels.DelayWindowKernel):  # four standard errors of its random features
            allowed = 4 / np.sqrt(varied.features)
        assert (error <= allowed).all(), varied


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kernel"][:40])
def test_matches_brute_force(case):
    inputs = [kernels.LDS(**item) for item in case["inputs"]] if case["kind"] == "systems" else case["inputs"]
    expected = np.array(case["gram"])
    lengths = np.sqrt(np.diag(expected))
    tolerance = 1e-8 * np.outer(lengths, lengths)
    kernel = kernels.parse(case["kernel"])
    assert (np.abs(kernel(inputs) - expected) <= tolerance).all()
    assert (np.abs(kernel(inputs[:2], inputs[1:]) - expected[:2, 1:]) <= tolerance[:2, 1:]).all()
