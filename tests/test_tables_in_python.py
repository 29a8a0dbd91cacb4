"""A DataFrame's common mishaps get the same words from each function that takes one."""

import numpy as np
import pandas as pd
import pytest

import kernelscope as ks
from kernels import RBF, WhiteNoise

REMARKS = pd.DataFrame({"x": np.arange(20.0), "remark": [f"it was {i} times too long" for i in range(20)]})
DATED = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=12), "site": [*"ab"] * 6})


@pytest.mark.parametrize(
    "call",
    [
        lambda: ks.embed(REMARKS),
        lambda: ks.plot(RBF(), REMARKS),
        lambda: ks.plot(RBF(), REMARKS.remark),
        lambda: ks.KernelClassifier(RBF()).fit(REMARKS, [0, 1] * 10),
    ],
    ids=["embed", "plot", "plot of a column", "classifier"],
)
def test_free_text_is_warned_of(call):
    with pytest.warns(UserWarning, match="'remark' is a category, and nearly every row has its own"):
        call()


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (DATED.astype({"day": str}), "held dates in training.*pd.to_datetime"),
        (DATED.assign(day=range(12)), "held dates in training"),
        (DATED.iloc[0], r"iloc\[\[0\]\]"),
    ],
    ids=["dates as text", "dates as numbers", "one row"],
)
def test_new_rows_of_another_form_are_refused_with_the_cure(rows, words):
    model = ks.KernelRegressor(RBF() + WhiteNoise(), time_unit="days").fit(DATED, np.arange(12.0))
    with pytest.raises(ValueError, match=words):
        model.predict(rows)
    assert np.isfinite(model.predict(DATED.assign(day=None))).all()


def test_a_bare_function_is_pointed_to_its_wrapper():
    with pytest.raises(ValueError, match="from_function"):
        ks.plot(lambda a, b: a * b)
