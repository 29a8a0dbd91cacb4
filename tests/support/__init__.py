"""Helpers that tests and benchmarks share."""

import os

import pytest


def missing(reason):
    """Skip a test that lacks a browser or data, except under .ci/run, where every test must run."""
    if os.environ.get("KERNELSCOPE_REQUIRE_ALL"):
        pytest.fail(reason)
    pytest.skip(reason)
