"""Every kernel against Gram matrices that were computed by brute force."""

import json
from pathlib import Path

import numpy as np
import pytest

import kernels

CASES = json.loads(Path(__file__).with_name("reference_grams.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kernel"][:40])
def test_matches_brute_force(case):
    inputs = [kernels.LDS(**item) for item in case["inputs"]] if case["kind"] == "systems" else case["inputs"]
    expected = np.array(case["gram"])
    lengths = np.sqrt(np.diag(expected))
    tolerance = 1e-8 * np.outer(lengths, lengths)
    kernel = kernels.parse(case["kernel"])
    assert (np.abs(kernel(inputs) - expected) <= tolerance).all()
    assert (np.abs(kernel(inputs[:2], inputs[1:]) - expected[:2, 1:]) <= tolerance[:2, 1:]).all()
