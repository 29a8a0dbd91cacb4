"""Code written against the released library still runs."""

import doctest
import runpy
from importlib import import_module
from operator import attrgetter

import numpy as np
import pytest

import kernels
from tests.compatibility.cases import parameters
from tests.compatibility.recorded import entries, files


@pytest.mark.parametrize("path", files("examples/*.txt"))
def test_the_documented_examples(path, own_classes):
    test = doctest.DocTestParser().get_doctest(path.read_text("utf-8"), {}, path.name, str(path), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("path", files("exported-code.txt"))
def test_code_exported_from_the_tune_page(path):
    years = np.arange(30.0)[:, None]
    assert isinstance(runpy.run_path(str(path))["fit"](years, np.sin(years[:, 0])), kernels.GaussianProcess)


@pytest.mark.parametrize(("release", "path", "names"), entries("modules.json"))
def test_every_import_path(release, path, names):
    module = import_module(path)
    assert not [name for name in names if not hasattr(module, name)]
    if module is kernels:
        assert set(names) <= set(kernels.__all__)  # the text form needs `from kernels import *`


@pytest.mark.parametrize(("release", "name", "signature"), entries("signatures.json"))
def test_parameters_keep_their_names_order_and_defaults(release, name, signature):
    old_positional, old_keywords = signature
    positional, keywords = parameters(attrgetter(name)(kernels))
    fixed = [each for each in old_positional if not each.startswith("**")]
    assert positional[: len(fixed)] == fixed
    old, new = {*old_positional, *old_keywords}, {*positional, *keywords}
    assert old <= new
    assert all("=" in added or added.startswith("*") for added in new - old)
