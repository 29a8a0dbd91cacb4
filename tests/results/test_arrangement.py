import json

import numpy as np
import pytest

from kernels import FeatureSpace
from kernelscope.errors import InputError
from kernelscope.results import Arrangement, aligned, analyse
from kernelscope.results.alignment import Alignment
from kernelscope.results.analysis import Pose

TURNED = Arrangement("pca", 7, 3, Alignment(35.5, True, (2, 0, 1)))


def test_aligning_later_is_the_same_as_aligning_at_once():
    X = np.random.default_rng(0).standard_normal((30, 3))
    space, labels = FeatureSpace(X @ X.T), ["a", "b"] * 15
    plain = analyse(space, labels, clusters=3)
    turned = Pose(*TURNED.alignment.apply(plain.points, plain.clusters))
    for previous in (None, turned, TURNED.alignment, Pose(turned.points[:9], turned.clusters[:9])):
        later, at_once = aligned(plain, previous), analyse(space, labels, clusters=3, previous=previous)
        np.testing.assert_array_equal(later.points, at_once.points)
        np.testing.assert_array_equal(later.clusters, at_once.clusters)
        assert later.alignment == at_once.alignment
    assert aligned(plain, turned).alignment == TURNED.alignment
    np.testing.assert_allclose(aligned(plain, turned).points, turned.points)


@pytest.mark.parametrize("arrangement", [Arrangement(), TURNED])
def test_an_arrangement_comes_back_from_json(arrangement):
    assert Arrangement.read(json.loads(json.dumps(arrangement.describe()))) == arrangement


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("method", ["umap", None, ["lle"]]),
        ("neighbours", [1, 101, 5.0, "5"]),
        ("clusters", [0, True, 2.5]),
        ("alignment", [None, "35m", {}]),
        ("degrees", [float("nan"), float("inf"), 10**400, "1", True]),
        ("mirrored", [1, None]),
        ("numbers", ["10", [1.0, 0.0], [-1], [[0]]]),
    ],
)
def test_anything_else_is_refused(key, values):
    for value in values:
        described = TURNED.describe()
        (described if key in described else described["alignment"])[key] = value
        with pytest.raises(InputError):
            Arrangement.read(described)
